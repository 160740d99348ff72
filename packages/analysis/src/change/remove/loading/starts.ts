// The files at which a program may begin.

import { isAlsoStart } from '../../../edit/loading/programs.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { components } from '../../../findings/cycles/knots.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { nodeOf } from '../../../liveness/edges.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { loadsOf, type Module } from './order.ts';

/** `cycles` has the number of each module's cycle, and `files` the file behind each of the repository's modules. */
export function startingFiles(
  excision: Excision,
  files: ReadonlyMap<Module, SourceFile>,
  cycles: ReadonlyMap<Module, number>,
): SourceFile[] {
  const { graph } = excision.site.view;
  const { entry } = livenessOf(graph).roots.tiers;
  const groupOf = (module: Module) => cycles.get(module) ?? module;
  const imported = new Set<Module | number>();
  for (const [module, { role }] of files)
    for (const { to } of role === 'test' ? [] : loadsOf(module.steps))
      if (groupOf(to) !== groupOf(module)) imported.add(groupOf(to));
  const isStart = (module: Module, file: SourceFile) => {
    if (file.role === 'test' || isAlsoStart(graph, file)) return true;
    return !imported.has(groupOf(module)) && (entry.has(nodeOf(graph, file)) || isUntouched(module, file));
  };
  // Of a cycle that nothing else imports, the entry points are enough. A file of types never runs.
  const isUntouched = (module: Module, file: SourceFile) =>
    !cycles.has(module) && excision.site.importsOf(file).every((it) => it.file.role === 'test');
  return [...files].flatMap(([module, file]) => (!excision.deleted.has(file) && isStart(module, file) ? file : []));
}

/** Numbers the cycles, and gives each module that is in one its number. */
export function cyclesAmong(modules: readonly Module[]): Map<Module, number> {
  const indexes = new Map(modules.map((it, at) => [it, at]));
  const successors = modules.map(({ steps }) => loadsOf(steps).flatMap(({ to }) => indexes.get(to) ?? []));
  const cycles = components(successors).filter((it) => it.length > 1);
  return new Map(cycles.flatMap((cycle, number) => cycle.map((at) => [modules[at]!, number] as const)));
}
