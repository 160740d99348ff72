// Types that owe an interface or an abstract class a member, and did not before.
import { DefinitionFlag } from '@reforge/parser';
import { derived, memoize } from '../../base/collections.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import type { Comparison } from '../compare/comparison.ts';
import { isUsedAs } from './go-faults.ts';
import type { Found, MissedDependent } from './result.ts';

export type Missed = Found<MissedDependent>;

export function newlyUnimplemented(comparison: Comparison, type: SymbolId): Missed[] {
  const { before, after } = comparison;
  const owed = unimplemented(after, type);
  const old = owed.length > 0 ? comparison.oldSymbol(type) : NO_SYMBOL;
  const known = new Set(old === NO_SYMBOL ? [] : unimplemented(before, old).map((it) => comparison.newSymbol(it)));
  const { language } = after.program.fileOf(type);
  // A Python class may stay abstract without saying so.
  if (language === 'python' && (old === NO_SYMBOL || known.size > 0)) return [];
  const mayInherit = language !== 'rust' && after.hierarchy.inheritsOutsideBase(type);
  const isDecorated = language !== 'rust' && after.program.definition(type).decorators.length > 0;
  const doubt =
    language === 'python'
      ? 'it may never be instantiated'
      : mayInherit || isDecorated
        ? 'an outside base or an annotation may supply it'
        : undefined;
  return owed.flatMap((member) => {
    if (known.has(member) || (doubt && old === NO_SYMBOL)) return [];
    const symbol = qualifiedName(after, member);
    const reason = `${qualifiedName(after, type) || 'an anonymous class'} does not implement ${symbol}`;
    const isRenamed =
      comparison.oldSymbol(member) !== NO_SYMBOL && comparison.fateOf(comparison.oldSymbol(member))?.renamed_to;
    return at(
      after,
      type,
      { symbol, cause: after.program.fileOf(member).path, reason },
      isRenamed && language !== 'python' ? undefined : doubt,
    );
  });
}

/** A Go interface asks for more than before, and the types that met it do not follow. */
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
    return at(after, type, fate, isSure ? undefined : 'it may never be used as one');
  });
}

/** By name: whether a type declares or inherits a member. */
export const hasMember = derived(({ hierarchy, evaluator }: Graph) =>
  memoize((name: string) => hierarchy.some('ancestors', (type) => evaluator.ownMembers(type, name).length > 0)),
);

const inheritanceOf = derived((graph: Graph) => {
  const { evaluator, hierarchy } = graph;
  const suppliedBy = memoize(
    (type: SymbolId) =>
      new Set(evaluator.ownMembers(type).flatMap((it) => (isAbstract(graph, it) ? [] : namesFor(graph, it)))),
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
  const { kind, start, nameStart, signatureEnd } = program.definition(type);
  const file = program.fileOf(type);
  if ((kind !== 'class' && kind !== 'enum') || file.language === 'go' || file.language === 'javascript') return [];
  const { abstractMembers, supplies } = inheritanceOf(graph);
  const owed = abstractMembers(type).filter((it) => {
    const { kind: memberKind, name } = program.definition(it);
    return (
      (memberKind === 'method' ||
        (memberKind === 'field' && file.language === 'typescript' && /^[\w$]+$/.test(name))) &&
      !supplies(name)(type) &&
      !OBJECT_METHODS.has(name) &&
      !isOptional(graph, it)
    );
  });
  if (owed.length === 0 || file.facts.gaps.length > 0 || (kind === 'enum' && file.language !== 'rust')) return [];
  const text = graph.texts.read(file.path);
  const isIncomplete = /\b(?:abstract|sealed|expect|declare)\b/.test(text.slice(start, nameStart));
  const isDelegating = file.language === 'kotlin' && /\sby\s/.test(text.slice(nameStart, signatureEnd));
  return isIncomplete || isDelegating || owed.some((it) => evaluator.holderOf(it) === type) ? [] : owed;
}

export const OBJECT_METHODS = new Set(['equals', 'hashCode', 'toString', 'clone', '()', 'new']);

/** A Kotlin property stands for its accessors. */
function namesFor({ program }: Graph, member: SymbolId): string[] {
  const { name, kind } = program.definition(member);
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
  return kind === 'field' && program.fileOf(member).language === 'kotlin'
    ? [name, `get${capitalised}`, `set${capitalised}`]
    : [name];
}

function isOptional(graph: Graph, member: SymbolId): boolean {
  const { nameStart, name } = graph.program.definition(member);
  const text = graph.texts.read(graph.program.fileOf(member).path);
  return /^['"]?\?/.test(text.slice(text.indexOf(name, nameStart) + name.length));
}

export function isAbstract({ program }: Pick<Graph, 'program'>, symbol: SymbolId): boolean {
  const { flags } = program.definition(symbol);
  return (flags & (DefinitionFlag.Abstract | DefinitionFlag.Implicit)) === DefinitionFlag.Abstract;
}

export function at(
  graph: Graph,
  symbol: SymbolId,
  fate: Omit<Missed, 'file' | 'line' | 'certainty'>,
  doubt: string | undefined,
): Missed {
  const file = graph.program.fileOf(symbol);
  const line = lineOf(file, graph.program.definition(symbol).nameStart);
  return { file: file.path, line, ...fate, certainty: 'dispatch', ...(doubt && { doubt }) };
}
