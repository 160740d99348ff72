// Types that owe an interface or an abstract class a member, and did not before.
import { derived, memoize } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { isAbstract, type Missed, missedAt } from '../../languages/contract/faults.ts';
import { rulesOf } from './rules.ts';

export function newlyUnimplemented(comparison: Comparison, type: SymbolId): Missed[] {
  const { before, after } = comparison;
  const owed = unimplemented(after, type);
  const old = owed.length > 0 ? comparison.oldSymbol(type) : NO_SYMBOL;
  const known = new Set(old === NO_SYMBOL ? [] : unimplemented(before, old).map((it) => comparison.newSymbol(it)));
  const { mayStayAbstract, implementsInBlocks } = rulesOf(after.program.fileOf(type));
  if (mayStayAbstract && (old === NO_SYMBOL || known.size > 0)) return [];
  const mayGetMembers =
    !implementsInBlocks &&
    (after.hierarchy.inheritsOutsideBase(type) || after.program.definition(type).decorators.length > 0);
  const doubt = mayStayAbstract
    ? 'it may never be instantiated'
    : mayGetMembers
      ? 'an outside base or an annotation may supply it'
      : undefined;
  return owed.flatMap((member) => {
    if (known.has(member) || (doubt && old === NO_SYMBOL)) return [];
    const symbol = qualifiedName(after, member);
    const reason = `${qualifiedName(after, type) || 'an anonymous class'} does not implement ${symbol}`;
    const isRenamed =
      comparison.oldSymbol(member) !== NO_SYMBOL && comparison.fateOf(comparison.oldSymbol(member))?.renamed_to;
    const fate = { symbol, cause: after.program.fileOf(member).path, reason };
    return missedAt(after, type, fate, isRenamed && !mayStayAbstract ? undefined : doubt);
  });
}

const inheritanceOf = derived((graph: Graph) => {
  const { program, evaluator, hierarchy } = graph;
  const namesOf = (member: SymbolId) => rulesOf(program.fileOf(member)).namesSuppliedBy(program.definition(member));
  const suppliedBy = memoize(
    (type: SymbolId) => new Set(evaluator.ownMembers(type).flatMap((it) => (isAbstract(graph, it) ? [] : namesOf(it)))),
  );
  return {
    abstractMembers: hierarchy.gather('ancestors', (type) =>
      evaluator.ownMembers(type).filter((it) => isAbstract(graph, it)),
    ),
    supplies: memoize((name: string) => hierarchy.some('ancestors', (type) => suppliedBy(type).has(name))),
  };
});

/** The abstract members that a concrete type inherits, and has no body for. */
function unimplemented(graph: Graph, type: SymbolId): SymbolId[] {
  const { program, evaluator } = graph;
  const { kind } = program.definition(type);
  const file = program.fileOf(type);
  const { mustImplement, builtInMembers } = rulesOf(file);
  if (!mustImplement || (kind !== 'class' && kind !== 'enum') || file.facts.gaps.length > 0) return [];
  const { abstractMembers, supplies } = inheritanceOf(graph);
  const owed = abstractMembers(type).filter((it) => {
    const { name } = program.definition(it);
    return !supplies(name)(type) && !builtInMembers.includes(name) && mustImplement(graph, type, it);
  });
  return owed.some((it) => evaluator.holderOf(it) === type) ? [] : owed;
}
