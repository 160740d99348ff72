// Why a name that Reforge cannot find may exist all the same. Each function gives undefined if it cannot.
import { DefinitionFlag, EMPTY, type Expr, Op } from '@reforge/parser';
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf, UNKNOWN_VALUE } from '../../graph/resolve/values.ts';
import { GLOBALS } from '../../languages/typescript/standard-names.ts';

const PRIVATE_NAME = /^(?:#|_[^_])/;
/** Well-known bases that have no members but `STANDARD_MEMBER`s. */
const SMALL_BASE =
  /^(?:Enum|Flag|NamedTuple|ABC|Generic|Protocol|object|(?:Base|Runtime|IO)?Exception|(?:Type|Value|Runtime)?Error|Serializable|Cloneable|Comparable|(?:Auto)?Closeable|Flushable|Runnable)$/;
const STANDARD_MEMBER =
  /^(?:__\w+__|name|value|count|index|args|message|cause|stack|with_traceback|add_note|compareTo|close|flush|run|equals|hashCode|toString|clone|\w+(?:Message|Cause|StackTrace|Suppressed))$/;
const CATCH_ALLS = ['__getattr__', '__getattribute__'];

/** For a module's top level. `wasDeclared`: the name was written out there before. */
export function whyNamesAreOpen(sources: readonly SourceFile[], wasDeclared: boolean): string | undefined {
  for (const { facts, language, path } of sources) {
    if (facts.gaps.length > 0) return 'the file that should have it could not be read whole';
    if (language === 'python' && facts.definitions.some(({ name, parent }) => parent < 0 && name === '__getattr__'))
      return 'the module has a __getattr__';
    if (wasDeclared) continue;
    if (language === 'rust') return 'a macro may declare it';
    if (language === 'java' || language === 'kotlin') return 'it may be generated or inherited';
    if (language === 'python' && facts.imports.some(({ name }) => name === '*')) return 'a star import may supply it';
    if (language === 'python' && facts.names.some((it) => it === 'globals' || it === 'modules'))
      return 'the module may set names at run time';
    const isCommonJs = language === 'javascript' && facts.names.some((it) => it === 'exports' || it === 'module');
    if (isCommonJs || /\.(?:vue|svelte|astro|d\.[cm]?ts)$/.test(path) || facts.exports.length === 0)
      return 'not all of its exports are written out';
  }
  return undefined;
}

/** For the members of a type. `mayBeSubtype`: the receiver could have been narrowed, or inferred too widely. */
export function whyMembersAreOpen(
  graph: Graph,
  type: SymbolId,
  name: string,
  mayBeSubtype: boolean,
): string | undefined {
  const { program, evaluator, hierarchy } = graph;
  const line = [type, ...hierarchy.ancestors(type)];
  const declares = (it: SymbolId, member: string) => evaluator.ownMembers(it, member).length > 0;
  if (line.some((it) => program.fileOf(it).facts.gaps.length > 0)) return 'its type could not be read whole';
  if (mayBeSubtype && hierarchy.descendants(type).some((it) => declares(it, name)))
    return 'a subtype has a member of that name';
  if (line.some((it) => CATCH_ALLS.some((member) => declares(it, member)))) return 'its class has a __getattr__';
  const { language } = program.fileOf(type);
  // A Rust trait lends few names, and each of those is a well-known one.
  if (language !== 'rust' && line.some((it) => mayInherit(graph, it, name)) && !PRIVATE_NAME.test(name))
    return 'a base outside the repository may supply it';
  const isAccessor = language === 'java' && /^(?:get|set|is|with|builder$|toBuilder$)/.test(name);
  return isAccessor && program.fileOf(type).facts.imports.some(({ specifier }) => specifier.startsWith('lombok'))
    ? 'Lombok may generate it'
    : undefined;
}

function mayInherit({ program, hierarchy }: Graph, type: SymbolId, name: string): boolean {
  if (!hierarchy.hasOutsideBase(type)) return false;
  const { expressions } = program.fileOf(type);
  const known = new Set(hierarchy.ancestors(type).map((it) => program.definition(it).name));
  const bases = expressions
    .items(program.definition(type).supertypes)
    .map((it) => expressions.path(it).split('.').at(-1)!);
  const outside = bases.filter((it) => !known.has(it));
  return STANDARD_MEMBER.test(name) || outside.length === 0 || !outside.every((it) => SMALL_BASE.test(it));
}

/** For a bare name. `before` shows which names the repository has always taken from outside. */
export function whyScopeIsOpen(before: Graph, after: Graph, file: SourceFile, expr: Expr): string | undefined {
  const { expressions, facts, family } = file;
  const name = expressions.name(expr);
  if (facts.gaps.length > 0) return 'this file could not be read whole';
  if (globalsOf(before)(family).has(name) || (isScript(file) && GLOBALS.has(name)))
    return 'something outside the repository has that name';
  const targets = after.importTargets(file);
  const isOpened = facts.imports.some(
    (it, at) => it.name === '*' && targets[at]!.kind !== 'files' && targets[at]!.kind !== 'package',
  );
  if (isOpened && !isScript(file) && file.language !== 'rust') return 'a wildcard import may supply it';
  if (file.language !== 'java' && file.language !== 'kotlin') return undefined;
  for (let cell = expressions.receiverList(expr); cell !== EMPTY; cell = expressions.tail(cell)) {
    for (const option of optionsOf(
      after.evaluator.dereference(after.evaluator.evaluate(file, expressions.head(cell))),
    )) {
      if (option === UNKNOWN_VALUE) return 'an implicit receiver may have it';
      const doubt =
        option.kind === 'object' ? whyMembersAreOpen(after, option.symbol, name, file.language !== 'java') : undefined;
      if (doubt) return doubt;
    }
  }
  return undefined;
}

/** Whether the member says that it stands in for an inherited one, which then takes over. */
export function isOverride({ program }: Graph, symbol: SymbolId): boolean {
  return (program.definition(symbol).flags & DefinitionFlag.Override) !== 0;
}

export function isScript({ language }: SourceFile): boolean {
  return language === 'typescript' || language === 'javascript';
}

/** By family: the bare names that are used, though no file declares or imports them there. */
const globalsOf = derived((graph: Graph) =>
  memoize((family: string) => {
    const names = new Set<string>();
    for (const file of graph.files) {
      if (file.family !== family || file.role === 'fixture') continue;
      const { expressions, facts } = file;
      const imported = new Set(facts.imports.map(({ alias }) => alias));
      for (let at = 0; at < facts.references.count; at++) {
        const expr = facts.references.expr(at);
        const name = expressions.op(expr) === Op.Name ? expressions.name(expr) : '';
        if (name === '' || imported.has(name) || names.has(name)) continue;
        const value = graph.evaluator.evaluate(file, expr);
        if (symbolsOf(value).length === 0 && (value.kind === 'outside' || value.kind === 'opaque')) names.add(name);
      }
    }
    return names;
  }),
);
