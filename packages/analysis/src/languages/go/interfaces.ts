// Interfaces that a change left unmet. A type declares none, so only the old state shows that a method was owed.
import escapeRegExp from 'escape-string-regexp';
import { derived, memoize } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { findUses } from '../../graph/users.ts';
import { isAbstract, type Missed, missedAt } from '../contract/faults.ts';
import { STANDARD_METHODS } from './protocols.ts';

export function noLongerSatisfying(comparison: Comparison, contract: SymbolId): Missed[] {
  const { before, after } = comparison;
  const old = comparison.oldSymbol(contract);
  const [sample] = old === NO_SYMBOL ? [] : before.program.children(old);
  if (sample === undefined) return [];
  const nameOf = (member: SymbolId) => after.program.definition(member).name;
  const asked = after.program.children(contract).filter((it) => before.program.children(old, nameOf(it)).length === 0);
  const types = (asked.length > 0 ? before.program.byName.get(before.program.definition(sample).name)! : [])
    .filter((it) => !isAbstract(before, it) && before.hierarchy.satisfied(it).includes(sample))
    .map((it) => comparison.newSymbol(before.evaluator.holderOf(it)))
    .filter((it) => it !== NO_SYMBOL);
  const lacking = types.flatMap((type) => {
    const has = (member: SymbolId) => hasMember(after)(nameOf(member))(type);
    const owed = after.hierarchy.inheritsOutsideBase(type) ? undefined : asked.find((it) => !has(it));
    return owed === undefined ? [] : { type, symbol: qualifiedName(after, owed) };
  });
  return lacking.flatMap(({ type, symbol }) => {
    const isSure = isUsedAs(after, type, contract);
    // Where others followed, this one may have met the interface by chance.
    if (!isSure && lacking.length < types.length) return [];
    const reason = `${qualifiedName(after, type)} does not implement ${symbol}`;
    const fate = { symbol, cause: after.program.fileOf(contract).path, reason };
    return missedAt(after, type, fate, isSure ? undefined : 'it may never be used as one');
  });
}

export function lostImplementation(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const fate = comparison.fateOf(old);
  const type = comparison.newSymbol(before.evaluator.holderOf(old));
  const { name } = before.program.definition(old);
  if (!fate || hasMember(after)(name)(type)) return [];
  const isStanding = (it: SymbolId) => comparison.newSymbol(it) !== NO_SYMBOL && !comparison.fateOf(it);
  const contracts = before.hierarchy
    .satisfied(old)
    .filter(isStanding)
    .map((it) => comparison.newSymbol(before.program.parent(it)));
  const used = contracts.find((it) => isServing(after, type, name, it));
  const owed = used ?? contracts[0];
  if (owed === undefined) {
    const isWellKnown = STANDARD_METHODS.has(name) || name === 'Error';
    const reason = `${fate.reason}, and a standard interface has a method of that name`;
    return isWellKnown ? [missedAt(after, type, { ...fate, reason }, 'it may never be used as one')] : [];
  }
  const reason = `${fate.reason}, so the type no longer satisfies ${qualifiedName(after, owed)}`;
  return [missedAt(after, type, { ...fate, reason }, used === undefined ? 'it may never be used as one' : undefined)];
}

export function isServing(graph: Graph, type: SymbolId, name: string, contract: SymbolId): boolean {
  const heirs = graph.hierarchy.descendants(type).filter((it) => graph.evaluator.ownMembers(it, name).length === 0);
  return [type, ...heirs].some((it) => isUsedAs(graph, it, contract));
}

/** By name: whether a type declares or inherits a member. */
const hasMember = derived(({ hierarchy, evaluator }: Graph) =>
  memoize((name: string) => hierarchy.some('ancestors', (type) => evaluator.ownMembers(type, name).length > 0)),
);

/** Whether the code shows a value of the type going into the interface: as a variable's value, or a function's result. */
function isUsedAs(graph: Graph, type: SymbolId, contract: SymbolId): boolean {
  const { program, hierarchy } = graph;
  const { name } = program.definition(type);
  const value = `(?:&|\\(\\*|new\\()?(?:\\w+\\.)?${escapeRegExp(name)}[{)[]`;
  const owners = new Set(
    findUses(graph, [type]).flatMap(({ owner, certainty }) => (certainty === 'exact' ? owner : [])),
  );
  return [contract, ...hierarchy.descendants(contract)].some((asked) => {
    const written = `\\b${escapeRegExp(program.definition(asked).name)}`;
    const patterns = [
      `${written}\\s*=\\s*${value}`,
      `^func .*\\) \\(?(?:\\w+\\.)?${written}(?:, error\\))? \\{[^]*\\breturn ${value}`,
    ];
    return findUses(graph, [asked]).some(({ owner, file, certainty }) => {
      if (owner === NO_SYMBOL || certainty !== 'exact' || !owners.has(owner)) return false;
      const { start, end } = program.definition(owner);
      const text = graph.texts.read(file.path).slice(start, end);
      return patterns.some((it) => new RegExp(it).test(text));
    });
  });
}
