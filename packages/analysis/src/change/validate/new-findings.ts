// The findings that a change brought: those that its base lacks, once moves and renames are followed.

import { derived, memoize } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import { findDeadCode } from '../../findings/dead-code/dead-symbols.ts';
import type { Confidence } from '../../findings/dead-code/findings.ts';
import { verdictsOf } from '../../findings/dead-code/verdicts.ts';
import { clonesAmong, type Duplicate, describeClone } from '../../findings/duplicates/index.ts';
import { type FindingKind, findKind } from '../../findings/scan/findings.ts';
import { select } from '../../findings/selection.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { View } from '../../graph/view.ts';
import { type Identity, markOf, type Sighting, type SymbolMark, sight } from '../compare/identity.ts';
import { unknownAmong } from '../compare/known.ts';
import { likelyOriginals } from './likely-originals.ts';
import { mayOrphan } from './may-orphan.ts';
import { grownClones, isWritten } from './new-clones.ts';
import type { Validation } from './result.ts';

/** Dead now, and alive or absent before. Only those are judged. Paths are as the view shows them. */
export function newDeadCode(comparison: Comparison): Validation['new_dead_code'] {
  if (!mayOrphan(comparison)) return [];
  const { view, before, after } = comparison;
  const current = candidatesIn(view).map((unit) => ({ ...deadAt(markOf(after, unit)), unit }));
  if (current.length === 0) return [];
  const known = deadIn(before).map((unit) => deadAt(markNow(comparison, markOf(before, unit))));
  const brought = new Set(unknownAmong(current, known).map(({ unit }) => unit));
  if (brought.size === 0) return [];
  const placeOf = (unit: SymbolId) => {
    const file = after.program.fileOf(unit);
    return `${view.show(file.path)} ${qualifiedName(after, unit)}`;
  };
  const added = new Set([...brought].filter((it) => comparison.oldSymbol(it) === NO_SYMBOL).map(placeOf));
  return findDeadCode(select(view), 'medium', (unit) => brought.has(unit)).map((it) =>
    added.has(`${it.file} ${it.symbol}`) ? { ...it, added: true } : it,
  );
}

function candidatesIn(view: View): SymbolId[] {
  const { reports } = select(view);
  return verdictsOf(view).candidates((unit) => reports(view.graph.program.fileOf(unit)));
}

const deadIn = derived((graph: Graph) => {
  const view = wholeOf(graph);
  return candidatesIn(view).filter((unit) => verdictsOf(view).isReported(unit));
});

function deadAt(mark: SymbolMark): Identity {
  return { kind: 'dead_code', marks: [mark] };
}

/** Clones outside tests that the change made, or added a copy to. */
export function newDuplicates(comparison: Comparison): Duplicate[] {
  const { after, view } = comparison;
  const clones = clonesAmong(after, likelyOriginals(comparison), false);
  const current = clones.map((found) => sight(view, 'duplicates', found));
  return broughtBy(comparison, current, false).map(({ found }) => describeClone(view, found));
}

/** `current` is of one kind, which is not `circular`: `newCycles` judges those. */
export function broughtBy<T extends Sighting>(comparison: Comparison, current: readonly T[], includeTests = true): T[] {
  const suspects = current.filter((it) => mayBeNew(comparison, it));
  if (suspects.length === 0) return [];
  const { kind } = current[0]!;
  const confidence = current.some(({ low }) => low) ? 'low' : 'medium';
  const old = sightingsIn(comparison.before)(kind)(confidence)(includeTests);
  const known = old.flatMap((it) => carriedOver(comparison, it));
  return kind === 'duplicates' ? grownClones(comparison, suspects, known) : unknownAmong(current, known);
}

/** The base is searched whole, since code may have moved in from outside the root. */
export const wholeOf = derived((graph: Graph) => new View(graph.tree.top, '', graph));

const sightingsIn = derived((graph: Graph) => {
  const view = wholeOf(graph);
  return memoize((kind: FindingKind) =>
    memoize((confidence: Confidence) =>
      memoize((includeTests: boolean) =>
        findKind(kind, select(view, { includeTests }), confidence).map((found) => sight(view, kind, found)),
      ),
    ),
  );
});

/** Spares the search for the base's clones where no copy was written. */
function mayBeNew(comparison: Comparison, { found }: Sighting): boolean {
  return !('members' in found) || found.members.some((copy) => isWritten(comparison, copy));
}

/** What an old finding is called now. */
export function carriedOver(comparison: Comparison, old: Sighting): Sighting[] {
  const { kind, marks, found } = old;
  const [mark] = marks as [SymbolMark];
  const heirs =
    kind === 'unused_dependencies'
      ? movedManifests(comparison, mark.file)
      : 'load' in found
        ? piecesOfFile(comparison, found.file)
        : [];
  return [
    { ...old, marks: marks.map((it) => markNow(comparison, it)) },
    ...heirs.map((file) => ({ ...old, marks: [{ ...mark, file }] })),
  ];
}

function markNow(comparison: Comparison, old: SymbolMark): SymbolMark {
  const symbol = comparison.newSymbol(old.symbol ?? NO_SYMBOL);
  return {
    ...old,
    ...(symbol === NO_SYMBOL ? { file: comparison.newPath(old.file) } : markOf(comparison.after, symbol)),
  };
}

function movedManifests({ before, after, changed }: Comparison, old: string): string[] {
  return after.tree.has(old) ? [] : [...changed].filter((it) => !before.tree.has(it) && baseName(it) === baseName(old));
}

/** The files that consist mostly of definitions from the old one: splitting a god file makes none that is new. */
function piecesOfFile(comparison: Comparison, old: SourceFile): string[] {
  const { before, changed, edited } = comparison;
  if (!changed.has(old.path)) return [];
  const isPiece = (file: SourceFile) => {
    const selves = file.facts.definitions.map((_, at) => comparison.oldSymbol(file.firstSymbol + at));
    return 2 * selves.filter((it) => it !== NO_SYMBOL && before.program.fileOf(it) === old).length > selves.length;
  };
  return edited.filter(isPiece).map(({ path }) => path);
}
