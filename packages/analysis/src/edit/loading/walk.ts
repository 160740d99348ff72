// Walks a program in the order in which it loads: a module runs once, when it is first asked for, to its end.

/** How a module came to be loaded, and how far it has run. */
export interface Visit<Module, Step> {
  module: Module;
  /** The step that loaded it, and the visit of that step's module. The start has neither. */
  cause?: Step;
  from?: Visit<Module, Step>;
  /** How many of its steps have begun. */
  begun: number;
  isDone: boolean;
}

export type Visits<Module, Step> = ReadonlyMap<Module, Visit<Module, Step>>;

/** `take` is given each step in its turn, and returns the module that the step loads, if any. */
export function walkLoading<Module, Step>(
  start: Module,
  stepsOf: (module: Module) => readonly Step[],
  take: (step: Step, visit: Visit<Module, Step>, visits: Visits<Module, Step>) => Module | undefined,
): Visits<Module, Step> {
  let visit: Visit<Module, Step> | undefined = { module: start, begun: 0, isDone: false };
  const visits = new Map([[start, visit]]);
  while (visit) {
    const step: Step | undefined = stepsOf(visit.module)[visit.begun++];
    if (step === undefined) {
      visit.isDone = true;
      visit = visit.from;
      continue;
    }
    const module: Module | undefined = take(step, visit, visits);
    if (module === undefined || visits.has(module)) continue;
    visit = { module, cause: step, from: visit, begun: 0, isDone: false };
    visits.set(module, visit);
  }
  return visits;
}
