// What else may depend on the old name, though no bound reference shows it.
import { DefinitionFlag, Use } from '@reforge/parser/internal';
import { satisfiedBy, usesOf } from '../../edit/references.ts';
import { outsideBasesOf } from '../../edit/rename/declarations.ts';
import { noteNeededOutside, type Rename } from '../../edit/rename/rename.ts';
import { RenameDraft } from '../../edit/rename/rename-draft.ts';
import type { ValueFlow } from '../../edit/rename/value-flow.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isErased } from '../../graph/links.ts';
import { literalOf } from '../../graph/literal-members.ts';
import { staysInSight } from '../../graph/literal-uses.ts';
import { fileNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import type { DynamicRules, OutsideRules, Renaming } from '../../languages/contract/renaming.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { symbolAfter } from './conflicts.ts';

/** `after` is the graph that the edits would give. */
export function noteDoubts(rename: Rename, rules: Renaming, after: Graph): void {
  const { subject, draft } = rename;
  const { graph, symbols, name, newName } = subject;
  const { dynamic, runtimeMembers } = rules.outside;
  for (const symbol of symbols)
    noteNeededOutside(
      rename,
      symbol,
      whyNeededOutside(graph, rules, symbol, after, symbolAfter(rename, after, symbol)),
    );
  rules.noteDoubts?.(rename);
  const hook = subject.isMember && [name, newName].find((it) => runtimeMembers.test(it));
  for (const symbol of symbols) {
    const base = dynamic && baseThatReads(graph, dynamic, symbol);
    noteNeededOutside(rename, symbol, base && `its base ${base} may read it`);
    if (hook) draft.doubtDefinition(symbol, 'declared', `the runtime looks for ${hook} on any object`);
    if (livenessOf(graph).roots.isPublic(symbol))
      draft.warn(
        `${qualifiedName(graph, symbol)} is public API: code outside this repository that uses it will break.`,
      );
  }
  if (!dynamic) return;
  noteSameShapes(rename, dynamic);
  noteHandedObjects(rename, dynamic, rules.data.blindCalls);
}

function whyNeededOutside(
  graph: Graph,
  rules: Renaming,
  symbol: SymbolId,
  after: Graph,
  renamed: SymbolId,
): string | undefined {
  const reasonIn = (state: Graph, it: SymbolId) => {
    const { tiers, callbacks } = livenessOf(state).roots;
    return tiers.entry.get(it) ?? tiers.test.get(it) ?? callbacks.get(it);
  };
  const [reason, newReason] = [reasonIn(graph, symbol), reasonIn(after, renamed)];
  const isMethod = graph.program.definition(symbol).kind === 'method';
  // Where any method may come to satisfy some interface, that does no harm until the value is used as one.
  const isHarmless = isMethod && rules.values.model.implementsImplicitly;
  if (reason === undefined) return newReason && !isHarmless ? `with the new name, ${newReason}` : undefined;
  if (newReason === undefined) return reason;
  const { callbacks, tiers } = livenessOf(graph).roots;
  const isCalledByName = isMethod && callbacks.has(symbol) && mayOverrideUnseen(graph, rules.outside, symbol);
  return isCalledByName || (tiers.entry.has(symbol) && isReadByLoader(graph, rules.outside, symbol))
    ? reason
    : undefined;
}

/** Whether a method could stand in for an outside one without saying so. */
export function mayOverrideUnseen(graph: Graph, rules: OutsideRules, method: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  const { flags, decorators } = program.definition(method);
  if (flags & (DefinitionFlag.Abstract | DefinitionFlag.Override) || decorators.length > 0) return false;
  if (!rules.mayOverrideUnmarked(graph, method) || hierarchy.isOverride(method)) return false;
  // In a dynamic language, a method that the repository calls is its own, unless its class extends an outside one.
  return !rules.dynamic || usesOf(graph, method).length === 0 || hierarchy.meetsOutsideBase(evaluator.holderOf(method));
}

/** What a tool's entry file offers by name, and no other file takes, can only be there for the tool. */
function isReadByLoader(graph: Graph, { dynamic }: OutsideRules, symbol: SymbolId): boolean {
  const { program, evaluator } = graph;
  const file = program.fileOf(symbol);
  if (!dynamic || program.parent(symbol) !== NO_SYMBOL) return false;
  if (!livenessOf(graph).roots.tiers.entry.has(fileNode(graph, file)) || isErased(evaluator, symbol)) return false;
  if (program.definition(symbol).decorators.length > 0 || !/^(?:source|migration)$/.test(file.role)) return false;
  return dynamic.isOffered(graph, symbol) && usesOf(graph, symbol).every((it) => it.file === file);
}

/** The outside base that may read a member. A field that is set and never read can only be there for that. */
function baseThatReads(graph: Graph, rules: DynamicRules, symbol: SymbolId): string | undefined {
  const { name, kind, visibility } = graph.program.definition(symbol);
  const holder = graph.evaluator.holderOf(symbol);
  if (holder === NO_SYMBOL || graph.program.definition(holder).kind !== 'class') return undefined;
  const base = outsideBasesOf(graph, holder).find((it) => !rules.plainBases.test(it));
  if (base === undefined || rules.baseFields.test(name)) return base;
  if (kind !== 'field' || visibility === 'private' || namesakesOf(graph).isError(holder)) return undefined;
  return usesOf(graph, symbol).every(({ use }) => use === Use.Write) ? base : undefined;
}

/** Outside code that is handed an object may list its methods, and call the usual ones or those that nothing else does. */
export function noteHandedObjects(
  { subject, draft, instances }: Rename,
  rules: DynamicRules,
  blindCalls: RegExp,
): void {
  if (!instances || !subject.some(({ kind }) => kind === 'method')) return;
  const isCalled = subject.uses().length > 0;
  for (const { file, flow, value, callee, relation } of instances.transfers()) {
    if (flow.into !== 'call') continue;
    if (relation !== 'unrelated' && rules.listsMethods.test(flow.name))
      draft.doubt(file.path, flow.offset, 'exposed', `${flow.name} lists it by its name`);
    if ((isCalled && !rules.commonMethods.test(subject.name)) || blindCalls.test(flow.name)) continue;
    if ((callee === 'other' || callee === 'standard') && instances.matcher.is(value))
      draft.doubt(file.path, flow.offset, 'exposed', `${flow.name} is outside code, which may call it by its name`);
  }
}

/** Where types fit by their shape, one that declares nothing may be used as the other. */
export function noteSameShapes({ subject, draft, settled, instances }: Rename, rules: DynamicRules): void {
  const { graph, symbols, name } = subject;
  const { program, evaluator } = graph;
  const members = [...symbols].filter((it) => evaluator.holderOf(it) !== NO_SYMBOL && !staysInSight(graph, it));
  for (const other of program.byName.get(name)!) {
    const [file, theirs] = [program.fileOf(other), evaluator.holderOf(other)];
    const { nameStart } = program.definition(other);
    if (symbols.has(other) || theirs === NO_SYMBOL || settled.has(RenameDraft.idOf(file.path, nameStart))) continue;
    // A literal's method is judged as a key.
    if (literalOf(program, other) !== NO_SYMBOL) continue;
    const ours = members.find(
      (it) =>
        (satisfiedBy(graph, it).includes(other) || satisfiedBy(graph, other).includes(it)) &&
        couldMeet(graph, evaluator.holderOf(it), theirs),
    );
    if (ours === undefined || !(!instances || instances.escapes || isUsedNear(graph, theirs, instances))) continue;
    const reason = `${qualifiedName(graph, theirs)} has the shape of ${qualifiedName(graph, evaluator.holderOf(ours))}, and one may be used as the other`;
    const clearedBy = rules.checksShapes(graph, ours, other) ? 'compiled' : 'nothing';
    draft.uncertain(file.path, nameStart, false, { reason, clearedBy });
  }
}

/** Whether some code that has one of ours at hand names the type, or uses something that does. */
function isUsedNear(graph: Graph, type: SymbolId, instances: ValueFlow): boolean {
  const owners = usesOf(graph, type).map(({ file, reference }) =>
    ownerAt(file, file.facts.references.owner(reference)),
  );
  const users = new Set([
    type,
    ...owners.flatMap((it) => (it === NO_SYMBOL ? [] : [it, graph.evaluator.holderOf(it)])),
  ]);
  users.delete(NO_SYMBOL);
  return [...users].some((it) => usesOf(graph, it).some(({ file, offset }) => instances.has(file, offset)));
}

/** The type that asks for less must find it in the other: most of it, as some may be optional. */
function couldMeet({ evaluator, hierarchy, program }: Graph, a: SymbolId, b: SymbolId): boolean {
  const namesIn = (type: SymbolId) =>
    new Set(
      [type, ...hierarchy.ancestors(type)].flatMap((it) =>
        evaluator.ownMembers(it).map((member) => program.definition(member).name),
      ),
    );
  const [fewer, more] = [namesIn(a), namesIn(b)].sort((x, y) => x.size - y.size) as [Set<string>, Set<string>];
  const common = [...fewer].filter((it) => more.has(it)).length;
  const areBothInterfaces = [a, b].every((it) => program.definition(it).kind === 'interface');
  return areBothInterfaces ? common === fewer.size : 2 * common > fewer.size;
}
