// Where a fragment stands in its file, and in which definition.
import { type Definition, type FileFacts, Piece, PieceFlag, TOP_LEVEL } from '@reforge/parser/internal';
import { derived, firstWhere } from '../../base/collections.ts';
import { isCallableKind, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import type { Fragment } from './pieces.ts';

export function spanOf({ pieces, first, last }: Fragment): { start: number; end: number } {
  let outermost = last;
  while (pieces.firstInside[outermost]! > first) outermost = pieces.firstInside[outermost]! - 1;
  return { start: pieces.get(outermost, Piece.Start), end: pieces.get(last, Piece.End) };
}

/** The innermost definition that holds the fragment, or `NO_SYMBOL`. */
export function symbolAround(fragment: Fragment): SymbolId {
  const { facts, firstSymbol } = fragment.file;
  const { start, end } = spanOf(fragment);
  const order = inSourceOrder(facts);
  const next = firstWhere(order.length, (at) => facts.definitions[order[at]!]!.start > start);
  let index = order[next - 1] ?? TOP_LEVEL;
  while (index !== TOP_LEVEL && facts.definitions[index]!.end < end) index = facts.definitions[index]!.parent;
  return index === TOP_LEVEL ? NO_SYMBOL : firstSymbol + index;
}

export function isFunction({ pieces, first, last }: Fragment): boolean {
  return pieces.is(last, PieceFlag.Function) && pieces.firstInside[last] === first;
}

/** The definition of which the fragment is the function. A callback or a block has none. */
export function definitionOf(fragment: Fragment): Definition | undefined {
  const { file } = fragment;
  const symbol = symbolAround(fragment);
  if (symbol === NO_SYMBOL || !isFunction(fragment)) return undefined;
  const definition = file.facts.definitions[symbol - file.firstSymbol]!;
  return isCallableKind(definition.kind) && spanOf(fragment).start <= definition.signatureEnd ? definition : undefined;
}

const inSourceOrder = derived(({ definitions }: FileFacts) =>
  [...definitions.keys()].sort((a, b) => definitions[a]!.start - definitions[b]!.start),
);
