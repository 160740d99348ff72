// A repository's files, by folder and extension.
import { ReforgeError } from '@reforge/host/internal';
import { groupBy } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { compareText, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { AnalysisOptions } from '../../workspace/open.ts';
import { openFiles, type RepoSource, shallowestFirst } from './repo-files.ts';

export interface TreeOptions extends AnalysisOptions {
  /** A folder, or one file. */
  path?: string | undefined;
  /** With or without its dot, in any case; `d.ts` is one too. */
  extension?: string | undefined;
}

/** Folders and files. */
export interface TreeListing {
  root: string;
  matched: number;
  /** The length of `files`. */
  returned: number;
  /** How many of the files lie in each folder directly below `path`; the fullest first. */
  folders: { path: string; files: number }[];
  /** The shallowest first, so that the start of the list shows the whole layout. */
  files: string[];
  incomplete?: BlindSpot[];
}

export async function listTree(source: RepoSource, { path, extension }: TreeOptions = {}): Promise<TreeListing> {
  const repo = await openFiles(source);
  const folder = repo.locate(path ?? '');
  const inside = repo.paths.filter((it) => isWithin(folder, it));
  const incomplete = repo.skipped.filter(
    ({ file }) => file === '.' || isWithin(folder, file) || isWithin(file, folder),
  );
  if (folder && inside.length === 0 && incomplete.length === 0) {
    const remedy = 'check the path; what git ignores is not listed';
    throw new ReforgeError('FILE_NOT_FOUND', `${repo.root} has no file in ${folder}`, remedy);
  }
  const ending = extension ? `.${extension.replace(/^\*?\./, '').toLowerCase()}` : '';
  const files = inside.filter((it) => it.toLowerCase().endsWith(ending)).sort(shallowestFirst);
  const below = files.map((it) => relativeTo(folder, it)).filter((it) => it.includes('/'));
  const folders = [...groupBy(below, (it) => it.slice(0, it.indexOf('/')))]
    .map(([name, held]) => ({ path: joinPath(folder, name), files: held.length }))
    .sort((a, b) => b.files - a.files || compareText(a.path, b.path));
  const count = files.length;
  return { root: repo.root, matched: count, returned: count, folders, files, ...(incomplete[0] && { incomplete }) };
}
