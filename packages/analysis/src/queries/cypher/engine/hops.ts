// Compiles one hop of a match: from its bound end, along one relationship or many, to the other.
import { memoize } from '../../../base/collections.ts';
import type { Candidates } from './candidates.ts';
import type { Hop } from './match-parts.ts';
import type { Entity, Node, Relationship } from './property-graph.ts';
import type { Context, Rows, Variable } from './scope.ts';
import { equals } from './values.ts';
import { distancesFrom, everyTrail, exitsOf, reversed, shortestTrails, type Visit } from './walks.ts';

export interface HopSetting {
  context: Context;
  used: Set<Relationship>;
  /** As things stand before this hop. */
  isBound(variable: Variable): boolean;
  candidates: Candidates;
  /** Whether it is enough to reach each end once. */
  needsEndsOnly: boolean;
}

/** Up to this length, looking ahead for the far end costs more than it saves. */
const SHORT_WALK = 2;

export function compileHop(hop: Hop, { context, used, isBound, candidates, needsEndsOnly }: HopSetting): Rows {
  const { syntax, types, variable, pattern } = hop;
  const isForward = isBound(hop.left);
  const [near, far] = isForward ? [hop.left, hop.right] : [hop.right, hop.left];
  const direction = isForward ? syntax.direction : reversed(syntax.direction);
  const [isFarBound, isGiven] = [isBound(far), isBound(variable)];
  const { min, max } = syntax.length ?? { min: 1, max: 1 };
  const passesAs = (kind: string, entity: Entity) =>
    hop.stepTests.every(({ on, passes }) => on !== kind || passes(entity));
  const passes = (it: Relationship) =>
    passesAs('relationships', it) && passesAs('nodes', it.from) && passesAs('nodes', it.to);
  const walk = { exits: exitsOf(context, direction, types, passes), min, max, used };

  const goals = !isFarBound && syntax.length && candidates.isNarrowed(far) ? new Set(candidates.of(far)) : undefined;
  const isEnd = (node: Node) => (isFarBound ? node === far.value : (goals?.has(node) ?? true));
  const search =
    pattern.shortest ??
    (needsEndsOnly && max > 1 && min <= 1 && (direction !== 'both' || min === 0) ? 'one' : undefined);
  const distancesTo = (nodes: readonly Node[]) =>
    distancesFrom(
      nodes,
      exitsOf(context, reversed(direction), types, () => true),
      max - 1,
    );
  const toGoals = memoize((nodes: Set<Node>) => distancesTo([...nodes]));
  const distances = () => (isFarBound ? distancesTo([far.value as Node]) : goals && toGoals(goals));

  return (emit) => {
    const start = near.value as Node;
    if (!passesAs('nodes', start)) return false;
    const visit: Visit = (end, trail) => {
      context.budget.step();
      if (!isEnd(end)) return false;
      const taken = !syntax.length ? trail[0]! : isForward ? [...trail] : trail.toReversed();
      if (isGiven && !equals(taken, variable.value)) return false;
      variable.value = taken;
      far.value = end;
      return emit();
    };
    if (!search) return everyTrail(start, walk, visit, max > SHORT_WALK ? distances() : undefined);

    let isStopped = false;
    let endsLeft = isFarBound ? 1 : (goals?.size ?? Infinity);
    // Without a direction, the way back to the start would be the way out of it.
    const isWanted = (node: Node) => isEnd(node) && (node !== start || min === 0 || direction !== 'both');
    shortestTrails(start, walk, search, isWanted, (end, trail) => {
      for (const it of trail) used.add(it);
      isStopped = visit(end, trail);
      for (const it of trail) used.delete(it);
      return isStopped || (search === 'one' && --endsLeft === 0);
    });
    return isStopped;
  };
}
