// TypeScript and JavaScript.
import type { LanguageSupport } from '../contract/index.ts';
import { builds } from './builds.ts';
import { bundling } from './bundles.ts';
import { loadsByName } from './computed-loads.ts';
import { isCopied } from './copied.ts';
import { coverage } from './coverage.ts';
import { rewiring } from './cycles/index.ts';
import { dependencies } from './dependencies/index.ts';
import { findUnusedPackages } from './dependencies/unused.ts';
import { editing } from './editing.ts';
import { extracting } from './extract/index.ts';
import { BUILTINS, FRAMEWORKS, PLAIN_LOADERS } from './frameworks/index.ts';
import { isGenerated } from './generated.ts';
import { imports } from './import-finder.ts';
import { findLoaders } from './loaders.ts';
import { loading } from './loading/index.ts';
import { findPackages, type Package } from './manifests.ts';
import { merging } from './merge/index.ts';
import { moving } from './move/index.ts';
import { overview } from './overview.ts';
import { PRELUDE } from './prelude.ts';
import { removal } from './removal.ts';
import { renaming } from './rename/index.ts';
import { ScriptResolver } from './resolver.ts';
import { findScriptRoots } from './roots.ts';
import { isReachableByName, isSealed } from './seals.ts';
import { services, tracing } from './services.ts';
import { signatures } from './signatures.ts';
import { isNodeModule } from './standard-names.ts';
import { testing } from './testing.ts';
import { patterns, toolchain } from './toolchain.ts';
import { validation } from './validation.ts';

export const typescript: LanguageSupport<Package> = {
  family: 'javascript',
  languages: ['typescript', 'javascript'],
  otherNames: { ts: 'typescript', tsx: 'typescript', js: 'javascript', jsx: 'javascript' },
  patterns,
  toolchain,
  services,
  tracing,
  coverage,
  overview,
  preludes: [{ dialect: 'typescript', text: PRELUDE }],
  builtins: BUILTINS,
  frameworks: FRAMEWORKS,
  plainLoaders: PLAIN_LOADERS,
  outsideBase: 'inert',
  imports,
  validation,
  testing,
  builds,
  renaming,
  rewiring,
  signatures,
  findProjects: findPackages,
  createResolver: (context, evaluation) => new ScriptResolver(context, evaluation),
  findRoots: findScriptRoots,
  findLoaders,
  loading,
  merging,
  moving,
  extracting,
  dependencies,
  editing,
  removal,
  bundling,
  marksOutsideUses: false,
  isStandard: isNodeModule,
  callees: {
    shows: String.raw`Array\.isArray Object\.(?:keys|is|hasOwn|getPrototypeOf)`,
    serialises: String.raw`structuredClone (?:.*\.)?(?:spyOn|mocked|mock(?:Return|Resolved)Value\w*)`,
    readsFirst: String.raw`.*\.safeParse (?:.*\.)?cloneDeep`,
    keeps: String.raw`Object\.(?:entries|values|freeze|seal|create|fromEntries) set(?:Timeout|Interval|Immediate)
      (?:React\.)?(?:use(?:State|Ref|Memo|Callback|Effect|Context|Reducer)|createContext)`,
    givesAway: String.raw`Object\.assign`,
    givesReceiver: 'prototype constructor',
  },
  loadsByName,
  isSealed,
  isCopied,
  isGenerated,
  offersReExports: true,
  templatesSee: 'component',
  ignoresMentions: false,
  findUnusedDependencies: findUnusedPackages,
  isReachableByName,
};
