// Which code runs when something is called.
import { Op, Use } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { bindingsOf } from './family.ts';
import { referencesByOffset, unitOf, usedBy } from './units.ts';

/** The repository's `own`, a `local`, a part of the `standard` library, or any `other`. */
export type CalleeSort = 'own' | 'local' | 'standard' | 'other';

export function calleesAt(graph: Graph, file: SourceFile, offset: number): { sort: CalleeSort; own: SymbolId[] } {
  const bound = bindingsOf(graph)(file).get(offset) ?? [];
  const own = bound.filter((it) => graph.program.fileOf(it).role !== 'prelude');
  if (bound.length > 0) return { sort: own.length > 0 ? 'own' : 'standard', own };
  return { sort: referencesByOffset(file).has(offset) ? 'other' : 'local', own };
}

/** What may run when the symbol is called. */
export function bodiesOf({ program, evaluator, hierarchy }: Graph, callee: SymbolId): SymbolId[] {
  if (!isTypeKind(program.definition(callee).kind)) return [callee, ...hierarchy.overriding(callee)];
  return [callee, ...hierarchy.ancestors(callee)]
    .flatMap((it) => evaluator.ownMembers(it))
    .filter(
      (it) => program.definition(it).kind === 'constructor' || /^__(?:new|call)__$/.test(program.definition(it).name),
    );
}

/** The functions that hold the code which runs in the symbol's place: its decorators, or the call that made it. */
export function makersOf(graph: Graph, symbol: SymbolId): SymbolId[] {
  const { kind, value, nameStart } = graph.program.definition(symbol);
  const isMade = kind === 'variable' && graph.program.fileOf(symbol).expressions.op(value) === Op.Call;
  return usedBy(graph, unitOf(graph, symbol)).flatMap(({ symbol: used, offset, use }) =>
    (use === Use.Decorator && offset < nameStart) || (isMade && use === Use.Call) ? bodiesOf(graph, used) : [],
  );
}
