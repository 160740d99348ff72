// Code that the compiler sees and the parser does not: what a build script writes, and included text.
import { groupBy } from '../../base/collections.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import type { Package } from './manifests.ts';
import { type RustResolver, resolverOf } from './resolver.ts';
import { loadsFile } from './scope.ts';

export function addGeneratedUses(context: LanguageContext<Package>, graph: Graph, roots: Roots): void {
  const resolver = resolverOf(graph, context.files[0]!);
  for (const files of filesByPackage(context, graph).values()) {
    const namedIn = (paths: string[]) => symbolsNamedIn(graph, files, paths);
    for (const symbol of namedIn(files.flatMap(includedText)))
      roots.callBack(symbol, 'a file that is compiled into its crate names it');
    const scripts = files.some(includesBuildOutput)
      ? files.filter((it) => resolver.tree.cratesOf(it)[0]?.kind === 'build')
      : [];
    for (const symbol of namedIn(scripts.map(({ path }) => path)))
      roots.doubt(symbol, 'the build script has its name, and may write code that uses it');
    for (const symbol of namedIn(files.flatMap(documentsOf))) {
      if (graph.program.definition(symbol).visibility === 'public')
        roots.doubt(symbol, 'a document that the crate includes has its name, and may test it');
    }
    for (const file of scripts.length > 0 ? files : [])
      roots.doubtIfUnloaded(file, 'the build script writes code that the crate includes, which may declare its module');
    addUnreadModules(files, graph, resolver, roots);
  }
}

export function filesByPackage({ files }: LanguageContext, graph: Graph): Map<Package | undefined, SourceFile[]> {
  return groupBy(files, (file) => resolverOf(graph, file).crates.packagesOf(file)[0]);
}

/** The symbols of the files whose names stand in any other of the texts. */
export function symbolsNamedIn(graph: Graph, files: readonly SourceFile[], paths: readonly string[]): SymbolId[] {
  const { program, texts } = graph;
  const own = new Set(files);
  return paths.flatMap((path) =>
    [...new Set(texts.read(path).match(/\w+/g))]
      .flatMap((word) => program.byName.get(word) ?? [])
      .filter((it) => own.has(program.fileOf(it)) && program.fileOf(it).path !== path),
  );
}

export function includesBuildOutput({ facts }: SourceFile): boolean {
  return (
    facts.names.includes('OUT_DIR') ||
    facts.names.includes('include_proto') ||
    facts.imports.some((it) => it.specifier === 'include')
  );
}

/** The Markdown files that it names, as `#[doc = include_str!("../README.md")]` does. Their examples are tests. */
export function documentsOf(file: SourceFile): string[] {
  return stringsIn(file.facts).flatMap((text) => (text.endsWith('.md') ? joinPath(folderOf(file.path), text) : []));
}

/** Code that it includes from a file that is not named as Rust. */
function includedText({ facts, path }: SourceFile): string[] {
  return facts.imports.flatMap(({ specifier }) =>
    specifier.startsWith('include ') && !specifier.endsWith('.rs')
      ? joinPath(folderOf(path), specifier.slice('include '.length))
      : [],
  );
}

/** A module that is missing, vendored or too large may use whatever it can see, and declare the files below it. */
function addUnreadModules(files: readonly SourceFile[], graph: Graph, resolver: RustResolver, roots: Roots): void {
  for (const parent of files.filter(({ role }) => role === 'source' || role === 'test')) {
    const targets = graph.importTargets(parent);
    const unread = parent.facts.imports.find((it, index) => loadsFile(it) && targets[index]!.kind === 'unresolved');
    if (!unread) continue;
    const doubt = `the module ${unread.alias}, which was not read, may use it`;
    for (const file of files) {
      roots.doubtIfUnloaded(file, doubt);
      for (const symbol of graph.program.symbolsIn(file))
        if (resolver.canSee(parent, symbol)) roots.doubt(symbol, doubt);
    }
  }
}
