// Which files an edit can affect. A function, a variable or a plain member is reached only by its name, so a change to
// one can affect just the files that have that name, and in turn whatever takes its type from it.
import {
  type Definition,
  DefinitionFlag,
  EMPTY,
  type FileFacts,
  Op,
  TOP_LEVEL,
  UNKNOWN,
  Want,
} from '@reforge/parser/internal';
import { derived, groupBy } from '../base/collections.ts';
import type { FileChange } from './file-change.ts';
import type { Graph } from './graph.ts';
import { NewSymbol } from './links.ts';
import { operandKinds } from './operands.ts';
import type { SourceFile } from './resolve/program.ts';
import { receiverParameter } from './resolve/selection.ts';

/** The language finds these without anyone writing them. */
const SPECIAL_NAME = /^(?:__.*__|[^\p{L}_$#].*|\$awaited|)$/u;
const FOUND_UNNAMED = DefinitionFlag.Abstract | DefinitionFlag.Override | DefinitionFlag.Implicit;

/** The files of one family whose links may differ now. Undefined if that could be any of them. */
export function affectedFiles(
  before: Graph,
  after: Graph,
  changes: ReadonlyMap<SourceFile, FileChange>,
): Set<SourceFile> | undefined {
  const affected = new Set(changes.keys());
  const [{ family }] = [...affected] as [SourceFile];
  const files = after.files.filter((file) => file.family === family);
  const names = new Set<string>();
  let fresh = [...changes].flatMap(([file, change]) => changedNames(before, after, file, change));
  while (fresh.length > 0) {
    if (fresh.some((name) => SPECIAL_NAME.test(name))) return undefined;
    const wanted = new Set(fresh);
    for (const name of fresh) names.add(name);
    const users = files.filter(
      ({ facts }) => facts.names.some((it) => wanted.has(it)) || importedNames(facts).some((it) => wanted.has(it)),
    );
    for (const file of users) affected.add(file);
    // By now, finding out costs more than it saves.
    if (affected.size > 16 && affected.size * 2 > files.length) return undefined;
    fresh = users.flatMap((file) => dependentNames(after, file, names)).filter((name) => !names.has(name));
  }
  const newSymbols = [...changes.values()].reduce((all, change) => all | newSymbolsIn(change), 0);
  for (const file of files) if (before.knownLinks(file)!.reaches & newSymbols) affected.add(file);
  return affected;
}

/** A symbol that came, went or changed its visibility may be reached by what names no symbol. */
function newSymbolsIn({ definitions, imports, exports }: FileChange): number {
  const versions = groupBy(
    definitions,
    ({ definition: it }) => `${it.kind} ${it.visibility} ${it.flags} ${it.parent} ${it.name}`,
  );
  const isRetyped = (both: typeof definitions) => both.length === 2 && both[0]!.file !== both[1]!.file;
  const moved = [...versions.values()].filter((it) => !isRetyped(it)).flat();
  const hasMember = moved.some(({ definition: { kind } }) => kind === 'method' || kind === 'field');
  return (
    (moved.length + imports.length + exports.length > 0 ? NewSymbol.TopLevel : 0) | (hasMember ? NewSymbol.Members : 0)
  );
}

function changedNames(
  before: Graph,
  after: Graph,
  file: SourceFile,
  { definitions, imports, exports }: FileChange,
): string[] {
  const isPassedOn = (alias: string) =>
    [before, after].some(({ evaluator, program }) =>
      evaluator.resolverOf(file).moduleOf(program.files[file.id]!).member(alias, Want.Any),
    );
  const aliases = imports.map(({ name, alias }) => (name === '*' ? '*' : alias));
  // An import binds its alias for this file alone, unless the module offers that too.
  const own = new Set(aliases.filter((alias) => !SPECIAL_NAME.test(alias) && !isPassedOn(alias)));
  return [
    ...definitions.map((it) => nameOf(after, it.file, it.definition)),
    ...exports.map(({ name }) => name),
    ...aliases.filter((alias) => !own.has(alias)),
    ...dependentNames(after, file, own),
  ];
}

/** Empty for a definition that can be reached without its name. */
function nameOf({ evaluator }: Graph, file: SourceFile, definition: Definition): string {
  const { name, kind, parent, flags, decorators, attachesTo, value } = definition;
  if (flags & FOUND_UNNAMED || receiverParameter(file.expressions, value) !== undefined) return '';
  // Where there are overloads, there are also accessors that go by a property's name, and annotations that rename.
  const { hasOverloads } = evaluator.resolverOf(file).semantics;
  if (hasOverloads && (kind !== 'function' || decorators.length > 0)) return '';
  if (kind === 'method' || kind === 'field') return name;
  return (kind === 'function' || kind === 'variable') && parent === TOP_LEVEL && attachesTo === UNKNOWN ? name : '';
}

/** The names of what, in this file, stands for one of `names` or takes its type from one. */
function dependentNames(graph: Graph, file: SourceFile, names: ReadonlySet<string>): string[] {
  const { expressions, facts } = file;
  const imports = facts.imports.map(({ name, specifier }) => names.has(name) || names.has(lastPartOf(specifier)));
  const depends = new Uint8Array(expressions.count);
  // An expression comes after its parts.
  for (let expr = EMPTY + 1; expr < expressions.count; expr++) {
    const op = expressions.op(expr);
    const kinds = operandKinds(expressions, expr);
    let isDependent = (op === Op.Name || op === Op.Member) && names.has(expressions.name(expr));
    if (op === Op.Import) isDependent = imports[expressions.importIndex(expr)]!;
    if (op === Op.Definition) isDependent = names.has(facts.definitions[expressions.definitionIndex(expr)]!.name);
    // A field of a type is a pattern, and reads the member of that name from whatever is matched against it.
    if (op === Op.Field) isDependent = expressions.isGeneric(expr) && names.has(expressions.name(expr));
    for (let at = 0; at < 3; at++) isDependent ||= kinds[at] === 'e' && depends[expressions.operand(expr, at)] === 1;
    depends[expr] = Number(isDependent);
  }
  return [
    ...facts.definitions
      .filter(
        (it) => depends[it.value] || depends[it.typeParameters] || depends[it.supertypes] || depends[it.attachesTo],
      )
      .map((it) => (depends[it.attachesTo] ? '' : nameOf(graph, file, it))),
    ...facts.imports.flatMap(({ alias }, at) => (imports[at] && alias ? alias : [])),
    ...facts.exports.flatMap(({ name, value }) => (depends[value] ? name : [])),
  ];
}

function lastPartOf(specifier: string): string {
  return specifier.includes('/') ? '' : specifier.slice(specifier.search(/[^.:]*$/));
}

const importedNames = derived(({ imports }: FileFacts) => [
  ...new Set(imports.flatMap(({ name, specifier }) => [name, lastPartOf(specifier)])),
]);
