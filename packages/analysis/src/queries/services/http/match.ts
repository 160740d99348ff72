// Decides which route answers each request, and whether anything is left in doubt.

import { groupBy, memoize } from '../../../base/collections.ts';
import { baseName } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import { type Place, serviceFinder } from '../../../graph/tracing/places.ts';
import { isUnder } from '../../../graph/tracing/sources.ts';
import { HOLE } from '../../../graph/tracing/values.ts';
import { ANY_METHOD, type Route } from '../../../languages/contract/routes.ts';
import { supportOf } from '../../../languages/index.ts';
import { isInTest, keyOf, type Link, type Linkage, type Miss, reachableFrom } from '../model.ts';
import { BROWSER_CLIENTS, TEST_CLIENTS } from './clients.ts';
import { type Fit, fit, namesOf, type Pattern, readPattern, type Url } from './paths.ts';
import type { Request } from './requests.ts';
import { routeFinder } from './route-tree.ts';

interface Served extends Route {
  pattern: Pattern;
  service: string;
}

interface Routes {
  near(url: Url): Served[];
  services: ReadonlySet<string>;
}

interface Match extends Fit {
  route: Served;
}

/** What one of a request's URLs leads to. `isAimed`: the URL says which service it means. */
type Outcome = { matches: Match[]; isAimed: boolean; reason?: undefined } | { reason: string; matches?: undefined };

const INTERNAL_HOST = /^(?:[^.]+|127\.0\.0\.1|0\.0\.0\.0|.*\.(?:local|localhost|internal|svc))$/;
const PROXY_SEGMENT = /^(?:api|v\d+|backend)$/;
/** Words that say nothing of which service a setting or a folder means. */
const GENERIC_WORDS = new Set(
  `api url uri addr address host hostname port base root endpoint origin service svc server backend app http https public
   internal vite next react vue nuxt expo env environ process meta import os config settings self this get path prefix
   default local localhost cluster rest v1 v2`.split(/\s+/),
);
const COMPUTED = 'the URL is computed';
const OUTSIDE = 'the host is outside the repository';
const MAX_RIVALS = 3;
/** A file's requests settle their target if this many routes of one service answer this share of them. */
const AGREEMENT = { routes: 3, share: 0.75 };

export function matchRequests(graph: Graph, routes: readonly Route[], requests: readonly Request[]): Linkage {
  const serviceOf = serviceFinder(graph);
  const served = routes.map((it) => ({ ...it, pattern: readPattern(it.path), service: serviceOf(it.server.path) }));
  const known = { near: routeFinder(served), services: new Set(served.map(({ service }) => service)) };
  const links: Link[] = [];
  const misses: Miss[] = [];
  const results = requests.map((request) => {
    const outcomes = request.urls.map((url) => resolve(request, url, known, serviceOf(request.client.path)));
    return { request, outcomes, matches: outcomes.flatMap((it) => it.matches ?? []) };
  });
  const sharingBase = groupBy(results, ({ request: { client, via, urls } }) =>
    [(via ?? client).path, urls[0]!.base, ...urls[0]!.baseHoles.flatMap(namesOf)].join(' '),
  );
  for (const group of sharingBase.values()) {
    const agreed = agreedService(group.map(({ matches }) => matches));
    for (const { request, outcomes, matches: found } of group) {
      const { client, via, method, urls, library } = request;
      // A path without a word of its own fits only once the service is known.
      const retried = found.length === 0 && agreed !== undefined ? urls : [];
      const all = [
        ...found,
        ...retried.flatMap((url) => resolve(request, url, known, serviceOf(client.path), agreed).matches ?? []),
      ];
      const isAimed = outcomes.some((it) => it.matches && it.isAimed);
      const isAgreed = !isAimed && all.some(({ route }) => route.service === agreed);
      const matches = distinct(isAgreed ? all.filter(({ route }) => route.service === agreed) : all);
      if (matches.length === 0 || matches.length > MAX_RIVALS) {
        const reason = matches.length > 0 ? `${matches.length} routes fit` : outcomes[0]!.reason!;
        // A generated client's run-time sends what its methods describe.
        const isPlumbing = client.source?.file.role === 'generated' && reason === COMPUTED;
        if (library !== undefined && !isPlumbing)
          misses.push({
            protocol: 'http',
            route: `${method ?? '?'} ${urls[0]!.text}`,
            client,
            reason,
            isUnread: reason === COMPUTED || reason === OUTSIDE,
          });
        continue;
      }
      const doubt =
        (matches.length > 1 && `${matches.length} routes fit`) ||
        (!method && 'the method is computed') ||
        (library === undefined && !isAgreed && 'the receiver is not known to be an HTTP client') ||
        (!isAimed && !isAgreed && 'the base URL does not say which service is meant');
      for (const { route, doubt: own } of matches)
        links.push({
          protocol: 'http',
          route: labelOf(route),
          client,
          server: route.server,
          via,
          doubt: own ?? (doubt || undefined),
        });
    }
  }
  return { links, misses, handlers: served.map((it) => ({ protocol: 'http', route: labelOf(it), server: it.server })) };
}

function resolve(
  { method, client, library }: Request,
  url: Url,
  routes: Routes,
  home: string,
  agreed?: string,
): Outcome {
  const host = /\/\/(?:.*@)?([^:]*)/.exec(url.base)?.[1] ?? '';
  if (host && !host.endsWith(HOLE) && !INTERNAL_HOST.test(host)) return { reason: OUTSIDE };
  if (!host && url.base && url.segments.length === 0) return { reason: COMPUTED };
  const isInProcess = isUnder(library, TEST_CLIENTS) || (!url.base && isInTest(client) && !library);
  const isSameOrigin = !url.base && isUnder(library, BROWSER_CLIENTS);
  const mayLackPrefix = url.base ? url.base.endsWith(HOLE) : !isSameOrigin && !isInProcess;
  // Remembered for one URL, since it is asked of every route.
  const namesOfService = memoize(serviceNames);
  const names = (hint: string, service: string) => namesOfService(service).includes(hint.replace(/s$/, ''));
  const essenceOfSegment = memoize(essenceOf);
  const fitting = routes.near(url).flatMap((route) => {
    const found = fit(
      url,
      route.pattern,
      mayLackPrefix,
      (it) => PROXY_SEGMENT.test(it) || names(essenceOfSegment(it), route.service),
    );
    return found ? { ...found, route, server: route.server } : [];
  });
  const hints = [host.split('.')[0]!.replace(/^\d+$/, ''), ...url.baseHoles.flatMap(namesOf)]
    .map(essenceOf)
    .filter(Boolean);
  const isMeant = (service: string) =>
    service === agreed
      ? true
      : service === home
        ? isInProcess || isSameOrigin
        : hints.some((hint) => names(hint, service));
  const reachable = reachableFrom(client, fitting).filter(
    ({ literals, route }) => literals > 0 || isMeant(route.service),
  );
  const allowed = reachable.filter(({ route }) => !method || route.method === method || route.method === ANY_METHOD);
  // A wildcard that answers everything says nothing of a call to another service.
  const meant = allowed.filter(({ route, literals, doubt }) => isMeant(route.service) && (literals > 0 || !doubt));
  const matches = bestOf(meant.length > 0 ? meant : allowed.filter(({ literals }) => literals > 0));
  if (matches.length > 0) {
    const isElsewhere = matches.every(({ route }) => route.service !== home);
    const isLocal = /^(?:localhost|127\.0\.0\.1)$/.test(host) || url.baseHoles.some(({ isSetting }) => isSetting);
    // A server's own settings mostly name other people's services.
    const isBackend =
      hints.length === 0 && isLocal && isElsewhere && mayRunInBrowser(client) && !routes.services.has(home);
    return { matches, isAimed: meant.length > 0 || isSameOrigin || isBackend };
  }
  const others = [...new Set(reachable.filter(({ doubt }) => !doubt).map(({ route }) => route.method))];
  if (others.length > 0) return { reason: `the path is served for ${others.sort().join(', ')} only` };
  return {
    reason: url.segments.length > 0 && url.segments.every((it) => it === HOLE) ? COMPUTED : 'no route has this path',
  };
}

function mayRunInBrowser({ source }: Place): boolean {
  return supportOf(source!.file.language).services.clients.some(({ runs }) => runs === 'in browser');
}

/** In each service, the most specific. A match in doubt counts only where there is no other. */
function bestOf(matches: readonly Match[]): Match[] {
  const sure = matches.filter(({ doubt }) => !doubt);
  const rankOf = ({ rank, route }: Match) => `${rank}${Number(route.method !== ANY_METHOD)}`;
  return [...groupBy(sure.length > 0 ? sure : matches, ({ route }) => route.service).values()].flatMap((rivals) => {
    const top = rivals.map(rankOf).sort().at(-1);
    const best = rivals.filter((it) => rankOf(it) === top);
    const { order } = best[0]!.route;
    const earlier = rivals.filter(
      ({ route }) =>
        order &&
        route.order?.path === order.path &&
        route.order.line < order.line &&
        !best.some((it) => it.route === route),
    );
    return [...earlier, ...best];
  });
}

/** One for each handler: the surest. */
function distinct(matches: readonly Match[]): Match[] {
  const groups = groupBy(matches, ({ route }) => keyOf(route.server));
  return [...groups.values()].map((same) => same.find(({ doubt }) => !doubt) ?? same[0]!);
}

function agreedService(requests: readonly Match[][]): string | undefined {
  const sure = requests.map((matches) => matches.filter(({ doubt }) => !doubt).map(({ route }) => route));
  const agreed = [...groupBy(sure.flat(), ({ service }) => service)].filter(
    ([service, routes]) =>
      new Set(routes.map(({ path }) => path)).size >= AGREEMENT.routes &&
      sure.filter((it) => it.some((route) => route.service === service)).length >= AGREEMENT.share * requests.length,
  );
  return agreed.length === 1 ? agreed[0]![0] : undefined;
}

function labelOf({ method, pattern }: Served): string {
  return `${method} ${pattern.text}`;
}

/** `CART_SERVICE_URL`, `cartSvcAddr` and `cartservice` are all `cart`. */
function essenceOf(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return words
    .filter((it) => !GENERIC_WORDS.has(it))
    .join('')
    .replace(/(?:service|svc|server)$/, '');
}

/** `shop-order-service` answers to `shoporder` and to `order`, with or without a plural. */
function serviceNames(folder: string): string[] {
  const words = baseName(folder).split(/[-_.]/);
  return words.map((_, at) => essenceOf(words.slice(at).join('-')).replace(/s$/, '')).filter(Boolean);
}
