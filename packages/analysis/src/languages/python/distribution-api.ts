// The public API of a distribution: the public names of its public modules.

import { Want } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { isWithin, relativeTo } from '../../base/paths.ts';
import { mayBeImported } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import { apiTierOf, type Roots, type Tier } from '../../graph/support.ts';
import { isPackageFile, placeOf } from './module-locator.ts';
import type { PythonProject } from './projects.ts';
import { PythonModule } from './python-module.ts';
import { TEST_MODULE } from './testing.ts';

const NOT_SHIPPED = /^(?:docs?|tests?|testing|scripts?|tools|bin|bench\w*|extras|ci|setup|noxfile|conftest|\..*)$/;

export function addPublicApi(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  for (const [tier, offering] of groupBy(files.filter(isPublicModule), ({ project }) => apiTierOf(project)))
    addModules(offering, graph, roots, tier);
}

function addModules(files: readonly SourceFile[], graph: Graph, roots: Roots, tier: Tier): void {
  const reason = 'it is public API of a library';
  const modules = new Set(files.map((it) => graph.evaluator.resolverOf(it).moduleOf(it)));
  for (const module of modules) {
    if (!(module instanceof PythonModule) || !module.file) continue;
    roots.run(module.file, reason, tier);
    for (const symbol of ownPublicSymbols(graph, module.file)) roots.use(symbol, reason, tier);
    for (const symbol of lazyExports(graph, module, module.file)) roots.use(symbol, reason, tier);
    for (const name of passedOnNames(module, module.file)) {
      for (const option of optionsOf(graph.evaluator.findMember(module, name, Want.Any, module.file) ?? module)) {
        if (option.kind === 'symbol') roots.use(option.symbol, reason, tier);
        else if (option.kind === 'module') modules.add(option);
      }
    }
  }
}

export function isPublicModule({ path, project }: SourceFile): boolean {
  if (!project || !mayBeImported(project)) return false;
  const root = (project as PythonProject).sourceRoots.find((it) => isWithin(it, path)) ?? project.root;
  const module = relativeTo(root, placeOf(path));
  const parts = module.split('/');
  const isOwnName = parts[0] === project.name.replaceAll('-', '_');
  if (NOT_SHIPPED.test(parts[0]!) && !isOwnName && module !== '.') return false;
  // A package's `test` module is as often a tool for its users as its own suite.
  if (module.split('/').some((it) => TEST_MODULE.test(it))) return false;
  return !parts.some((part) => part.startsWith('_') && !part.endsWith('__'));
}

function ownPublicSymbols({ program }: Graph, file: SourceFile): SymbolId[] {
  return program.topLevel(file).filter((symbol) => program.definition(symbol).visibility === 'public');
}

/** A package's `__getattr__` may fetch what `__all__` lists from any of its modules. */
function lazyExports({ program }: Graph, module: PythonModule, file: SourceFile): SymbolId[] {
  if (program.topLevel(file, '__getattr__').length === 0) return [];
  return file.facts.exports
    .flatMap(({ name }) => program.byName.get(name) ?? [])
    .filter((it) => program.parent(it) === NO_SYMBOL && isWithin(module.place, program.fileOf(it).path));
}

/** What `__all__` lists, what a star import brings, and the imports that can only be there to be passed on. */
function passedOnNames(module: PythonModule, file: SourceFile): string[] {
  const { imports } = file.facts;
  const isUnused = unusedAliasMatcher(file);
  const isPassedOn = (alias: string) => isPackageFile(file.path) || isUnused(alias);
  return [
    ...file.facts.exports.map(({ name }) => name),
    ...module.starSources().flatMap((source) => source.starNames()),
    ...imports.map(({ alias }) => alias).filter((alias) => /^[^_]/.test(alias) && isPassedOn(alias)),
  ];
}

/** Whether a module makes no use of a name that it imports, which then can only be there for others. */
export function unusedAliasMatcher({ facts: { references }, expressions }: SourceFile): (alias: string) => boolean {
  const used = new Set<string>();
  for (let row = 0; row < references.count; row++) used.add(expressions.name(references.expr(row)));
  return (alias) => !used.has(alias);
}
