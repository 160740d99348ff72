// Links HTTP requests to routes, reading only the files that could hold either.

import { derived } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { serviceFinder } from '../../../graph/tracing/places.ts';
import { importsAny } from '../../../graph/tracing/sources.ts';
import { openTracer } from '../../../graph/tracing/tracer.ts';
import { literal, NAMELESS, type Text } from '../../../graph/tracing/values.ts';
import { ANY_METHOD, type Route } from '../../../languages/contract/routes.ts';
import { supportOf } from '../../../languages/index.ts';
import { type Linkage, SERVICES } from '../model.ts';
import { annotatedMethods } from './annotations.ts';
import { BASE_OPTIONS, CLIENT_MODULES, REQUEST_CALLS } from './clients.ts';
import { matchRequests } from './match.ts';
import { type Request, RequestReader, withBase } from './requests.ts';
import { Routers } from './routers.ts';

const READERS = SERVICES.flatMap(({ routeReaders }) => routeReaders);
const ROUTERS = SERVICES.flatMap(({ routers }) => routers);
const SERVER_MODULES = [
  ...READERS,
  ...SERVICES.flatMap((it) => it.annotations),
  ...ROUTERS.filter((it) => !it.servesWith),
].flatMap((it) => it.modules);
const TELLING_NAMES = new Set([
  ...SERVICES.flatMap(({ routerCalls }) => Object.keys(routerCalls)),
  ...REQUEST_CALLS.keys(),
  ...BASE_OPTIONS,
  'method',
]);
/** Picks the files to parse, and decides nothing else. */
const PATH_IN_TEXT = /["'`}]\/[\w{:$<"'`]|["'`](?:https?:\/|api)\/|\bfetch\(/;

export function servesHttp(graph: Graph): boolean {
  return graph.files.some(
    (file) =>
      (file.role === 'source' || file.role === 'example' || file.role === 'generated') &&
      (declaresRoutes(graph, file) || fileRoutes(graph, file).length > 0),
  );
}

export async function linkHttp(graph: Graph): Promise<Linkage> {
  const read = graph.files.filter(({ role }) => role !== 'fixture' && role !== 'ignored');
  const serviceOf = serviceFinder(graph);
  const declaring = new Set(read.filter((file) => declaresRoutes(graph, file)));
  const serving = new Set([...declaring].map(({ path }) => serviceOf(path)));
  const sends = (file: SourceFile) => importsAny(graph, file, CLIENT_MODULES);
  const candidates = read.filter((file) => declaring.has(file) || maySendRequests(graph, file));
  // A file may add routes to a router that it is handed.
  const files = candidates.filter((it) => declaring.has(it) || (it.role !== 'test' && serving.has(serviceOf(it.path))));
  const tracer = await openTracer(graph, candidates);
  const routers = new Routers(tracer);
  for (const file of files) routers.read(file);
  const annotated = files.flatMap((file) => annotatedMethods(tracer, file, files));
  const importing = (modules: readonly string[]) => files.filter((file) => importsAny(graph, file, modules));
  const routes = [
    ...routers.routes(),
    ...annotated.filter(({ target }) => target === undefined),
    ...READERS.flatMap((it) => it.read?.(tracer, importing(it.modules), routers.claimed) ?? []),
    ...read.flatMap((file) => fileRoutes(graph, file)),
  ];
  const words = [...new Set(routes.flatMap(({ path }) => /.*(\/[\w.-]+)/.exec(`/${path}`)?.[1] ?? []))];
  const mayCall = (file: SourceFile) => {
    if (file.role !== 'test' || declaring.has(file)) return true;
    const text = routes.length > 0 ? graph.texts.read(file.path) : '';
    return text !== '' && (sends(file) || words.some((it) => text.includes(it)));
  };
  const reader = new RequestReader(tracer, candidates.filter(mayCall));
  const declared = annotated.flatMap(({ method, path, server: client, target }): Request[] => {
    if (target === undefined) return [];
    const written: Text = { kind: 'text', parts: path.split(/(\0)/).map((it) => (it === '\0' ? NAMELESS : it)) };
    const bases = target ? [literal(`http://${target.replaceAll('\0', '')}`)] : reader.sharedBases(client.path);
    return [{ method: method === ANY_METHOD ? 'GET' : method, urls: withBase(bases, [written]), client, library: '' }];
  });
  return matchRequests(graph, routes, [...reader.requests(routers.claimed), ...declared]);
}

/** By its imports and its words alone. */
export function maySendRequests(graph: Graph, file: SourceFile): boolean {
  return hasTellingName(file.facts) && (importsAny(graph, file, CLIENT_MODULES) || hasPath(graph, file));
}

export function declaresRoutes(graph: Graph, file: SourceFile): boolean {
  const { names } = file.facts;
  return (
    importsAny(graph, file, SERVER_MODULES) ||
    ROUTERS.some(
      (it) =>
        it.servesWith && importsAny(graph, file, it.modules) && it.servesWith.some((name) => names.includes(name)),
    )
  );
}

export function fileRoutes(graph: Graph, file: SourceFile): Route[] {
  return supportOf(file.language).services.routeReaders.flatMap((it) => it.readPath?.(graph, file) ?? []);
}

const hasTellingName = derived(({ names }: SourceFile['facts']) => names.some((it) => TELLING_NAMES.has(it)));

/** By the facts, which last for as long as the text does. */
const filesWithPaths = new WeakMap<SourceFile['facts'], boolean>();

function hasPath({ texts }: Graph, { facts, path }: SourceFile): boolean {
  if (!filesWithPaths.has(facts)) filesWithPaths.set(facts, PATH_IN_TEXT.test(texts.read(path)));
  return filesWithPaths.get(facts)!;
}
