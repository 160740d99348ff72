// The classes that the repository's own code could load by a name made at run time.

import type { FileFacts } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { findBoundUses } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { typesUsedBy } from './reflection.ts';

const DIRECTIVE = 'loads classes ';
/** A package or the start of a class's name, with dots or as the path of a resource. */
const PACKAGE_NAME = /^\/?(\w+(?:[./]\w+)*)[./]?\*{0,2}$/;
/** What follows the package in `"shop." + kind + "Step"` and in `"shop.${kind}Step"`. */
const FIXED_END = /^\.(?:"\s*\+\s*[\w.]+(?:\(\))?\s*\+\s*"|\$\{[\w.]+\})([A-Z]\w*)"\s*[;,)\n]/;
const DOTTED = /(?<![\w.])\w+(?:\.\w+)+/g;
const COORDINATE =
  /\b(?:group(?:Id)?|artifactId|name|namespace|\w*[aA]pplicationId|\w*Module(?:Name)?|module(?:Name)?|Automatic-Module-Name)\b[^\w\n]{1,8}(?:set\W+)?[\w.]+/g;

export function loadsClasses({ facts }: SourceFile): boolean {
  return facts.directives.some((it) => it.startsWith(DIRECTIVE));
}

/**
 * A class is in use if a loader, or a file that calls it, names both its package and its supertype.
 * With only the package, or only a supertype that the loader knows, it is in doubt.
 */
export function addLoadedClasses({ files }: LanguageContext, graph: Graph, roots: Roots): void {
  const { program, hierarchy } = graph;
  const subtypesFor = (file: SourceFile) => typesUsedBy(graph, file).flatMap((it) => hierarchy.descendants(it));
  for (const loader of files.filter(loadsClasses)) {
    const near = [loader, ...callersOf(graph, loader)];
    const subtypes = new Set(near.flatMap(subtypesFor));
    const packages = new Map(
      [...new Set(packagesInStrings(graph, near))].map((it) => [it, endingsAfter(graph, near, it)]),
    );
    const namedIn = (file: SourceFile) => {
      const endings = startsOf(file.facts.packageName).flatMap((it) => packages.get(it) ?? []);
      return program.topLevel(file).filter((type) => endings.some((it) => program.definition(type).name.includes(it)));
    };
    const named = new Set(packages.size > 0 ? files.flatMap(namedIn) : []);
    const reason = `${loader.path} loads classes by name`;
    for (const type of new Set([...named, ...subtypesFor(loader)])) {
      if (program.definition(type).kind !== 'class') continue;
      if (named.has(type) && subtypes.has(type)) roots.use(type, reason, loader.role === 'test' ? 'test' : 'entry');
      else roots.doubt(type, reason);
    }
  }
}

/** The packages, and starts of them, that a string in one of the files holds. */
export function packagesInStrings(graph: Graph, files: readonly SourceFile[]): string[] {
  return files.flatMap((it) => dottedStrings(it.facts)).filter((it) => packagesIn(graph).has(it));
}

/** The same for configs and build files. A project's group is as a rule its top package, and says nothing. */
export function packagesInConfigs(graph: Graph, paths: readonly string[]): string[] {
  const names = paths.flatMap((it) => graph.texts.read(it).replace(COORDINATE, '').match(DOTTED) ?? []);
  return names.filter((it) => packagesIn(graph).has(it));
}

/** `a`, `a.b` and `a.b.c`, for the last. */
export function startsOf(name: string): string[] {
  return name.split('.').map((_, at, parts) => parts.slice(0, at + 1).join('.'));
}

/** For each string that starts with the package, the fixed end of the name that is built from it. Empty if there is none. */
function endingsAfter({ texts }: Graph, files: readonly SourceFile[], packageName: string): string[] {
  const start = new RegExp(`"/?${packageName.replaceAll('.', '[./]')}`);
  const rests = files.flatMap(({ path }) => texts.read(path).split(start).slice(1));
  return rests.length > 0 ? rests.map((it) => FIXED_END.exec(it)?.[1] ?? '') : [''];
}

/** Whether a file loads classes by computed names, or calls a method that does. */
export function isNearLoader(graph: Graph, file: SourceFile): boolean {
  return nearLoaders(graph).has(file);
}

const nearLoaders = derived(
  (graph: Graph) => new Set(graph.files.filter(loadsClasses).flatMap((it) => [it, ...callersOf(graph, it)])),
);

/** The other files that call a loading method, directly or through the methods beside it. */
function callersOf(graph: Graph, loader: SourceFile): Set<SourceFile> {
  const owners = loader.facts.directives.flatMap((it) => (it.startsWith(DIRECTIVE) ? +it.slice(DIRECTIVE.length) : []));
  const methods = new Set<SymbolId>(owners.filter((it) => it >= 0).map((it) => loader.firstSymbol + it));
  const callers = new Set<SourceFile>();
  for (const method of methods) {
    for (const { file, owner } of findBoundUses(graph, method)) {
      if (file !== loader) callers.add(file);
      else if (owner !== NO_SYMBOL) methods.add(owner);
    }
  }
  return callers;
}

/** Each package, and each start of one that is more than `com` or `org`. */
const packagesIn = derived(({ files }: Graph) => {
  const names = new Set(files.flatMap(({ family, facts }) => (family === 'jvm' ? facts.packageName : [])));
  return new Set([...names, ...[...names].flatMap((it) => startsOf(it).slice(1))]);
});

const dottedStrings = derived((facts: FileFacts) =>
  stringsIn(facts).flatMap((it) => PACKAGE_NAME.exec(it)?.[1]?.replaceAll('/', '.') ?? []),
);
