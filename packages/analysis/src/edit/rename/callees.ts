// Which code runs when something is called: directly, as a callback, or as the listener of an event.
import { type Flow, isListing, Op, Use } from '@reforge/parser/internal';
import { groupBy, memoizeIn } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { bindingsOf, referencesByOffset, referencesNamed, usesOf } from '../references.ts';
import { flowsIn, type Region, regionAt, regionOf, usedBy } from './regions.ts';
import type { ValueModel } from './value-rules.ts';
import { heldBy, isStore } from './values.ts';

interface Place {
  file: SourceFile;
  offset: number;
  use?: number;
}

const EMITS = /(?:^|\.)(?:emit|emitAsync|publish|trigger)$/;
const LISTENS = /^(?:on|once|addListener|prependListener|subscribe)$/;
const EVENT = /^\w+\(\s*["'`]?([\w$.:/-]+)/;
const REACH = 120;

/** The repository's `own`, a `local`, a part of the `standard` library, or any `other`. */
export type CalleeSort = 'own' | 'local' | 'standard' | 'other';

export function calleesAt(graph: Graph, file: SourceFile, offset: number): { sort: CalleeSort; own: SymbolId[] } {
  const bound = bindingsOf(graph, file).get(offset) ?? [];
  const own = bound.filter((it) => graph.program.fileOf(it).role !== 'prelude');
  if (bound.length > 0) return { sort: own.length > 0 ? 'own' : 'standard', own };
  return { sort: referencesByOffset(file).has(offset) ? 'other' : 'local', own };
}

/** What may run when the symbol is called. */
export function bodiesOf({ program, evaluator, hierarchy }: Graph, model: ValueModel, callee: SymbolId): SymbolId[] {
  if (!isTypeKind(program.definition(callee).kind)) return [callee, ...hierarchy.overriding(callee)];
  return [callee, ...hierarchy.ancestors(callee)]
    .flatMap((it) => evaluator.ownMembers(it))
    .filter(
      (it) => program.definition(it).kind === 'constructor' || model.classHooks.test(program.definition(it).name),
    );
}

/** The functions that hold the code which runs in the symbol's place: its decorators, or the call that made it. */
export function makersOf(graph: Graph, model: ValueModel, symbol: SymbolId): SymbolId[] {
  const { kind, value, nameStart } = graph.program.definition(symbol);
  const isMade = kind === 'variable' && graph.program.fileOf(symbol).expressions.op(value) === Op.Call;
  return usedBy(graph, regionOf(graph, symbol)).flatMap(({ symbol: used, offset, use }) =>
    (use === Use.Decorator && offset < nameStart) || (isMade && use === Use.Call) ? bodiesOf(graph, model, used) : [],
  );
}

/** A function that calls back what it was given, or the name of an event. */
export type Channel = SymbolId | string;

/** `isLocal` says that the callee is a parameter or a local. */
export function channelOf(
  graph: Graph,
  file: SourceFile,
  flow: Flow & { into: 'call' },
  isLocal: boolean,
): Channel | undefined {
  if (EMITS.test(flow.name)) return eventAt(graph, { file, offset: flow.callee });
  const region = regionAt(file, flow.offset);
  return isLocal && region >= 0 ? region : undefined;
}

/** The functions that may be called with a value that takes the channel. One without a name is a part of its region. */
export async function listenersOf(
  graph: Graph,
  from: SourceFile,
  channel: Channel,
): Promise<{ region: Region; isNamed: boolean }[]> {
  const places: Place[] =
    typeof channel === 'number'
      ? sourcesOfCallbacks(graph, channel)
      : [...referencesNamed(graph, from.family, LISTENS)].filter((it) => eventAt(graph, it) === channel);
  const listeners = [];
  for (const { file, offset, use } of places) {
    const region = regionAt(file, offset);
    if (use === Use.Decorator && region >= 0) listeners.push({ region, isNamed: true });
    for (const argument of (await callsIn(graph, file)).get(offset) ?? []) {
      const value = graph.evaluator.evaluate(file, argument.value);
      if (value.kind === 'function') listeners.push({ region, isNamed: false });
      for (const it of symbolsOf(value))
        if (heldBy(graph, it).kind === 'function') listeners.push({ region: it, isNamed: true });
    }
  }
  return listeners;
}

/** The arguments of a file's calls, by the offset of the callee. */
const callsIn = memoizeIn(async (graph: Graph, file: SourceFile) => {
  const flows = [...(await flowsIn(graph, file)).values()].flat();
  return groupBy(
    flows.flatMap((it) => (it.into === 'call' ? it : [])),
    ({ callee }) => callee,
  );
});

function eventAt({ texts }: Graph, { file, offset }: Place): string | undefined {
  return EVENT.exec(texts.read(file.path).slice(offset, offset + REACH))?.[1];
}

/** A function calls what it is passed, or what was put into a collection that it reads: directly, or by another function. */
function sourcesOfCallbacks(graph: Graph, caller: SymbolId): Place[] {
  const stores = new Set(
    usedBy(graph, caller).flatMap(({ symbol, use }) => (isStore(graph, symbol, use) ? symbol : [])),
  );
  const usersOf = (symbol: SymbolId) => usesOf(graph, symbol).filter(({ use }) => !isListing(use));
  const takers = new Set([caller]);
  const places: Place[] = [];
  for (const store of stores)
    for (const { file, offset } of usersOf(store)) {
      // The method that follows, as in `hooks.push(audit)`.
      places.push({ file, offset: offset + graph.program.definition(store).name.length + 1 });
      if (regionAt(file, offset) >= 0) takers.add(regionAt(file, offset));
    }
  return [...places, ...[...takers].flatMap(usersOf)];
}
