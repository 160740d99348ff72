// Which files depend on a file or a symbol, or it on them, and how surely.
import { ReforgeError } from '@reforge/host/internal';
import escapeRegExp from 'escape-string-regexp';
import type { BlindSpot } from '../base/file-tree.ts';
import { baseName, compareText, withoutExtension } from '../base/paths.ts';
import { blindSpots, incompleteField } from '../graph/blind-spots.ts';
import { findSourceFile, findSymbol } from '../graph/find-symbol.ts';
import { CERTAINTIES, type Certainty } from '../graph/graph.ts';
import { lineOf, type SourceFile } from '../graph/resolve/program.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { serviceEdges } from './services/linkage.ts';
import { type Direction, fileSteps, type Step, symbolSteps } from './trace-steps.ts';

export interface TraceOptions extends AnalysisOptions {
  path: string;
  /** A name or `Parent.name` in that file. Without it, the whole file is traced. */
  symbol?: string | undefined;
  line?: number | undefined;
  /** Default: 3. */
  depth?: number | undefined;
  direction?: Direction | undefined;
}

export interface Dependent {
  file: string;
  depth: number;
  /** Where the references stand: in `file` for dependents, in the file before it for dependencies. */
  lines: number[];
  /** Of the least sure step on the way. */
  certainty: Certainty;
  /** The file one step nearer. */
  via?: string;
}

/** The files that depend on something, or that it depends on. */
export interface TraceResult {
  root: string;
  /** Distinct files. */
  count: number;
  dependents: Dependent[];
  incomplete?: BlindSpot[];
}

export async function traceDependents(root: string, options: TraceOptions): Promise<TraceResult> {
  const { path, symbol, line, depth = 3, direction = 'dependents' } = options;
  if (!Number.isInteger(depth) || depth < 1)
    throw new ReforgeError('BAD_ARGUMENT', `depth is ${depth}`, 'give a whole number, 1 or more');
  const view = await openView(root, options);
  const file = findSourceFile(view, path);
  const symbols = symbol === undefined ? undefined : findSymbol(view, { symbol, file: path, line });
  const services = await serviceEdges(view.graph);
  const steps = symbols
    ? symbolSteps(view.graph, symbols, direction, depth, services)
    : fileSteps(view.graph, file, direction, depth, services);
  const dependents = summarise(view, file, steps);
  const word = symbols ? view.graph.program.definition(symbols[0]!).name : withoutExtension(baseName(file.path));
  if (symbols && direction === 'dependents') dependents.push(...unparsedUsers(view, word));
  dependents.sort((a, b) => nearestAndSurest(a, b) || compareText(a.file, b.file));
  const count = new Set(dependents.map((it) => it.file)).size;
  return {
    root: view.root,
    count,
    dependents,
    ...incompleteField(view, relevantBlindSpots(view, file, word, direction)),
  };
}

function nearestAndSurest(a: Step | Dependent, b: Step | Dependent): number {
  return a.depth - b.depth || CERTAINTIES.indexOf(a.certainty) - CERTAINTIES.indexOf(b.certainty);
}

/** At depth 1 a file has an entry for each certainty. Further out it has one: its nearest and surest. */
function summarise(view: View, start: SourceFile, steps: Step[]): Dependent[] {
  const entries = new Map<string, Dependent>();
  const firstSteps = new Map<SourceFile, Step>();
  for (const step of steps.sort(nearestAndSurest)) {
    const { file, depth, certainty, via } = step;
    const first = firstSteps.get(file) ?? step;
    firstSteps.set(file, first);
    if (depth > 1 && (file === start || first.depth !== depth || first.certainty !== certainty || first.via !== via))
      continue;
    const key = `${file.id} ${certainty}`;
    const entry = entries.get(key) ?? {
      file: view.show(file.path),
      depth,
      lines: [],
      certainty,
      ...(depth > 1 && { via: view.show(via.path) }),
    };
    entry.lines.push(lineOf(step.writtenIn, step.offset));
    entries.set(key, entry);
  }
  return [...entries.values()].map((entry) => ({ ...entry, lines: [...new Set(entry.lines)].sort((a, b) => a - b) }));
}

/** Templates, configs and files of other languages in which the name stands. */
export function unparsedUsers(view: View, name: string): Dependent[] {
  const { texts } = view.graph;
  const pattern = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`);
  return texts.filesWith(name).flatMap((path) => {
    const lines = texts
      .read(path)
      .split('\n')
      .flatMap((text, index) => (pattern.test(text) ? index + 1 : []));
    return lines.length > 0 ? { file: view.show(path), depth: 1, lines, certainty: 'name' as const } : [];
  });
}

/** What was not read, and holds `word` or could hide a use of the file. */
export function relevantBlindSpots(
  { graph }: View,
  file: { path: string },
  word: string,
  direction: Direction,
): BlindSpot[] {
  return blindSpots(graph).filter((spot) => {
    if (spot.file === file.path || graph.tree.problems.has(spot.file)) return true;
    return direction === 'dependents' && (!graph.tree.has(spot.file) || graph.texts.read(spot.file).includes(word));
  });
}
