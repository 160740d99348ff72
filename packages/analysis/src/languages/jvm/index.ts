// Kotlin and Java, which see each other.
import type { LanguageSupport } from '../support.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { imports } from './import-finder.ts';
import { findModules, type Module } from './modules.ts';
import { PRELUDE } from './prelude.ts';
import { isReachableByName } from './reflection.ts';
import { JvmResolver } from './resolver.ts';
import { findRoots } from './roots.ts';
import { isTest } from './source-sets.ts';

export const jvm: LanguageSupport<Module> = {
  family: 'jvm',
  languages: ['kotlin', 'java'],
  preludes: [{ dialect: 'kotlin', text: PRELUDE }],
  builtins: FRAMEWORKS.slice(0, 1),
  frameworks: FRAMEWORKS.slice(1),
  plainLoaders: [],
  findLoaders: () => [],
  isSealed: ({ program }, symbol) => program.definition(symbol).visibility === 'private',
  outsideBase: 'may-register',
  isTest,
  imports,
  findProjects: findModules,
  createResolver: (context, evaluation) => new JvmResolver(context, evaluation),
  findRoots,
  isReachableByName,
};
