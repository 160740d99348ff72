// What each node of a graph reaches, worked out once for all that lie on one path.
import { closure, groupBy } from '../base/collections.ts';

const NONE: readonly never[] = [];

/**
 * For a node: the distinct things that `own` gives for it and for all that it leads to, nearest first. A node that adds
 * nothing shares its neighbour's list, so a long path costs no more than its length. Of things with one key, the first is kept.
 */
export function gather<N, T>(
  next: (node: N) => readonly N[],
  own: (node: N) => readonly T[],
  keyOf: (thing: T) => unknown = (it) => it,
): (node: N) => readonly T[] {
  const known = new Map<N, readonly T[]>();
  /** Where there is a loop, no node's list follows from its neighbours'. */
  const walk = (start: N) =>
    distinct(
      [...closure([start], next)].flatMap((it) => own(it)),
      keyOf,
    );
  return (start) => {
    const found = known.get(start);
    if (found) return found;
    const open = new Set([start]);
    const path = [{ node: start, others: next(start), at: 0 }];
    while (path.length > 0) {
      const step = path.at(-1)!;
      const other = step.others[step.at++];
      if (other === undefined) {
        known.set(step.node, merged([own(step.node), ...step.others.map((it) => known.get(it) ?? NONE)], keyOf));
        path.pop();
      } else if (other !== step.node && !known.has(other)) {
        if (open.has(other)) return known.set(start, walk(start)).get(start)!;
        open.add(other);
        path.push({ node: other, others: next(other), at: 0 });
      }
    }
    return known.get(start)!;
  };
}

function merged<T>(lists: readonly (readonly T[])[], keyOf: (thing: T) => unknown): readonly T[] {
  const filled = [...new Set(lists.filter((it) => it.length > 0))];
  return filled.length < 2 ? (filled[0] ?? NONE) : distinct(filled.flat(), keyOf);
}

function distinct<T>(things: readonly T[], keyOf: (thing: T) => unknown): T[] {
  return [...groupBy(things, keyOf).values()].map(([first]) => first!);
}
