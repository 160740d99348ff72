// Which calls of one service are answered by which handlers of another.

import { ReforgeError } from '@reforge/host/internal';
import { groupBy } from '../../base/collections.ts';
import { isUnsupportedSource } from '../../base/file-roles.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { compareText, extensionOf, isWithin } from '../../base/paths.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import { type Place, serviceFinder, symbolAround } from '../../graph/tracing/places.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { linkageOf } from './linkage.ts';
import { isInTest, keyOf, PROTOCOLS, type Protocol } from './model.ts';

export interface ServiceLinkOptions extends AnalysisOptions {
  /** Default: all. */
  protocol?: Protocol | undefined;
  /** A file or a folder: only what has an end in it. */
  path?: string | undefined;
}

export interface ServiceEnd {
  file: string;
  line: number;
  symbol?: string;
}

export interface ServiceLink {
  protocol: Protocol;
  /** `GET /items/{id}`, `shop.Cart/AddItem` or `Query.cart`. */
  route: string;
  client: ServiceEnd;
  server: ServiceEnd;
  certainty: 'exact' | 'name';
  /** Why it is only `name`. */
  doubt?: string;
  /** The wrapper that sends the request, as `file:line`. */
  via?: string;
}

/** A call that no handler answers, or a handler that nothing calls. */
export interface Unmatched {
  protocol: Protocol;
  route: string;
  client?: ServiceEnd;
  server?: ServiceEnd;
  reason: string;
}

/** Calls between services, matched to their handlers. */
export interface ServiceLinks {
  root: string;
  counts: { exact: number; name: number; unmatched_calls: number; uncalled_handlers: number };
  /** Product code before tests. */
  links: ServiceLink[];
  /** Calls before handlers. */
  unmatched: Unmatched[];
  incomplete?: BlindSpot[];
}

export async function findServiceLinks(root: string, options: ServiceLinkOptions = {}): Promise<ServiceLinks> {
  const { protocol } = options;
  if (protocol !== undefined && !PROTOCOLS.includes(protocol))
    throw new ReforgeError('BAD_ARGUMENT', `protocol is ${protocol}`, `give one of ${PROTOCOLS.join(', ')}`);
  const view = await openView(root, options);
  const folder = options.path === undefined ? view.prefix : view.locate(options.path);
  if (!view.graph.tree.has(folder) && !view.graph.tree.hasFolder(folder))
    throw new ReforgeError(
      'FILE_NOT_FOUND',
      `${options.path} is no file or folder of the repository`,
      'check the path',
    );
  const isAsked = ({ path }: Place) => isWithin(folder, path);
  const linkages = await Promise.all((protocol ? [protocol] : PROTOCOLS).map(linkageOf(view.graph)));
  const all = linkages.flatMap((it) => it.links);
  const called = new Set(all.map(({ server }) => keyOf(server)));
  const links = inOrder(
    all.filter(({ client, server }) => isAsked(client) || isAsked(server)),
    (it) => [it.client, it.server],
  );
  const misses = inOrder(
    linkages.flatMap((it) => it.misses).filter(({ client }) => isAsked(client)),
    (it) => [it.client],
  );
  const idle = linkages
    .flatMap((it) => it.handlers)
    .filter(({ server }) => isAsked(server) && !isInTest(server) && !called.has(keyOf(server)));
  // A prefix that a setting may add does not make another route.
  const closed = new Set(idle.flatMap(({ route, server }) => (route.includes('…') ? [] : keyOf(server))));
  const uncalled = inOrder(
    idle.filter(({ route, server }) => !route.includes('…') || !closed.has(keyOf(server))),
    (it) => [it.server],
  );
  const exact = links.filter(({ doubt }) => !doubt).length;
  const incomplete = [...unparsedServices(view), ...(incompleteIn(view).incomplete ?? [])];
  return {
    root: view.root,
    counts: { exact, name: links.length - exact, unmatched_calls: misses.length, uncalled_handlers: uncalled.length },
    links: links.map(({ protocol, route, client, server, doubt, via }) => ({
      protocol,
      route,
      client: endAt(view, client),
      server: endAt(view, server),
      certainty: doubt ? 'name' : 'exact',
      ...(doubt && { doubt }),
      ...(via && { via: `${view.show(via.path)}:${via.line}` }),
    })),
    unmatched: [
      ...misses.map(({ protocol, route, client, reason }) => ({
        protocol,
        route,
        client: endAt(view, client),
        reason,
      })),
      ...uncalled.map(({ protocol, route, server }) => ({
        protocol,
        route,
        server: endAt(view, server),
        reason: 'no call found',
      })),
    ],
    ...(incomplete.length > 0 && { incomplete }),
  };
}

/** Sorted by their places, and each once. */
function inOrder<T extends { route: string }>(items: readonly T[], placesOf: (item: T) => Place[]): T[] {
  const keyed = items.map((item): [string, T] => {
    const places = placesOf(item).map((it) => `${Number(isInTest(it))}${it.path}\n${String(it.line).padStart(8)}`);
    return [`${places.join('\n')}\n${item.route}`, item];
  });
  return [...new Map(keyed)].sort(([a], [b]) => compareText(a, b)).map(([, item]) => item);
}

function endAt(view: View, { path, line, source }: Place): ServiceEnd {
  const symbol = source ? symbolAround(source) : NO_SYMBOL;
  return { file: view.show(path), line, ...(symbol !== NO_SYMBOL && { symbol: qualifiedName(view.graph, symbol) }) };
}

/** One entry for each service that has source in a language which is not parsed. */
function unparsedServices(view: View): BlindSpot[] {
  const { tree, program, unread } = view.graph;
  const listed = new Set(unread.map(({ file }) => file));
  const paths = tree.paths.filter((it) => isUnsupportedSource(it) && !program.fileAt(it) && !listed.has(it));
  return [...groupBy(paths, serviceFinder(view.graph))].map(([folder, files]) => ({
    file: view.show(folder),
    reason: `calls and handlers in .${[...new Set(files.map(extensionOf))].join(', .')} files are not read`,
  }));
}
