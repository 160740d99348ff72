// What may read a module's source or link it into a program of its own: generators, tools and hosts.
import { append, groupBy, memoize } from '../../base/collections.ts';
import { baseName, foldersAbove } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../graph/support.ts';
import { commandsOf } from '../../liveness/commands/find-commands.ts';
import { optionValues } from '../../liveness/commands/wrappers.ts';
import { requiredTags } from './constraints.ts';
import { isStandardPath, prefixesOf } from './import-paths.ts';
import type { GoModule } from './modules.ts';
import { packagesImportedBy, placesOf, unnamedPackages, withImports } from './package-uses.ts';
import { type GoPackage, packagesOf } from './packages.ts';
import type { GoRule } from './rule.ts';
import { generatorsOf, lackOf, markersIn, missingImport } from './seals.ts';

/** With these, a program of the repository's own reads its source. */
const READS_SOURCE = /^(?:go\/parser|golang\.org\/x\/tools\/go\/(?:packages|loader))$/;
/** Tags that choose among ordinary builds. */
const VARIANT_TAG =
  /^(?:go1\.\d+|goexperiment\..*|cgo|gc|gccgo|race|[am]san|purego|netgo|osusergo|tinygo|tools|debug|dev|development|prod|production|release|embed|pprof|unit|e2e|.*(?:test|integration).*)$/;

/** The body of a `main` that is there only for `go build`. */
const STUB = /^\{\s*(?:panic\(\W[^\n]*|(?:\/\/|\/\*|fmt\.Print|log\.|print)[^\n]*plugin[^\n]*)\s*\}$/i;

const isInProgram = ({ facts }: SourceFile) => facts.packageName === 'main';

export function findLoaders(context: LanguageContext<GoModule>, graph: Graph, loaded: Loaded): Loader[] {
  const files = context.files.filter(({ role }) => role !== 'fixture' && role !== 'example');
  const byModule = groupBy(files, ({ project }) => project as GoModule | undefined);
  return [...byModule].flatMap(([module, own]) => new ModuleLoaders(graph, loaded, module, own).all());
}

class ModuleLoaders {
  readonly #graph: Graph;
  readonly #loaded: Loaded;
  readonly #module: GoModule | undefined;
  readonly #files: readonly SourceFile[];
  readonly #importers = new Map<string, SourceFile[]>();
  readonly #homeOf = (file: SourceFile) => packagesOf(this.#graph.program).of(file);
  readonly #isUnloaded = ({ built }: GoPackage) => !built.some((it) => this.#loaded.isLoaded(it));
  readonly #placesIn = memoize(
    (file: SourceFile) => new Set(stringsIn(file.facts).flatMap((it) => placesOf(file, it))),
  );

  constructor(graph: Graph, loaded: Loaded, module: GoModule | undefined, files: readonly SourceFile[]) {
    this.#graph = graph;
    this.#loaded = loaded;
    this.#module = module;
    this.#files = files;
    for (const file of files) {
      graph.importTargets(file).forEach(({ kind }, at) => {
        if (kind === 'external') append(this.#importers, file.facts.imports[at]!.specifier, file);
      });
    }
  }

  all(): Loader[] {
    return [
      ...this.#generators(),
      ...this.#requirements(),
      ...[...this.#importers].flatMap(([path, files]) => this.#library(path, files)),
      ...this.#pluginHosts(),
      ...this.#markers(),
      ...this.#tags(),
      ...this.#unknownGenerator(),
    ];
  }

  #loader(name: string, evidence: string, reaches?: Loader['reaches']): Loader {
    return { name, aliases: prefixesOf(name), evidence, folder: this.#module?.root ?? '', ...(reaches && { reaches }) };
  }

  /** A tool is known by its path, or by the name of its program. */
  #tool(path: string, evidence: string): Loader {
    const program = baseName(path.replace(/\/v\d+$/, ''));
    return { ...this.#loader(path, evidence), aliases: [...prefixesOf(path), program] };
  }

  /** Whoever takes a package takes those that it imports too. */
  #inPackages(find: () => GoPackage[]): (file: SourceFile) => boolean {
    let reached: Set<GoPackage> | undefined;
    return (file) => {
      reached ??= withImports(this.#graph, find(), this.#isUnloaded);
      return reached.has(this.#homeOf(file));
    };
  }

  #generators(): Loader[] {
    return this.#files.flatMap((file) =>
      generatorsOf(this.#graph, file).map((it) => this.#loader(it, `go:generate in ${baseName(file.path)} runs it`)),
    );
  }

  #requirements(): Loader[] {
    const module = this.#module;
    if (!module) return [];
    const imported = new Set(
      this.#files.flatMap(({ facts }) => facts.imports.flatMap(({ specifier }) => prefixesOf(specifier))),
    );
    const tools = module.modFile.tools.filter((it) => !prefixesOf(it).includes(module.name));
    for (const tool of tools) for (const prefix of prefixesOf(tool)) imported.add(prefix);
    return [
      ...tools.map((it) => this.#tool(it, 'go.mod lists it as a tool')),
      ...module.dependencies
        .filter(({ name }) => !imported.has(name))
        .map(({ name }) => ({
          ...this.#tool(name, 'it is a requirement that no code imports'),
          reaches: this.#loaded.isUnimported,
        })),
    ];
  }

  /**
   * A linked library finds no code by itself. It may be a generator that a tool's file starts, the kit of a host that
   * supplies `main` for the packages that were written for it, or an interpreter that is told of a folder.
   */
  #library(path: string, importers: readonly SourceFile[]): Loader | [] {
    const graph = this.#graph;
    const by = (file: SourceFile) => `${baseName(file.path)} imports it`;
    const reader = READS_SOURCE.test(path) && importers.find((it) => isInProgram(it) && it.role === 'source');
    if (reader) return this.#loader(baseName(reader.path), `it reads Go source with ${path}`);
    if (isStandardPath(path)) return [];
    const tool = importers.find((it) => packagesOf(graph.program).isForTools(it));
    if (tool) return this.#tool(path, by(tool));
    const written = () => {
      const unnamed = unnamedPackages(graph);
      const homes = importers.map(this.#homeOf);
      const live = importers.filter((it) => this.#loaded.isLoaded(it));
      const isToldOf = ({ folder }: GoPackage) =>
        [folder, ...foldersAbove(folder).slice(0, -1)].some((it) => live.some((file) => this.#placesIn(file).has(it)));
      return [
        ...homes.filter((it) => unnamed.has(it) || this.#isUnloaded(it)),
        ...importers.flatMap((it) => packagesImportedBy(graph, it)).filter((it) => unnamed.has(it)),
        ...[...unnamed].filter(isToldOf),
      ];
    };
    return this.#loader(path, by(importers[0]!), this.#inPackages(written));
  }

  /** A plugin is a `main` package, whose exports its host looks up by name. */
  #pluginHosts(): Loader[] {
    const { texts, program } = this.#graph;
    const hosts = new Set(this.#importers.get('plugin')?.map(this.#homeOf));
    const isBuilt = texts.filesWith('buildmode').some((it) => /buildmode[= ]+plugin/.test(texts.read(it)));
    const hasStub = (file: SourceFile) =>
      program.topLevel(file, 'main').some((it) => {
        const { signatureEnd, end } = program.definition(it);
        return STUB.test(texts.read(file.path).slice(signatureEnd, end));
      });
    const homes = new Set(
      this.#files.filter((it) => isInProgram(it) && (isBuilt || hosts.size > 0 || hasStub(it))).map(this.#homeOf),
    );
    for (const host of hosts) homes.delete(host);
    const reaches = (file: SourceFile) => homes.has(this.#homeOf(file));
    return homes.size > 0 ? [this.#loader('plugin', 'a main package may be built as one', reaches)] : [];
  }

  #markers(): Loader[] {
    const marks = this.#files.flatMap((file) => markersIn(file).map((name) => ({ name, file })));
    return [...groupBy(marks, ({ name }) => name)].map(([name, all]) =>
      this.#loader(
        name,
        `${baseName(all[0]!.file.path)} has a directive for it`,
        this.#inPackages(() => all.map(({ file }) => this.#homeOf(file))),
      ),
    );
  }

  /** A tag that no command sets may be set by a tool, which reads the file itself. */
  #tags(): Loader[] {
    const tags = this.#files.flatMap((file) =>
      file.role === 'test' ? [] : requiredTags(file).map((name) => ({ name, file })),
    );
    const values = commandsOf(this.#graph).flatMap(({ args }) => optionValues(args, '-tags --tags'));
    const set = new Set(values.flatMap((it) => it.split(/[\s,]+/)));
    return [...groupBy(tags, ({ name }) => name)]
      .filter(([name]) => !VARIANT_TAG.test(name) && !set.has(name))
      .map(([name, all]) =>
        this.#loader(name, 'it is a build tag that no script sets', (it) => all.some(({ file }) => file === it)),
      );
  }

  /** Code that is used and is not there is written by something, and may use what is here. */
  #unknownGenerator(): Loader[] {
    const graph = this.#graph;
    const rules: readonly GoRule[] = this.#loaded.rulesOf('go');
    if (rules.some(({ generates }) => generates)) return [];
    // `go run` of a program of the repository's own does not show what that writes.
    const isExplained = (file: SourceFile) => generatorsOf(this.#graph, file).some((it) => it !== 'go');
    const importer = this.#files.find((it) => missingImport(graph, it) !== undefined);
    if (importer && !this.#files.some(isExplained))
      return [this.#loader('the generator', `${missingImport(graph, importer)} is imported, and is not there`)];
    return [...new Set(this.#files.map(this.#homeOf))].flatMap((home) => {
      const lack = home.files.some(isExplained) ? undefined : lackOf(graph, home);
      const evidence = `package ${home.name} needs ${lack}, which none of its files declares`;
      return lack ? this.#loader('the generator', evidence, (file) => this.#homeOf(file) === home) : [];
    });
  }
}
