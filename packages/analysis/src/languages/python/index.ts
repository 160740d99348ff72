// Python.
import { DefinitionFlag } from '@reforge/parser/internal';
import { baseName } from '../../base/paths.ts';
import type { LanguageSupport } from '../contract/index.ts';
import { builds } from './builds.ts';
import { addRegisteredClasses } from './class-registries.ts';
import { coverage } from './coverage.ts';
import { rewiring } from './cycles/index.ts';
import { dependencies } from './dependencies/index.ts';
import { findUnusedDependencies } from './dependencies/unused.ts';
import { addPublicApi } from './distribution-api.ts';
import { doubtDocumented } from './documents.ts';
import { addDynamicLoads } from './dynamic-loading.ts';
import { editing } from './editing.ts';
import { doubtEntryNames } from './entry-names.ts';
import { extracting } from './extract/index.ts';
import { FRAMEWORKS } from './frameworks/index.ts';
import { standardLibrary, xmlRpc } from './frameworks/standard-library.ts';
import { imports } from './import-finder.ts';
import { addInstalledCopies } from './installed-copies.ts';
import { findLoaders } from './loaders/find-loaders.ts';
import { PLAIN_LOADERS } from './loaders/plain-loaders.ts';
import { loading } from './loading/index.ts';
import { merging } from './merge/index.ts';
import { addMountedImports } from './mounted-imports.ts';
import { moving } from './move/index.ts';
import { overview } from './overview.ts';
import { PRELUDE } from './prelude.ts';
import { addMangledNames, isSealed } from './private-names.ts';
import { findPythonProjects, type PythonProject } from './projects.ts';
import { addProtocolMethods } from './protocols.ts';
import { removal } from './removal/index.ts';
import { renaming } from './rename/index.ts';
import { PythonResolver } from './resolver.ts';
import { services, tracing } from './services.ts';
import { signatures } from './signatures.ts';
import { STANDARD_MODULES } from './standard-names.ts';
import { addTestRoots } from './test-roots.ts';
import { testing } from './testing.ts';
import { patterns, toolchain } from './toolchain.ts';
import { validation } from './validation.ts';
import { onlyWraps } from './wrappers.ts';

export const python: LanguageSupport<PythonProject> = {
  family: 'python',
  languages: ['python'],
  otherNames: { py: 'python' },
  patterns,
  toolchain,
  services,
  tracing,
  coverage,
  overview,
  preludes: [{ dialect: 'python', text: PRELUDE }],
  builtins: [standardLibrary, xmlRpc],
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
  templatesSee: 'passed',
  ignoresMentions: false,
  onlyWraps,
  isPrivateByConvention: (name) => /^_(?!.*__$)/.test(name),
  isPackageTop: (path) => baseName(path).startsWith('__init__.'),
  scalarBase: 'str',
  outsideBase: 'registers',
  imports,
  marksOutsideUses: false,
  isStandard: (name) => STANDARD_MODULES.has(name),
  callees: {
    shows: 'repr callable isinstance issubclass hasattr',
    serialises: String.raw`(?:.*\.)?(?:jsonify|jsonable_encoder|asdict|(?:Async|Magic)Mock|create_autospec|parametrize)`,
    readsFirst: String.raw`.*\.(?:model_validate|from_orm)`,
    keeps: String.raw`(?:fastapi\.)?(?:Depends|Security) dataclasses\.field (?:typing\.)?(?:TypeVar|NewType) (?:abc\.)?ABCMeta`,
    givesAway: String.raw`(?:contextlib\.)?closing`,
    publishes: 'register_instance',
  },
  validation,
  testing,
  builds,
  renaming,
  rewiring,
  signatures,
  findProjects: findPythonProjects,
  createResolver: (context, evaluation) => new PythonResolver(context, evaluation),
  findRoots(context, graph, roots, rules) {
    addDynamicLoads(context, graph, roots);
    addPublicApi(context.files, graph, roots);
    addTestRoots(context.files, graph, roots);
    addRegisteredClasses(context.files, graph, roots, rules);
    addMangledNames(context.files, graph, roots);
    addMountedImports(context.files, graph, roots);
    addInstalledCopies(graph, roots);
    doubtEntryNames(context.files, graph, roots);
    addProtocolMethods(context.files, graph, roots);
    doubtDocumented(graph, roots);
    for (const stub of context.files.filter(({ path }) => path.endsWith('.pyi')))
      roots.useAll(stub, 'a stub describes code that is elsewhere');
  },
  isReachableByName: ({ program }, symbol) => !(program.definition(symbol).flags & DefinitionFlag.Local),
  findUnusedDependencies,
};
