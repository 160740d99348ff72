// Where code stands: its line, its symbol and its service.
import { findLineStarts, lineAt } from '@reforge/parser';
import { derived, memoize } from '../../base/collections.ts';
import { foldersAbove } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Place } from './model.ts';

/** Files that make their folder a unit of deployment, even in a language that is not parsed. */
const SERVICE_MARKS = /\/(?:Dockerfile[^/]*|Containerfile|Procfile|requirements\.txt|Gemfile|[^/]+\.csproj)$/;

export function placeAt(file: SourceFile, offset: number): Place {
  return { path: file.path, line: lineOf(file, offset), source: { file, offset } };
}

/** A file that no dialect parses, with the place of any offset in it. */
export function readSchemaFile({ texts }: Graph, path: string): { text: string; placeOf(offset: number): Place } {
  const text = texts.read(path).replace(/\r(?!\n)/g, '\n');
  const lines = findLineStarts(text);
  return { text, placeOf: (offset) => ({ path, line: lineAt(lines, offset) }) };
}

export function keyOf({ path, line, source }: Place): string {
  return `${path}:${source?.offset ?? line}`;
}

/** The innermost function around a place, or else the outermost definition. */
export function symbolAround({ file, offset }: NonNullable<Place['source']>): SymbolId {
  const { definitions } = file.facts;
  const around = definitions.flatMap(({ start, end }, index) => (start <= offset && offset < end ? index : []));
  const index = around.findLast((it) => isCallableKind(definitions[it]!.kind)) ?? around[0];
  return index === undefined ? NO_SYMBOL : file.firstSymbol + index;
}

/** The folder of the service that holds a path: the nearest with a manifest or a container file. */
export const serviceFinder = derived(({ projects, tree }: Graph) => {
  const roots = new Set(projects.map(({ root }) => root));
  const isRoot = memoize(
    (folder: string) => roots.has(folder) || tree.filesIn(folder).some((it) => SERVICE_MARKS.test(it)),
  );
  return memoize((path: string) => foldersAbove(path).find(isRoot) ?? '');
});

/** A server in a test is a stand-in, and answers only its own file, which then calls no other. */
export function reachableFrom<T extends { server: Place }>(client: Place, servers: readonly T[]): T[] {
  const standIns = servers.filter(({ server }) => isInTest(server) && server.path === client.path);
  return standIns.length > 0 ? standIns : servers.filter(({ server }) => !isInTest(server));
}

export function isInTest({ source }: Place): boolean {
  return source?.file.role === 'test';
}

/** Generators spell one name as `GetCart`, `getCart` and `get_cart`. */
export function folded(name: string): string {
  return name.replace(/[^a-z\d]/gi, '').toLowerCase();
}
