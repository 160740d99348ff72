// Refuses a move that ties files or packages into a cycle.

import { type Move, refuseCycle } from '../../edit/move/move.ts';
import { importKnots, type Knot, shortestWay, successorsIn } from '../../findings/cycles/import-knots.ts';
import { shortestLoop } from '../../findings/cycles/knots.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Moving } from '../../languages/contract/moving.ts';
import { supportOf } from '../../languages/index.ts';

export function checkCycles({ allowsPackageCycles }: Moving, move: Move, after: Graph, isAllowed: boolean): void {
  const { graph: before, from, to } = move;
  const { loading } = supportOf(from.language);
  const isOrderSensitive = loading.unit === 'module' && loading.syntax.partialImport.test(before.texts.read(from.path));
  // A new file that takes over part of one in a knot makes old loops longer, and no new one.
  const oldUnit = (unit: string) => (unit === to && !before.tree.has(to) ? from.path : move.oldPath(unit));
  for (const knot of importKnots(after).filter(({ imports }) => imports[0]!.file.family === from.family)) {
    const units = new Set(knot.units.map(oldUnit));
    const old = importKnots(before).find((it) => [...units].every((unit) => it.units.includes(unit)));
    const former = old ?? importKnots(before).find((it) => it.units.some((unit) => units.has(unit)));
    const loop = loopIn(knot, former)
      .map((it) => (allowsPackageCycles ? it : move.show(it)))
      .join(' -> ');
    if (old && old.units.length < knot.units.length && isOrderSensitive)
      move.reviewFile(`it is part of an import cycle, whose order of loading changes: ${loop}`);
    if (old) continue;
    if (allowsPackageCycles && isAllowed) move.draft.warn(`Packages now import each other: ${loop}.`);
    else if (allowsPackageCycles)
      refuseCycle(`packages would import each other: ${loop}`, 'choose another package, or pass allow_package_cycle');
    else refuseCycle(`files would import each other: ${loop}`, 'choose another file, or first move what both need');
  }
}

/** The shortest loop through a unit that the old knot lacked. */
function loopIn(knot: Knot, old: Knot | undefined): string[] {
  const start = knot.units.findIndex((it) => old && !old.units.includes(it));
  const loop =
    start < 0 ? shortestLoop(successorsIn(knot)).map((it) => knot.units[it]!) : shortestWay(knot, start, start);
  return [...loop, loop[0]!];
}
