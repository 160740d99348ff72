// Overrides and implementations that a change left out of step with what they stand in for.
import { counted } from '@reforge/host';
import { derived, memoize } from '../../base/collections.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { STANDARD_METHODS } from '../../languages/go/protocols.ts';
import type { Comparison } from '../compare/comparison.ts';
import { signatureOf } from './changed-symbols.ts';
import { isUsedAs } from './go-faults.ts';
import { isOverride } from './open-scopes.ts';
import { arityOf } from './parameters.ts';
import {
  at,
  hasMember,
  isAbstract,
  type Missed,
  newlyUnimplemented,
  noLongerSatisfying,
  OBJECT_METHODS,
} from './unimplemented.ts';

export function brokenContracts(comparison: Comparison): Missed[] {
  const { before, after, olds, news, pairs } = comparison;
  const found: Missed[] = [];
  const types = new Set<SymbolId>();
  for (const old of olds) {
    const current = pairs.get(old);
    const holder = before.evaluator.holderOf(old.symbol);
    if (current?.name === old.name && current.text() === old.text()) continue;
    if (current && isTypeKind(after.program.definition(current.symbol).kind)) types.add(current.symbol);
    if (holder === NO_SYMBOL || comparison.newSymbol(holder) === NO_SYMBOL) continue;
    types.add(comparison.newSymbol(holder));
    if (before.program.definition(old.symbol).kind !== 'method') continue;
    found.push(...(current ? strayOverride : droppedOverride)(comparison, old.symbol));
    if (current?.name === old.name) found.push(...outOfStep(comparison, old.symbol, current.symbol));
    else found.push(...orphanedOverrides(comparison, old.symbol), ...lostImplementation(comparison, old.symbol));
  }
  for (const { symbol } of news) {
    if (comparison.oldSymbol(symbol) !== NO_SYMBOL) continue;
    const type = isTypeKind(after.program.definition(symbol).kind) ? symbol : after.evaluator.holderOf(symbol);
    if (type !== NO_SYMBOL) types.add(type);
  }
  for (const type of types) {
    for (const heir of after.hierarchy.children(type)) types.add(heir);
    const isGoInterface =
      after.program.fileOf(type).language === 'go' && after.program.definition(type).kind === 'interface';
    found.push(...(isGoInterface ? noLongerSatisfying : newlyUnimplemented)(comparison, type));
  }
  return found;
}

/** By name and old type: the overrides in it and its subtypes that kept the name, and now override nothing. */
const strandedBelow = derived((comparison: Comparison) => {
  const { before, after } = comparison;
  const isStranded = (former: SymbolId) => {
    const member = comparison.newSymbol(former);
    if (member === NO_SYMBOL || comparison.fateOf(former)?.renamed_to) return false;
    return before.hierarchy.isOverride(former) && !after.hierarchy.isOverride(member);
  };
  return memoize((name: string) =>
    before.hierarchy.gather('descendants', (type) => before.evaluator.ownMembers(type, name).filter(isStranded)),
  );
});

/** The old member was removed or renamed, and what overrode it was not. */
function orphanedOverrides(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const fate = comparison.fateOf(old);
  if (!fate) return [];
  const holder = before.evaluator.holderOf(old);
  return strandedBelow(comparison)(before.program.definition(old).name)(holder).flatMap((former) => {
    if (before.evaluator.holderOf(former) === holder) return [];
    const member = comparison.newSymbol(former);
    const isMarked = isOverride(after, member);
    if (!isMarked && !fate.renamed_to) return [];
    const mayOverrideOther = isOverride(before, old) && !fate.renamed_to;
    if (mayOverrideOther) return [];
    const isChecked = isMarked && after.program.fileOf(member).language !== 'python';
    const reason = `${qualifiedName(after, member)} overrides nothing now: ${fate.reason}`;
    return at(after, member, { ...fate, reason }, isChecked ? undefined : 'it still compiles, but is no longer called');
  });
}

/** A Go type declares no interface, so only the old state shows that a method was owed. */
function lostImplementation(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const fate = comparison.fateOf(old);
  const type = comparison.newSymbol(before.evaluator.holderOf(old));
  const { name } = before.program.definition(old);
  const isGo = before.program.fileOf(old).language === 'go';
  if (!fate || !isGo || hasMember(after)(name)(type)) return [];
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
    return isWellKnown ? [at(after, type, { ...fate, reason }, 'it may never be used as one')] : [];
  }
  const reason = `${fate.reason}, so the type no longer satisfies ${qualifiedName(after, owed)}`;
  return [at(after, type, { ...fate, reason }, used === undefined ? 'it may never be used as one' : undefined)];
}

/** Whether a Go type, or one that takes the member from it by embedding, is used as the interface. */
function isServing(graph: Graph, type: SymbolId, name: string, contract: SymbolId): boolean {
  const heirs = graph.hierarchy.descendants(type).filter((it) => graph.evaluator.ownMembers(it, name).length === 0);
  return [type, ...heirs].some((it) => isUsedAs(graph, it, contract));
}

/** An implementation of an outside interface lost a member. */
function droppedOverride(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const { language, path: cause } = before.program.fileOf(old);
  const { name } = before.program.definition(old);
  const block = blockIfSame(comparison, old);
  if (block === NO_SYMBOL || !overridesOutside(comparison, old) || OBJECT_METHODS.has(name)) return [];
  const isOwed = language === 'rust' || (language === 'java' && !/\bextends\b/.test(signatureOf(after, block)));
  if (!isOwed || after.program.children(block, name).length > 0) return [];
  const symbol = qualifiedName(before, old);
  const reason = `${symbol} was removed, and an interface from outside the repository asks for it`;
  return [at(after, block, { symbol, cause, reason }, 'that may have a default')];
}

/** A member that says it overrides something was renamed or reshaped by itself. */
function strayOverride(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const { language, path: cause } = before.program.fileOf(old);
  const current = comparison.newSymbol(old);
  if (!isOverride(before, old) || !isOverride(after, current) || after.hierarchy.isOverride(current)) return [];
  if (blockIfSame(comparison, old) === NO_SYMBOL) return [];
  const fate = comparison.fateOf(old);
  if (fate?.renamed_to) {
    const type = after.evaluator.holderOf(current);
    const isClosed = !after.hierarchy.inheritsOutsideBase(type);
    const isKnown =
      before.hierarchy.isOverride(old) && (isClosed || language === 'rust') && !OBJECT_METHODS.has(fate.renamed_to);
    const reason = `${fate.reason}, and overrides nothing ${isKnown ? 'now' : 'in the repository'}`;
    return [
      at(
        after,
        current,
        { ...fate, reason },
        isKnown && language !== 'python' ? undefined : 'it may override another member',
      ),
    ];
  }
  const [was, is] = [arityOf(before, old)?.count, arityOf(after, current)?.count];
  const isChecked = language === 'rust' || language === 'java' || language === 'kotlin';
  if (!isChecked || is === undefined || was === is || !overridesOutside(comparison, old)) return [];
  const symbol = qualifiedName(after, current);
  const reason = `${symbol} takes ${counted(is, 'parameter')} now, and the outside member that it implements takes ${was}`;
  return [at(after, current, { symbol, cause, reason }, language === 'rust' ? undefined : 'that may have an overload')];
}

/** What lies outside changes only with a manifest. */
function overridesOutside({ before, hasNewManifest }: Comparison, old: SymbolId): boolean {
  return isOverride(before, old) && !before.hierarchy.isOverride(old) && !hasNewManifest;
}

/** The class or impl block of an old member as it is now, unless its header changed. */
function blockIfSame(comparison: Comparison, old: SymbolId): SymbolId {
  const former = comparison.before.program.parent(old);
  const block = comparison.newSymbol(former);
  const isSame = block !== NO_SYMBOL && signatureOf(comparison.before, former) === signatureOf(comparison.after, block);
  return isSame ? block : NO_SYMBOL;
}

/** A member's parameters changed, and those of its overrides, or of what it overrides, did not. */
function outOfStep(comparison: Comparison, old: SymbolId, current: SymbolId): Missed[] {
  const { before, after } = comparison;
  const [was, is] = [arityOf(before, old), arityOf(after, current)];
  if (!was || !is || (was.most === is.most && was.least === is.least)) return [];
  const { language } = after.program.fileOf(current);
  const { hierarchy } = before;
  const isGo = language === 'go';
  const implementations = isGo ? namesakesSatisfying(before, old) : hierarchy.overriding(old);
  const bases = isGo ? hierarchy.satisfied(old) : hierarchy.overridden(old);
  return [...implementations, ...bases].flatMap((former) => {
    const other = comparison.newSymbol(former);
    if (other === NO_SYMBOL || arityOf(before, former)?.most !== was.most) return [];
    const [base, override] = bases.includes(former) ? [other, current] : [current, other];
    const { name } = after.program.definition(current);
    if (after.program.definition(other).name !== name) return [];
    // Overloads make it enough that any two namesakes agree.
    const namesakes = (it: SymbolId) => after.evaluator.ownMembers(after.evaluator.holderOf(it), name);
    const offered = [after.evaluator.holderOf(base), ...after.hierarchy.ancestors(after.evaluator.holderOf(override))];
    const allBases = offered.flatMap((it) => after.evaluator.ownMembers(it, name));
    const isServed = allBases.some((it) => canStandIn(after, override, it));
    if (isServed && (!isAbstract(after, base) || namesakes(override).some((it) => canStandIn(after, it, base))))
      return [];
    const [ours, theirs] = [qualifiedName(after, current), qualifiedName(after, other)];
    const reason = `${ours} takes ${counted(is.count, 'parameter')} now, and ${theirs} takes ${arityOf(after, other)?.count}`;
    const isChecked = language !== 'python' && language !== 'javascript';
    const isSure = isGo
      ? isServing(after, after.evaluator.holderOf(override), name, after.evaluator.holderOf(base))
      : isChecked && (language === 'typescript' || isOverride(after, override) || isAbstract(after, base));
    const fate = { symbol: ours, cause: after.program.fileOf(current).path, reason };
    return at(after, other, fate, isSure ? undefined : 'the one may never be used as the other');
  });
}

function namesakesSatisfying({ program, hierarchy }: Graph, member: SymbolId): SymbolId[] {
  const namesakes = program.byName.get(program.definition(member).name) ?? [];
  return isAbstract({ program }, member) ? namesakes.filter((it) => hierarchy.satisfied(it).includes(member)) : [];
}

function canStandIn(graph: Graph, override: SymbolId, base: SymbolId): boolean {
  const [own, asked] = [arityOf(graph, override), arityOf(graph, base)];
  if (!own || !asked) return true;
  const { language } = graph.program.fileOf(override);
  if (language === 'typescript' || language === 'javascript') return own.least <= asked.most;
  return language === 'python' ? own.least <= asked.least && own.most >= asked.count : own.count === asked.count;
}
