// Whether a file does one job in small steps. Such a file is long without being hard to work in.
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { components } from '../cycles/knots.ts';
import { linesOfParts, type Part, partsOf } from './parts.ts';
import { splitFile } from './split.ts';

const MIN_STEPS = 8;
/** Shares of the lines of all parts: of those that hang together, and of a group that is a job of its own. */
const MIN_CONNECTED_SHARE = 0.25;
const MIN_JOB_SHARE = 0.22;
/** A function that is this much of its file is an overgrown component, or a module in disguise. */
const MAX_FUNCTION_SHARE = 0.4;
const MIN_JOB_MODULARITY = 0.45;

export function isCohesive(graph: Graph, file: SourceFile): boolean {
  const longest = MAX_FUNCTION_SHARE * file.facts.lineStarts.length;
  const { functions } = file.facts;
  if (functions.some(({ start, end }) => lineOf(file, end - 1) - lineOf(file, start) >= longest)) return false;
  const parts = partsOf(graph, file);
  if (Math.max(parts.length, functions.length) < MIN_STEPS) return false;
  const total = linesOfParts(parts);
  const isMain = (group: Part[]) => linesOfParts(group) >= MIN_CONNECTED_SHARE * total;
  if (!connected(parts).some(isMain)) return false;
  const split = splitFile(graph, file);
  return !split || split.modularity < MIN_JOB_MODULARITY || split.groups[1]!.lines < MIN_JOB_SHARE * total;
}

/** By their references to each other, and by the files that use several. */
function connected(parts: readonly Part[]): Part[][] {
  const neighbours = parts.map((): number[] => []);
  const firstUsed = new Map<SourceFile, number>();
  for (const [part, { uses, users }] of parts.entries()) {
    for (const user of users) if (!firstUsed.has(user)) firstUsed.set(user, part);
    for (const other of [...uses, ...[...users].map((it) => firstUsed.get(it)!)]) {
      neighbours[part]!.push(other);
      neighbours[other]!.push(part);
    }
  }
  return components(neighbours).map((group) => group.map((it) => parts[it]!));
}
