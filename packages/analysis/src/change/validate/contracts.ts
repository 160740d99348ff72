// Overrides and implementations that a change left out of step with what they stand in for.
import { counted } from '@reforge/host/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { isAbstract, type Missed, missedAt } from '../../languages/contract/faults.ts';
import { signatureOf } from './changed-symbols.ts';
import { isOverride } from './open-scopes.ts';
import { arityOf } from './parameters.ts';
import { rulesOf } from './rules.ts';
import { newlyUnimplemented } from './unimplemented.ts';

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
    else {
      found.push(...orphanedOverrides(comparison, old.symbol));
      found.push(...(rulesOf(old.file).implicitInterfaces?.lostImplementation(comparison, old.symbol) ?? []));
    }
  }
  for (const { symbol } of news) {
    if (comparison.oldSymbol(symbol) !== NO_SYMBOL) continue;
    const type = isTypeKind(after.program.definition(symbol).kind) ? symbol : after.evaluator.holderOf(symbol);
    if (type !== NO_SYMBOL) types.add(type);
  }
  for (const type of types) {
    for (const heir of after.hierarchy.children(type)) types.add(heir);
    const implicit =
      after.program.definition(type).kind === 'interface' && rulesOf(after.program.fileOf(type)).implicitInterfaces;
    found.push(...(implicit ? implicit.noLongerSatisfying : newlyUnimplemented)(comparison, type));
  }
  return found;
}

/** By name and old type: the overrides in it and its subtypes that kept the name, and now override nothing. */
const orphansBelow = derived((comparison: Comparison) => {
  const { before, after } = comparison;
  const isOrphaned = (former: SymbolId) => {
    const member = comparison.newSymbol(former);
    if (member === NO_SYMBOL || comparison.fateOf(former)?.renamed_to) return false;
    return before.hierarchy.isOverride(former) && !after.hierarchy.isOverride(member);
  };
  return memoize((name: string) =>
    before.hierarchy.gather('descendants', (type) => before.evaluator.ownMembers(type, name).filter(isOrphaned)),
  );
});

/** The old member was removed or renamed, and what overrode it was not. */
function orphanedOverrides(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const fate = comparison.fateOf(old);
  // What overrode a removed override now overrides its base.
  if (!fate || (isOverride(before, old) && !fate.renamed_to)) return [];
  const holder = before.evaluator.holderOf(old);
  return orphansBelow(comparison)(before.program.definition(old).name)(holder).flatMap((former) => {
    if (before.evaluator.holderOf(former) === holder) return [];
    const member = comparison.newSymbol(former);
    const isMarked = isOverride(after, member);
    if (!isMarked && !fate.renamed_to) return [];
    const isChecked = isMarked && rulesOf(after.program.fileOf(member)).checksOverrides !== 'none';
    const reason = `${qualifiedName(after, member)} overrides nothing now: ${fate.reason}`;
    const doubt = isChecked ? undefined : 'it still compiles, but is no longer called';
    return missedAt(after, member, { ...fate, reason }, doubt);
  });
}

/** An implementation of an outside interface lost a member. */
function droppedOverride(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const file = before.program.fileOf(old);
  const { name } = before.program.definition(old);
  const { builtInMembers, hasOnlyInterfaces } = rulesOf(file);
  const block = blockIfSame(comparison, old);
  if (block === NO_SYMBOL || !overridesOutside(comparison, old) || builtInMembers.includes(name)) return [];
  const isOwed = hasOnlyInterfaces(signatureOf(after, block));
  if (!isOwed || after.program.children(block, name).length > 0) return [];
  const symbol = qualifiedName(before, old);
  const reason = `${symbol} was removed, and an interface from outside the repository asks for it`;
  return [missedAt(after, block, { symbol, cause: file.path, reason }, 'that may have a default')];
}

/** A member that says it overrides something was renamed or reshaped by itself. */
function strayOverride(comparison: Comparison, old: SymbolId): Missed[] {
  const { before, after } = comparison;
  const file = before.program.fileOf(old);
  const { implementsInBlocks, checksOverrides, builtInMembers } = rulesOf(file);
  const current = comparison.newSymbol(old);
  if (!isOverride(before, old) || !isOverride(after, current) || after.hierarchy.isOverride(current)) return [];
  if (blockIfSame(comparison, old) === NO_SYMBOL) return [];
  const fate = comparison.fateOf(old);
  if (fate?.renamed_to) {
    const type = after.evaluator.holderOf(current);
    const isClosed = implementsInBlocks || !after.hierarchy.inheritsOutsideBase(type);
    const isKnown = before.hierarchy.isOverride(old) && isClosed && !builtInMembers.includes(fate.renamed_to);
    const reason = `${fate.reason}, and overrides nothing ${isKnown ? 'now' : 'in the repository'}`;
    const doubt = isKnown && checksOverrides !== 'none' ? undefined : 'it may override another member';
    return [missedAt(after, current, { ...fate, reason }, doubt)];
  }
  const [was, is] = [arityOf(before, old)?.count, arityOf(after, current)?.count];
  const { marksOverrides, hasOverloads } = before.evaluator.resolverOf(file).semantics;
  if (!marksOverrides || is === undefined || was === is || !overridesOutside(comparison, old)) return [];
  const symbol = qualifiedName(after, current);
  const reason = `${symbol} takes ${counted(is, 'parameter')} now, and the outside member that it implements takes ${was}`;
  const doubt = hasOverloads ? 'that may have an overload' : undefined;
  return [missedAt(after, current, { symbol, cause: file.path, reason }, doubt)];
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
  const { implicitInterfaces, checksOverrides } = rulesOf(after.program.fileOf(current));
  const { hierarchy } = before;
  const implementations = implicitInterfaces ? namesakesSatisfying(before, old) : hierarchy.overriding(old);
  const bases = implicitInterfaces ? hierarchy.satisfied(old) : hierarchy.overridden(old);
  return [...implementations, ...bases].flatMap((former) => {
    const other = comparison.newSymbol(former);
    if (other === NO_SYMBOL || arityOf(before, former)?.most !== was.most) return [];
    const [base, override] = bases.includes(former) ? [other, current] : [current, other];
    const { name } = after.program.definition(current);
    if (after.program.definition(other).name !== name) return [];
    // Overloads make it enough that any two namesakes agree.
    const offered = [after.evaluator.holderOf(base), ...after.hierarchy.ancestors(after.evaluator.holderOf(override))];
    const allBases = offered.flatMap((it) => after.evaluator.ownMembers(it, name));
    const isServed = allBases.some((it) => canOverride(after, override, it));
    // A class between the two may implement the base's method in the override's place.
    const bodies = [
      ...after.evaluator.ownMembers(after.evaluator.holderOf(override), name),
      ...allBases.filter((it) => !isAbstract(after, it)),
    ];
    if (isServed && (!isAbstract(after, base) || bodies.some((it) => canOverride(after, it, base)))) return [];
    const [ours, theirs] = [qualifiedName(after, current), qualifiedName(after, other)];
    const reason = `${ours} takes ${counted(is.count, 'parameter')} now, and ${theirs} takes ${arityOf(after, other)?.count}`;
    const isMarked = isOverride(after, override) || isAbstract(after, base);
    const isSure = implicitInterfaces
      ? implicitInterfaces.isServing(after, after.evaluator.holderOf(override), name, after.evaluator.holderOf(base))
      : checksOverrides === 'all' || (checksOverrides === 'marked' && isMarked);
    const fate = { symbol: ours, cause: after.program.fileOf(current).path, reason };
    return missedAt(after, other, fate, isSure ? undefined : 'the one may never be used as the other');
  });
}

function namesakesSatisfying({ program, hierarchy }: Graph, member: SymbolId): SymbolId[] {
  const namesakes = program.byName.get(program.definition(member).name) ?? [];
  return isAbstract({ program }, member) ? namesakes.filter((it) => hierarchy.satisfied(it).includes(member)) : [];
}

function canOverride(graph: Graph, override: SymbolId, base: SymbolId): boolean {
  const [own, asked] = [arityOf(graph, override), arityOf(graph, base)];
  return !own || !asked || rulesOf(graph.program.fileOf(override)).canOverride(own, asked);
}
