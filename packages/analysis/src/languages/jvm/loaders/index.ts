// What may load a module's classes: the plugins of its build, what starts it, its libraries, and its own reflection.
import { groupBy } from '../../../base/collections.ts';
import { baseName, isWithin } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../../graph/support.ts';
import { loadsClasses, packagesInConfigs, packagesInStrings } from '../class-loading.ts';
import type { Module } from '../modules.ts';
import { isScript } from '../source-sets.ts';
import { anyOf, ClassPath } from './class-path.ts';
import { findLaunchers } from './launchers.ts';
import { distinctiveWords, findImporters, idleDependencies, libraryOf } from './libraries.ts';
import { couldBeScanned } from './scans.ts';

type Found = Omit<Loader, 'folder'>;

/** A plugin whose own name says that it checks, versions or ships what is built. */
const CHORE =
  /[-.:](?:publish|release|deploy|signing|gpg|licen[cs]e|\w*lint|format|checkstyle|version|changelog|git|docker|coverage|jacoco|javadoc|download|dependenc|wrapper|launch4j|jpackage|shadow|sonar|install|flatpak|\w*sass|lesscss)[^.:]*$/i;
const PROCESSOR_NAME = /[-:](?:processor|compiler|apt|ksp|codegen)$/;
const PROCESSOR = /^(?:kapt|ksp)|[pP]rocessor$/;
/** These name libraries and packages side by side, and hand neither to the other. */
const NO_SETTINGS = /\.(?:java|kts?|gradle|pro|html|md)$|(?:^|\/)(?:pom|AndroidManifest|log\w*(?:-\w+)?)\.\w+$/;
const LIBRARY_JAR = /(?:^|\/)libs?\/[^/]+\.jar$/;

export function findLoaders(
  { files, projects, tree }: LanguageContext<Module>,
  graph: Graph,
  loaded: Loaded,
): Loader[] {
  const buildRoots = new Map(projects.map(({ root, buildRoot }) => [root, buildRoot]));
  const builds = groupBy(
    files.filter(({ path }) => !isScript(path)),
    ({ project }) => (project && buildRoots.get(project.root)) ?? '',
  );
  const modulesByBuild = groupBy(projects, ({ buildRoot }) => buildRoot);
  const ownNames = new Set<string | undefined>(projects.map(({ name }) => name));
  const launchers = findLaunchers(graph, projects);
  const jars = tree.paths.filter((it) => LIBRARY_JAR.test(it));
  return [...builds].flatMap(([folder, members]) => {
    const classPath = new ClassPath(graph, loaded, members);
    const modules = modulesByBuild.get(folder) ?? [];
    const importers = findImporters(graph, members);
    const idle = idleDependencies(
      modules,
      jars.filter((it) => isWithin(folder, it)),
      [...importers.keys()],
    );
    const found: Found[] = [
      ...pluginLoaders(graph, classPath, modules),
      ...launchers
        .filter(({ path }) => isWithin(folder, path))
        .map(({ name, path }) => ({
          name,
          evidence: `${baseName(path)} runs it`,
          ...anyOf(classPath.hosted(), classPath.scanned()),
        })),
      ...[...importers].map(([name, users]) => libraryLoader(graph, classPath, name, users)),
      ...[...idle].flatMap(([name, all]) => (ownNames.has(name.split(':')[1]) ? [] : idleLoader(classPath, name, all))),
      ...ownLoaders(
        graph,
        members.filter((it) => it.role !== 'test' && loadsClasses(it) && loaded.isLoaded(it)),
      ),
    ];
    return found.map((it) => ({ ...it, folder }));
  });
}

function pluginLoaders(graph: Graph, classPath: ClassPath, modules: readonly Module[]): Found[] {
  const applied = modules.flatMap((module) => {
    const processors = module.dependencies.filter(({ group }) => PROCESSOR.test(group ?? ''));
    return [...module.plugins, ...processors.map(({ name }) => name)].map((name) => ({ name, module }));
  });
  return [...groupBy(applied, ({ name }) => name)].flatMap(([name, all]): Found | [] => {
    if (CHORE.test(name)) return [];
    const manifests = new Set(all.map(({ module }) => module.manifest));
    return {
      name,
      evidence: `${baseName(all[0]!.module.manifest)} builds with it`,
      ...anyOf(
        // A processor starts from what is annotated, which is in doubt anyway.
        PROCESSOR_NAME.test(name)
          ? classPath.unloaded()
          : classPath.hosted(({ project }) => manifests.has(project?.manifest ?? '')),
        classPath.scanned(),
        classPath.inPackages(() => packagesInConfigs(graph, [...manifests])),
      ),
    };
  });
}

/** A library that a `main` function's file uses may be what starts the program. */
function libraryLoader(graph: Graph, classPath: ClassPath, packageName: string, users: SourceFile[]): Found {
  const name = libraryOf(packageName);
  const sources = users.filter(({ role }) => role !== 'test');
  const starter = sources.find(({ facts }) => facts.definitions.some((it) => it.name === 'main'));
  const configs = () => resourcesWith(graph, distinctiveWords(name).at(-1) ?? name);
  return {
    name,
    aliases: [packageName],
    evidence: `${baseName((starter ?? users[0]!).path)} imports it`,
    ...anyOf(
      classPath.scanned(sources.length === 0),
      classPath.writtenFor(packageName, users),
      classPath.inPackages(() => [...packagesInStrings(graph, users), ...packagesInConfigs(graph, configs())]),
      starter ? classPath.hosted(({ project }) => project === starter.project) : {},
    ),
  };
}

function idleLoader(classPath: ClassPath, name: string, declared: { scope: string }[]): Found {
  const mayStartItself = declared.some(({ scope }) => scope !== 'test' && scope !== 'unread');
  return {
    name,
    // A jar has no group, but its first word is often one.
    aliases: name.includes(':') ? [] : name.split('-', 1),
    evidence: 'it is a dependency that no code is seen to import',
    ...anyOf(
      classPath.scanned(declared.every(({ scope }) => scope === 'test')),
      mayStartItself ? classPath.unloaded() : {},
    ),
  };
}

function ownLoaders(graph: Graph, loaders: readonly SourceFile[]): Found[] {
  if (loaders.length === 0) return [];
  const { program, texts } = graph;
  // The name of a nested class has a dollar sign.
  const findsNested = loaders.some(({ path }) => /["']\$["']/.test(texts.read(path)));
  return [
    {
      name: 'ClassLoader',
      evidence: `${baseName(loaders[0]!.path)} loads classes by computed names`,
      reaches: () => false,
      reachesSymbol: (symbol) =>
        program.parent(symbol) === NO_SYMBOL
          ? couldBeScanned(graph, symbol)
          : findsNested && program.definition(symbol).kind === 'class',
    },
  ];
}

/** The resources that have a word in their name or their text. */
function resourcesWith({ tree, texts }: Graph, word: string): string[] {
  const named = tree.paths.filter((it) => it.includes(word) && baseName(it).includes(word));
  return [...named, ...texts.filesWith(word)].filter((it) => !NO_SETTINGS.test(it));
}
