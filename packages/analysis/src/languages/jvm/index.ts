// Kotlin and Java, which see each other.
import type { LanguageSupport } from '../contract/index.ts';
import { builds } from './builds.ts';
import { coverage } from './coverage.ts';
import { dependencies } from './dependencies/index.ts';
import { findUnusedArtefacts } from './dependencies/unused.ts';
import { editing } from './editing.ts';
import { BUILTINS, FRAMEWORKS } from './frameworks/index.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders/index.ts';
import { PLAIN_LOADERS } from './loaders/plain.ts';
import { isSealed } from './loaders/scans.ts';
import { loading } from './loading.ts';
import { merging } from './merge/index.ts';
import { findModules, type Module } from './modules.ts';
import { moving } from './move/index.ts';
import { naming } from './naming.ts';
import { overview } from './overview.ts';
import { PRELUDE } from './prelude.ts';
import { isReachableByName } from './reflection.ts';
import { removal } from './removal.ts';
import { renaming } from './rename/index.ts';
import { JvmResolver } from './resolver.ts';
import { findRoots } from './roots.ts';
import { services, tracing } from './services.ts';
import { signatures } from './signatures.ts';
import { testing } from './testing.ts';
import { patterns, toolchain } from './toolchain.ts';
import { validation } from './validation.ts';

/** The parts of the JDK that read beans are libraries like any other. */
const JDK =
  /^(?:java(?!\.beans)|kotlin|javax\.(?:swing|crypto|net|sql|imageio|sound|security|naming|annotation|xml(?!\.bind)))(?:\.|$)/;

export const jvm: LanguageSupport<Module> = {
  family: 'jvm',
  languages: ['kotlin', 'java'],
  otherNames: { kt: 'kotlin' },
  patterns,
  toolchain,
  services,
  tracing,
  coverage,
  overview,
  preludes: [{ dialect: 'kotlin', text: PRELUDE }],
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  findLoaders,
  loading,
  merging,
  moving,
  extracting: undefined,
  dependencies,
  editing,
  removal,
  isSealed,
  bundling: undefined,
  loadsByName: () => 'any',
  offersReExports: false,
  templatesSee: 'any',
  ignoresMentions: false,
  findUnusedDependencies: findUnusedArtefacts,
  outsideBase: 'may-register',
  imports,
  marksOutsideUses: false,
  isStandard: (name) => JDK.test(name),
  callees: {
    implicit: 'String StringBuilder Math System Thread Integer Long Double Boolean Enum Class',
    passesOn: String.raw`(?:flat)?[mM]ap(?:To\w+|NotNull)? filter(?:Not)? forEach peek sorted collect reduce
        (?:any|all|none)Match ifPresent orElse\w*`,
    publishes: 'setMember addJavascriptInterface registerMBean exportObject',
    givesReceiver: 'getClass javaClass',
  },
  validation,
  testing,
  builds,
  renaming,
  rewiring: undefined,
  signatures,
  findProjects: findModules,
  createResolver: (context, evaluation) => new JvmResolver(context, evaluation),
  findRoots,
  isReachableByName,
  naming,
  companionName: 'Companion',
};
