// From what is handed to a framework to the code that it will run.

import type { Term } from '@reforge/parser/internal';
import { type Place, placeAt, placeOfSymbol } from './places.ts';
import type { Tracer } from './tracer.ts';
import type { Scope } from './values.ts';

/** A function or a class; of a call, the handler that it wraps, or else the factory. */
export function findHandler(tracer: Tracer, term: Term | undefined, scope: Scope): Place | undefined {
  if (term?.kind === 'call') {
    if (term.callee.kind === 'member' && tracer.sources.meaningsOf(term).includes('handler'))
      return findHandler(tracer, term.callee.object, scope);
    const wrapped = term.args.map((it) => findHandler(tracer, it, scope)).findLast(Boolean);
    return wrapped ?? findHandler(tracer, term.callee, scope);
  }
  const { graph } = tracer.sources;
  for (const value of tracer.trace(term, scope)) {
    if (value.kind === 'function') return placeAt(value.scope.file, value.term.at);
    if (value.kind === 'opaque' && value.symbol !== undefined && !value.call) return placeOfSymbol(graph, value.symbol);
  }
  // Such as `const list = wrap(async () => ...)`.
  const [symbol] = term && 'name' in term && 'at' in term ? tracer.sources.symbolsAt(scope.file, term.at) : [];
  return symbol !== undefined && tracer.sources.rulesOf(scope.file).hasValueModules
    ? placeOfSymbol(graph, symbol)
    : undefined;
}
