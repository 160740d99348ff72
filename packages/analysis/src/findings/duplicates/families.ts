// Joins pairs of copies into families.
import { compare, EXACT, type Likeness, weaker } from './likeness.ts';
import type { Limits } from './limits.ts';
import { byPlace, type Fragment, overlap } from './pieces.ts';

export interface Family extends Likeness {
  members: Fragment[];
}

export interface Link extends Likeness {
  a: Fragment;
  b: Fragment;
}

/** Families that grow as links are added. */
export class Families {
  readonly #familyOf = new Map<Fragment, Family>();
  readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** Lest a chain of small changes join unlike code, two families merge only if their first members are copies. */
  join({ a, b, ...likeness }: Link): void {
    const [first, second] = [this.of(a), this.of(b)];
    if (first === second) return;
    const [large, small] = first.members.length >= second.members.length ? [first, second] : [second, first];
    const [x, y] = [large.members[0]!, small.members[0]!];
    const isDirect = likeness.kind !== 'near' || small.members.length === 1;
    if (overlap(x, y) || !(isDirect || compare(x, y, this.limits))) return;
    Object.assign(large, weaker(weaker(large, small), likeness));
    for (const member of small.members) {
      large.members.push(member);
      this.#familyOf.set(member, large);
    }
  }

  of(fragment: Fragment): Family {
    const family = this.#familyOf.get(fragment) ?? { ...EXACT, members: [fragment] };
    this.#familyOf.set(fragment, family);
    return family;
  }

  /** Those of two or more. Members are in the order of the source, and none overlaps another. */
  list(): Family[] {
    return [...new Set(this.#familyOf.values())]
      .map((family) => ({ ...family, members: withoutOverlaps(family.members) }))
      .filter(({ members }) => members.length > 1);
  }
}

function withoutOverlaps(fragments: readonly Fragment[]): Fragment[] {
  const kept: Fragment[] = [];
  for (const fragment of fragments.toSorted(byPlace)) {
    if (kept.length === 0 || !overlap(kept.at(-1)!, fragment)) kept.push(fragment);
  }
  return kept;
}
