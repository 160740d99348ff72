// Go's packages as modules: importing one runs its `init` functions and its variables' initialisers.

import { DefinitionFlag, type Import } from '@reforge/parser/internal';
import { memoize } from '../../../base/collections.ts';
import { mayBeImported } from '../../../base/project.ts';
import { type Link, type Module, STAYS, type Start, type Step } from '../../../edit/loading/links.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { IsGone } from '../../contract/loading.ts';
import { constraintOf } from '../constraints.ts';
import { type GoPackage, packagesOf } from '../packages.ts';
import { INERT, REGISTERING } from '../stranded-imports.ts';

/** Whatever must keep all the effects that it had: a program, a test, a library's package, or an effect of its own. */
export function starts(graph: Graph, isGone: IsGone, links: ReadonlyMap<Import, Link>): Start[] {
  const packages = packagesOf(graph.program);
  const moduleOf = memoize((_: GoPackage): Module => ({ steps: [] }));
  const outside = memoize((_: string): Module => ({ steps: [{ kind: 'effect' }] }));
  // A hash registers itself only for those who ask for it by number.
  const findsHashes = graph.files.some(({ facts }) =>
    facts.imports.some((it) => /^crypto$|digest$/.test(it.specifier)),
  );
  const found: Start[] = [];
  const start = (module: Module, isTest = false) => found.push({ module, isTest, ignoresOrder: true });
  const targetOf = (file: SourceFile, index: number): Module | undefined => {
    const target = graph.importTargets(file)[index]!;
    const { specifier } = file.facts.imports[index]!;
    if ('files' in target) return target.files[0] && moduleOf(packages.of(target.files[0]));
    const isStandard = target.kind === 'external' && !specifier.split('/')[0]!.includes('.');
    const registers = REGISTERING.test(specifier) && (findsHashes || !specifier.startsWith('crypto/'));
    return (isStandard ? registers : !INERT.test(specifier)) ? outside(specifier) : undefined;
  };
  const loadsIn = (file: SourceFile, isCertain: boolean) =>
    file.facts.imports.flatMap((binding, index): Step[] => {
      const link = links.get(binding) ?? STAYS;
      const to = link === STAYS && isGone(file, binding.start) ? undefined : targetOf(file, index);
      if (to && link === STAYS && !isCertain) start(to);
      return to && (link !== STAYS || isCertain) ? [{ kind: 'load', to, link }] : [];
    });
  const initialises = (file: SourceFile) =>
    file.facts.definitions.some(
      ({ name, flags, nameStart }) => (name === 'init' || flags & DefinitionFlag.Effect) && !isGone(file, nameStart),
    );
  for (const home of packages.all) {
    const module = moduleOf(home);
    // What only some builds import cannot stand in for an import that all of them had.
    module.steps = home.built.flatMap((it) => loadsIn(it, constraintOf(it) === ''));
    const hasEffect = home.built.some(initialises);
    if (hasEffect) module.steps.push({ kind: 'effect' });
    const isOffered = mayBeImported(home.files[0]!.project) && !/(?:^|\/)internal(?:\/|$)/.test(home.folder);
    if (hasEffect || isOffered || home.name === 'main') start(module);
    const built = new Set(home.built);
    const others = home.files.filter((it) => !built.has(it));
    const tests = others.filter((it) => it.role === 'test').flatMap((it) => loadsIn(it, true));
    start({ steps: [{ kind: 'load', to: module, link: STAYS }, ...tests] }, true);
    for (const file of others) if (file.role !== 'test') start({ steps: loadsIn(file, true) });
  }
  return found;
}
