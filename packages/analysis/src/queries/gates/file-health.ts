// What is already wrong with a file, so that an edit is neither blamed for it nor built on it.
import { isListing, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { type Knot, knotAround, shortestWay } from '../../findings/cycles/import-knots.ts';
import { showUnit } from '../../findings/cycles/index.ts';
import { findDeadCode } from '../../findings/dead-code/dead-symbols.ts';
import { select } from '../../findings/selection.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { filesUsing } from './dependents.ts';

export interface FileHealth {
  /** Imports that should lead to a file of the repository, and do not. */
  broken_imports: { line: number; import: string }[];
  /** Exported names that no other file refers to, and that a scan reports as dead. */
  dead_exports: string[];
  in_cycle: boolean;
  /** The shortest loop of runtime imports through the file or its package, as `[a, b, a]`. */
  cycle_detail: string[] | null;
}

export function fileHealth(view: View, file: SourceFile | undefined): FileHealth {
  const knot = file && knotAround(view.graph, file);
  return {
    broken_imports: file ? brokenImports(view, file) : [],
    dead_exports: file ? deadExports(view, file) : [],
    in_cycle: knot !== undefined,
    cycle_detail: file && knot ? loopAround(view, knot, file) : null,
  };
}

/** Whether code that runs as the file loads reads a class or a variable of another file in the knot. */
export function needsWhileLoading(graph: Graph, file: SourceFile, { units }: Knot): boolean {
  const { program } = graph;
  const { references, definitions } = file.facts;
  const { exact } = graph.links(file);
  for (let at = 0; at < exact.count; at++) {
    const use = references.use(exact.reference(at));
    const owner = definitions[references.owner(exact.reference(at))];
    const runsAtOnce = !owner || (owner.parent === TOP_LEVEL && (owner.kind === 'variable' || owner.kind === 'class'));
    if (!runsAtOnce || use === Use.Type || isListing(use)) continue;
    const home = program.fileOf(exact.symbol(at));
    const { kind, parent } = program.definition(exact.symbol(at));
    const isMadeLate = !supportOf(file.language).builds.hoistsFunctions || kind === 'class' || kind === 'variable';
    if (isMadeLate && parent === TOP_LEVEL && home !== file && units.includes(home.path)) return true;
  }
  return false;
}

function brokenImports({ graph }: View, file: SourceFile): FileHealth['broken_imports'] {
  const targets = graph.importTargets(file);
  const broken = file.facts.imports.filter((_, at) => targets[at]!.kind === 'unresolved');
  return [...groupBy(broken, ({ specifier }) => specifier)].map(([specifier, [first]]) => ({
    line: lineOf(file, first!.start),
    import: specifier,
  }));
}

/** Liveness is worked out for the whole repository, so it is asked only about names that no other file uses. */
function deadExports(view: View, file: SourceFile): string[] {
  const { graph } = view;
  const { program } = graph;
  const unused = (file.role === 'source' ? program.topLevel(file) : [])
    .filter((it) => program.definition(it).visibility !== 'private')
    .filter((it) => filesUsing(graph, [it]).every((user) => user === file))
    .filter((it) => !livenessOf(graph).reach.has(it));
  if (unused.length === 0) return [];
  const selection = { ...select(view), files: [file], reports: (it: SourceFile) => it === file };
  const dead = new Set(findDeadCode(selection).flatMap(({ symbol, parent }) => (parent ? [] : symbol)));
  return [...new Set(unused.map((it) => program.definition(it).name))].filter((name) => dead.has(name));
}

/** The shortest loop of a knot through one of its files, or through that file's package. */
export function loopAround(view: View, knot: Knot, file: SourceFile): string[] {
  const own = knot.imports.find((it) => it.file === file)?.from ?? knot.imports.find((it) => it.edge.to === file)!.to;
  return [...shortestWay(knot, own, own), knot.units[own]!].map((unit) => showUnit(view, unit));
}
