// Which members a call may be dispatched between, both ways.
import { derived, memoize } from '../base/collections.ts';
import type { Graph } from './graph.ts';
import { NO_SYMBOL, type SymbolId } from './resolve/program.ts';

interface Dispatch {
  /** The members that this one overrides, or stands in for in an interface that its type satisfies. */
  basesOf(member: SymbolId): readonly SymbolId[];
  /** The members that have this one among their bases. */
  implementationsOf(member: SymbolId): readonly SymbolId[];
}

const NONE: readonly SymbolId[] = [];

export const dispatchOf = derived((graph: Graph): Dispatch => {
  const { program, evaluator } = graph;
  /** An interface of fields alone demands no method, so one name in common is not enough to satisfy it. */
  const fits = (member: SymbolId, base: SymbolId) => {
    if (program.definition(base).kind === 'method') return true;
    const type = evaluator.holderOf(member);
    const isOffered = (it: SymbolId) =>
      [type, ...graph.hierarchy.ancestors(type)].some(
        (lender) => evaluator.ownMembers(lender, program.definition(it).name).length > 0,
      );
    const asked = program.children(program.parent(base));
    return 2 * asked.filter(isOffered).length > asked.length;
  };
  const basesOf = memoize((member: SymbolId): readonly SymbolId[] => {
    const { name, kind } = program.definition(member);
    if ((kind !== 'method' && kind !== 'field') || (program.byName.get(name)?.length ?? 0) < 2) return NONE;
    // A field that has an interface's name for it is data, to which no call is dispatched.
    const satisfied = kind === 'method' ? graph.hierarchy.satisfied(member) : NONE;
    return [...new Set([...graph.hierarchy.overridden(member), ...satisfied.filter((it) => fits(member, it))])];
  });
  const implementationsOf = memoize((member: SymbolId): readonly SymbolId[] => {
    const holder = evaluator.holderOf(member);
    if (holder === NO_SYMBOL) return NONE;
    const isOpen = program.definition(holder).kind === 'interface' || graph.hierarchy.descendants(holder).length > 0;
    const namesakes = isOpen ? (program.byName.get(program.definition(member).name) ?? NONE) : NONE;
    return namesakes.filter((other) => other !== member && basesOf(other).includes(member));
  });
  return { basesOf, implementationsOf };
});
