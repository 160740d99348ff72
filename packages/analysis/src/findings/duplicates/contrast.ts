// What differs between two copies, token by token.
import { diffArrays } from 'diff';
import type { Token } from './tokens.ts';

/** A stretch of one copy, and what the other has in its place. Either may be empty. */
export interface Difference {
  /** A `value` is a short expression that could be passed in, and a `statement` needs a branch. */
  kind: 'variable' | 'name' | 'callee' | 'literal' | 'value' | 'statement';
  left: Token[];
  right: Token[];
}

/** Past this many edits, all that lies between the copies' equal ends counts as one difference. */
const MAX_EDITS = 1200;
/** Differences with no more tokens between them are one, unless each only swaps words. */
const MAX_GAP = 2;
const MAX_VALUE_TOKENS = 10;

export function contrast(a: readonly Token[], b: readonly Token[]): Difference[] {
  const differences: Difference[] = [];
  let [atA, atB] = [0, 0];
  const renamed = new Map<string, string>();
  const pairUpTo = (end: number) => {
    for (; atA < end; atA++, atB++) {
      const [x, y] = [a[atA]!, b[atB]!];
      if (x.text === y.text) continue;
      const kind = kindOfSwap(x, y);
      // A variable with two counterparts was not only renamed: the copy uses another in some places.
      const isOther = kind === 'variable' && (renamed.get(x.text) ?? y.text) !== y.text;
      if (kind === 'variable' && !isOther) renamed.set(x.text, y.text);
      differences.push({ kind: isOther ? 'name' : kind, left: [x], right: [y] });
    }
  };
  for (const { startA, endA, endB } of gapsBetween(a, b)) {
    pairUpTo(startA);
    const [left, right] = [a.slice(atA, endA), b.slice(atB, endB)];
    const kind = kindOfGap(left, right);
    if (kind) differences.push({ kind, left, right });
    [atA, atB] = [endA, endB];
  }
  pairUpTo(a.length);
  return differences;
}

interface Gap {
  startA: number;
  endA: number;
  startB: number;
  endB: number;
}

/** The stretches that do not pair off token for token. */
function gapsBetween(a: readonly Token[], b: readonly Token[]): Gap[] {
  const pairsOff = ({ startA, endA, startB, endB }: Gap) =>
    endA - startA === endB - startB && a.slice(startA, endA).every((it, at) => canSwap(it, b[startB + at]!));
  if (pairsOff({ startA: 0, endA: a.length, startB: 0, endB: b.length })) return [];
  const joined: Gap[] = [];
  for (const gap of editsBetween(a.map(keyOf), b.map(keyOf)).filter((it) => !pairsOff(it))) {
    const last = joined.at(-1);
    if (last && gap.startA - last.endA <= MAX_GAP) Object.assign(last, { endA: gap.endA, endB: gap.endB });
    else joined.push(gap);
  }
  return joined;
}

function editsBetween(a: string[], b: string[]): Gap[] {
  const changes = diffArrays(a, b, { maxEditLength: MAX_EDITS });
  if (!changes) return [betweenEqualEnds(a, b)];
  const gaps: Gap[] = [];
  let [atA, atB] = [0, 0];
  for (const { added, removed, count } of changes) {
    const [startA, startB] = [atA, atB];
    if (!added) atA += count;
    if (!removed) atB += count;
    if (!added && !removed) continue;
    const last = gaps.at(-1);
    if (last?.endA === startA && last.endB === startB) Object.assign(last, { endA: atA, endB: atB });
    else gaps.push({ startA, endA: atA, startB, endB: atB });
  }
  return gaps;
}

function betweenEqualEnds(a: string[], b: string[]): Gap {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < Math.min(endA, endB) && a[start] === b[start]) start++;
  while (start < Math.min(endA, endB) && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  return { startA: start, endA, startB: start, endB };
}

function keyOf({ kind, text }: Token): string {
  return kind === 'variable' ? '' : text;
}

function canSwap(x: Token, y: Token): boolean {
  const isFixed = ({ kind }: Token) => kind === 'mark' || kind === 'keyword';
  return x.text === y.text || !(isFixed(x) || isFixed(y));
}

function kindOfSwap(x: Token, y: Token): Difference['kind'] {
  // As `logger` and `LOGGER` are: one thing, spelled by two habits.
  if (x.kind === 'name' && x.text.toLowerCase() === y.text.toLowerCase()) return 'variable';
  if (x.kind === y.kind && x.kind !== 'mark' && x.kind !== 'keyword') return x.kind;
  return x.kind === 'literal' || y.kind === 'literal' ? 'literal' : 'name';
}

/** None where only the way of declaring a function differs, as with an arrow. */
function kindOfGap(left: readonly Token[], right: readonly Token[]): Difference['kind'] | undefined {
  const both = [...left, ...right];
  if (both.every(({ kind, isSignature }) => isSignature || kind === 'mark') && both.some((it) => it.isSignature))
    return both.every(({ kind }) => kind === 'mark') ? undefined : 'value';
  return isValue(left) && isValue(right) && !(isOperator(left) && isOperator(right)) ? 'value' : 'statement';
}

/** Short, on one line, and neither a call of its own nor a part of the flow. */
function isValue(tokens: readonly Token[]): boolean {
  if (tokens.length === 0) return true;
  return (
    tokens.length <= MAX_VALUE_TOKENS &&
    tokens[0]!.line === tokens.at(-1)!.line &&
    tokens.every(({ kind }) => kind !== 'keyword' && kind !== 'callee')
  );
}

/** Copies that differ in one, as `<` and `>`, mirror each other, and no parameter can say which is meant. */
function isOperator(tokens: readonly Token[]): boolean {
  return /^[-+*/%<>=!&|]+$/.test(textOf(tokens));
}

export function textOf(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join('');
}
