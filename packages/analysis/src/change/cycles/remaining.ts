// Says which imports still tie a knot, and why each was not cut.
import { cheapestCuts } from '../../findings/cycles/cuts.ts';
import type { Cut } from '../../findings/cycles/index.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import { Relocations } from './relocations.ts';
import { keyOf, Tangle } from './tangle.ts';
import type { Stage, Untying } from './untying.ts';

/** An import that must still go for a cycle to be untied. `line` counts in the file as the plan leaves it. */
export interface RemainingCut extends Omit<Cut, 'knot'> {
  /** Why it was not cut. */
  reason: string;
}

/** An import that was nearly cut is the best to name, and one that takes a whole module the worst. */
const [STUCK_COST, IMPORT_COST, WHOLE_MODULE_COST] = [50, 100, 150];

/** Imports that a rewiring would cut are left out: another call makes those once these are gone. */
export function remainingCuts({ view, knots }: Stage, { stuck, failedMoves }: Untying): RemainingCut[] {
  if (knots.length === 0) return [];
  const tangle = new Tangle(view.graph, knots, stuck);
  const { files, links } = tangle;
  const arcs = new Relocations(tangle).survey().map((it) => {
    const { from, to, names, options } = it;
    const failure =
      stuck.get(keyOf(files[from]!, files[to]!)) ?? options.map(({ key }) => failedMoves.get(key)).find(Boolean);
    const cost = failure ? STUCK_COST : names.length > 0 ? IMPORT_COST + names.length : WHOLE_MODULE_COST;
    return { ...it, failure, cost };
  });
  if (arcs.length === 0) return [];
  return cheapestCuts(files.length, arcs).map(({ from, to, names, options, obstacle, failure }) => {
    const [file, target] = [files[from]!, files[to]!];
    const { index } = links.find((it) => it.from === from && it.nextTo === to)!;
    const untried =
      options.length > 0 ? 'it could move, but that frees no file before the other cuts are made' : obstacle;
    return {
      from: view.show(file.path),
      to: view.show(target.path),
      line: lineOf(file, file.facts.imports[index]!.start),
      names,
      reason: failure ?? untried,
    };
  });
}
