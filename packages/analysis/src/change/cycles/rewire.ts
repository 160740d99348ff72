// Cuts imports without moving code: past a barrel, as a type, or not at all.
import type { EditPlan } from '../../edit/draft.ts';
import { importBinding } from '../../edit/loading/places.ts';
import type { Difference } from '../../edit/loading/steps.ts';
import { Move } from '../../edit/move/move.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { ImportChange } from '../../languages/contract/rewiring.ts';
import { supportOf } from '../../languages/index.ts';
import { outcomeOf, reviewOutcome } from '../move/check-outcome.ts';
import { loadingDifferences, reviewDifferences } from '../move/order/differences.ts';
import { planOf } from '../plan/plan.ts';
import { type Edge, type Link, originOf, type Tangle } from './tangle.ts';

/** All the bindings by which one file loads another. */
export type Cut = readonly Link[];

const COST: Record<ImportChange['kind'], number> = { unused: 0, direct: 1, type: 2 };

/** The fewest cuts found that free as many files as all those that `isAllowed` would. */
export function chooseCuts(tangle: Tangle, isAllowed: (cut: Cut) => boolean = () => true): Cut[] {
  const all = tangle.parallel(tangle.links).map((links) => ({
    links,
    standing: links.slice(0, 1),
    replacing: links.flatMap(({ from, nextTo }): Edge | [] => (nextTo === undefined ? [] : { from, to: nextTo })),
    cost: Math.max(...links.map(({ change }) => (change ? COST[change.kind] : Infinity))),
  }));
  const chosen = new Set(all.filter(({ cost, links }) => cost < Infinity && isAllowed(links)));
  const tied = () => tangle.tiedBy(all.flatMap((it): Edge[] => (chosen.has(it) ? it.replacing : it.standing)));
  const least = tied();
  if (least === tangle.files.length) return [];
  for (const it of [...chosen].sort((a, b) => b.cost - a.cost || b.links.length - a.links.length)) {
    chosen.delete(it);
    if (tied() > least) chosen.add(it);
  }
  return [...chosen].map(({ links }) => links);
}

/** Gives the cuts that cannot be written, with the reasons, or else the plan. Throws if the result would not load. */
export async function planCuts(view: View, tangle: Tangle, cuts: readonly Cut[]): Promise<EditPlan | Map<Cut, string>> {
  const first = tangle.files[cuts[0]![0]!.from]!;
  const { moving, rewiring } = supportOf(first.language);
  // Nothing changes its file, but the checks of a move apply all the same.
  const move = new Move(moving!.extension, view, first, first.path);
  const changes = new Map(cuts.map((cut) => [cut, changesOf(tangle, cut)]));
  const refused = await rewiring!.rewrite(move, [...changes.values()].flat());
  const blocked = [...changes].flatMap(([cut, some]) =>
    some.filter((it) => refused.has(it)).map((it) => [cut, refused.get(it)!] as const),
  );
  if (blocked.length > 0) return new Map(blocked);
  const after = await outcomeOf(moving!, move, false);
  reviewOutcome(move, after);
  const differences = await loadingDifferences(move, after);
  reviewDifferences(
    move,
    differences.filter((it) => !isOwnSetting(move.graph, it)),
  );
  return planOf(move.draft);
}

/** A file that sets up a library which it alone imports, as by `Chart.defaults.color = 'red'`, is missed by nobody. */
function isOwnSetting(graph: Graph, { kind, part: { file, span } }: Difference): boolean {
  const [, name = ''] =
    /^([\w$]+)(?:\.[\w$]+)+\s*=[^=(][^(]*$/.exec(graph.texts.read(file.path).slice(span.start, span.end)) ?? [];
  const index = importBinding(file, name);
  const target = index === undefined ? undefined : graph.importTargets(file)[index];
  const { loading } = supportOf(file.language);
  if (kind !== 'lost' || target?.kind !== 'external' || loading.unit !== 'module') return false;
  const importsIt = (other: SourceFile) =>
    graph
      .importTargets(other)
      .some((it, at) => it.kind === 'external' && it.name === target.name && other.facts.imports[at]!.kind !== 'type');
  return (
    !loading.isStandard(file.facts.imports[index!]!.specifier) &&
    graph.files.every((it) => it === file || it.family !== file.family || !importsIt(it))
  );
}

/** Types that are taken from a barrel go the same way as the values, since some compilers would still load it. */
function changesOf({ graph, files }: Tangle, cut: Cut): ImportChange[] {
  const [file, target] = [files[cut[0]!.from]!, files[cut[0]!.to]!];
  const { rewiring, loading } = supportOf(file.language);
  const { imports } = graph.importEdges(file).find(({ to }) => to === target)!;
  const isBesideValue = (index: number) =>
    loading.unit === 'module' && !loading.evaluatesTypes && file.facts.imports[index]!.alias !== '';
  const types = imports.flatMap((index): ImportChange | [] => {
    const isType = file.facts.imports[index]!.kind === 'type' && isBesideValue(index);
    const origin = isType && originOf(rewiring!, graph, file, index, target);
    return origin ? { kind: 'direct', file, index, origin } : [];
  });
  return [...cut.map(({ change }) => change!), ...types].sort((a, b) => a.index - b.index);
}
