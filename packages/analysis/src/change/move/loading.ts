// Reviews code that runs, or is found, because of the file that it stands in.
import { folderOf } from '../../base/paths.ts';
import type { Move } from '../../edit/move/move.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { REGISTERS } from '../../languages/contract/loading.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';

/** Reasons to load a file that hold wherever it is, or that the search for its old path reports. */
const HOLDS_ANYWHERE =
  /^its file|names its file$|^it is (?:a script|public API|part of)|^it declares|^the compiler|for the compiler$/;
const BY_PATH = /(?:loads|runs) its file$/;

/** A framework or a test runner may look for a declaration in one file only. */
export function checkLoading(move: Move, after: Graph): void {
  const { graph: before, from, to } = move;
  const moved = after.program.fileAt(to)!;
  const { tiers } = livenessOf(before).roots;
  const isStillOffered = (name: string) =>
    supportOf(from.language).moving?.exposesImports &&
    after.program.fileAt(from.path)?.facts.imports.some(({ alias, kind }) => alias === name && kind === 'runtime') &&
    before.program.topLevel(from, name).every((it) => before.program.definition(it).kind === 'variable');
  const symbols = before.program.topLevel(from).filter((it) => before.evaluator.holderOf(it) === NO_SYMBOL);
  for (const symbol of symbols.filter((it) => move.symbols.has(it))) {
    const { name, nameStart } = before.program.definition(symbol);
    const isStillTest = () =>
      after.program.topLevel(moved, name).some((it) => livenessOf(after).roots.tiers.test.has(it));
    const lost =
      whyFoundHere(before, symbol) ?? (tiers.test.has(symbol) && !isStillTest() ? tiers.test.get(symbol) : undefined);
    if (lost && !isStillOffered(name))
      move.review(from.path, nameStart, `${name} may not be found in ${move.target}: ${lost}`);
  }
  // Working out what the new graph loads is costly, and a folder of plain modules gains no route.
  const isPlain = folderOf(to) === folderOf(from.path) && !whyLoaded(before, from);
  const reason = move.created.has(to) && !isPlain && whyLoaded(after, moved);
  if (reason) move.reviewFile(`the path of ${move.target} may matter: ${reason}`);
}

/** Why a framework looks for the symbol in its file. What registers itself is followed with the order of loading. */
export function whyFoundHere(graph: Graph, symbol: SymbolId): string | undefined {
  const reason = whyUsed(graph, symbol);
  return reason && !HOLDS_ANYWHERE.test(reason) && !REGISTERS.test(reason) ? reason : undefined;
}

/** It registers itself when its file is loaded, or is offered to code outside the repository. */
export function isUsedUnseen(graph: Graph, symbol: SymbolId): boolean {
  const reason = whyUsed(graph, symbol) ?? '';
  return REGISTERS.test(reason) || reason.includes('public API');
}

/** Why a framework loads the file for its path alone. */
export function whyLoaded(graph: Graph, file: SourceFile): string | undefined {
  const reason = livenessOf(graph).roots.tiers.entry.get(fileNode(graph, file));
  return reason && BY_PATH.test(reason) && !HOLDS_ANYWHERE.test(reason) ? reason : undefined;
}

function whyUsed(graph: Graph, symbol: SymbolId): string | undefined {
  const { tiers, callbacks } = livenessOf(graph).roots;
  return tiers.entry.get(symbol) ?? callbacks.get(symbol);
}

/** Frameworks and test runners find a file by its path. */
export function checkRole(move: Move, after: Graph): void {
  const { graph: before, from, to } = move;
  const moved = after.program.fileAt(to)!;
  const reasonIn = (graph: Graph, file: SourceFile, tier: 'entry' | 'test' = 'entry') => {
    const reason = livenessOf(graph).roots.tiers[tier].get(fileNode(graph, file));
    // Where a manifest's commands have been rewritten, what is left of the old path is reviewed by itself.
    const isRewritten = move.isChanged(/^(.*) runs its file$/.exec(reason ?? '')?.[1] ?? '');
    return reason && !HOLDS_ANYWHERE.test(reason) && !isRewritten ? reason : undefined;
  };
  const [then, now] = [reasonIn(before, from), reasonIn(after, moved)];
  if (then) move.reviewFile(`its path may matter: ${then}`);
  else if (now) move.reviewFile(`its new path may matter: ${now}`);
  if ((from.role === 'test') !== (moved.role === 'test'))
    move.reviewFile(`it would ${from.role === 'test' ? 'no longer be' : 'become'} test code`);
  else if (reasonIn(before, from, 'test') !== reasonIn(after, moved, 'test'))
    move.reviewFile('its test runner may not treat the new path as it did the old');
  // A framework may want only some names of a file, and look for those by its path.
  for (const symbol of then ? [] : before.program.topLevel(from)) {
    const [reason, { name }] = [whyFoundHere(before, symbol), before.program.definition(symbol)];
    if (!reason?.endsWith('uses it') || after.program.topLevel(moved, name).some((it) => whyUsed(after, it))) continue;
    move.reviewSymbol(symbol, `${name} may not be found in ${move.target}: ${reason}`);
    break;
  }
  if (from.role === 'generated') move.reviewFile('it is generated, and its generator still writes the old path');
}
