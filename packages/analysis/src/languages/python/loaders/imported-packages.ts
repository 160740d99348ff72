// The outside packages that modules import, and whether a module uses one as a framework or only calls on it for results.
import { EMPTY, type Expr, Op, REFERENCE_SIZE, TOP_LEVEL, Use } from '@reforge/parser';
import { append, derived } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import { STANDARD_MODULES } from '../standard-names.ts';

/** Packages that have nothing to do with each other share these first names. */
const NAMESPACES = new Set(['google', 'azure', 'zope']);
const OWN_PLACE = /^__(?:name|file|package|path)__$/;

/** For each package outside the repository and the standard library, the files that import it. */
export function importersIn(files: readonly SourceFile[], graph: Graph): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files.filter(({ role }) => role === 'source' || role === 'test')) {
    for (const name of new Set(packagesOf(file, graph))) if (name) append(importers, name, file);
  }
  return importers;
}

/**
 * Whether the module lets the package take charge: it runs the package as it loads, extends or decorates with it, tells
 * it where it is, or calls it with nothing to work on, so that the package must look round for its work.
 */
export function putsInCharge(file: SourceFile, name: string, graph: Graph): boolean {
  const roots = rootsInCharge(file);
  return packagesOf(file, graph).some((it, at) => {
    const { name: taken, alias } = file.facts.imports[at]!;
    return it === name && (taken === '*' || roots.has(at) || roots.has(alias));
  });
}

/** For each import, its package if that is a third party's. */
function packagesOf(file: SourceFile, graph: Graph): (string | undefined)[] {
  return graph.importTargets(file).map((target, at) => {
    if (target.kind !== 'external' || STANDARD_MODULES.has(target.name)) return undefined;
    const { specifier, name } = file.facts.imports[at]!;
    return NAMESPACES.has(target.name) ? `${target.name}.${specifier.split('.')[1] ?? name}` : target.name;
  });
}

/** The names, and the indexes of the imports, with which such uses start. */
const rootsInCharge = derived(({ facts: { references, definitions }, expressions }: SourceFile) => {
  const roots = new Set<string | number>();
  const add = (expr: Expr) => {
    let root = expr;
    while (expressions.op(root) === Op.Member) root = expressions.a(root);
    if (expressions.op(root) === Op.Name) roots.add(expressions.name(root));
    else if (expressions.op(root) === Op.Import) roots.add(expressions.a(root));
  };
  for (let row = 0; row < references.length; row += REFERENCE_SIZE) {
    const [owner, use] = [references[row + 1]!, references[row + 3]];
    const runsOnLoad = owner === TOP_LEVEL || definitions[owner]!.kind === 'variable';
    if (use === Use.Decorator || (use === Use.Call && runsOnLoad)) add(references[row]!);
  }
  for (const { supertypes } of definitions) if (supertypes !== EMPTY) expressions.items(supertypes).forEach(add);
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Call) continue;
    const args = expressions.items(expressions.b(expr));
    const isPlace = (it: Expr) =>
      OWN_PLACE.test(expressions.path(expressions.op(it) === Op.Field ? expressions.b(it) : it));
    if (args.every((it) => expressions.op(it) === Op.Field) || args.some(isPlace)) add(expressions.a(expr));
  }
  return roots;
});
