// Works out which of the repository's files each path in a report means. The report may come from another machine.

import { toSlashes } from '@reforge/host/internal';
import { derived } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { CoverageReport, FileCoverage } from '../../languages/contract/coverage.ts';
import { SUPPORTS } from '../../languages/index.ts';

/** A report's entries by the repository paths of their files. `location` is the report's own path. */
export function entriesByFile(graph: Graph, report: CoverageReport, location: string): Map<string, FileCoverage> {
  const known = matched(graph.tree);
  if (!known.has(report)) known.set(report, match(graph, report, location));
  return known.get(report)!;
}

const matched = derived((_: FileTree) => new WeakMap<CoverageReport, Map<string, FileCoverage>>());

const ABSOLUTE = /^(?:\/|[a-z]:\/)/i;

/** One way to read a path. All the paths of a report that are read the same way have the same `rule`. */
interface Guess {
  rule: string;
  file: string;
}

function match(graph: Graph, report: CoverageReport, location: string): Map<string, FileCoverage> {
  const { tree } = graph;
  const bases = foldersAbove(location);
  const entries = [...report.files].map(([written, coverage]) => {
    const path = written.replace(/^file:\/\//, '');
    const certain = certainFile(graph, report, path, bases);
    const spellings = ABSOLUTE.test(path) ? [path] : [...report.sources.map((it) => `${it}/${path}`), path];
    const guesses = certain === undefined ? spellings.flatMap((it) => guessesFor(tree, it, bases)) : [];
    return { coverage, certain, guesses };
  });
  // A report has one starting folder, or one for each of its sources. Were each path matched alone, a file that is
  // gone would lend its figures to any namesake.
  const votes = new Map<string, number>();
  for (const { guesses } of entries)
    for (const rule of new Set(guesses.map((it) => it.rule))) votes.set(rule, (votes.get(rule) ?? 0) + 1);
  const rules = [...votes].sort(([, a], [, b]) => b - a).slice(0, Math.max(report.sources.length, 1));
  const files = new Map<string, FileCoverage>();
  for (const { coverage, certain, guesses } of entries) {
    const file = certain ?? rules.flatMap(([rule]) => guesses.filter((it) => it.rule === rule))[0]?.file;
    if (file && !files.has(file)) files.set(file, coverage);
  }
  return files;
}

/** Empty if the path surely means no file of the repository; undefined if that takes a guess. */
function certainFile(graph: Graph, report: CoverageReport, path: string, bases: string[]): string | undefined {
  const { tree } = graph;
  const meant =
    report.filesMeant?.(graph, path) ?? SUPPORTS.map((it) => it.coverage.filesMeant?.(graph, path)).find(Boolean);
  if (meant) return nearestOf(meant, bases);
  const top = toSlashes(tree.top);
  const spellings = ABSOLUTE.test(path) ? [path] : report.sources.map((it) => `${it}/${path}`);
  const local = spellings.filter((it) => isWithin(top, it)).map((it) => joinPath(relativeTo(top, it)));
  return local.length > 0 ? (local.find((it) => tree.has(it)) ?? '') : undefined;
}

/** The one candidate that lies nearest to the report; empty if that does not settle it. */
function nearestOf(candidates: readonly string[], bases: readonly string[]): string {
  const near = bases.map((base) => candidates.filter((it) => isWithin(base, it))).find(({ length }) => length > 0);
  return near?.length === 1 ? near[0]! : '';
}

/** Likeliest first: a relative path starts at a folder above the report, and an absolute one has a foreign start. */
function guessesFor(tree: FileTree, path: string, bases: readonly string[]): Guess[] {
  const parts = path.split('/');
  const starts = ABSOLUTE.test(path) ? [...parts.keys()].slice(1) : [0];
  const guesses = starts.flatMap((start) =>
    bases
      .map((base) => ({
        rule: `${parts.slice(0, start).join('/')}>${base}`,
        file: joinPath(base, ...parts.slice(start)),
      }))
      .filter(({ file }) => tree.has(file)),
  );
  if (guesses.length > 0 || ABSOLUTE.test(path)) return guesses;
  // The tool ran in a folder below, such as `src`.
  const ending = `/${joinPath(path)}`;
  const file = nearestOf(
    tree.named(baseName(path)).filter((it) => it.endsWith(ending)),
    bases,
  );
  return file ? [{ rule: `>${file.slice(0, -ending.length)}`, file }] : [];
}
