// Requests that a route answered before the change, and that none answers now.
import { groupBy } from '../../base/collections.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Place } from '../../graph/tracing/places.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { declaresRoutes, fileRoutes, servesHttp } from '../../queries/services/http/link-http.ts';
import { linkageOf } from '../../queries/services/linkage.ts';
import { type Link, SERVICES } from '../../queries/services/model.ts';

/** A string that could be a part of a route, with the word before it, which may be its method. */
const PIECE = /(\w*)[\s(=:[{]*r?["'`](\^?[\w/{}<>:*.$()?+\\[\]-]*)["'`]/g;
const ROUTE_WORDS = new Set([
  ...SERVICES.flatMap(({ routerCalls }) => Object.keys(routerCalls)),
  ...SERVICES.flatMap((it) =>
    it.annotations.flatMap(({ prefixes, methods }) => [...prefixes, ...Object.keys(methods)]),
  ),
]);
const ROUTE_OPTION = /path|prefix|version|methods?$|^value$|^url$|^register$/i;

export async function strandedCalls(comparison: Comparison): Promise<Missed[]> {
  const { before, after } = comparison;
  if (!mayMoveRoutes(comparison)) return [];
  const [then, now] = [await linkageOf(before)('http'), await linkageOf(after)('http')];
  const served = new Set(now.handlers.map(({ route }) => route));
  const orphans = then.links.filter(({ route }) => !served.has(route));
  // An unchanged call is known by its line's text.
  const keyOf = (graph: Graph, path: string, place: Place) => `${path}\0${textOfLine(graph, place)}`;
  const lost = groupBy(orphans, ({ client }) => keyOf(before, comparison.newPath(client.path), client));
  const answered = new Set(now.links.map(({ client }) => keyOf(after, client.path, client)));
  return [...lost].flatMap(([key, [link]]) => {
    const { route, server, client } = link as Link;
    const file = after.program.fileAt(comparison.newPath(client.path));
    const line = file && !answered.has(key) ? lineNow(after, file, client.line, textOfLine(before, client)) : undefined;
    // A call whose address changed on another line, and can no longer be read, may well have followed the route.
    const miss = now.misses.find((it) => it.client.path === file?.path && it.client.line === line);
    if (line === undefined || (miss ? miss.isUnread : comparison.changed.has(file!.path))) return [];
    const reason = `${route} is no longer served by ${comparison.view.show(server.path)}`;
    const doubt = 'a rewrite, or a route that was not read, may answer';
    return {
      file: file!.path,
      line,
      symbol: route,
      reason,
      cause: server.path,
      certainty: link!.doubt ? 'name' : 'exact',
      doubt,
    };
  });
}

/** Linking reads many files, so it waits for a change that takes away a route's file, export or piece of path. */
function mayMoveRoutes({ before, after, changed }: Comparison): boolean {
  const losesPiece = (path: string) => {
    const [old, file] = [before.program.fileAt(path), after.program.fileAt(path)];
    if (!old || old.role === 'test') return false;
    const [had, has] = [piecesOf(before, old), file ? piecesOf(after, file) : []];
    const left = groupBy(has, (it) => it);
    const gainsPrefix = has.some((it) => /^\w*(?:prefix|version)/i.test(it) && !had.includes(it));
    return gainsPrefix || had.some((it) => left.get(it)?.pop() === undefined);
  };
  return [...changed].some(losesPiece) && servesHttp(before);
}

function piecesOf(graph: Graph, file: SourceFile): string[] {
  const declares = declaresRoutes(graph, file);
  const written = [...graph.texts.read(file.path).matchAll(PIECE)].filter(
    ([, word = '', text = '']) =>
      (declares && (ROUTE_WORDS.has(word) || ROUTE_OPTION.test(word))) ||
      (text.startsWith('/') && (declares || ROUTE_WORDS.has(word) || /prefix|path|base|route/i.test(word))),
  );
  return [
    ...written.map(([, word, text]) => `${word} ${text}`),
    ...fileRoutes(graph, file).map(({ method }) => method),
  ];
}

function textOfLine({ texts, program }: Graph, { path, line }: Pick<Place, 'path' | 'line'>): string {
  const { lineStarts } = program.fileAt(path)!.facts;
  return texts
    .read(path)
    .slice(lineStarts[line - 1], lineStarts[line])
    .trim();
}

/** The nearest to where it was. */
function lineNow(graph: Graph, { path, facts }: SourceFile, former: number, text: string): number | undefined {
  const lines = Array.from(facts.lineStarts, (_, at) => at + 1).filter(
    (line) => textOfLine(graph, { path, line }) === text,
  );
  return lines.sort((a, b) => Math.abs(a - former) - Math.abs(b - former))[0];
}
