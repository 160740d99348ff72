// What may load a module's classes: the plugins of its build, the libraries on its class path, and its own reflection.
import { REFERENCE_SIZE } from '@reforge/parser';
import { append, groupBy, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import { baseName, folderOf } from '../../../repository/paths.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../support.ts';
import { loadsClasses, packagesInConfigs, packagesInStrings, startsOf } from '../class-loading.ts';
import type { Module } from '../modules.ts';
import { isScript } from '../source-sets.ts';
import { couldBeScanned, isBesideMain, isConventional } from './scans.ts';

type Reach = Required<Pick<Loader, 'reaches' | 'reachesSymbol'>>;

/** A plugin whose own name says that it checks, versions or ships what is built. */
const CHORE =
  /[-.:](?:publish|release|deploy|signing|gpg|licen[cs]e|\w*lint|format|checkstyle|version|changelog|git|docker|coverage|jacoco|javadoc|download|dependenc|wrapper|launch4j|jpackage|shadow|sonar|install|flatpak|\w*sass|lesscss)[^.:]*$/i;
const PROCESSOR = /^(?:kapt|ksp)|[pP]rocessor$/;
/** These parts of an artefact's name do not tell one library from another. */
const COMMON_PART = /^(?:com|org|net|io|dev|github|core|api|java|jvm|kotlin|android|lib|library|client|common|.{0,2})$/;
/** These name libraries and packages side by side, and hand neither to the other. */
const NO_SETTINGS = /\.(?:java|kts?|gradle|pro|html|md)$|(?:^|\/)(?:pom|AndroidManifest|log\w*(?:-\w+)?)\.\w+$/;
const MAX_SCANNED_WHOLE = 20;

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

  /** A plugin may also mean any of its module's files that the code itself has no use for, and any top-level function. */
  plugins(modules: readonly Module[]): Loader[] {
    const { program } = this.#graph;
    const applied = modules.flatMap((module) => {
      const processors = module.dependencies.filter(({ group }) => PROCESSOR.test(group ?? ''));
      return [...module.plugins, ...processors.map(({ name }) => name)].map((name) => ({ name, module }));
    });
    return [...groupBy(applied, ({ name }) => name)].flatMap(([name, all]): Loader | [] => {
      if (CHORE.test(name)) return [];
      const roots = new Set<string | undefined>(all.map(({ module }) => module.root));
      const { reaches, reachesSymbol } = this.#scan(false);
      const isNamed = this.#inPackages(() =>
        packagesInConfigs(
          this.#graph,
          all.map(({ module }) => module.manifest),
        ),
      );
      return {
        name,
        evidence: `${baseName(all[0]!.module.manifest)} builds with it`,
        folder: this.#folder,
        reaches: (file) => (roots.has(file.project?.root) && this.#isLoose(file)) || isNamed(file) || reaches(file),
        reachesSymbol: (symbol) =>
          reachesSymbol(symbol) ||
          (program.parent(symbol) === NO_SYMBOL && roots.has(program.fileOf(symbol).project?.root)),
      };
    });
  }

  /** Besides what any scan finds, a library may mean what was written for it, and the packages that are named to it. */
  libraries(): Loader[] {
    const { program } = this.#graph;
    return [...this.#importers].map(([name, files]) => {
      const importers = new Set(files);
      const scan = this.#scan(files.every(({ role }) => role === 'test'));
      const short = name.split('.', /^\w+\.git(?:hub|lab)\./.test(name) ? 4 : 3);
      const isNamed = this.#inPackages(() => [
        ...packagesInStrings(this.#graph, files),
        ...packagesInConfigs(this.#graph, this.#resourcesFor(short.findLast((it) => !COMMON_PART.test(it)) ?? name)),
      ]);
      return {
        name: short.join('.'),
        aliases: [name],
        evidence: `${baseName(files[0]!.path)} imports it`,
        folder: this.#folder,
        reaches: (file) => scan.reaches(file) || (importers.has(file) && !this.#loaded.isLoaded(file)) || isNamed(file),
        reachesSymbol: (symbol) =>
          scan.reachesSymbol(symbol) || (importers.has(program.fileOf(symbol)) && this.#isWrittenFor(name, symbol)),
      };
    });
  }

  /** A dependency that no code names starts itself, and may be the host of the main class, or of those that nothing uses. */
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
        reaches: (file) => scan.reaches(file) || (isHost && !this.#loaded.isLoaded(file)),
        reachesSymbol: (symbol) => scan.reachesSymbol(symbol) || (isHost && isBesideMain(this.#graph, symbol)),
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
        reachesSymbol: (symbol) =>
          this.#graph.program.parent(symbol) === NO_SYMBOL && couldBeScanned(this.#graph, symbol),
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

  /** No other file uses it, or most files of its folder are like that. */
  #isLoose(file: SourceFile): boolean {
    return !this.#used().has(file) || this.#looseFolders().has(folderOf(file.path));
  }

  readonly #used = memoize<void, Set<SourceFile>>(() => {
    const graph = this.#graph;
    const usedBy = (user: SourceFile) =>
      graph
        .links(user)
        .exact.flatMap((it, at) => (at % 2 === 1 && graph.program.fileOf(it) !== user ? graph.program.fileOf(it) : []));
    return new Set(this.#files.filter((it) => it.role !== 'test' && this.#loaded.isLoaded(it)).flatMap(usedBy));
  });

  readonly #looseFolders = memoize<void, Set<string>>(() => {
    const folders = [...groupBy(this.#files, ({ path }) => folderOf(path))];
    const isLoose = (files: SourceFile[]) => files.filter((it) => !this.#used().has(it)).length * 2 >= files.length;
    return new Set(folders.flatMap(([folder, files]) => (isLoose(files) ? folder : [])));
  });

  /**
   * Finds the files in or below some packages, which are asked for only if need be. A scan of most of a project
   * must pick its classes by some other sign, so then only the files of that very package count.
   */
  #inPackages(findNames: () => string[]): (file: SourceFile) => boolean {
    let found: Set<SourceFile> | undefined;
    const filesFor = (name: string) => {
      const below = this.#files.filter(({ facts }) => `${facts.packageName}.`.startsWith(`${name}.`));
      const isMost = below.length > MAX_SCANNED_WHOLE && below.length * 2 > this.#files.length;
      return isMost ? below.filter(({ facts }) => facts.packageName === name) : below;
    };
    return (file) => {
      found ??= new Set([...new Set(findNames())].flatMap(filesFor));
      return found.has(file);
    };
  }

  /** The resources that have a library's name in their own, or in their text. */
  #resourcesFor(word: string): string[] {
    const { tree, mentions } = this.#graph;
    const named = tree.paths.filter((it) => it.includes(word) && baseName(it).includes(word));
    return [...named, ...mentions.filesWith(word)].filter((it) => !NO_SETTINGS.test(it));
  }

  /** Whether the symbol's signature names one of the library's types. */
  #isWrittenFor(library: string, symbol: SymbolId): boolean {
    const { program } = this.#graph;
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
