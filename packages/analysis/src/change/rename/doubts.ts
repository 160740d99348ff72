// What else may depend on the old name, though no bound reference shows it.
import { DefinitionFlag } from '@reforge/parser';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { ownerAt, usesBySymbol } from '../../graph/bound-uses.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { isErased } from '../../graph/links.ts';
import { fileNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { outsidersSentTo } from '../../languages/go/conversions.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { conventionsOf } from './conventions.ts';
import { isOptional } from './declarations.ts';
import { satisfiedBy } from './family.ts';
import { whyChosenOutside } from './outside-names.ts';
import type { Rename } from './rename.ts';
import { type Concern, RenameDraft } from './rename-draft.ts';

const LISTS_METHODS = /(?:^|\.)(?:getOwnProperty(?:Names|Descriptors)|ownKeys|getmembers|dir)$/;
const STRUCT = /\bstruct ?\{([^{}]*)\}/g;
const FIELD_NAMES = /(?<=^|[\n;])[ \t]*\w+(?:, *\w+)*/g;

/** `renamed` gives the symbol in the graph as it would be. */
export function noteDoubts(rename: Rename, after: Graph, renamed: (symbol: SymbolId) => SymbolId): void {
  const { subject, draft } = rename;
  const { graph, family, name, newName } = subject;
  const { program } = graph;
  for (const symbol of family) {
    const reason = whyNeededOutside(graph, symbol, after, renamed(symbol)) ?? whyChosenOutside(subject, symbol);
    if (reason) review(rename, symbol, 'declared', `code outside the repository may need the name: ${reason}`);
    const { protocol } = conventionsOf(program.fileOf(symbol));
    const hook = [name, newName].find((it) => protocol.test(it));
    if (hook && subject.isMember) review(rename, symbol, 'declared', `the runtime looks for ${hook} on any object`);
    if (livenessOf(graph).roots.tiers.api.has(symbol))
      draft.warn(
        `${qualifiedName(graph, symbol)} is public API: code outside this repository that uses it will break.`,
      );
    noteOutsideImplementations(rename, symbol);
  }
  noteLookalikes(rename);
  noteConvertibleStructs(rename);
  noteMocks(rename);
  noteHandedObjects(rename);
}

function whyNeededOutside(graph: Graph, symbol: SymbolId, after: Graph, renamed: SymbolId): string | undefined {
  const reasonIn = (state: Graph, it: SymbolId) => {
    const { tiers, callbacks } = livenessOf(state).roots;
    return tiers.entry.get(it) ?? tiers.test.get(it) ?? callbacks.get(it);
  };
  const [reason, newReason] = [reasonIn(graph, symbol), reasonIn(after, renamed)];
  // Any Go method may satisfy some interface, which does no harm until the value is used as that.
  const isGoMethod =
    graph.program.fileOf(symbol).language === 'go' && graph.program.definition(symbol).kind === 'method';
  if (reason === undefined) return newReason && !isGoMethod ? `with the new name, ${newReason}` : undefined;
  if (newReason === undefined) return reason;
  const { roots } = livenessOf(graph);
  const isMethod = graph.program.definition(symbol).kind === 'method';
  const isCalledByName =
    roots.callbacks.has(symbol) && isMethod && mayOverrideUnseen(graph, symbol) && !isOwnBusiness(graph, symbol);
  return isCalledByName || (roots.tiers.entry.has(symbol) && isReadByLoader(graph, symbol)) ? reason : undefined;
}

/** In a dynamic language: a method that the repository calls, of a class that extends nothing from outside. */
function isOwnBusiness(graph: Graph, method: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  if (!evaluator.resolverOf(program.fileOf(method)).semantics.isDynamic || !isUsed(graph, method)) return false;
  return !hierarchy.meetsOutsideBase(evaluator.holderOf(method));
}

function isUsed(graph: Graph, symbol: SymbolId, counts: (user: SourceFile) => boolean = () => true): boolean {
  let found = false;
  usesBySymbol(graph).exact.forEachUse(symbol, (user) => {
    found ||= counts(user);
  });
  return found;
}

/** Outside code that is handed an object may list its methods, and call the usual ones or those that nothing else does. */
function noteHandedObjects({ subject, draft, instances }: Rename): void {
  const { graph } = subject;
  if (!instances || !subject.some(({ kind }) => kind === 'method')) return;
  const isCalled = subject.some((_, it) => isUsed(graph, it));
  for (const { file, flow, value, callee, relation } of instances.handovers()) {
    if (flow.into === 'call' && relation !== 'unrelated' && LISTS_METHODS.test(flow.name))
      draft.doubt(file.path, flow.offset, 'exposed', `${flow.name} lists it by its name`);
    if (isCalled && !conventionsOf(file).duckMethods.test(subject.name)) continue;
    if (flow.into !== 'call' || (callee !== 'other' && callee !== 'standard') || !instances.carriers.is(value))
      continue;
    if (!conventionsOf(file).blindCalls.test(flow.name))
      draft.doubt(file.path, flow.offset, 'exposed', `${flow.name} is outside code, which may call it by its name`);
  }
}

/** What a tool's entry file offers by name, and no other file takes, can only be there for the tool. */
function isReadByLoader(graph: Graph, symbol: SymbolId): boolean {
  const { program, evaluator } = graph;
  const file = program.fileOf(symbol);
  const { name, kind, decorators } = program.definition(symbol);
  if (!evaluator.resolverOf(file).semantics.isDynamic || program.parent(symbol) !== NO_SYMBOL) return false;
  const isLoaded = livenessOf(graph).roots.tiers.entry.has(fileNode(graph, file));
  if (!isLoaded || isErased(evaluator, symbol)) return false;
  if (decorators.length > 0 || !/^(?:source|migration)$/.test(file.role)) return false;
  const isOffered = file.language === 'python' || file.facts.exports.some((it) => it.name === name);
  return (
    isOffered && !isUsed(graph, symbol, (user) => user !== file || (kind === 'class' && file.language === 'python'))
  );
}

/** Whether a method could stand in for an outside one without saying so. Java that marks some overrides marks them all. */
function mayOverrideUnseen({ program, hierarchy }: Graph, method: SymbolId): boolean {
  const { flags, decorators } = program.definition(method);
  const { language, facts } = program.fileOf(method);
  if (flags & (DefinitionFlag.Abstract | DefinitionFlag.Override) || decorators.length > 0) return false;
  const isMarked = language === 'java' && facts.definitions.some((it) => it.flags & DefinitionFlag.Override);
  const isJavaHook = /^(?:read|write)(?:Object|Resolve|Replace|ObjectNoData)$|^(?:get|set|is)[A-Z]/.test(
    program.definition(method).name,
  );
  return language !== 'rust' && (!isMarked || isJavaHook) && !hierarchy.isOverride(method);
}

/** A dependency's type that is used as one of the repository's Go interfaces keeps the old name. */
function noteOutsideImplementations(rename: Rename, method: SymbolId): void {
  const { graph } = rename.subject;
  const { program, evaluator, hierarchy } = graph;
  const holder = program.parent(method);
  if (program.fileOf(method).language !== 'go' || holder === NO_SYMBOL) return;
  if (program.definition(holder).kind !== 'interface' || program.definition(method).visibility !== 'public') return;
  const interfaces = [holder, ...hierarchy.descendants(holder)];
  const user = graph.files.find(
    (file) => file.language === 'go' && outsidersSentTo(evaluator, file).some((it) => interfaces.includes(it)),
  );
  if (user)
    review(
      rename,
      method,
      'exposed',
      `${rename.draft.view.show(user.path)} uses a type from outside the repository as this interface`,
    );
}

/** Where types fit by their shape, one that declares nothing may be used as the other. */
function noteLookalikes({ subject, draft, settled, instances }: Rename): void {
  const { graph, family, name } = subject;
  const { program, evaluator } = graph;
  const members = [...family].filter(
    (it) => program.fileOf(it).language !== 'go' && evaluator.holderOf(it) !== NO_SYMBOL,
  );
  for (const other of program.byName.get(name)!) {
    const [file, theirs] = [program.fileOf(other), evaluator.holderOf(other)];
    const { nameStart } = program.definition(other);
    if (family.has(other) || theirs === NO_SYMBOL || settled.has(RenameDraft.idOf(file.path, nameStart))) continue;
    const ours = members.find(
      (it) =>
        (satisfiedBy(graph)(it).includes(other) || satisfiedBy(graph)(other).includes(it)) &&
        couldMeet(graph, evaluator.holderOf(it), theirs),
    );
    if (ours === undefined || !(instances?.escapes || isUsedNear(graph, theirs, instances))) continue;
    const reason = `${qualifiedName(graph, theirs)} has the shape of ${qualifiedName(graph, evaluator.holderOf(ours))}, and one may be used as the other`;
    const areRequired = file.language === 'typescript' && !isOptional(graph, ours) && !isOptional(graph, other);
    draft.uncertain(file.path, nameStart, false, { reason, clearedBy: areRequired ? 'compiled' : 'nothing' });
  }
}

/** Whether some code that has one of ours at hand names the type, or uses something that does. */
function isUsedNear(graph: Graph, type: SymbolId, vicinity: Rename['instances']): boolean {
  let isNear = vicinity === undefined;
  const users = new Set([type]);
  const visit = (symbol: SymbolId) =>
    usesBySymbol(graph).exact.forEachUse(symbol, (file, reference) => {
      isNear ||= vicinity!.has(file, file.facts.references.offset(reference));
      const owner = ownerAt(file, file.facts.references.owner(reference));
      if (symbol === type && owner !== NO_SYMBOL) users.add(owner).add(graph.evaluator.holderOf(owner));
    });
  for (const user of users) if (user !== NO_SYMBOL) visit(user);
  return isNear;
}

/** Go converts one struct to another only while their fields have the same names. */
function noteConvertibleStructs(rename: Rename): void {
  const { graph, family, name } = rename.subject;
  const { program } = graph;
  const [field] = family;
  if (program.fileOf(field!).language !== 'go' || program.definition(field!).kind !== 'field') return;
  const shapeOf = (it: SymbolId) =>
    program
      .children(program.parent(it))
      .map((part) => program.definition(part).name)
      .join();
  for (const other of program.byName.get(name)!) {
    if (family.has(other) || program.definition(other).kind !== 'field' || shapeOf(other) !== shapeOf(field!)) continue;
    for (const type of [program.parent(field!), program.parent(other)])
      usesBySymbol(graph).exact.forEachUse(type, (file, reference) => {
        const offset = file.facts.references.offset(reference);
        const isConversion = rename.draft.textOf(file.path)[offset + program.definition(type).name.length] === '(';
        if (isConversion)
          rename.draft.doubt(file.path, offset, 'site', 'a struct with the same fields may be converted here');
      });
  }
  // A struct without a name needs no conversion, and its fields are no symbols.
  const isNamed = (file: SourceFile, start: number, body: string) =>
    program.byName.get(name)!.some((it) => {
      const offset = program.definition(it).nameStart - start;
      return program.fileOf(it) === file && offset > 0 && offset < 'struct {'.length + body.length;
    });
  const files = new Set<SourceFile>();
  usesBySymbol(graph).exact.forEachUse(program.parent(field!), (file) => files.add(file));
  for (const file of files)
    for (const { 1: body, index } of rename.draft.textOf(file.path).matchAll(STRUCT))
      if (body!.match(FIELD_NAMES)?.join().replace(/\s/g, '') === shapeOf(field!) && !isNamed(file, index, body!))
        rename.draft.doubt(
          file.path,
          index,
          'site',
          'its struct may be assigned to this one, which has the same fields',
        );
}

/** Jest puts `__mocks__/name.js` in place of `name.js`, so the two must export the same. */
function noteMocks(rename: Rename): void {
  const { graph, family, name } = rename.subject;
  const { program } = graph;
  const stemOf = (symbol: SymbolId) => withoutExtension(baseName(program.fileOf(symbol).path));
  const isMock = (symbol: SymbolId) => program.fileOf(symbol).path.includes('__mocks__/');
  const stems = new Set([...family].map(stemOf));
  for (const other of program.byName.get(name)!)
    if (!family.has(other) && isMock(other) && stems.has(stemOf(other)))
      review(rename, other, 'lookup', 'a mock of its module has the name');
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

function review({ draft, subject }: Rename, symbol: SymbolId, concern: Concern, reason: string): void {
  const { program } = subject.graph;
  draft.doubt(program.fileOf(symbol).path, program.definition(symbol).nameStart, concern, reason);
}
