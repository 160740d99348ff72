// Where a value turns up again after it was given to a callback, sent with an event, or left on another object.
import { type Flow, isListing, Use } from '@reforge/parser';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { heldBy } from './carriers.ts';
import { bindingsOf } from './family.ts';
import { flowsIn, referencesNamed, type Unit, unitAt, usedBy } from './units.ts';
import { isStore } from './untyped.ts';

interface Place {
  file: SourceFile;
  offset: number;
  isDecorator?: boolean;
}

const EMITS = /(?:^|\.)(?:emit|emitAsync|publish|trigger)$/;
const LISTENS = /^(?:on|once|addListener|prependListener|subscribe)$/;
const EVENT = /^\w+\(\s*["'`]?([\w$.:/-]+)/;
const REACH = 120;

/** A function that calls back what it was given, or the name of an event. */
export type Route = SymbolId | string;

/** `isLocal` says that the callee is a parameter or a local. */
export function routeOf(
  graph: Graph,
  file: SourceFile,
  flow: Flow & { into: 'call' },
  isLocal: boolean,
): Route | undefined {
  if (EMITS.test(flow.name)) return eventAt(graph, { file, offset: flow.callee });
  const unit = unitAt(file, flow.offset);
  return isLocal && unit >= 0 ? unit : undefined;
}

/** The functions that may be called with a value that takes the route. One without a name is a part of its unit. */
export async function listenersOf(
  graph: Graph,
  from: SourceFile,
  route: Route,
): Promise<{ unit: Unit; isNamed: boolean }[]> {
  const places: Place[] =
    typeof route === 'number'
      ? sourcesOfCallbacks(graph, route)
      : [...referencesNamed(graph, from.family, LISTENS)].filter((it) => eventAt(graph, it) === route);
  const listeners = [];
  for (const { file, offset, isDecorator } of places) {
    const unit = unitAt(file, offset);
    if (isDecorator && unit >= 0) listeners.push({ unit, isNamed: true });
    for (const argument of (await callsIn(graph)(file)).get(offset) ?? []) {
      const value = graph.evaluator.evaluate(file, argument.value);
      if (value.kind === 'function') listeners.push({ unit, isNamed: false });
      for (const it of symbolsOf(value))
        if (heldBy(graph, it).kind === 'function') listeners.push({ unit: it, isNamed: true });
    }
  }
  return listeners;
}

/** The arguments of a file's calls, by the offset of the callee. */
const callsIn = derived((graph: Graph) =>
  memoize(async (file: SourceFile) => {
    const flows = [...(await flowsIn(graph)(file)).values()].flat();
    return groupBy(
      flows.flatMap((it) => (it.into === 'call' ? it : [])),
      ({ callee }) => callee,
    );
  }),
);

function eventAt({ texts }: Graph, { file, offset }: Place): string | undefined {
  return EVENT.exec(texts.read(file.path).slice(offset, offset + REACH))?.[1];
}

/** The places that take a member of this name from an object of unknown type, as `request.user` does. */
export function readersOf(graph: Graph, { family }: SourceFile, member: string): Place[] {
  return [...referencesNamed(graph, family, new RegExp(`^${member}$`))].filter(
    ({ file, offset }) => !bindingsOf(graph)(file).has(offset),
  );
}

/** A function calls what it is passed, or what was put into a collection that it reads: directly, or by another function. */
function sourcesOfCallbacks(graph: Graph, caller: SymbolId): Place[] {
  const stores = new Set(
    usedBy(graph, caller).flatMap(({ symbol, use }) => (isStore(graph, symbol, use) ? symbol : [])),
  );
  const takers = new Set([caller]);
  const places: Place[] = [];
  for (const store of stores)
    for (const { file, offset } of usesOf(graph, store)) {
      // The method that follows, as in `hooks.push(audit)`.
      places.push({ file, offset: offset + graph.program.definition(store).name.length + 1 });
      if (unitAt(file, offset) >= 0) takers.add(unitAt(file, offset));
    }
  return [...places, ...[...takers].flatMap((it) => usesOf(graph, it))];
}

function usesOf(graph: Graph, symbol: SymbolId): Place[] {
  const places: Place[] = [];
  usesBySymbol(graph).exact.forEachUse(symbol, (file, reference) => {
    const { references } = file.facts;
    const use = references.use(reference);
    if (!isListing(use))
      places.push({ file, offset: references.offset(reference), isDecorator: use === Use.Decorator });
  });
  return places;
}
