// Rust.
import type { LanguageSupport } from '../contract/index.ts';
import { builds } from './builds.ts';
import { BUILTINS } from './builtins.ts';
import { dependencies } from './dependencies/index.ts';
import { findUnusedDependencies } from './dependencies/unused.ts';
import { editing } from './editing.ts';
import { FRAMEWORKS } from './frameworks/index.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders.ts';
import { findPackages, type Package } from './manifests.ts';
import { merging } from './merge/index.ts';
import { STANDARD_CRATES } from './outside.ts';
import { overview } from './overview.ts';
import { PLAIN_LOADERS } from './plain-loaders.ts';
import { PRELUDE } from './prelude.ts';
import { removal } from './removal.ts';
import { renaming } from './rename/index.ts';
import { RustResolver } from './resolver.ts';
import { findRoots } from './roots.ts';
import { isSealed } from './seals.ts';
import { services, tracing } from './services.ts';
import { signatures } from './signatures.ts';
import { testing } from './testing.ts';
import { patterns, toolchain } from './toolchain.ts';
import { validation } from './validation.ts';

export const rust: LanguageSupport<Package> = {
  family: 'rust',
  languages: ['rust'],
  otherNames: { rs: 'rust' },
  patterns,
  toolchain,
  services,
  tracing,
  // Its tools write lcov's and Cobertura's formats.
  coverage: { folders: ['target/llvm-cov', 'target/tarpaulin'] },
  overview,
  preludes: [{ dialect: 'rust', text: PRELUDE }],
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  findLoaders,
  loading: { unit: 'none', runsCode: () => false },
  merging,
  moving: undefined,
  extracting: undefined,
  dependencies,
  editing,
  removal,
  isSealed,
  bundling: undefined,
  loadsByName: () => 'any',
  offersReExports: false,
  templatesSee: 'any',
  conditionDecorator: 'cfg',
  outsideBase: 'inert',
  marksOutsideUses: true,
  isStandard: (name) => STANDARD_CRATES.has(name),
  callees: {},
  ignoresMentions: true,
  imports,
  validation,
  testing,
  builds,
  renaming,
  rewiring: undefined,
  signatures,
  findProjects: findPackages,
  createResolver: (context, evaluation) => new RustResolver(context, evaluation),
  findRoots,
  isReachableByName: () => false,
  findUnusedDependencies,
};
