// Which files a folder has: the tracked ones, and the untracked ones that git does not ignore.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, findWorkTree, toSlashes, type WorkTree } from '@reforge/host/internal';
import { askGit, gitProgram, splitRecords } from './git-program.ts';
import { type FileSurvey, NESTED_REPOSITORY } from './survey.ts';

/**
 * Sorted, relative to `folder`, with `/`. Links are listed and never followed; `node_modules`, submodules and files
 * that are not on disk are left out. Where git cannot answer, the folder is walked under the same ignore rules.
 */
export async function listFiles(folder: string): Promise<string[]> {
  return (await surveyFiles(folder)).files;
}

/** `listFiles`, and the folders that it did not enter, each with the reason. */
export async function surveyFiles(folder: string): Promise<FileSurvey> {
  return (await takeListing(locate(folder))).survey;
}

export interface Place {
  real: string;
  tree: WorkTree | undefined;
  /** Leads from the top of `tree` to the folder: empty, or ending in `/`. */
  prefix: string;
}

export interface Listing {
  survey: FileSurvey;
  /** All that the index names, on disk or not. Only git's answer has it. */
  tracked?: string[];
}

export function locate(folder: string): Place {
  const real = fs.realpathSync.native(folder);
  const tree = findWorkTree(real);
  return { real, tree, prefix: tree && tree.top !== real ? `${toSlashes(path.relative(tree.top, real))}/` : '' };
}

export async function takeListing({ real, tree, prefix }: Place): Promise<Listing> {
  const listed = tree && gitProgram() ? await listWithGit(tree, prefix) : undefined;
  // Nothing at all in a subfolder may mean that the repository ignores it, which the walk can tell.
  const isAnswered = listed && (!prefix || listed.survey.files.length > 0);
  const found = isAnswered ? listed.survey : (await import('./embedded/walk.ts')).walkFolder(real, tree, prefix);
  const absent = (found.absent ?? []).filter((file) => !NEVER_LISTED.test(file)).sort();
  const survey = {
    ...(absent.length > 0 && { absent }),
    files: reachable(real, found.files.sort()),
    skipped: found.skipped.filter(({ file }) => !NEVER_LISTED.test(file)).sort((a, b) => (a.file < b.file ? -1 : 1)),
  };
  return { ...listed, survey };
}

export function parentOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf('/'), 0));
}

/** The dots can come only from a forged index. */
const NEVER_LISTED = /(^|\/)(node_modules|\.git|\.\.)(\/|$)/;

async function listWithGit(tree: WorkTree, prefix: string): Promise<Listing | undefined> {
  if (NEVER_LISTED.test(prefix)) return undefined;
  const options = ['-z', '-t', '--stage', '--cached', '--deleted', '--others', '--exclude-standard'];
  const answer = await askGit(tree, ['ls-files', ...options, '--exclude=node_modules', '--', prefix || '.']);
  if (answer.status !== 0) return undefined;
  const listing = readListing(tree, prefix, splitRecords(answer.stdout));
  for (const [, folder, cause] of answer.stderr.matchAll(/could not open directory '(.+)\/': (.+)/g)) {
    const file = folder!.slice(prefix.length) || '.';
    listing.survey.skipped.push({ file, reason: `the folder cannot be read (${cause})` });
  }
  return listing;
}

/** A record is `? <path>` when untracked, else `<tag> <mode> <id> <stage>\t<path>`. A deleted file comes again, tagged `R`. */
function readListing(tree: WorkTree, prefix: string, records: string[]): Listing {
  const tracked: string[] = [];
  const files = new Set<string>();
  const nested = new Set<string>();
  const absent: string[] = [];
  for (const record of records) {
    const tag = record[0];
    const file = record.slice((tag === '?' ? 2 : record.indexOf('\t') + 1) + prefix.length);
    const kind = file.endsWith('/') || (tag !== '?' && record.startsWith('160000', 2)) ? nested : files;
    const isMissing = tag === 'R' || (tag === 'S' && !fs.existsSync(path.join(tree.top, prefix, file)));
    if (tag !== '?') tracked.push(file);
    if (isMissing && tag === 'S' && record.startsWith('100', 2)) absent.push(file);
    if (isMissing) kind.delete(file);
    else if (file) kind.add(file);
  }
  const skipped = [...nested].map((folder) => ({ file: folder.replace(/\/$/, ''), reason: NESTED_REPOSITORY }));
  return { survey: { files: [...files], absent, skipped }, tracked };
}

/** The index still names the files of a folder that has since become a link, and a file that has become a folder. */
function reachable(top: string, files: string[]): string[] {
  const real = new Map([['', true]]);
  const isRealFolder = (folder: string): boolean => {
    let known = real.get(folder);
    if (known === undefined) {
      known = !NEVER_LISTED.test(folder) && isRealFolder(parentOf(folder)) && isFolder(`${top}/${folder}`);
      real.set(folder, known);
    }
    return known;
  };
  return files
    .filter((file) => isRealFolder(parentOf(file)))
    .filter((file, at, all) => file !== all[at - 1] && !real.get(file));
}

function isFolder(file: string): boolean {
  return attempt(() => fs.lstatSync(file).isDirectory()) ?? false;
}
