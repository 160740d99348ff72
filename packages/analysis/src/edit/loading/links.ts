// Follows each program with and without the imports that are to go, and puts back those that make a difference.
import { closure, reversed } from '../../base/collections.ts';
import { type Visit as AnyVisit, type Visits, walkLoading } from './walk.ts';

/** A file, a Go package, or something outside the repository. */
export interface Module {
  /** What loading it does, in order. */
  steps: Step[];
}

/** An import. */
export interface Link {
  isCut: boolean;
  /** In a test's code, which is all that a test's own run is compared for. */
  isOfTest: boolean;
}

export const STAYS: Link = { isCut: false, isOfTest: false };

export type Step =
  | Load
  /** An `effect` must happen, and in its turn. A `read` of shared state may be left out, but not pass an effect. */
  | { kind: 'effect' | 'read' }
  /** Uses a module of its own cycle, which may not have finished loading. */
  | { kind: 'need'; of: Module };

interface Load {
  kind: 'load';
  to: Module;
  link: Link;
}

export interface Start {
  module: Module;
  isTest: boolean;
  /** Go orders packages by their imports and names, so there each package that has an effect is a start instead. */
  ignoresOrder?: boolean;
}

type Visit = AnyVisit<Module, Step>;

interface Trace {
  visits: Visits<Module, Step>;
  /** The number of effects before each effect or read; for a need, 1 if it was met. */
  seen: Map<Step, { visit: Visit; value: number }>;
}

/** Until this pass, only the last cut import on the way to an effect is put back, since another way may lead to the rest. */
const CAREFUL_PASSES = 4;
/** Steps that may be walked, in all and for each step that there is. Past that, every import in doubt is put back. */
const [BUDGET, BUDGET_PER_STEP] = [10_000_000, 200];

export function restoreLinks(starts: readonly Start[]): void {
  const all = reachedFrom(starts.map((it) => it.module));
  const sensitive = loadersOf(all, isSensitive);
  const steps = new Map(
    [...sensitive].map((it) => [it, it.steps.filter((s) => s.kind !== 'load' || sensitive.has(s.to))]),
  );
  const cutsIn = (module: Module) => loadsOf(steps.get(module) ?? []).filter(({ link }) => link.isCut);
  const changed = loadersOf(sensitive, (it) => cutsIn(it).length > 0);
  const changedTests = loadersOf(changed, (it) => cutsIn(it).some(({ link }) => link.isOfTest));
  const open = starts.filter((it) => (it.isTest ? changedTests : changed).has(it.module));
  let budget = BUDGET + BUDGET_PER_STEP * [...steps.values()].flat().length;
  const walk = (start: Start, follows: (link: Link) => boolean) =>
    traceOf(start.module, steps, follows, () => budget--);
  for (let pass = 0, hasChanged = true; hasChanged && budget > 0; pass++) {
    hasChanged = false;
    for (const start of open) {
      if (budget <= 0) break;
      const before = walk(start, (link) => !link.isCut || !start.isTest || link.isOfTest);
      const after = walk(start, (link) => !link.isCut);
      if (mend(before, after, start.ignoresOrder ?? false, pass < CAREFUL_PASSES)) hasChanged = true;
    }
  }
  if (budget <= 0) for (const module of changed) for (const { link } of cutsIn(module)) link.isCut = false;
}

export function isSensitive({ steps }: Module): boolean {
  return steps.some((it) => it.kind !== 'load');
}

export function loadsOf(steps: readonly Step[]): Load[] {
  return steps.filter((it) => it.kind === 'load');
}

/** With the roots themselves, and through cut imports too. */
export function reachedFrom(roots: Iterable<Module>): Set<Module> {
  return closure(roots, ({ steps }) => loadsOf(steps).map(({ to }) => to));
}

/** Those of the modules that pass the test, or load one that does. */
export function loadersOf(
  modules: Iterable<Module>,
  passes: (module: Module) => boolean,
  follows: (link: Link) => boolean = () => true,
): Set<Module> {
  const all = [...modules];
  const importers = reversed(all, ({ steps }) => loadsOf(steps).flatMap(({ to, link }) => (follows(link) ? to : [])));
  return closure(all.filter(passes), (it) => importers.get(it) ?? []);
}

function traceOf(
  start: Module,
  steps: ReadonlyMap<Module, readonly Step[]>,
  follows: (link: Link) => boolean,
  spend: () => void,
): Trace {
  const seen: Trace['seen'] = new Map();
  let effects = 0;
  const visits = walkLoading<Module, Step>(
    start,
    (module) => steps.get(module)!,
    (step, visit, soFar) => {
      spend();
      if (step.kind === 'load') return follows(step.link) ? step.to : undefined;
      if (step.kind === 'need') seen.set(step, { visit, value: Number(soFar.get(step.of)?.isDone ?? false) });
      else seen.set(step, { visit, value: step.kind === 'effect' ? effects++ : effects });
      return undefined;
    },
  );
  return { visits, seen };
}

/** The import that first led to the module. */
function linkTo({ cause }: Visit): Link {
  return cause?.kind === 'load' ? cause.link : STAYS;
}

/** Returns whether any import was put back. */
function mend(before: Trace, after: Trace, ignoresOrder: boolean, isCareful: boolean): boolean {
  let wrong = misplacedEffects(before, after, ignoresOrder);
  if (wrong.length === 0) wrong = changedObservations(before, after);
  if (wrong.length === 0) return false;
  const mended = new Set<Visit>();
  if (wrong.filter((visit) => restoreWayTo(visit, mended, isCareful)).length > 0) return true;
  // A cycle is now entered elsewhere. With every import that first led to a module, the walk is the same as before.
  const cut = [...before.visits.values()].filter((it) => linkTo(it).isCut);
  const needs = loadersOf(before.visits.keys(), ({ steps }) => steps.some((it) => it.kind === 'need'));
  const intoCycle = cut.find((it) => needs.has(it.module));
  for (const it of isCareful && intoCycle ? [intoCycle] : cut) linkTo(it).isCut = false;
  return cut.length > 0;
}

/** Where the effects were that are lost or come late. */
function misplacedEffects(before: Trace, after: Trace, ignoresOrder: boolean): Visit[] {
  const effectsOf = ({ seen }: Trace) => [...seen.keys()].filter((it) => it.kind === 'effect');
  const later = effectsOf(after);
  const misplaced = new Set<Step>();
  let next = 0;
  for (const effect of effectsOf(before)) {
    while (misplaced.has(later[next]!)) next++;
    if (later[next] === effect) next++;
    else if (!ignoresOrder || !after.seen.has(effect)) misplaced.add(effect);
  }
  return [...misplaced].map((it) => before.seen.get(it)!.visit);
}

function changedObservations(before: Trace, after: Trace): Visit[] {
  return [...before.seen].flatMap(([step, { visit, value }]) => {
    if (step.kind === 'effect' || (after.seen.get(step)?.value ?? value) === value) return [];
    return step.kind === 'need' && value === 1 ? [before.visits.get(step.of)!, visit] : [visit];
  });
}

/** `mended` has the visits that need no second look. */
function restoreWayTo(end: Visit, mended: Set<Visit>, isCareful: boolean): boolean {
  let hasRestored = false;
  for (let visit = end; visit.from && !mended.has(visit) && !(isCareful && hasRestored); visit = visit.from) {
    mended.add(visit);
    hasRestored ||= linkTo(visit).isCut;
    linkTo(visit).isCut = false;
  }
  return hasRestored;
}
