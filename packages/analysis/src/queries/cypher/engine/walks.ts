// Ways to follow relationships from a node: every trail, or only the shortest.
import type { Direction } from '../syntax/tree.ts';
import type { Node, Relationship } from './property-graph.ts';
import type { Context } from './scope.ts';

/** The relationships that may be taken from a node. */
export type Exits = (node: Node) => readonly Relationship[];

/** Returns true to stop the walk. The trail is valid only during the call. */
export type Visit = (end: Node, trail: Relationship[]) => boolean;

export interface Walk {
  exits: Exits;
  min: number;
  max: number;
  /** Taken already in this match, which uses no relationship twice. */
  used: Set<Relationship>;
}

export function exitsOf(
  { graph, budget }: Context,
  direction: Direction,
  types: ReadonlySet<string>,
  passes: (relationship: Relationship) => boolean,
): Exits {
  const toward = (node: Node, way: 'in' | 'out') =>
    graph.relationships(node, way, types).filter((it) => {
      budget.step();
      return passes(it);
    });
  return (node) => {
    budget.step();
    if (direction !== 'both') return toward(node, direction);
    return [...toward(node, 'out'), ...toward(node, 'in').filter(({ from, to }) => from !== to)];
  };
}

export function reversed(direction: Direction): Direction {
  return direction === 'both' ? direction : direction === 'in' ? 'out' : 'in';
}

/** Depth first. With `distances`, it takes no step from which no goal is within reach. */
export function everyTrail(start: Node, walk: Walk, visit: Visit, distances?: ReadonlyMap<Node, number>): boolean {
  const { min, max, used } = walk;
  const trail: Relationship[] = [];
  if (min === 0 && visit(start, trail)) return true;
  const exitsFrom = (node: Node) => {
    const exits = trail.length < max ? walk.exits(node) : [];
    if (!distances) return exits;
    const left = (it: Relationship) => distances.get(it.otherEnd(node))!;
    return exits.filter((it) => trail.length + left(it) < max).sort((a, b) => left(a) - left(b));
  };
  const stack = [{ node: start, exits: exitsFrom(start), next: 0 }];
  while (stack.length > 0) {
    const top = stack.at(-1)!;
    const relationship = top.exits[top.next++];
    if (!relationship) {
      stack.pop();
      used.delete(trail.pop()!);
    } else if (!used.has(relationship)) {
      const node = relationship.otherEnd(top.node);
      used.add(relationship);
      trail.push(relationship);
      if (trail.length >= min && visit(node, trail)) {
        for (const it of trail) used.delete(it);
        return true;
      }
      stack.push({ node, exits: exitsFrom(node), next: 0 });
    }
  }
  return false;
}

/**
 * Breadth first, for a `min` of 0 or 1: each node in reach, by one or by all of its shortest trails. With a `min` of 1,
 * the start is reached by a cycle, which is sound only along a direction.
 */
export function shortestTrails(
  start: Node,
  walk: Walk,
  wanted: 'one' | 'all',
  isEnd: (node: Node) => boolean,
  visit: Visit,
): boolean {
  const { exits, min, max, used } = walk;
  const arrivals = new Map<Node, Relationship[]>(min === 0 ? [[start, []]] : []);
  const trailsTo = (
    node: Node,
    depth: number,
    rest: Relationship[],
    use: (trail: Relationship[]) => boolean,
  ): boolean =>
    depth === 0
      ? use(rest)
      : arrivals.get(node)!.some((it) => trailsTo(it.otherEnd(node), depth - 1, [it, ...rest], use));
  if (min === 0 && isEnd(start) && visit(start, [])) return true;
  for (let level = [start], depth = 1; level.length > 0 && depth <= max; depth++) {
    const reached = new Set<Node>();
    for (const node of level) {
      for (const relationship of exits(node)) {
        const end = relationship.otherEnd(node);
        if (used.has(relationship)) continue;
        if (!arrivals.has(end)) {
          arrivals.set(end, [relationship]);
          reached.add(end);
        } else if (wanted === 'all' && reached.has(end)) arrivals.get(end)!.push(relationship);
      }
    }
    for (const end of reached) if (isEnd(end) && trailsTo(end, depth, [], (trail) => visit(end, trail))) return true;
    level = [...reached].filter((it) => it !== start);
  }
  return false;
}

/** How many steps each node is from the nearest of `goals`, up to `max`. */
export function distancesFrom(goals: readonly Node[], exits: Exits, max: number): Map<Node, number> {
  const distances = new Map(goals.map((it) => [it, 0]));
  for (const [node, distance] of distances) {
    if (distance >= max) break;
    for (const relationship of exits(node)) {
      const next = relationship.otherEnd(node);
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}
