// Tells the findings that were known, from a baseline or an older commit, from those that are new.
import { groupBy, sum } from '../../base/collections.ts';
import { type Identity, type Mark, placeOf } from './identity.ts';

/** Both lists are of one kind. */
export function unknownAmong<T extends Identity>(current: readonly T[], known: readonly Identity[]): T[] {
  switch (current[0]?.kind) {
    case 'duplicates':
      return unknownClones(current, known);
    case 'circular': {
      const wereTied = tiesOf(known);
      return current.filter(({ marks }) => !marks.every(({ file }) => wereTied(file, marks[0]!.file)));
    }
    default:
      return unknownPlaces(current, known);
  }
}

/** Whether two units lay in one of these knots. */
export function tiesOf(knots: readonly Identity[]): (a: string, b: string) => boolean {
  const knotOf = new Map(knots.flatMap((knot) => knot.marks.map(({ file }) => [file, knot] as const)));
  return (a, b) => knotOf.has(a) && knotOf.get(a) === knotOf.get(b);
}

/** The known clones that have a copy in the same definition as one of this clone's, or with the same tokens. */
export function formerSelves<T extends Identity>(known: readonly T[]): (clone: Identity) => T[] {
  const keysOf = ({ marks }: Identity) => [...new Set(marks.flatMap((it) => [placeOf(it), it.hash ?? placeOf(it)]))];
  const index = groupBy(
    known.flatMap((clone) => keysOf(clone).map((key) => ({ key, clone }))),
    ({ key }) => key,
  );
  return (current) => [...new Set(keysOf(current).flatMap((key) => (index.get(key) ?? []).map(({ clone }) => clone)))];
}

/** Each known finding excuses one, since overloads share a name. */
function unknownPlaces<T extends Identity>(current: readonly T[], known: readonly Identity[]): T[] {
  const unspent = groupBy(known, ({ marks }) => placeOf(marks[0]!));
  const dead = new Set(
    known.flatMap(({ kind, low, marks }) => (kind === 'dead_code' && !low ? marks.map(placeOf) : [])),
  );
  return current.filter(({ marks: [mark], low }) => {
    const excuses = unspent.get(placeOf(mark!)) ?? [];
    const at = excuses.findIndex((it) => low || !it.low);
    if (at >= 0) excuses.splice(at, 1);
    // The members of a dead type were dead too, though they were not listed.
    return at < 0 && !holdersOf(mark!).some((holder) => dead.has(placeOf(holder)));
  });
}

function holdersOf({ file, name = '' }: Mark): Mark[] {
  return [...name.matchAll(/\./g)].map(({ index }) => ({ file, name: name.slice(0, index) }));
}

/**
 * A clone is new if it has gained more copies than its old selves have lost. So one that moved, grew, shrank, or was
 * cut in two by an edit is known, and one more copy of it is not.
 */
function unknownClones<T extends Identity>(current: readonly T[], known: readonly Identity[]): T[] {
  const [before, now] = [copiesByPlace(known), copiesByPlace(current)];
  const selvesOf = formerSelves(known);
  const isGained = (copy: Mark) => {
    const [was, is] = [before(placeOf(copy)), now(placeOf(copy))];
    const lines = (copies: Mark[]) => sum(copies.map((it) => it.lines ?? 0));
    const alike = (copies: Mark[]) => copies.filter(({ hash }) => hash === copy.hash).length;
    return is.length > was.length && lines(is) > lines(was) && alike(is) > alike(was);
  };
  return current.filter((clone) => {
    const places = new Set(selvesOf(clone).flatMap(({ marks }) => marks.map(placeOf)));
    const lost = sum([...places].map((place) => Math.max(before(place).length - now(place).length, 0)));
    return clone.marks.filter(isGained).length > lost;
  });
}

function copiesByPlace(clones: readonly Identity[]): (place: string) => Mark[] {
  const copies = groupBy(
    clones.flatMap(({ marks }) => marks),
    placeOf,
  );
  return (place) => copies.get(place) ?? [];
}
