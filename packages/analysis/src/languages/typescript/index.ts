// TypeScript and JavaScript.

import type { LanguageSupport } from '../contract/index.ts';
import { findBundled } from './bundles.ts';
import { loadsByName } from './computed-loads.ts';
import { coverage } from './coverage.ts';
import { findUnusedPackages } from './dependencies.ts';
import { BUILTINS, FRAMEWORKS, PLAIN_LOADERS } from './frameworks/index.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders.ts';
import { findPackages, type Package } from './manifests.ts';
import { overview } from './overview.ts';
import { PRELUDE } from './prelude.ts';
import { ScriptResolver } from './resolver.ts';
import { findScriptRoots } from './roots.ts';
import { isReachableByName, isSealed } from './seals.ts';
import { isNodeModule } from './standard-names.ts';

const TEST_FILE =
  /(?:^|\/)(?:__tests?__|__mocks__|tests?|spec|e2e|cypress)\/|[.-](?:test|spec|e2e|cy|bench)(?:-d)?\.\w+$|(?:^|\/)tests?\.\w+$/;

export const typescript: LanguageSupport<Package> = {
  family: 'javascript',
  languages: ['typescript', 'javascript'],
  coverage,
  overview,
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
  isStandard: isNodeModule,
  loadsByName,
  isSealed,
  findUnusedDependencies: findUnusedPackages,
  isReachableByName,
};
