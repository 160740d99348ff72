// Refuses a move that ties files or packages into a cycle.

import { type Move, refuseCycle } from '../../edit/move/move.ts';
import { importKnots, type Knot } from '../../findings/cycles/import-knots.ts';
import { shortestLoop } from '../../findings/cycles/knots.ts';
import type { Graph } from '../../graph/graph.ts';
import { checkLoadOrder } from '../../languages/python/move/load-order.ts';

export function checkCycles(move: Move, after: Graph, allowsPackageCycle: boolean): void {
  const { graph: before, from, to } = move;
  const isJvm = from.family === 'jvm';
  // A new file that takes over part of one in a knot makes old loops longer, and no new one.
  const oldUnit = (unit: string) => (unit === to && !before.tree.has(to) ? from.path : move.oldPath(unit));
  for (const knot of importKnots(after).filter(({ strands }) => strands[0]!.file.family === from.family)) {
    const units = new Set(knot.units.map(oldUnit));
    const old = importKnots(before).find((it) => [...units].every((unit) => it.units.includes(unit)));
    const loop = loopIn(move, knot, old ?? importKnots(before).find((it) => it.units.some((unit) => units.has(unit))));
    // In a loop, `require` gives whatever has been exported so far.
    if (old && old.units.length < knot.units.length && /\brequire\(/.test(before.texts.read(from.path)))
      move.review(from.path, 0, `it is part of an import cycle, whose order of loading changes: ${loop}`);
    if (old) continue;
    if (isJvm && allowsPackageCycle) move.draft.warn(`Packages now import each other: ${loop}.`);
    else if (isJvm)
      refuseCycle(`packages would import each other: ${loop}`, 'choose another package, or pass allow_package_cycle');
    else refuseCycle(`files would import each other: ${loop}`, 'choose another file, or first move what both need');
  }
  if (from.family === 'python') checkLoadOrder(move, after);
}

/** The shortest loop through a unit that the old knot lacked. */
function loopIn(move: Move, { units, strands }: Knot, old: Knot | undefined): string {
  const successors = units.map((_, unit) => [...new Set(strands.filter((it) => it.from === unit).map((it) => it.to))]);
  const start = units.findIndex((it) => old && !old.units.includes(it));
  let loop = shortestLoop(successors);
  const paths = new Map(start < 0 ? [] : [[start, [start]]]);
  for (const [unit, path] of paths) {
    if (successors[unit]!.includes(start)) {
      loop = path;
      break;
    }
    for (const next of successors[unit]!) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  const isFile = move.from.family !== 'jvm';
  return [...loop, loop[0]!].map((unit) => (isFile ? move.show(units[unit]!) : units[unit])).join(' -> ');
}
