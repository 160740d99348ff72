// The import cycles that a change brought.
import { type CycleImport, importKnots, type Knot, loopThrough } from '../../findings/cycles/import-knots.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

export interface NewCycle {
  /** Files, packages or crates, as `[a, b, a]`. */
  loop: string[];
  /** The file whose new import closes it. */
  file: SourceFile;
  link: CycleImport;
}

/** For each new import that ties units together which were not tied before, the shortest loop through it. */
export function newCycles(comparison: Comparison): NewCycle[] {
  const { before, after, changed } = comparison;
  const knots = importKnots(after).filter(({ imports }) => imports.some(({ file }) => changed.has(file.path)));
  if (knots.length === 0) return [];
  const oldKnots = new Map<string, Knot>();
  for (const knot of importKnots(before)) {
    for (const { from, to, file, edge } of knot.imports) {
      oldKnots.set(unitNow(comparison, file) ?? knot.units[from]!, knot);
      oldKnots.set(unitNow(comparison, edge.to) ?? knot.units[to]!, knot);
    }
  }
  const cycles = new Map<string, NewCycle>();
  for (const knot of knots) {
    const isOldKnot = knot.units.every((it) => oldKnots.get(it) && oldKnots.get(it) === oldKnots.get(knot.units[0]!));
    const covered = new Set<string>();
    for (const link of isOldKnot ? [] : knot.imports) {
      const [from, to] = [knot.units[link.from]!, knot.units[link.to]!];
      const wereTied = oldKnots.has(from) && oldKnots.get(from) === oldKnots.get(to);
      if (wereTied || !isNewImport(comparison, link) || (covered.has(from) && covered.has(to))) continue;
      const loop = loopThrough(knot, link);
      for (const unit of loop) covered.add(unit);
      cycles.set(loop.toSorted().join('\0'), { loop: [...loop, from], file: link.file, link });
    }
  }
  return [...cycles.values()];
}

function unitNow(comparison: Comparison, old: SourceFile): string | undefined {
  const file = comparison.after.program.fileAt(comparison.newPath(old.path));
  return file && (comparison.after.evaluator.resolverOf(file).cycleUnit?.(file) ?? file.path);
}

function isNewImport(comparison: Comparison, { file, edge }: CycleImport): boolean {
  const old = comparison.oldFile(file);
  if (!old) return true;
  const edges = comparison.before.importEdges(old);
  const isSame = edges.some(({ to, kind }) => kind === 'runtime' && comparison.newPath(to.path) === edge.to.path);
  return (
    !isSame || unitNow(comparison, old) !== (comparison.before.evaluator.resolverOf(old).cycleUnit?.(old) ?? file.path)
  );
}
