// The base classes from outside the repository, and which methods of a subtype each may call.
import { Op } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import type { FrameworkRule, KnownBase } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile, SymbolId } from '../graph/resolve/program.ts';
import { supertypeNames } from './framework-rules.ts';

export interface OutsideBase {
  /** Empty if it is not written as a name. */
  name: string;
  /** Undefined if nothing is known of it. */
  calls: ((method: string) => boolean) | undefined;
}

/** Finds a type's own outside bases, without those of its ancestors. */
export function outsideBaseFinder(graph: Graph, rules: readonly FrameworkRule[]): (type: SymbolId) => OutsideBase[] {
  const catalogue = rules.flatMap((it) => it.knownBases ?? []);
  // Equal bases are one object, so that a list of those of many types stays short.
  const shared = new Map<string, OutsideBase>();
  const baseOf = (name: string, known: readonly KnownBase[] = []): OutsideBase => {
    const key = `${name} ${known.map((it) => catalogue.indexOf(it))}`;
    const calls = known.length > 0 ? (method: string) => known.some((it) => matchersOf(it).calls(method)) : undefined;
    return shared.get(key) ?? shared.set(key, { name, calls }).get(key)!;
  };
  const bears = memoize((name: string) =>
    graph.hierarchy.some('ancestors', (it) => graph.program.definition(it).name === name),
  );
  return memoize((type: SymbolId): OutsideBase[] => {
    const { program, hierarchy } = graph;
    if (!hierarchy.hasOutsideBase(type)) return [];
    const file = program.fileOf(type);
    const { expressions } = file;
    const supertypes = expressions.items(program.definition(type).supertypes);
    const parents = hierarchy.parents(type).filter((it) => it !== type);
    const isOwn = (name: string) =>
      parents.some((it) => program.definition(it).name === name) || parents.some(bears(name));
    const written = supertypeNames(graph, type).map((name, at) => ({ name, expr: supertypes[at]! }));
    // A class may take the name of its outside base, and an impl block's supertypes are written elsewhere.
    const outside = written.filter(({ name }) => !isOwn(name));
    if (written.length === 0) return [baseOf('')];
    if (outside.length === 0) return written.map(({ name }) => baseOf(name));
    const { scalarBase } = graph.supportOf(file.language);
    return outside.map(({ name, expr }) => {
      if (scalarBase && expressions.op(expr) === Op.Outside) return baseOf(scalarBase);
      return baseOf(
        name,
        catalogue.filter((it) => matchersOf(it).isNamed(name) && comesFrom(graph, file, expressions.path(expr), it)),
      );
    });
  });
}

/** A base that is not imported from its package, such as `db.Model`, may be that of any package in use. */
function comesFrom(graph: Graph, file: SourceFile, path: string, { packages, names }: KnownBase): boolean {
  const imported = file.facts.imports.findIndex(({ alias }) => alias === path.split('.')[0]);
  if (imported >= 0 && graph.importTargets(file)[imported]!.kind === 'external')
    return isWithinAny(packages, file.facts.imports[imported]!.specifier);
  if (names.includes('*')) return false;
  return packages.length === 0 ? imported < 0 : specifiersIn(graph).some((it) => isWithinAny(packages, it));
}

const matchersOf = derived(({ names, calls }: KnownBase) => ({
  isNamed: globMatcher(names),
  calls: globMatcher(calls),
}));

const specifiersIn = derived(({ files }: Graph) => [
  ...new Set(files.flatMap(({ facts }) => facts.imports.map((it) => it.specifier))),
]);

function isWithinAny(packages: readonly string[], specifier: string): boolean {
  return packages.some((it) => specifier === it || specifier.startsWith(`${it}.`));
}
