// The state that a change is measured against, as a graph of its own, and the files that differ from it.
import fs from 'node:fs';
import { type CommitFiles, openCommit } from '@reforge/gitops/internal';
import { type CallControl, findWorkTree, ReforgeError } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { isReforgeFile } from '@reforge/state/internal';
import { derived, memoize } from '../base/collections.ts';
import { vendoredMatcher } from '../base/file-roles.ts';
import type { BlindSpot, FileTree } from '../base/file-tree.ts';
import { homeOf, type Layout } from '../base/members.ts';
import { forEachPaced } from '../base/pacer.ts';
import { compareText, joinPath, relativeTo } from '../base/paths.ts';
import { readBytes } from '../base/read-file.ts';
import type { View } from '../graph/view.ts';
import { INSTALLED, PATTERNS } from '../languages/index.ts';
import { ingredientsOf } from './assemble.ts';
import type { FileRecord } from './file-store.ts';
import { type FirstState, firstStateOf, MAX_FIRST_STATE_MB } from './first-state.ts';
import { viewWith } from './overlay.ts';

export interface Base {
  /** A commit id, or words for a state that has none. */
  name: string;
  view: View;
  /** Repository paths that came, went or differ. Sorted. */
  changed: string[];
  /** Files that could not be compared, and are taken to be unchanged. */
  unread: BlindSpot[];
}

/** Where old contents come from. */
interface Past {
  name: string;
  paths: Iterable<string>;
  /** Whether it says anything of the path. A linked repository has a past of its own. */
  covers(tree: FileTree, path: string): boolean;
  has(path: string): boolean;
  holds(path: string, content: Buffer): boolean;
  read(paths: readonly string[]): Promise<Map<string, Uint8Array>>;
  /** Paths that are not expected on disk. */
  hidden(): Promise<ReadonlySet<string>>;
}

/** A larger file that is not source is not worth reading to learn whether it changed. */
const MAX_COMPARED_BYTES = 2 ** 20;
const LFS_POINTER = 'version https://git-lfs';

/** `ref` names a commit. Without git, only HEAD has a meaning: the first state that was seen. */
export async function openBase(view: View, ref = 'HEAD', control: CallControl = {}): Promise<Base> {
  const past = await pastOf(view, ref);
  const { records, settings, reported, tree } = ingredientsOf(view.graph);
  const memory = memoryOf(past);
  const isCompared = (path: string) =>
    past.covers(tree, path) && !tree.isAway(path) && (!tree.guests.has(path) || past.has(path));
  const added: string[] = [];
  const edited: string[] = [];
  await forEachPaced('comparing', [...records], control, ([path, record]) => {
    if (record.isLink || !isCompared(path)) return;
    if (!memory.isSame.has(record) && past.has(path)) memory.isSame.set(record, isSame(past, tree.top, path, record));
    if (!memory.isSame.get(record)) (past.has(path) ? edited : added).push(path);
  });
  const isVendored = vendoredMatcher(settings, PATTERNS, tree.layout.members[0]!.folder);
  const isAnalysed = (path: string) => !isVendored(path) && !isReforgeFile(path) && !INSTALLED.test(path);
  // A file that is on disk and not listed has come to be ignored, which is no deletion.
  let removed = [...past.paths].filter((it) => !records.has(it) && isAnalysed(it) && !isFile(`${tree.top}/${it}`));
  if (removed.length > 0) {
    const hidden = await past.hidden();
    removed = removed.filter((path) => !hidden.has(path));
  }

  const wanted = [...edited, ...removed];
  for (const [path, bytes] of await past.read(wanted.filter((it) => !memory.overlay.get(it))))
    memory.overlay.set(path, bytes);
  const unread = wanted.filter((path) => !memory.overlay.get(path));
  const stored = wanted.filter((path) => memory.overlay.get(path) && !(records.has(path) && isPointer(memory, path)));
  for (const path of added) memory.overlay.set(path, null);
  const changed = [...added, ...stored].sort(compareText);

  // With every file accounted for, the graph of the past depends on the present only through linked repositories.
  const linked = [...records].flatMap(([path, { key, changed }]) => (isCompared(path) ? [] : [path, key ?? changed]));
  const fileCount = records.size - added.length + removed.length;
  const key = JSON.stringify([settings, reported, view.root, fileCount, unread, linked]);
  const last = lastBases.get(view.graph.tree.layout);
  const kept = last?.past === past && last.key === key ? last.view : undefined;
  const base = changed.length === 0 ? view : (kept ?? (await viewWith(view, memory.overlay, control)));
  if (changed.length > 0) lastBases.set(view.graph.tree.layout, { past, key, view: base });
  const reason = 'its old contents are not in this clone, so it is taken to be unchanged';
  return { name: past.name, view: base, changed, unread: unread.map((file) => ({ file, reason })) };
}

/** What stays true of a past state while the files move on. The overlay only grows, so an older graph can still read it. */
interface Memory {
  isSame: WeakMap<FileRecord, boolean>;
  overlay: Map<string, Uint8Array | null>;
}

const memoryOf = derived((_: Past): Memory => ({ isSame: new WeakMap(), overlay: new Map() }));

/** Each index has a layout of its own, so its last base is freed with it. */
const lastBases = new WeakMap<Layout, { past: Past; key: string; view: View }>();

function isPointer({ overlay }: Memory, path: string): boolean {
  return Buffer.from(overlay.get(path)!.subarray(0, LFS_POINTER.length)).toString() === LFS_POINTER;
}

function isSame(past: Past, top: string, path: string, { size }: FileRecord): boolean {
  if (size > MAX_COMPARED_BYTES && !dialectOf(path)) return true;
  const bytes = readBytes(`${top}/${path}`);
  return 'reason' in bytes || past.holds(path, bytes);
}

function isFile(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isFile();
}

async function pastOf({ graph, root }: View, ref: string): Promise<Past> {
  const { layout } = graph.tree;
  const top = homeOf(layout);
  const workTree = findWorkTree(top);
  if (workTree) {
    const commit = await openCommit(top, ref);
    // A folder that its repository ignores has no past there.
    if (workTree.top === top || commit.blobs.size > 0 || ref !== 'HEAD')
      return committed(commit)(layout.members[0]!.folder);
  } else if (ref !== 'HEAD') {
    const problem = `${root} is not in a git repository, so ${ref} names nothing`;
    const remedy = 'leave out base, to compare with the first state that was seen';
    throw new ReforgeError('NOT_A_REPOSITORY', problem, remedy);
  }
  const state = firstStateOf(graph);
  if (state) return firstSeen(state);
  const problem = `${root} is not in git, and its first state was not kept: it has over ${MAX_FIRST_STATE_MB} MB of source, or the cache cannot be written`;
  throw new ReforgeError('NO_BASE', problem, 'run git init and commit');
}

/** `folder` is where the commit's files lie in the tree. */
const committed = derived((files: CommitFiles) =>
  memoize((folder: string): Past => {
    const [inTree, inCommit] = [(path: string) => joinPath(folder, path), (path: string) => relativeTo(folder, path)];
    return {
      name: files.commit?.slice(0, 12) ?? 'an empty repository',
      paths: [...files.blobs.keys()].map(inTree),
      covers: (tree, path) => tree.memberAt(path)?.folder === folder,
      has: (path) => files.blobs.has(inCommit(path)),
      holds: (path, content) => files.holds(inCommit(path), content),
      read: async (paths) =>
        new Map([...(await files.read(paths.map(inCommit)))].map(([path, bytes]) => [inTree(path), bytes])),
      hidden: async () => new Set([...(await files.hidden())].map(inTree)),
    };
  }),
);

const firstSeen = derived(
  ({ seenAt, files }: FirstState): Past => ({
    name: `the state first seen at ${seenAt}`,
    paths: [...files.keys()],
    covers: () => true,
    has: (path) => files.has(path),
    holds: (path, content) => !files.get(path) || content.equals(files.get(path)!),
    read: async (paths) => new Map(paths.map((path) => [path, files.get(path) ?? new Uint8Array()])),
    hidden: async () => new Set(),
  }),
);
