// Turns a diff into whole-file changes. It reads files and writes none.
import path from 'node:path';
import { findWorkTree, ReforgeError, textToShow, toSlashes } from '@reforge/host/internal';
import { applyHunks, isBlob } from './diff/apply.ts';
import { badDiff, type FileDiff, type HunkLine, oldSide } from './diff/model.ts';
import { readDiff } from './diff/read.ts';
import { inspect, lookUp, refuseLink, resolveTarget, type Snapshot } from './target.ts';
import type { FileChange } from './transaction/model.ts';

type NamedDiff = FileDiff & { file: string };

interface Written {
  content: Buffer;
  mode: number | undefined;
  /** The file that it takes the place of, if it is an edit. */
  replaces?: Snapshot;
}

const EMPTY = Buffer.alloc(0);

/** Every part of the diff reads the tree as it is now, so the order of parts never matters. */
export function planDiff(root: string, text: string, given: string | undefined): FileChange[] {
  const diffs = fromRoot(root, readDiff(text));
  const givenFile = given?.includes('\\') && !exists(root, given) ? given.replaceAll('\\', '/') : given;
  const removed = new Map<string, Snapshot>();
  const written = new Map<string, Written>();
  for (const diff of joinEdits(diffs.map((diff) => withName(root, diff, givenFile, diffs.length === 1)))) {
    const source = diff.action === 'create' ? undefined : readSource(root, diff.file);
    const show = (text: string) => textToShow(root, diff.file, text);
    const content = applyHunks(diff.file, source?.content ?? EMPTY, source ? diff : withBlanksAdded(diff), show);
    if (source && (diff.action === 'delete' || diff.action === 'rename')) addOnce(removed, diff.file, source);
    if (diff.action === 'delete') checkDeletion(diff, content);
    else {
      const replaces = diff.action === 'edit' ? source : undefined;
      addOnce(written, diff.destination ?? diff.file, { content, mode: modeAfter(diff, source), replaces });
    }
  }
  const writes = [...written].map(([file, { content, mode, replaces }]): FileChange => {
    if (replaces && removed.has(file)) throw changedTwice(file);
    return { file, expectedHash: (replaces ?? removed.get(file))?.hash ?? null, content, mode };
  });
  const deletions = [...removed].filter(([file]) => !written.has(file));
  return [...writes, ...deletions.map(([file, { hash }]) => ({ file, expectedHash: hash, content: null }))];
}

/** In a subfolder, git still writes paths from the top. They count as such if only then do all its sources exist. */
function fromRoot(root: string, diffs: FileDiff[]): FileDiff[] {
  const prefix = `${toSlashes(path.relative(findWorkTree(root)?.top ?? root, root))}/`;
  const names = diffs.flatMap(({ file = '', destination }) => (destination ? [file, destination] : [file]));
  if (prefix === '/' || !names.every((name) => name.startsWith(prefix))) return diffs;
  const shorten = (name: string | undefined) => name?.slice(prefix.length);
  const shortened = diffs.map((diff) => ({
    ...diff,
    file: shorten(diff.file),
    destination: shorten(diff.destination),
  }));
  const fits = (reading: FileDiff[]) =>
    reading.every(({ action, file }) => action === 'create' || exists(root, resolveTarget(root, file!).relative));
  return !fits(diffs) && fits(shortened) ? shortened : diffs;
}

function withName(root: string, diff: FileDiff, givenFile: string | undefined, isOnly: boolean): NamedDiff {
  const named = diff.file === undefined ? undefined : withoutStrayPrefix(root, diff.file, diff.action);
  const name = isOnly && named && givenFile ? reconcile(root, diff, named, givenFile) : (named ?? givenFile);
  if (!name)
    throw badDiff(
      'the diff does not say which file it changes',
      'add "--- a/PATH" and "+++ b/PATH" lines, or name the file',
    );
  const file = resolveTarget(root, name).relative;
  const onlyFills =
    diff.hunks.length > 0 && diff.hunks.every((hunk) => hunk.oldStart === 0 && oldSide(hunk).length === 0);
  const action = diff.action === 'edit' && onlyFills && !exists(root, file) ? 'create' : diff.action;
  if (action === 'edit' && diff.hunks.length === 0 && diff.executable === undefined) {
    throw badDiff(`the diff has a header for ${file}, but no hunk`, 'add the hunk, or leave the header out');
  }
  if (action !== 'edit' && action !== 'copy') refuseLink(root, name);
  if (diff.destination !== undefined) refuseLink(root, diff.destination);
  return { ...diff, action, file, destination: diff.destination && resolveTarget(root, diff.destination).relative };
}

/** Models sometimes write `a/` on both sides, or before an absolute path, whose first slash then went with it. */
function withoutStrayPrefix(root: string, file: string, action: FileDiff['action']): string {
  if (`/${file}`.startsWith(`${root}/`) && !exists(root, file.split('/')[0]!)) return `/${file}`;
  const isStray = action === 'edit' && /^[ab]\//.test(file) && !exists(root, file) && exists(root, file.slice(2));
  return isStray ? file.slice(2) : file;
}

/** The caller's path wins over a header that is its tail or names nothing. Two real files are a contradiction. */
function reconcile(root: string, { action, destination }: FileDiff, named: string, givenFile: string): string {
  const given = resolveTarget(root, givenFile).relative;
  if (destination !== undefined || given === resolveTarget(root, named).relative) return named;
  if (given.endsWith(`/${named}`) || (action === 'edit' && !exists(root, named))) return givenFile;
  throw badDiff(`the diff changes ${named}, but the file given is ${given}`, 'make the two agree');
}

/** Models often repeat a file's header above each of its hunks. */
function joinEdits(diffs: NamedDiff[]): NamedDiff[] {
  const edits = new Map<string, NamedDiff>();
  for (const diff of diffs.filter(({ action }) => action === 'edit')) {
    const joined = edits.get(diff.file) ?? { ...diff, hunks: [] };
    joined.executable = diff.executable ?? joined.executable;
    for (const hunk of diff.hunks) joined.hunks.push(hunk);
    edits.set(diff.file, joined);
  }
  return [...edits.values(), ...diffs.filter(({ action }) => action !== 'edit')];
}

/** A new file has no context, so an empty line in it can only have lost its plus. */
function withBlanksAdded(diff: FileDiff): FileDiff {
  const added = (line: HunkLine): HunkLine =>
    line.kind === 'context' && line.text === '' ? { ...line, kind: 'add' } : line;
  return { ...diff, hunks: diff.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(added) })) };
}

function readSource(root: string, file: string): Snapshot {
  const found = inspect(path.join(root, file));
  if (typeof found === 'object') return found;
  throw found === 'missing'
    ? new ReforgeError(
        'FILE_NOT_FOUND',
        `${file} does not exist`,
        `give its path from ${root}, or create it with "--- /dev/null"`,
      )
    : new ReforgeError('NOT_A_FILE', `${file} is not a regular file`, 'name a file');
}

/** A file goes only if the diff shows all of it, or names its exact bytes as `git diff -D` does. */
function checkDeletion({ file, hunks, blobId }: NamedDiff, remainder: Buffer): void {
  const isOnlyBom = /^(efbbbf|fffe|feff)?$/.test(remainder.subarray(0, 4).toString('hex'));
  if (isOnlyBom || (hunks.length === 0 && isBlob(remainder, blobId))) return;
  throw new ReforgeError(
    'HUNK_MISMATCH',
    `${file} holds lines that the diff does not remove`,
    'to delete a file, remove every line of it',
  );
}

function modeAfter({ executable }: FileDiff, source: Snapshot | undefined): number | undefined {
  if (!source) return executable ? 0o755 : undefined;
  const mode = source.stats.mode & 0o7777;
  if (executable === undefined) return mode;
  // Whoever may read it may run it.
  return executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

function addOnce<Value>(files: Map<string, Value>, file: string, value: Value): void {
  if (files.has(file)) throw changedTwice(file);
  files.set(file, value);
}

function changedTwice(file: string): ReforgeError {
  return badDiff(
    `the diff changes ${file} in two ways`,
    'give each file one header, with its hunks against the original text',
  );
}

function exists(root: string, file: string): boolean {
  return lookUp(path.resolve(root, file)) !== undefined;
}
