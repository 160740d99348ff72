// Rust.
import type { LanguageSupport } from '../support.ts';
import { findUnusedDependencies } from './dependencies.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { imports } from './import-finder.ts';
import { findPackages, type Package } from './manifests.ts';
import { PRELUDE } from './prelude.ts';
import { RustResolver } from './resolver.ts';
import { findRoots } from './roots.ts';

export const rust: LanguageSupport<Package> = {
  family: 'rust',
  languages: ['rust'],
  preludes: [{ dialect: 'rust', text: PRELUDE }],
  builtins: FRAMEWORKS.slice(0, 1),
  frameworks: FRAMEWORKS.slice(1),
  plainLoaders: [],
  findLoaders: () => [],
  isSealed: () => true,
  outsideBase: 'inert',
  marksOutsideUses: true,
  ignoresMentions: true,
  isTest: (path) => /(?:^|\/)(?:tests|benches)\/|(?:^|\/|_)tests\.rs$/.test(path),
  imports,
  findProjects: findPackages,
  createResolver: (context, evaluation) => new RustResolver(context, evaluation),
  findRoots,
  isReachableByName: () => false,
  findUnusedDependencies,
};
