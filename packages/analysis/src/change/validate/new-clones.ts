// Which copies a change wrote or erased. Clones regroup whenever one is added, so the lists alone cannot tell.
import { Piece } from '@reforge/parser/internal';
import { diffArrays } from 'diff';
import { derived, memoize } from '../../base/collections.ts';
import { type Fragment, piecesOf, tokensIn } from '../../findings/duplicates/pieces.ts';
import { symbolAround } from '../../findings/duplicates/places.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Identity, Sighting } from '../compare/identity.ts';
import { formerSelves } from '../compare/known.ts';

/**
 * The shares of a copy's tokens that must lie in new statements, and in lost ones. A diff may spread one pasted copy
 * over two neighbours, hence less than half; and in doubt, a copy was replaced rather than added.
 */
const SHARE = { written: 0.4, erased: 0.25 };
/** Past this many edits, a file counts as rewritten. */
const MAX_EDITS = 4000;

/** Those of which the change wrote more copies than it erased. `known` are the base's, under today's names. */
export function grownClones<T extends Sighting>(
  comparison: Comparison,
  clones: readonly T[],
  known: readonly (Identity & Pick<Sighting, 'found'>)[],
): T[] {
  const selvesOf = formerSelves(known);
  return clones.filter((clone) => {
    const erased = selvesOf(clone).flatMap((old) => copiesOf(old).filter((copy) => isErased(comparison, copy)));
    return copiesOf(clone).filter((copy) => isWritten(comparison, copy)).length > erased.length;
  });
}

export function isWritten(comparison: Comparison, copy: Fragment): boolean {
  if (!comparison.changed.has(copy.file.path)) return false;
  const holder = symbolAround(copy);
  const old = holder === NO_SYMBOL ? NO_SYMBOL : comparison.oldSymbol(holder);
  const edits = editsIn(comparison);
  const { added } = old === NO_SYMBOL ? edits.ofFile(copy.file) : edits.ofSymbol(holder);
  return shareOf(copy, added) >= SHARE.written;
}

function isErased(comparison: Comparison, copy: Fragment): boolean {
  if (!comparison.changed.has(copy.file.path)) return false;
  const holder = comparison.newSymbol(symbolAround(copy));
  const file = comparison.after.program.fileAt(comparison.newPath(copy.file.path));
  const edits = editsIn(comparison);
  const edit = holder === NO_SYMBOL ? file && edits.ofFile(file) : edits.ofSymbol(holder);
  return !edit || shareOf(copy, edit.removed) >= SHARE.erased;
}

function copiesOf({ found }: Pick<Sighting, 'found'>): readonly Fragment[] {
  return 'members' in found ? found.members : [];
}

function shareOf(copy: Fragment, rows: ReadonlySet<number>): number {
  let tokens = 0;
  for (let row = copy.first; row <= copy.last; row++) if (rows.has(row)) tokens += copy.pieces.tokens(row);
  return tokens / tokensIn(copy);
}

/** A statement's row among its file's pieces, and a hash of its tokens: comments and layout are no edit. */
interface Statement {
  row: number;
  text: number;
}

/** By today's file or symbol. A symbol is compared with its old self, wherever that stood. */
const editsIn = derived((comparison: Comparison) => ({
  ofFile: memoize((file: SourceFile) => {
    const old = comparison.oldFile(file);
    const olds = old ? unpairedIn(old, (symbol) => comparison.newSymbol(symbol)) : [];
    return editBetween(
      olds,
      unpairedIn(file, (symbol) => comparison.oldSymbol(symbol)),
    );
  }),
  ofSymbol: memoize((symbol: SymbolId) =>
    editBetween(statementsOf(comparison.before, comparison.oldSymbol(symbol)), statementsOf(comparison.after, symbol)),
  ),
}));

function editBetween(olds: Statement[], news: Statement[]): { added: Set<number>; removed: Set<number> } {
  const comparator = (a: Statement, b: Statement) => a.text === b.text;
  // The diff matches as early as it can, and would hide an insertion in the look-alikes that follow it.
  const differing = news.toReversed().findIndex((it, at) => it.text !== olds[olds.length - 1 - at]?.text);
  const tail = differing < 0 ? news.length : differing;
  const changes = diffArrays(olds.slice(0, olds.length - tail), news.slice(0, news.length - tail), {
    comparator,
    maxEditLength: MAX_EDITS,
  });
  const rows = (side: 'added' | 'removed', all: Statement[]) =>
    new Set((changes?.flatMap((it) => (it[side] ? it.value : [])) ?? all).map(({ row }) => row));
  return { added: rows('added', news), removed: rows('removed', olds) };
}

/** Without what paired symbols hold, lest a copy pasted above its original be taken for that. */
function unpairedIn(file: SourceFile, partnerOf: (symbol: SymbolId) => SymbolId): Statement[] {
  const pieces = piecesOf(file.facts);
  return statementsIn(file).filter(({ row }) => {
    const holder = symbolAround({ file, pieces, first: pieces.firstInside[row]!, last: row });
    return holder === NO_SYMBOL || partnerOf(holder) === NO_SYMBOL;
  });
}

function statementsOf({ program }: Graph, symbol: SymbolId): Statement[] {
  const { start, end } = program.definition(symbol);
  return statementsIn(program.fileOf(symbol), start, end);
}

function statementsIn({ facts }: SourceFile, start = 0, end = Number.POSITIVE_INFINITY): Statement[] {
  const pieces = piecesOf(facts);
  return pieces.rowsWithin(start, end).map((row) => ({ row, text: pieces.get(row, Piece.Text) }));
}
