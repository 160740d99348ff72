// Refuses a home whose imports, or the imports of which, would change what programs do while they load.
import { DefinitionFlag, FileFlag } from '@reforge/parser/internal';
import { closure, memoizeIn } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import { refuse } from '../../edit/merge/copy.ts';
import type { Links } from '../../edit/merge/links.ts';
import { importsOf } from '../../edit/remove/site.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { isStoodInFor } from './uses.ts';

const ELSEWHERE = 'name another file as to';

/** All that loading the file loads. */
export const loadedWith = memoizeIn((graph: Graph, file: SourceFile) =>
  closure([file], (it) => graph.importEdges(it).flatMap(({ to, kind }) => (kind === 'runtime' ? to : []))),
);

export function runsCode({ facts }: SourceFile): boolean {
  return (facts.flags & FileFlag.RunsCode) !== 0;
}

function mayHaveEffect(file: SourceFile): boolean {
  return (
    runsCode(file) || file.facts.definitions.some(({ name, flags }) => flags & DefinitionFlag.Effect || name === 'init')
  );
}

/** The library that an import loads, if it is one that some programs may lack: a browser has no file system. */
function libraryAt(graph: Graph, file: SourceFile, index: number): string | [] {
  const { loading } = supportOf(file.language);
  const [target, { kind, specifier }] = [graph.importTargets(file)[index]!, file.facts.imports[index]!];
  const isEverywhere = loading.unit !== 'module' || (loading.searchPath && loading.isStandard(specifier));
  return target.kind === 'external' && kind === 'runtime' && !isEverywhere ? target.name : [];
}

function librariesOf(graph: Graph, files: Iterable<SourceFile>): string[] {
  return [...files].flatMap((file) => file.facts.imports.flatMap((_, index) => libraryAt(graph, file, index)));
}

/** `user` would import `home`. If the caller `isNamed` that, it may bring libraries along. */
export function checkUser(view: View, home: SourceFile, user: SourceFile, isNamed: boolean): void {
  const { graph } = view;
  const { loading } = supportOf(home.language);
  const imports = (from: SourceFile) =>
    graph.importEdges(from).some(({ to, kind }) => to === home && kind === 'runtime');
  const fail = (why: string) =>
    refuse(`${view.show(user.path)} would import ${view.show(home.path)}, ${why}`, ELSEWHERE);
  if (loading.unit === 'none' || (loading.unit === 'package' && folderOf(home.path) === folderOf(user.path))) return;
  if (isStoodInFor(graph, home)) fail('which a test replaces');
  // Even a cycle that is there already may not bear one more name being taken while it loads.
  if (loadedWith(graph, home).has(user)) fail('which imports it');
  const known = loadedWith(graph, user);
  const gained = [...loadedWith(graph, home)].filter((it) => !known.has(it));
  // Where a neighbour loads it, the program does, and in the same surroundings.
  const isFamiliar =
    isNamed ||
    graph.files.some((it) => it.role === user.role && folderOf(it.path) === folderOf(user.path) && imports(it));
  const noisy = gained.find(isFamiliar ? runsCode : mayHaveEffect);
  if (noisy) fail(`and so run ${view.show(noisy.path)}`);
  const has = new Set(librariesOf(graph, known));
  const library = !isFamiliar && librariesOf(graph, gained).find((it) => !has.has(it));
  if (library) fail(`and so load ${library}`);
}

/** Whatever imports `home` already would load all that the shared code imports. */
export function checkImporters(view: View, home: SourceFile, imports: Links['imports'], isNamed: boolean): void {
  const { graph } = view;
  const files = imports.flatMap(({ page: { file }, index }) => {
    const target = graph.importTargets(file)[index]!;
    const isLoaded = 'files' in target && file.facts.imports[index]!.kind === 'runtime';
    return isLoaded ? target.files.flatMap((it) => [...loadedWith(graph, it)]) : [];
  });
  const libraries = [
    ...imports.flatMap(({ page, index }) => libraryAt(graph, page.file, index)),
    ...librariesOf(graph, files),
  ];
  for (const importer of imports.length > 0 ? new Set(importsOf(graph, home).map(({ file }) => file)) : []) {
    const known = loadedWith(graph, importer);
    const has = new Set(librariesOf(graph, known));
    const noisy = files.find((it) => !known.has(it) && (isNamed ? runsCode(it) : mayHaveEffect(it)));
    const gained = noisy ? view.show(noisy.path) : !isNamed && libraries.find((it) => !has.has(it));
    if (gained) refuse(`through ${view.show(home.path)}, ${view.show(importer.path)} would load ${gained}`, ELSEWHERE);
  }
}
