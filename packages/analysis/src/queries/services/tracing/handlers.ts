// From what is handed to a framework to the code that it will run.
import type { Term } from '@reforge/parser';
import type { Place } from '../model.ts';
import { placeAt } from '../places.ts';
import type { Tracer } from './tracer.ts';
import type { Scope } from './values.ts';

/** A function or a class; of a call, the handler that it wraps, or else the factory. */
export function findHandler(tracer: Tracer, term: Term | undefined, scope: Scope): Place | undefined {
  if (term?.kind === 'call') {
    const isAdapter = term.callee.kind === 'member' && (term.name === 'bind' || term.name === 'as_view');
    if (isAdapter && term.callee.kind === 'member') return findHandler(tracer, term.callee.object, scope);
    const wrapped = term.args.map((it) => findHandler(tracer, it, scope)).findLast(Boolean);
    return wrapped ?? findHandler(tracer, term.callee, scope);
  }
  const { graph } = tracer.sources;
  for (const value of tracer.trace(term, scope)) {
    if (value.kind === 'function') return placeAt(value.scope.file, value.term.at);
    if (value.kind === 'opaque' && value.symbol !== undefined && !value.call)
      return placeAt(graph.program.fileOf(value.symbol), graph.program.definition(value.symbol).nameStart);
  }
  // Such as `const list = wrap(async () => ...)`.
  const [symbol] = term && 'name' in term && 'at' in term ? tracer.sources.symbolsAt(scope.file, term.at) : [];
  if (symbol === undefined || scope.file.family !== 'javascript') return undefined;
  return placeAt(graph.program.fileOf(symbol), graph.program.definition(symbol).nameStart);
}
