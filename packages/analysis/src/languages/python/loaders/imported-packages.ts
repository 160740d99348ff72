// The outside packages that modules import, and whether a module uses one as a framework or only calls on it for results.
import { type Expr, Op, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { append, derived } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { STANDARD_MODULES } from '../standard-names.ts';

/** Packages that have nothing to do with each other share these first names. */
const NAMESPACES = new Set(['google', 'azure', 'zope']);
const OWN_PLACE = /^__(?:name|file|package|path)__$/;
const MAX_OPTIONS = 4;

/** The name, or the index of the import, with which a use starts. */
type Root = string | number;

/** For each package outside the repository and the standard library, the files that import it. */
export function importersIn(files: readonly SourceFile[], graph: Graph): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files.filter(({ role }) => role === 'source' || role === 'test')) {
    for (const name of new Set(packagesOf(file, graph))) if (name) append(importers, name, file);
  }
  return importers;
}

/** Whether the module builds on the package: it decorates with it, or calls it as it loads. */
export function buildsOn(file: SourceFile, name: string, graph: Graph): boolean {
  return isAmong(usesIn(file).building, file, name, graph);
}

/** Whether the package learns where the module is, as a base class does, or must look round for something to work on. */
export function invitesIn(file: SourceFile, name: string, graph: Graph): boolean {
  return isAmong(usesIn(file).inviting, file, name, graph);
}

function isAmong(roots: ReadonlySet<Root>, file: SourceFile, name: string, graph: Graph): boolean {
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

const usesIn = derived(({ facts: { references, definitions }, expressions }: SourceFile) => {
  const [building, inviting] = [new Set<Root>(), new Set<Root>()];
  const add = (roots: Set<Root>, expr: Expr) => {
    let root = expr;
    while (expressions.op(root) === Op.Member || expressions.op(root) === Op.Instance) root = expressions.inner(root);
    if (expressions.op(root) === Op.Name) roots.add(expressions.name(root));
    else if (expressions.op(root) === Op.Import) roots.add(expressions.importIndex(root));
  };
  for (let row = 0; row < references.count; row++) {
    const [expr, owner, use] = [references.expr(row), references.owner(row), references.use(row)];
    const runsOnLoad = owner === TOP_LEVEL || definitions[owner]!.kind === 'variable';
    if (use === Use.Decorator || (use === Use.Call && runsOnLoad)) add(building, expr);
    // A statement at the top level is there for what it does to the module, or with it.
    if (use === Use.Call && owner === TOP_LEVEL) add(inviting, expr);
  }
  for (const { supertypes } of definitions) for (const it of expressions.items(supertypes)) add(inviting, it);
  const isPlace = (it: Expr) =>
    OWN_PLACE.test(expressions.path(expressions.op(it) === Op.Field ? expressions.fieldValue(it) : it));
  for (let call = 0; call < expressions.count; call++) {
    if (expressions.op(call) !== Op.Call) continue;
    const args = expressions.arguments(call);
    // To a function, a few keywords are options. To a class, they are what it is made of.
    const maxOptions = /(?:^|\.)[A-Z]\w*$/.test(expressions.path(expressions.callee(call))) ? 0 : MAX_OPTIONS;
    const isBare = args.length <= maxOptions && args.every((it) => expressions.op(it) === Op.Field);
    if (isBare || args.some(isPlace)) add(inviting, expressions.callee(call));
  }
  return { building, inviting };
});
