// Copies of whole functions. Each is compared with a bounded number of others, so the work is close to linear.
import { PieceFlag } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { Families, type Family } from './families.ts';
import { compare, EXACT, isLargeEnough, substanceOf } from './likeness.ts';
import type { Limits } from './limits.ts';
import { nearLinks } from './near.ts';
import { type Fragment, linesIn, piecesOf, textHash } from './pieces.ts';
import { definitionOf } from './places.ts';

/** Below the usual size, only exact copies count, and only of named functions that say this much. */
const SMALL = { lines: 3, functionSubstance: 5, methodSubstance: 24 };
/** Functions nested deeper are compared only as part of those around them. */
const MAX_NESTING = 8;
/** Of the functions with one shape, each is tried against this many different ones. */
const SHAPE_TRIES = 8;

export function copiedFunctions(files: readonly SourceFile[], limits: Limits): Family[] {
  const families = new Families(limits);
  const functions = files.flatMap((file) => functionsIn(file, limits));
  const distinct = joinExact(families, functions).filter((it) => isLargeEnough(it, limits));
  const unlike = [...groupBy(distinct, ({ pieces, last }) => pieces.deepShapes[last]!).values()].flatMap((sameShape) =>
    joinRenamed(families, sameShape),
  );
  for (const link of nearLinks(unlike, limits).sort((x, y) => y.similarity - x.similarity)) families.join(link);
  return families.list();
}

function functionsIn(file: SourceFile, { exactLines }: Limits): Fragment[] {
  const pieces = piecesOf(file.facts);
  const functions: Fragment[] = [];
  const enclosing: number[] = [];
  for (let last = pieces.count - 1; last >= 0; last--) {
    if (!pieces.is(last, PieceFlag.Function)) continue;
    while (enclosing.length > 0 && enclosing.at(-1)! > last) enclosing.pop();
    const fragment = { file, pieces, first: pieces.firstInside[last]!, last };
    if (enclosing.push(fragment.first) <= MAX_NESTING && linesIn(fragment) >= exactLines) functions.push(fragment);
  }
  return functions.reverse();
}

/** Returns one function for each text. */
function joinExact(families: Families, functions: readonly Fragment[]): Fragment[] {
  // Two hashes make 53 bits, which no two texts of one repository share by chance.
  const keyOf = (it: Fragment) => textHash(it) * 2 ** 21 + (it.pieces.deepKeys[it.last]! >>> 11);
  return [...groupBy(functions, keyOf).values()].map((equals) => {
    const copies = equals.length > 1 ? equals.filter((it) => isWorthMerging(it, families.limits)) : [];
    for (const copy of copies.slice(1)) families.join({ a: copies[0]!, b: copy, ...EXACT });
    return copies[0] ?? equals[0]!;
  });
}

/** Accessors, stubs, delegations and constructors that only fill fields are the same everywhere. */
function isWorthMerging(fragment: Fragment, limits: Limits): boolean {
  const kind = definitionOf(fragment)?.kind;
  const substance = substanceOf(fragment);
  if (isLargeEnough(fragment, limits))
    return substance >= SMALL.methodSubstance || (kind !== 'constructor' && bodyIsLarge(fragment, limits));
  if (kind === 'function') return substance >= (holdsTable(fragment) ? SMALL.methodSubstance : SMALL.functionSubstance);
  return kind === 'method' && substance >= SMALL.methodSubstance && linesIn(fragment) > SMALL.lines;
}

function holdsTable({ pieces, first, last }: Fragment): boolean {
  for (let row = first; row <= last; row++) if (pieces.is(row, PieceFlag.Table)) return true;
  return false;
}

function bodyIsLarge(fragment: Fragment, limits: Limits): boolean {
  let { first } = fragment;
  while (fragment.pieces.is(first, PieceFlag.Signature)) first++;
  return isLargeEnough({ ...fragment, first }, limits);
}

/** Returns one function for each set of renamed copies. */
function joinRenamed(families: Families, sameShape: readonly Fragment[]): Fragment[] {
  const leaders: Fragment[] = [];
  const byNames = new Map<number, Fragment>();
  for (const b of sameShape) {
    const key = b.pieces.deepKeys[b.last]!;
    const candidates = byNames.has(key) ? [byNames.get(key)!] : leaders.slice(-SHAPE_TRIES);
    const leader = candidates.find((a) => {
      const likeness = compare(a, b, families.limits);
      if (likeness) families.join({ a, b, ...likeness });
      return likeness;
    });
    byNames.set(key, leader ?? b);
    if (!leader) leaders.push(b);
  }
  return leaders;
}
