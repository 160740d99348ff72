// Commits given bytes with the git program, through an index of their own, whatever the files now hold on disk.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError, temporaryPath, type WorkTree } from '@reforge/host/internal';
import { lstatIfPresent } from '../disk.ts';
import { askGit, gitOutput, isProgram, joinRecords, PATHS_FROM_INPUT, splitRecords } from '../git-program.ts';
import { programReader } from '../objects.ts';
import { changedMeanwhile, nothingToCommit } from './errors.ts';
import { snapshotIndex } from './git-lock.ts';
import { withIndexCopy, withIndexEdit } from './index-edits.ts';
import { type Listing, type Stored, savedSince } from './named-files.ts';
import type { CheckedRequest, Contents } from './request.ts';
import { runWithHooks } from './run-with-hooks.ts';

export interface Parent {
  id: string | undefined;
  files: Listing<Stored>;
}

/** `commit` runs `git commit` on the index that it is handed, and returns the new commit's id. */
export async function commitContents(
  request: CheckedRequest,
  contents: Contents,
  parent: Parent,
  commit: (indexFile: string) => Promise<string>,
): Promise<string> {
  const { tree, files } = request;
  const blobs = await storeBlobs(tree, contents, parent.files);
  if (files.every((file) => blobs.get(file) === parent.files.get(file)?.oid)) throw nothingToCommit();
  await refuseSavesBeforeHook(request);
  const input = await indexRecords(request, blobs, parent);
  const stage = (indexFile: string) => gitOutput(tree, ['update-index', '-z', '--index-info'], { input, indexFile });
  // The real index gets the bytes first. Left behind the commit by a kill, it would undo that commit in the next one.
  const edit = {
    make: async (indexFile: string) => {
      await stage(indexFile);
      await askGit(tree, ['update-index', '-q', '--refresh'], { indexFile });
    },
    takeBack: () => askGit(tree, ['reset', '--quiet', ...PATHS_FROM_INPUT], { input: joinRecords(files) }),
  };
  return withIndexEdit(tree, edit, () =>
    // Starting from a copy keeps the file times and the flags of a sparse checkout.
    withIndexCopy(tree, snapshotIndex(tree), async (indexFile) => {
      await gitOutput(tree, ['read-tree', ...(parent.id ? ['--reset', '-i', parent.id] : ['--empty'])], { indexFile });
      await stage(indexFile);
      const id = await commit(indexFile);
      await withdrawIfOvertaken(tree, id, parent.id);
      return id;
    }),
  );
}

/** The ids of the blobs that `git add` would make of these bytes. */
async function storeBlobs(tree: WorkTree, contents: Contents, committed: Listing): Promise<Map<string, string>> {
  const present = [...contents].filter((entry): entry is [string, Buffer] => entry[1] !== null);
  const filtered = await filesWithFilters(
    tree,
    present.map(([file]) => file),
  );
  const withCrlf = present.filter(([, content]) => content.includes('\r\n')).map(([file]) => file);
  const old = await programReader(tree).readBlobs(withCrlf.flatMap((file) => committed.get(file)?.oid ?? []));
  // git leaves the line ends of a file that it already stores with CRLF, but hash-object does not look.
  for (const file of withCrlf) if (!old.get(committed.get(file)?.oid ?? '')?.includes('\r\n')) filtered.add(file);
  const blobs = await storeUnfiltered(
    tree,
    present.filter(([file]) => !filtered.has(file)),
  );
  for (const [file, input] of present.filter(([file]) => filtered.has(file))) {
    const id = await gitOutput(tree, ['hash-object', '-w', '--stdin', `--path=${file}`], { input });
    blobs.set(file, id.toString().trim());
  }
  return blobs;
}

async function filesWithFilters(tree: WorkTree, files: string[]): Promise<Set<string>> {
  const args = ['check-attr', '-z', '--stdin', 'filter', 'ident', 'working-tree-encoding'];
  // Each answer is three records: the path, the attribute and its value.
  const records = splitRecords(await gitOutput(tree, args, { input: joinRecords(files) }));
  return new Set(records.filter((_, at) => at % 3 === 0 && !/^(unspecified|unset)$/.test(records[at + 2]!)));
}

/** In one call, however many files there are. */
async function storeUnfiltered(tree: WorkTree, files: [string, Buffer][]): Promise<Map<string, string>> {
  const folder = temporaryPath(tree.gitDir);
  fs.mkdirSync(folder, { mode: 0o700 });
  try {
    for (const [at, [, content]] of files.entries()) fs.writeFileSync(path.join(folder, `${at}`), content);
    const input = files.map((_, at) => `${path.join(folder, `${at}`)}\n`).join('');
    const ids = await gitOutput(tree, ['hash-object', '-w', '--no-filters', '--stdin-paths'], { input });
    const lines = ids.toString().split('\n');
    return new Map(files.map(([file], at) => [file, lines[at]!]));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** The input of `git update-index --index-info`, in which mode 0 removes a file. A committed file keeps its mode. */
async function indexRecords({ tree, files }: CheckedRequest, blobs: Map<string, string>, parent: Parent) {
  const trustsModes = (await askGit(tree, ['config', '--bool', 'core.filemode'])).stdout.toString().trim() !== 'false';
  const isExecutable = (file: string) => trustsModes && (lstatIfPresent(path.join(tree.top, file))?.mode ?? 0) & 0o100;
  return joinRecords(
    files.flatMap((file) => {
      const [blob, old] = [blobs.get(file), parent.files.get(file)];
      if (!blob) return old ? `0 ${old.oid}\t${file}` : [];
      return `${(old?.mode ?? (isExecutable(file) ? 0o100755 : 0o100644)).toString(8)} ${blob}\t${file}`;
    }),
  );
}

/** Many pre-commit hooks format the files on disk and stage them again, which would bring the save into the commit. */
async function refuseSavesBeforeHook(request: CheckedRequest): Promise<void> {
  const saved = savedSince(request);
  if (saved.length === 0) return;
  const { tree } = request;
  // `askGit` would give the empty hooks folder that makes it inert.
  const hook = await runWithHooks(tree, ['rev-parse', '--git-path', 'hooks/pre-commit'], request);
  const configured = await askGit(tree, ['config', '--get-regexp', '^hook\\..+\\.event$', '^pre-commit$']);
  if (!isProgram(path.resolve(tree.top, hook.stdout.trim())) && configured.status !== 0) return;
  throw new ReforgeError(
    'FILE_CHANGED',
    `something else has since changed ${saved.join(', ')}, and the pre-commit hook could add that to the commit`,
    'review the files, and commit them as they are',
  );
}

/** On top of a commit that came in between, this one's tree would undo that commit. */
async function withdrawIfOvertaken(tree: WorkTree, id: string, expected: string | undefined): Promise<void> {
  const actual = await programReader(tree).resolveCommit(`${id}^`);
  if (actual === undefined || actual === expected) return;
  await gitOutput(tree, ['update-ref', 'HEAD', actual, id]);
  throw changedMeanwhile('HEAD');
}
