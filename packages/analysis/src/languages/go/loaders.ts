// What may read a module's source or link it into a program of its own: generators, tools and hosts.
import { append, groupBy, memoize, once } from '../../base/collections.ts';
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
  return [...byModule].flatMap(([module, own]) => loadersOf(graph, loaded, module, own));
}

function loadersOf(graph: Graph, loaded: Loaded, module: GoModule | undefined, files: readonly SourceFile[]): Loader[] {
  const { texts, program } = graph;
  const importersOf = new Map<string, SourceFile[]>();
  const homeOf = (file: SourceFile) => packagesOf(graph.program).of(file);
  const isUnloaded = ({ built }: GoPackage) => !built.some((it) => loaded.isLoaded(it));
  const placesIn = memoize((file: SourceFile) => new Set(stringsIn(file.facts).flatMap((it) => placesOf(file, it))));

  for (const file of files) {
    graph.importTargets(file).forEach(({ kind }, at) => {
      if (kind === 'external') append(importersOf, file.facts.imports[at]!.specifier, file);
    });
  }

  function loader(name: string, evidence: string, reaches?: Loader['reaches']): Loader {
    return { name, aliases: prefixesOf(name), evidence, folder: module?.root ?? '', ...(reaches && { reaches }) };
  }

  /** A tool is known by its path, or by the name of its program. */
  function toolLoader(path: string, evidence: string): Loader {
    const program = baseName(path.replace(/\/v\d+$/, ''));
    return { ...loader(path, evidence), aliases: [...prefixesOf(path), program] };
  }

  /** Whoever takes a package takes those that it imports too. */
  function inPackages(find: () => GoPackage[]): (file: SourceFile) => boolean {
    const reached = once(() => withImports(graph, find(), isUnloaded));
    return (file) => reached().has(homeOf(file));
  }

  function generators(): Loader[] {
    return files.flatMap((file) =>
      generatorsOf(graph, file).map((it) => loader(it, `go:generate in ${baseName(file.path)} runs it`)),
    );
  }

  function requirements(): Loader[] {
    if (!module) return [];
    const imported = new Set(
      files.flatMap(({ facts }) => facts.imports.flatMap(({ specifier }) => prefixesOf(specifier))),
    );
    const tools = module.modFile.tools.filter((it) => !prefixesOf(it).includes(module.name));
    for (const tool of tools) for (const prefix of prefixesOf(tool)) imported.add(prefix);
    return [
      ...tools.map((it) => toolLoader(it, 'go.mod lists it as a tool')),
      ...module.dependencies
        .filter(({ name }) => !imported.has(name))
        .map(({ name }) => ({
          ...toolLoader(name, 'it is a requirement that no code imports'),
          reaches: loaded.isUnimported,
        })),
    ];
  }

  /**
   * A linked library finds no code by itself. It may be a generator that a tool's file starts, the kit of a host that
   * supplies `main` for the packages that were written for it, or an interpreter that is told of a folder.
   */
  function library(path: string, importers: readonly SourceFile[]): Loader | [] {
    const by = (file: SourceFile) => `${baseName(file.path)} imports it`;
    const reader = READS_SOURCE.test(path) && importers.find((it) => isInProgram(it) && it.role === 'source');
    if (reader) return loader(baseName(reader.path), `it reads Go source with ${path}`);
    if (isStandardPath(path)) return [];
    const tool = importers.find((it) => packagesOf(graph.program).isForTools(it));
    if (tool) return toolLoader(path, by(tool));
    const written = () => {
      const unnamed = unnamedPackages(graph);
      const homes = importers.map(homeOf);
      const live = importers.filter((it) => loaded.isLoaded(it));
      const isToldOf = ({ folder }: GoPackage) =>
        [folder, ...foldersAbove(folder).slice(0, -1)].some((it) => live.some((file) => placesIn(file).has(it)));
      return [
        ...homes.filter((it) => unnamed.has(it) || isUnloaded(it)),
        ...importers.flatMap((it) => packagesImportedBy(graph, it)).filter((it) => unnamed.has(it)),
        ...[...unnamed].filter(isToldOf),
      ];
    };
    return loader(path, by(importers[0]!), inPackages(written));
  }

  /** A plugin is a `main` package, whose exports its host looks up by name. */
  function pluginHosts(): Loader[] {
    const hosts = new Set(importersOf.get('plugin')?.map(homeOf));
    const isBuilt = texts.filesWith('buildmode').some((it) => /buildmode[= ]+plugin/.test(texts.read(it)));
    const hasStub = (file: SourceFile) =>
      program.topLevel(file, 'main').some((it) => {
        const { signatureEnd, end } = program.definition(it);
        return STUB.test(texts.read(file.path).slice(signatureEnd, end));
      });
    const homes = new Set(
      files.filter((it) => isInProgram(it) && (isBuilt || hosts.size > 0 || hasStub(it))).map(homeOf),
    );
    for (const host of hosts) homes.delete(host);
    const reaches = (file: SourceFile) => homes.has(homeOf(file));
    return homes.size > 0 ? [loader('plugin', 'a main package may be built as one', reaches)] : [];
  }

  function markers(): Loader[] {
    const marks = files.flatMap((file) => markersIn(file).map((name) => ({ name, file })));
    return [...groupBy(marks, ({ name }) => name)].map(([name, all]) =>
      loader(
        name,
        `${baseName(all[0]!.file.path)} has a directive for it`,
        inPackages(() => all.map(({ file }) => homeOf(file))),
      ),
    );
  }

  /** A tag that no command sets may be set by a tool, which reads the file itself. */
  function tagLoaders(): Loader[] {
    const tags = files.flatMap((file) =>
      file.role === 'test' ? [] : requiredTags(file).map((name) => ({ name, file })),
    );
    const values = commandsOf(graph).flatMap(({ args }) => optionValues(args, '-tags --tags'));
    const set = new Set(values.flatMap((it) => it.split(/[\s,]+/)));
    return [...groupBy(tags, ({ name }) => name)]
      .filter(([name]) => !VARIANT_TAG.test(name) && !set.has(name))
      .map(([name, all]) =>
        loader(name, 'it is a build tag that no script sets', (it) => all.some(({ file }) => file === it)),
      );
  }

  /** Code that is used and is not there is written by something, and may use what is here. */
  function unknownGenerator(): Loader[] {
    const rules: readonly GoRule[] = loaded.rulesOf('go');
    if (rules.some(({ generates }) => generates)) return [];
    // `go run` of a program of the repository's own does not show what that writes.
    const isExplained = (file: SourceFile) => generatorsOf(graph, file).some((it) => it !== 'go');
    const importer = files.find((it) => missingImport(graph, it) !== undefined);
    if (importer && !files.some(isExplained))
      return [loader('the generator', `${missingImport(graph, importer)} is imported, and is not there`)];
    return [...new Set(files.map(homeOf))].flatMap((home) => {
      const lack = home.files.some(isExplained) ? undefined : lackOf(graph, home);
      const evidence = `package ${home.name} needs ${lack}, which none of its files declares`;
      return lack ? loader('the generator', evidence, (file) => homeOf(file) === home) : [];
    });
  }

  return [
    ...generators(),
    ...requirements(),
    ...[...importersOf].flatMap(([path, files]) => library(path, files)),
    ...pluginHosts(),
    ...markers(),
    ...tagLoaders(),
    ...unknownGenerator(),
  ];
}
