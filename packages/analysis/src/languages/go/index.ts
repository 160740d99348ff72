// Go.
import type { LanguageSupport } from '../support.ts';
import { findUnusedRequirements } from './dependencies.ts';
import { FRAMEWORKS } from './frameworks.ts';
import { imports } from './import-finder.ts';
import { findModules, type GoModule, isTestFile } from './modules.ts';
import { PRELUDES } from './prelude.ts';
import { GoResolver } from './resolver.ts';
import { findRoots } from './roots.ts';

export const go: LanguageSupport<GoModule> = {
  family: 'go',
  languages: ['go'],
  preludes: PRELUDES.map((text) => ({ dialect: 'go', text })),
  builtins: FRAMEWORKS.slice(0, 1),
  frameworks: FRAMEWORKS.slice(1),
  plainLoaders: [],
  findLoaders: () => [],
  isSealed: ({ program }, symbol) => program.definition(symbol).visibility !== 'public',
  outsideBase: 'inert',
  isTest: isTestFile,
  imports,
  findProjects: findModules,
  createResolver: (context, evaluation) => new GoResolver(context, evaluation),
  findRoots,
  marksOutsideUses: true,
  findUnusedDependencies: findUnusedRequirements,
  isReachableByName({ program }, symbol) {
    const { kind, visibility } = program.definition(symbol);
    return kind === 'method' && visibility === 'public';
  },
};
