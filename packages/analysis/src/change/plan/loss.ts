// What a plan takes away: the names and files that other code can no longer find where they were.
import { DefinitionFlag, FileFlag, lineAt, type Span, TOP_LEVEL } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Alteration } from '../../edit/draft.ts';
import type { Graph } from '../../graph/graph.ts';
import { supportFor } from '../../languages/index.ts';

export class Loss {
  /** By language family. */
  readonly names = new Map<string, Set<string>>();
  /** Among them: methods, which a dynamic language calls on any value, and the globals of a page's script. */
  readonly methods = new Set<string>();
  readonly globals = new Set<string>();
  readonly gone = new Set<string>();
  /** The files that lose a name. */
  readonly losers = new Set<string>();
  /** Those of them that lose one at their top level. */
  readonly declarers = new Set<string>();
}

export function lossOf({ program, evaluator }: Graph, alterations: readonly Alteration[]): Loss {
  const loss = new Loss();
  for (const { file: path, spans, isGone } of alterations) {
    if (isGone) loss.gone.add(path);
    const file = program.fileAt(path);
    if (!file) continue;
    const covers = coverOf(spans);
    const names = loss.names.get(file.family) ?? new Set();
    // A module that moves whole is missed by its path; in a package, what it declares is.
    const losesAll = isGone && supportFor(path)!.imports.sharesFolder;
    const { definitions } = file.facts;
    for (const { name, nameStart, parent, flags, kind } of definitions) {
      const isTop = parent === TOP_LEVEL;
      // A member that goes with its type is missed by way of the type.
      const isLost = isTop
        ? losesAll || covers(nameStart)
        : covers(nameStart) && !covers(definitions[parent]!.nameStart);
      if (!isLost || name === '' || flags & DefinitionFlag.Local) continue;
      names.add(name);
      if (kind === 'method' && evaluator.resolverOf(file).semantics.isDynamic) loss.methods.add(name);
      if (isTop && file.facts.flags & FileFlag.Global) loss.globals.add(name);
      loss.losers.add(path);
      if (isTop && kind !== 'method') loss.declarers.add(path);
    }
    if (isGone || names.size > 0) loss.names.set(file.family, names);
  }
  return loss;
}

export function coverOf(spans: readonly Span[]): (offset: number) => boolean {
  const sorted = spans.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  const starts = Int32Array.from([-1, ...sorted.map(({ start }) => start)]);
  return (offset) => offset < (sorted[lineAt(starts, offset) - 2]?.end ?? 0);
}

/** Where a planner writes a file anew, only the lines that do not come back have changed. */
export function changedSpans(graph: Graph, { file, spans }: Alteration): readonly Span[] {
  const [only] = spans;
  if (spans.length !== 1 || only!.start > 0 || !only!.text || !graph.tree.has(file)) return spans;
  const before = rawText(graph, file).slice(0, only!.end);
  const [olds, news] = [before.split('\n'), only!.text.split('\n')];
  if (olds.length === news.length) return differingWords(olds, news);
  const kept = groupBy(news, (line) => line);
  const lost = [...before.matchAll(/[^\n]+/g)].filter(([line]) => kept.get(line)?.pop() === undefined);
  if (lost.length === 0) return [{ start: 0, end: 0 }];
  return lost.map(({ 0: line, index }) => ({ start: index, end: index + line.length }));
}

/** In each pair of lines: from the first word that differs to the last. */
function differingWords(olds: readonly string[], news: readonly string[]): Span[] {
  let next = 0;
  return olds.flatMap((line, at) => {
    const lineStart = next;
    next += line.length + 1;
    if (line === news[at]) return [];
    const [ours, theirs] = [line.split(/\b/), news[at]!.split(/\b/)];
    let [head, tail] = [0, 0];
    while (head < ours.length && ours[head] === theirs[head]) head++;
    while (head + tail < ours.length && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
    const offsetOf = (words: number) => lineStart + ours.slice(0, words).join('').length;
    return { start: offsetOf(head), end: offsetOf(ours.length - tail) };
  });
}

export function rawText({ tree }: Graph, path: string): string {
  const text = tree.peek(path);
  return typeof text === 'string' ? text : '';
}
