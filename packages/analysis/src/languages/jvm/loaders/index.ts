// What may load a module's classes: the plugins of its build, the libraries on its class path, and its own reflection.
import { REFERENCE_SIZE } from '@reforge/parser';
import { append, groupBy, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import { baseName } from '../../../repository/paths.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../support.ts';
import { loadsClasses, packagesNamedBy, startsOf } from '../class-loading.ts';
import type { Module } from '../modules.ts';
import { isScript } from '../source-sets.ts';
import { couldBeScanned, isConventional } from './scans.ts';

type Reach = Required<Pick<Loader, 'reaches' | 'reachesSymbol'>>;

/** A plugin whose own name says that it checks, versions or ships what is built. */
const CHORE =
  /[-.:](?:publish|release|deploy|signing|gpg|licen[cs]e|\w*lint|format|checkstyle|version|changelog|git|docker|coverage|jacoco|javadoc|download|dependenc|wrapper|launch4j|jpackage|shadow|sonar)[^.:]*$/i;
const PROCESSOR = /^(?:kapt|ksp)|[pP]rocessor$/;
/** These parts of an artefact's name do not tell one library from another. */
const COMMON_PART = /^(?:com|org|net|io|dev|github|core|api|java|jvm|kotlin|android|lib|library|client|common|.{0,2})$/;

export function findLoaders(context: LanguageContext<Module>, graph: Graph, loaded: Loaded): Loader[] {
  const modules = new Map(context.projects.map((it) => [it.root, it]));
  const builds = groupBy(
    context.files.filter(({ path }) => !isScript(path)),
    ({ project }) => (project && modules.get(project.root)?.buildRoot) ?? '',
  );
  const packages = new Set(context.files.map(({ facts }) => facts.packageName));
  const groups = context.projects.flatMap(({ dependencies }) => dependencies.map(({ name }) => name.split(':')[0]!));
  // The build generates classes into packages below the project's own.
  const isLibrary = memoize(
    (name: string) =>
      !startsOf(name).some((it) => it.includes('.') && packages.has(it)) || groups.some((it) => it === name),
  );
  const ownNames = new Set(context.projects.map(({ name }) => name));
  const modulesByBuild = groupBy(context.projects, ({ buildRoot }) => buildRoot);
  return [...builds].flatMap(([folder, files]) => {
    const scan = new ClassPath(graph, loaded, folder, files, isLibrary);
    const members = modulesByBuild.get(folder) ?? [];
    return [
      ...scan.plugins(members),
      ...scan.libraries(),
      ...scan.idleDependencies(members, ownNames),
      ...scan.ownLoaders(),
    ];
  });
}

/** The modules of one build. A library in any of them can see the classes of the others. */
class ClassPath {
  readonly #graph: Graph;
  readonly #loaded: Loaded;
  readonly #folder: string;
  readonly #files: readonly SourceFile[];
  readonly #importers = new Map<string, SourceFile[]>();

  constructor(
    graph: Graph,
    loaded: Loaded,
    folder: string,
    files: readonly SourceFile[],
    isLibrary: (name: string) => boolean,
  ) {
    this.#graph = graph;
    this.#loaded = loaded;
    this.#folder = folder;
    this.#files = files;
    for (const file of files) {
      const names = graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? it.name : []));
      for (const name of new Set(names)) if (name !== '' && isLibrary(name)) append(this.#importers, name, file);
    }
  }

  /** A plugin or a processor has all of its module before it, and may write code that calls any part. */
  plugins(modules: readonly Module[]): Loader[] {
    const applied = modules.flatMap((module) => {
      const processors = module.dependencies.filter(({ group }) => PROCESSOR.test(group ?? ''));
      return [...module.plugins, ...processors.map(({ name }) => name)].map((name) => ({ name, module }));
    });
    return [...groupBy(applied, ({ name }) => name)].flatMap(([name, all]): Loader | [] => {
      if (CHORE.test(name)) return [];
      const roots = new Set<string | undefined>(all.map(({ module }) => module.root));
      const { reaches, reachesSymbol } = this.#scan(false);
      return {
        name,
        evidence: `${baseName(all[0]!.module.manifest)} builds with it`,
        folder: this.#folder,
        reaches: (file) => roots.has(file.project?.root) || reaches(file),
        reachesSymbol,
      };
    });
  }

  /** Besides what any scan finds, a library may mean what was written for it, and the packages that are named to it. */
  libraries(): Loader[] {
    const { program } = this.#graph;
    return [...this.#importers].map(([name, files]) => {
      const importers = new Set(files);
      const scan = this.#scan(files.every(({ role }) => role === 'test'));
      const isNamed = packagesNamedBy(this.#graph, files);
      return {
        name: name.split('.', /^\w+\.git(?:hub|lab)\./.test(name) ? 4 : 3).join('.'),
        aliases: [name],
        evidence: `${baseName(files[0]!.path)} imports it`,
        folder: this.#folder,
        reaches: (file) => scan.reaches(file) || (importers.has(file) && !this.#loaded.isLoaded(file)) || isNamed(file),
        reachesSymbol: (symbol) =>
          scan.reachesSymbol(symbol) || (importers.has(program.fileOf(symbol)) && this.#isWrittenFor(name, symbol)),
      };
    });
  }

  /** A dependency that no code names starts itself, and may be the host of the classes that nothing else uses. */
  idleDependencies(modules: readonly Module[], ownNames: ReadonlySet<string>): Loader[] {
    const imported = new Set([...this.#importers.keys()].flatMap((it) => [...startsOf(it), ...it.split('.')]));
    const isImported = (name: string) => {
      const [group = '', artifact = ''] = name.split(':');
      const [word] = artifact.split(/[-._]/).filter((it) => !COMMON_PART.test(it));
      return imported.has(group) || imported.has(word?.toLowerCase() ?? ':');
    };
    const declared = modules.flatMap(({ dependencies, unreadDependencies }) => [
      ...dependencies.filter(({ name, group }) => group !== 'classpath' && !ownNames.has(name.split(':')[1]!)),
      ...unreadDependencies.map((name) => ({ name, scope: 'unread' })),
    ]);
    return [...groupBy(declared, ({ name }) => name)].flatMap(([name, all]): Loader | [] => {
      if (isImported(name)) return [];
      const scan = this.#scan(all.every(({ scope }) => scope === 'test'));
      const isHost = all.some(({ scope }) => scope !== 'test' && scope !== 'unread');
      return {
        name,
        evidence: 'it is a dependency that no code is seen to import',
        folder: this.#folder,
        reaches: (file) => scan.reaches(file) || (isHost && this.#standsAlone(file)),
        reachesSymbol: scan.reachesSymbol,
      };
    });
  }

  ownLoaders(): Loader[] {
    const loader = this.#files.find((it) => it.role !== 'test' && loadsClasses(it) && this.#loaded.isLoaded(it));
    if (!loader) return [];
    return [
      {
        name: 'ClassLoader',
        evidence: `${baseName(loader.path)} loads classes by computed names`,
        folder: this.#folder,
        reaches: () => false,
        reachesSymbol: (symbol) => couldBeScanned(this.#graph, symbol),
      },
    ];
  }

  #scan(isOnlyInTests: boolean): Reach {
    const graph = this.#graph;
    const sees = ({ role }: SourceFile) => !isOnlyInTests || role === 'test';
    return {
      reaches: (file) => sees(file) && file.role !== 'test' && this.#loaded.isInUnreachedFolder(file),
      reachesSymbol: (symbol) =>
        sees(graph.program.fileOf(symbol)) && (couldBeScanned(graph, symbol) || isConventional(graph, symbol)),
    };
  }

  /** The file is not loaded, or only because it starts the program. */
  #standsAlone(file: SourceFile): boolean {
    return !this.#loaded.isLoaded(file) || file.facts.definitions.some(({ name }) => name === 'main');
  }

  /** Whether it is a top-level declaration beside an import of the library, or a method whose signature names its types. */
  #isWrittenFor(library: string, symbol: SymbolId): boolean {
    const { program } = this.#graph;
    if (program.parent(symbol) === NO_SYMBOL) return true;
    const file = program.fileOf(symbol);
    const { references, imports } = file.facts;
    const { start, signatureEnd } = program.definition(symbol);
    const names = imports.filter(({ specifier }) => `${specifier}.`.startsWith(`${library}.`)).map(({ name }) => name);
    // Which names a wildcard brings in is not known.
    if (names.includes('*')) return true;
    for (let row = 0; row < references.length; row += REFERENCE_SIZE) {
      const offset = references[row + 2]!;
      if (offset >= start && offset < signatureEnd && names.includes(referencedName(file, row))) return true;
    }
    return false;
  }
}
