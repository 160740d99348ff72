// How far a library that the code imports could reach, if it is one that loads files by convention.
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { baseName, folderOf, foldersHolding } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Loaded, Loader } from '../../graph/support.ts';
import { endsOf } from '../../liveness/path-keys.ts';
import { hasCommand } from './lock-files.ts';
import { packageName } from './module-locator.ts';
import { isCheckerConfig, setsUpBuild } from './tool-configs.ts';

/** The start of a statement, up to where it passes on the place of its own file. */
const PASSES_ITS_PLACE =
  /[^;\n]{1,160}(?:__dirname|import\.meta\.(?:dirname|url)|process\.cwd\(\)|[(,]\s*module\s*[,)])/g;

export function libraryLoaderFinder(graph: Graph, loaded: Loaded) {
  const { tree, program } = graph;
  /** One for each project that imports it. */
  function loadersOf(name: string, importers: readonly SourceFile[]): Loader[] {
    const counted = importers.filter(
      ({ role, path }) => role !== 'fixture' && role !== 'example' && !isCheckerConfig(path),
    );
    return [...groupBy(counted, ({ project }) => project).values()].flatMap((it) => inProject(name, it) ?? []);
  }

  function inProject(name: string, importers: SourceFile[]): Loader | undefined {
    const { project } = importers[0]!;
    const loader = ({ path }: SourceFile) => ({
      name,
      evidence: `${baseName(path)} imports it`,
      folder: project?.root ?? '',
    });
    // It is a plug-in of the tool.
    const config = importers.find(({ path }) => setsUpBuild(path));
    if (config) return loader(config);
    const isDeclared = project?.dependencies.some((it) => it.name === name) ?? false;
    if (!isDeclared && name.includes('/') && folderEnds(graph).has(name.slice(1))) return undefined;
    const command = project && hasCommand(graph.tree, project.manifest, name);
    const isHost = command ?? !isDeclared;
    const written = new Set(importers);
    const live = importers.filter((it) => it.role === 'source' && loaded.isLoaded(it));
    const starter = live.find((it) => mayLeaveStartTo(name, it));
    if (starter) {
      const reaches = (file: SourceFile) =>
        (isHost && written.has(file)) ||
        (file.project === project && (loaded.isUnimported(file) || isMostlyUnimported(folderOf(file.path))));
      return { ...loader(starter), reaches };
    }
    // What a bundle imports and no manifest declares is an alias, or a module that the bundler makes.
    const cannotRun = command === false || (command === undefined && !isDeclared);
    if (cannotRun && importers.every((it) => loaded.isBundled(it))) return undefined;
    // The files that were written for it import it, or lie in folders of their own.
    const reaches = (file: SourceFile) =>
      (written.has(file) && (isHost || loaded.isUnimported(file))) ||
      ((live.length > 0 || command !== false) && file.project === project && loaded.isInUnreachedFolder(file));
    return { ...loader(live[0] ?? importers[0]!), reaches };
  }

  /** A program's first file imports it, or a file tells it where the source lies. In a bundle, the first does nothing else. */
  function mayLeaveStartTo(name: string, file: SourceFile): boolean {
    const { imports, definitions, exports } = file.facts;
    const own = imports.filter(({ specifier }) => packageName(specifier) === name && !/\.s?css$/.test(specifier));
    if (!own.some(({ kind }) => kind !== 'type')) return false;
    const isFirst = loaded.isUnimported(file) && !CHORE.test(file.path);
    if (loaded.isBundled(file))
      return isFirst && definitions.length + exports.length === 0 && imports.every(({ alias }) => alias === '');
    const words = [name, ...own.map(({ alias }) => alias).filter(Boolean)];
    return isFirst || passingWords(file).some((it) => words.includes(it));
  }

  const passingWords = memoize(({ path, facts }: SourceFile) => {
    const mayPass = facts.names.some((it) => /^(?:__dirname|dirname|url|cwd|module)$/.test(it));
    const statements = mayPass ? (graph.texts.read(path).match(PASSES_ITS_PLACE) ?? []) : [];
    return statements.flatMap((it) => it.match(/[\w$@/-]+/g) ?? []);
  });

  const isMostlyUnimported = memoize((folder: string) => {
    const files = tree
      .filesIn(folder)
      .flatMap((it) => program.fileAt(it) ?? [])
      .filter(({ role }) => role === 'source');
    return files.filter((it) => !loaded.isLoaded(it)).length * 2 >= files.length;
  });

  return loadersOf;
}

/** A script for one task starts no application. */
const CHORE = /(?:^|\/)(?:scripts?|tools?|extras?|migrations?|seeds?|\.\w+)\//;

/** An undeclared `@shop/cart` is an alias if there is a folder `shop/cart`. */
const folderEnds = derived(({ files }: Graph) => new Set([...foldersHolding(files)].flatMap(endsOf)));
