// Go.

import type { LanguageSupport } from '../contract/index.ts';
import { BUILTINS } from './builtins.ts';
import { coverage } from './coverage.ts';
import { findUnusedRequirements } from './dependencies.ts';
import { FRAMEWORKS } from './frameworks/index.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders.ts';
import { findModules, type GoModule, isTestFile } from './modules.ts';
import { overview } from './overview.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';
import { PRELUDES } from './prelude.ts';
import { GoResolver } from './resolver.ts';
import { findRoots } from './roots.ts';
import { isSealed } from './seals.ts';

export const go: LanguageSupport<GoModule> = {
  family: 'go',
  languages: ['go'],
  coverage,
  overview,
  preludes: PRELUDES.map((text) => ({ dialect: 'go', text })),
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  findLoaders,
  isSealed,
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
