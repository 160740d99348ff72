// Parts a family that grew by small changes into the sets of copies that one function could replace.
import type { Family } from './families.ts';
import { estimate, type Pairing, placeOf } from './gain.ts';
import { compare, EXACT, weaker } from './likeness.ts';
import type { Limits } from './limits.ts';
import { type Fragment, textHash } from './pieces.ts';

export type Pair = (kept: Fragment, copy: Fragment) => Pairing;

/** A copy is tried against the copies just before it and the first of the latest sets, and the likest are read in full. */
const TRIES = { copies: 3, sets: 12, inFull: 3 };
/** A copy joins a set if the differences leave this much of what it shares with the set's first. */
const MIN_FIT = 0.55;
/** A statement that was edited may bring so many names of its own. */
const NAMES_IN_AN_EDIT = 2;

/** Each member is in one of `sets`. One that has drifted too far from its original's set is in `drifted` too, beside that original. */
export function setsIn({ members }: Family, pair: Pair, limits: Limits): { sets: Family[]; drifted: Family[] } {
  const sets: Family[] = [];
  const drifted: Family[] = [];
  const byText = new Map<number, Family>();
  const setOf = (member: Fragment) => byText.get(textHash(member));
  members.forEach((member, at) => {
    if (setOf(member)?.members.push(member)) return;
    const firsts = sets.slice(-TRIES.sets).map((it) => it.members[0]!);
    const closest = [...new Set([...members.slice(Math.max(at - TRIES.copies, 0), at).reverse(), ...firsts.reverse()])]
      .flatMap((other) => {
        const likeness = compare(other, member, limits);
        return likeness ? { other, likeness, set: setOf(other)! } : [];
      })
      .sort((a, b) => b.likeness.similarity - a.likeness.similarity)
      .slice(0, TRIES.inFull)
      .map((it) => ({ ...it, fit: estimate(pair(it.other, member)).fit }))
      .sort((a, b) => b.fit - a.fit);
    const [likest] = closest;
    const original = likest && !isAboutOthers(pair(likest.other, member)) ? likest : undefined;
    const joined =
      original?.set.members.length === 1
        ? original
        : (original ? [original] : closest).find(({ set }) => fits(pair(set.members[0]!, member)));
    const set = joined?.set ?? { ...EXACT, members: [] };
    if (joined) Object.assign(set, weaker(set, compare(set.members[0]!, member, limits) ?? joined.likeness));
    else if (original) drifted.push({ ...original.likeness, members: [original.other, member] });
    if (set.members.push(member) === 1) sets.push(set);
    byText.set(textHash(member), set);
  });
  return { sets, drifted };
}

function fits(pairing: Pairing): boolean {
  const isEasy = pairing.differences.every(({ kind }) => kind !== 'callee' && kind !== 'statement');
  const { fit, gain } = estimate(pairing);
  return fit >= MIN_FIT || (isEasy && (gain > 0 || !isAboutOthers(pairing)));
}

/** Whether the copy does the same to other things. */
export function isAboutOthers({ differences }: Pairing): boolean {
  const names = new Set(differences.filter(({ kind }) => kind === 'callee' || kind === 'name').map(placeOf));
  return names.size > NAMES_IN_AN_EDIT * differences.filter(({ kind }) => kind === 'statement').length;
}
