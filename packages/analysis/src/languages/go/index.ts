// Go.
import type { LanguageSupport } from '../contract/index.ts';
import { builds } from './builds.ts';
import { BUILTINS } from './builtins.ts';
import { coverage } from './coverage.ts';
import { findUnusedRequirements } from './dependencies.ts';
import { editing } from './editing.ts';
import { extracting } from './extract/index.ts';
import { FRAMEWORKS } from './frameworks/index.ts';
import { dependencies } from './import-faults.ts';
import { imports } from './import-finder.ts';
import { isStandardPath } from './import-paths.ts';
import { findLoaders } from './loaders.ts';
import { loading } from './loading/index.ts';
import { merging } from './merge/index.ts';
import { findModules, type GoModule } from './modules.ts';
import { moving } from './move/index.ts';
import { overview } from './overview.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';
import { PRELUDES } from './prelude.ts';
import { removal } from './removal.ts';
import { renaming } from './rename/index.ts';
import { GoResolver } from './resolver.ts';
import { findRoots } from './roots.ts';
import { isSealed } from './seals.ts';
import { services, tracing } from './services.ts';
import { signatures } from './signatures.ts';
import { testing } from './testing.ts';
import { patterns, toolchain } from './toolchain.ts';
import { validation } from './validation.ts';

export const go: LanguageSupport<GoModule> = {
  family: 'go',
  languages: ['go'],
  otherNames: { golang: 'go' },
  patterns,
  toolchain,
  services,
  tracing,
  coverage,
  overview,
  preludes: PRELUDES.map((text) => ({ dialect: 'go', text })),
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  findLoaders,
  loading,
  merging,
  moving,
  extracting,
  dependencies,
  editing,
  removal,
  isSealed,
  bundling: undefined,
  loadsByName: () => 'any',
  offersReExports: false,
  templatesSee: 'any',
  ignoresMentions: false,
  buildConditionOf: ({ facts }) => facts.directives.find((it) => /^(?:go:|\+)build\b/.test(it)),
  outsideBase: 'inert',
  imports,
  validation,
  testing,
  builds,
  renaming,
  rewiring: undefined,
  signatures,
  findProjects: findModules,
  createResolver: (context, evaluation) => new GoResolver(context, evaluation),
  findRoots,
  marksOutsideUses: true,
  isStandard: isStandardPath,
  callees: {},
  findUnusedDependencies: findUnusedRequirements,
  isReachableByName({ program }, symbol) {
    const { kind, visibility } = program.definition(symbol);
    return kind === 'method' && visibility === 'public';
  },
};
