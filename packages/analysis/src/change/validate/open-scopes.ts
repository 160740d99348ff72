// Why a name that Reforge cannot find may exist all the same. Each function gives undefined if it cannot.
import { DefinitionFlag, EMPTY, type Expr, Op, Use } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf, UNKNOWN_VALUE } from '../../graph/resolve/values.ts';
import { UNWRITTEN_EXPORTS } from '../../languages/contract/faults.ts';
import { rulesOf } from './rules.ts';

/** For a module's top level. `wasDeclared`: the name was written out there before. */
export function whyNamesAreOpen(sources: readonly SourceFile[], wasDeclared: boolean): string | undefined {
  for (const source of sources) {
    if (source.facts.gaps.length > 0) return 'the file that should have it could not be read whole';
    const doubt = rulesOf(source).whyExportsAreOpen(source, wasDeclared);
    if (doubt) return doubt;
    if (!wasDeclared && source.facts.exports.length === 0) return UNWRITTEN_EXPORTS;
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
  if (line.some((it) => program.fileOf(it).facts.gaps.length > 0)) return 'its type could not be read whole';
  if (mayBeSubtype && hierarchy.descendants(type).some((it) => evaluator.ownMembers(it, name).length > 0))
    return 'a subtype has a member of that name';
  const home = program.fileOf(type);
  if (
    rulesOf(home).writesDeclare &&
    graph.files.some((it) => it.family === home.family && setsOnUnknown(graph, it, name))
  )
    return 'other code sets a member of that name on an object of unknown type';
  return rulesOf(home).whyMembersAreOpen(graph, line, name);
}

/** As a test's fixture does on the running test. */
function setsOnUnknown(graph: Graph, file: SourceFile, name: string): boolean {
  return (
    graph
      .links(file)
      .loose.get(name)
      ?.some((it) => file.facts.references.use(it) === Use.Write) ?? false
  );
}

/** For a bare name. `before` shows which names the repository has always taken from outside. */
export function whyScopeIsOpen(before: Graph, after: Graph, file: SourceFile, expr: Expr): string | undefined {
  const { expressions, facts, family } = file;
  const name = expressions.name(expr);
  const rules = rulesOf(file);
  if (facts.gaps.length > 0) return 'this file could not be read whole';
  if (globalsOf(before)(family).has(name) || rules.isGlobal(name))
    return 'something outside the repository has that name';
  const targets = after.importTargets(file);
  const isOpened = facts.imports.some((it, at) => it.name === '*' && !('files' in targets[at]!));
  if (isOpened && rules.hasOpenWildcards) return 'a wildcard import may supply it';
  return whyReceiversAreOpen(after, file, expr);
}

/** For a bare name that may be a member of a type around it. */
export function whyReceiversAreOpen(after: Graph, file: SourceFile, expr: Expr): string | undefined {
  const { expressions } = file;
  const [name, rules] = [expressions.name(expr), rulesOf(file)];
  if (!rules.hasImplicitReceivers) return undefined;
  for (let cell = expressions.receiverList(expr); cell !== EMPTY; cell = expressions.tail(cell)) {
    const receiver = after.evaluator.dereference(after.evaluator.evaluate(file, expressions.head(cell)));
    for (const option of optionsOf(receiver)) {
      if (option === UNKNOWN_VALUE) return 'an implicit receiver may have it';
      const doubt =
        option.kind === 'object' ? whyMembersAreOpen(after, option.symbol, name, rules.narrowsTypes) : undefined;
      if (doubt) return doubt;
    }
  }
  return undefined;
}

/** Whether the member says that it stands in for an inherited one, which then takes over. */
export function isOverride({ program }: Graph, symbol: SymbolId): boolean {
  return (program.definition(symbol).flags & DefinitionFlag.Override) !== 0;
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
