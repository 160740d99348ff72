// Routes that no one request could both match may be registered in any order.
import { derived } from '../../../base/collections.ts';
import type { Part, State } from '../../../edit/loading/steps.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { Route } from '../../../languages/contract/moving.ts';
import { supportOf } from '../../../languages/index.ts';

const routesIn = derived((graph: Graph) =>
  derived(
    ({ file, span }: Part) =>
      supportOf(file.language).moving?.routesOf?.(graph.texts.read(file.path).slice(span.start, span.end)) ?? [],
  ),
);

/** The routes that the statement adds to the router which `state` is. */
export function routesOn(graph: Graph, part: Part, state: State): Route[] {
  if (typeof state !== 'number') return [];
  return routesIn(graph)(part).filter(({ router }) => router === graph.program.definition(state).name);
}

export function mayOverlap(some: readonly Route[], others: readonly Route[]): boolean {
  return some.some((a) => others.some((b) => (!a.method || !b.method || a.method === b.method) && sharesPath(a, b)));
}

function sharesPath(a: Route, b: Route): boolean {
  if (a.isHook || b.isHook) return a.isHook && b.isHook;
  const isFixed = ({ segments }: Route) => !segments.some((it) => it.startsWith('*'));
  if ((a.isRanked && isFixed(b)) || (b.isRanked && isFixed(a))) return false;
  for (let at = 0; at < Math.max(a.segments.length, b.segments.length); at++) {
    const pair = [a.segments[at], b.segments[at]];
    if (pair.includes('**')) return true;
    if (pair.includes(undefined) || (!pair.includes('*') && pair[0] !== pair[1])) return false;
  }
  return true;
}
