// TypeScript and JavaScript.

import { isBuiltin } from 'node:module';
import { FileFlag } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../resolve/program.ts';
import type { LanguageSupport } from '../support.ts';
import { findBundled } from './bundles.ts';
import { loadsByName } from './computed-loads.ts';
import { findUnusedPackages } from './dependencies.ts';
import { BUILTINS, FRAMEWORKS, PLAIN_LOADERS } from './frameworks/index.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders.ts';
import { findPackages, type Package } from './manifests.ts';
import { PRELUDE } from './prelude.ts';
import { ScriptResolver } from './resolver.ts';
import { findScriptRoots } from './roots.ts';

const TEST_FILE =
  /(?:^|\/)(?:__tests?__|__mocks__|tests?|spec|e2e|cypress)\/|[.-](?:test|spec|e2e|cy|bench)(?:-d)?\.\w+$|(?:^|\/)tests?\.\w+$/;

export const typescript: LanguageSupport<Package> = {
  family: 'javascript',
  languages: ['typescript', 'javascript'],
  preludes: [{ dialect: 'typescript', text: PRELUDE }],
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  outsideBase: 'inert',
  isTest: (path) => TEST_FILE.test(path),
  imports,
  findProjects: findPackages,
  createResolver: (context, evaluation) => new ScriptResolver(context, evaluation),
  findRoots: findScriptRoots,
  findLoaders,
  findBundled,
  isStandard: isBuiltin,
  loadsByName,
  isSealed,
  findUnusedDependencies: findUnusedPackages,
  isReachableByName({ program }, symbol) {
    const { name, visibility } = program.definition(symbol);
    if (program.parent(symbol) !== NO_SYMBOL) return !name.startsWith('#');
    return visibility !== 'private' || (program.fileOf(symbol).facts.flags & FileFlag.Global) !== 0;
  },
};

/** What a module does not export, and a private member. A script's top-level names are global. */
function isSealed({ program }: Graph, symbol: SymbolId): boolean {
  const isGlobal = program.parent(symbol) === NO_SYMBOL && program.fileOf(symbol).facts.flags & FileFlag.Global;
  return program.definition(symbol).visibility === 'private' && !isGlobal;
}
