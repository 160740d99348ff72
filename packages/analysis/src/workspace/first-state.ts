// What a folder without git held when it was first read, which is all that a change there can be compared with.
// It lies in the cache, so that one process can look and another validate. Losing it only moves the base forward.
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { attempt, cacheFolder, findWorkTree, hashContent, writeFileAtomic } from '@reforge/host/internal';
import { derived, sum } from '../base/collections.ts';
import { homeOf, type Layout } from '../base/members.ts';
import { readBytes } from '../base/read-file.ts';
import type { Graph } from '../graph/graph.ts';
import { ingredientsOf } from './assemble.ts';

export interface FirstState {
  seenAt: string;
  /** Only source files and manifests have their contents kept: any other file may hold secrets. */
  files: Map<string, Uint8Array | null>;
}

export const MAX_FIRST_STATE_MB = 64;
/** A folder that nobody has asked about for this long starts afresh, as it would after a commit. */
const EXPIRY_MS = 8 * 60 * 60_000;

/** Records the graph's files, unless git holds their past or a first state stands. */
export function noteFirstState(graph: Graph, isReset = false): void {
  const home = homeOf(graph.tree.layout);
  if (findWorkTree(home)?.top === home) return;
  const file = fileFor(graph.tree.layout);
  attempt(() => {
    if (isReset || isExpired(file)) record(graph, file);
    else fs.utimesSync(file, new Date(), new Date());
  });
}

/** Undefined if the folder is too large, or the cache cannot be written. A damaged record starts afresh. */
export const firstStateOf = derived((graph: Graph): FirstState | undefined => {
  const file = fileFor(graph.tree.layout);
  const known = read(file);
  if (!known) attempt(() => record(graph, file));
  return known ?? read(file);
});

function record(graph: Graph, file: string): void {
  const { tree, records } = ingredientsOf(graph);
  const kept = [...records].filter(
    ([name, { parsed }]) => (parsed || tree.wasConsulted(name)) && !tree.guests.has(name),
  );
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const other of fs.readdirSync(folder).map((name) => path.join(folder, name)))
    if (other === file || isExpired(other)) fs.rmSync(other, { force: true });
  if (sum(kept.map(([, { size }]) => size)) > MAX_FIRST_STATE_MB * 2 ** 20) return;
  const files: FirstState['files'] = new Map(
    tree.paths.filter((name) => !tree.guests.has(name)).map((name) => [name, null]),
  );
  for (const [name] of kept) {
    const bytes = readBytes(`${tree.top}/${name}`);
    if (!('reason' in bytes)) files.set(name, bytes);
  }
  writeFileAtomic(file, serialize({ seenAt: new Date().toISOString(), files }), { durable: false });
}

/** The last that was read: a state stays one object, so that what is derived from it can be kept. */
let last: { identity: string; state: WeakRef<FirstState> } | undefined;

function read(file: string): FirstState | undefined {
  return attempt(() => {
    const { ino, size, birthtimeMs } = fs.statSync(file);
    const identity = [file, ino, size, birthtimeMs].join();
    const state: FirstState = (last?.identity === identity && last.state.deref()) || deserialize(fs.readFileSync(file));
    last = { identity, state: new WeakRef(state) };
    return state.files instanceof Map ? state : undefined;
  });
}

function isExpired(file: string): boolean {
  return Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > EXPIRY_MS;
}

function fileFor(layout: Layout): string {
  return path.join(cacheFolder(), 'first-states', hashContent(JSON.stringify(layout)).slice(0, 32));
}
