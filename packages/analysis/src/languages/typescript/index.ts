// TypeScript and JavaScript.

import { FileFlag } from '@reforge/parser';
import { NO_SYMBOL } from '../../resolve/program.ts';
import type { LanguageSupport } from '../support.ts';
import { findUnusedPackages } from './dependencies.ts';
import { FRAMEWORKS, KNOWN_BASES } from './frameworks.ts';
import { imports } from './import-finder.ts';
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
  frameworks: FRAMEWORKS,
  outsideBase: 'inert',
  knownBases: KNOWN_BASES,
  isTest: (path) => TEST_FILE.test(path),
  imports,
  findProjects: findPackages,
  createResolver: (context, evaluation) => new ScriptResolver(context, evaluation),
  findRoots: findScriptRoots,
  findUnusedDependencies: findUnusedPackages,
  isReachableByName({ program }, symbol) {
    const { name, visibility } = program.definition(symbol);
    if (program.parent(symbol) !== NO_SYMBOL) return !name.startsWith('#');
    return visibility !== 'private' || (program.fileOf(symbol).facts.flags & FileFlag.Global) !== 0;
  },
};
