// A work tree's history, kept until HEAD moves. Then only the commits that are new get read.
import fs from 'node:fs';
import path from 'node:path';
import { type CallControl, findWorkTree, ReforgeError, toSlashes, type WorkTree } from '@reforge/host/internal';
import { gitProgram } from '../git-program.ts';
import { noteHead, readIfFile } from '../head.ts';
import type { Evidence } from '../lister/evidence.ts';
import { listCommitIds, type PastCommit, readCommits } from './commits.ts';
import { History } from './history.ts';
import { Timeline } from './timeline.ts';

/** How much history to read. */
export interface HistoryOptions extends CallControl {
  /** How many of the latest commits are read. Default: 10,000. */
  maxCommits?: number;
  /** A folder name that stands for the root in all paths, for a caller whose paths start further up. */
  mount?: string;
}

/** Why there is no history to read. */
export interface NoHistory {
  /** Why there is none. */
  unavailable: string;
}

/** While HEAD stays where it is, this runs no program. A repository that cannot be read has no history. */
export async function readHistory(root: string, options: HistoryOptions = {}): Promise<History | NoHistory> {
  const tree = findWorkTree(root);
  if (!tree) return { unavailable: 'this is not a git repository' };
  if (!gitProgram()) return { unavailable: 'there is no git program on PATH' };
  const maxCommits = options.maxCommits ?? MAX_COMMITS;
  const key = `${maxCommits} ${tree.top}`;
  const last = readings.get(key);
  // Calls take turns, so that a later one finds the work done.
  const reading = Promise.resolve(last).then((known) =>
    known?.evidence.holds() ? known : read(tree, known, { ...options, maxCommits }),
  );
  readings.delete(key);
  readings.set(
    key,
    reading.catch(() => last),
  );
  if (readings.size > MAX_KEPT) readings.delete(readings.keys().next().value!);
  try {
    const { timeline, cut } = await reading;
    return new History(timeline, toSlashes(path.relative(tree.top, fs.realpathSync.native(root))), cut, options.mount);
  } catch (error) {
    if (error instanceof ReforgeError) return { unavailable: error.problem };
    throw error;
  }
}

const MAX_COMMITS = 10_000;
/** However few commits have been read by then, no further batch is begun. */
const MAX_READING_MS = 10_000;
const BATCH = 1000;
const MAX_KEPT = 8;

interface Reading {
  evidence: Evidence;
  mailmap: string | undefined;
  timeline: Timeline;
  cut: string | undefined;
}

/** Least recently used first. */
const readings = new Map<string, Promise<Reading | undefined>>();

async function read(
  tree: WorkTree,
  last: Reading | undefined,
  { maxCommits, signal, onProgress }: HistoryOptions & { maxCommits: number },
): Promise<Reading> {
  const evidence = noteHead(tree);
  const mailmap = evidence.noteValue(() => readIfFile(path.join(tree.top, '.mailmap')));
  const shallow = evidence.noteValue(() => readIfFile(path.join(tree.commonDir, 'shallow')));
  // The commits at which a shallow clone ends seem to add every file.
  const ends = new Set(shallow?.split('\n').filter(Boolean));
  const listed = await listCommitIds(tree, maxCommits + 1);
  const ids = listed.slice(0, maxCommits).filter((id) => !ends.has(id));
  const known = new Map(last && last.mailmap === mailmap ? last.timeline.commits.map((it) => [it.id, it]) : []);
  const missing = ids.filter((id) => !known.has(id));
  const deadline = Date.now() + MAX_READING_MS;
  for (let done = 0; done < missing.length && Date.now() < deadline; done += BATCH) {
    signal?.throwIfAborted();
    if (done > 0) onProgress?.({ phase: 'reading history', done, total: missing.length });
    for (const commit of await readCommits(tree, missing.slice(done, done + BATCH))) known.set(commit.id, commit);
  }
  const commits = leadingKnown(ids, known);
  let cut: string | undefined;
  if (listed.length > maxCommits || commits.length < ids.length)
    cut = `only the last ${commits.length} commits were read`;
  else if (ends.size > 0) cut = 'this is a shallow clone, so older commits are missing';
  return { evidence, mailmap, timeline: new Timeline(commits), cut };
}

function leadingKnown(ids: readonly string[], known: ReadonlyMap<string, PastCommit>): PastCommit[] {
  const gap = ids.findIndex((id) => !known.has(id));
  return ids.slice(0, gap < 0 ? ids.length : gap).map((id) => known.get(id)!);
}
