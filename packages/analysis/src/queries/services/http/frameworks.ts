// What is known of HTTP servers: how each makes a router, and what its methods and annotations mean.

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
export const ANY_METHOD = '*';

export interface RouterFramework {
  modules: readonly string[];
  /** The functions and types that give a router which serves from `/` unless it is mounted. Empty: the module itself. */
  apps: readonly string[];
  /** Those that give a router which serves only where it is mounted. */
  parts: readonly string[];
  /** The first route that fits answers, not the most specific. */
  isOrdered?: boolean;
  /** A pattern that ends with a slash answers all below it. */
  hasSubtrees?: boolean;
}

export const ROUTER_FRAMEWORKS: readonly RouterFramework[] = [
  { modules: ['express'], apps: ['', 'Express', 'Application'], parts: ['Router', 'IRouter'], isOrdered: true },
  { modules: ['fastify'], apps: ['', 'fastify'], parts: ['FastifyInstance'] },
  { modules: ['hono', '@hono/zod-openapi'], apps: ['Hono', 'OpenAPIHono'], parts: [], isOrdered: true },
  { modules: ['koa-router', '@koa/router'], apps: ['', 'Router'], parts: [], isOrdered: true },
  { modules: ['flask', 'quart'], apps: ['Flask', 'Quart'], parts: ['Blueprint'] },
  { modules: ['fastapi'], apps: ['FastAPI'], parts: ['APIRouter'], isOrdered: true },
  { modules: ['net/http'], apps: ['NewServeMux', 'ServeMux'], parts: [], hasSubtrees: true },
  { modules: ['github.com/gin-gonic/gin'], apps: ['Default', 'New', 'Engine'], parts: ['RouterGroup', 'IRouter'] },
  { modules: ['github.com/go-chi/chi'], apps: ['NewRouter', 'NewMux', 'Mux'], parts: ['Router'] },
  { modules: ['github.com/gorilla/mux'], apps: ['NewRouter'], parts: ['Router'], isOrdered: true },
  { modules: ['github.com/labstack/echo'], apps: ['New', 'Echo'], parts: ['Group'] },
  { modules: ['axum'], apps: ['new'], parts: ['Router'] },
];

/** The option with which a router is given a prefix, when it is made or mounted. */
export const PREFIX_OPTIONS = ['prefix', 'url_prefix'];

/** By family, then by method of a router. A number is the position of an argument. */
export interface RouterCall {
  /** It adds a route. Its method is its name, unless an argument or an option gives it. */
  route?: { method?: number | string; isDecorator?: boolean };
  /** Its result is a router below the path that it is given. */
  group?: boolean;
  /** The routers and callbacks among its arguments serve below the path or the prefix option, if there is one. */
  mount?: { replacesPrefix?: boolean };
}

const verbs = (spell: (method: string) => string, call: RouterCall = { route: {} }) =>
  Object.fromEntries(METHODS.map((method) => [spell(method), call]));
const lower = (method: string) => method.toLowerCase();
const any: RouterCall = { route: { method: ANY_METHOD } };
const mount: RouterCall = { mount: {} };

export const ROUTER_CALLS: Record<string, Record<string, RouterCall>> = {
  javascript: {
    ...verbs(lower),
    all: any,
    on: { route: { method: 0 } },
    route: { ...any, ...mount, group: true },
    basePath: { group: true },
    use: mount,
    register: mount,
  },
  python: {
    ...verbs(lower, { route: { isDecorator: true } }),
    route: { route: { method: 'GET', isDecorator: true } },
    api_route: { route: { method: 'GET', isDecorator: true } },
    add_url_rule: { route: { method: 'GET' } },
    add_api_route: { route: { method: 'GET' } },
    include_router: mount,
    mount,
    register_blueprint: { mount: { replacesPrefix: true } },
  },
  go: {
    ...verbs((method) => method),
    ...verbs((method) => method[0] + lower(method.slice(1))),
    Any: any,
    Handle: any,
    HandleFunc: any,
    Method: { route: { method: 0 } },
    MethodFunc: { route: { method: 0 } },
    Group: { ...mount, group: true },
    Route: { ...mount, group: true },
    PathPrefix: { group: true },
    Mount: mount,
  },
  rust: { route: any, nest: mount, nest_service: mount, merge: mount },
};

/** A class's annotation gives a prefix, and a method's the rest of the path. */
export interface AnnotationFramework {
  modules: readonly string[];
  prefixes: readonly string[];
  /** The HTTP method, by annotation. */
  methods: Record<string, string>;
  /** The methods are requests, not routes: always, or in a class with one of these annotations. */
  clients?: true | readonly string[];
  /** The call that puts a prefix before every route of the service. */
  globalPrefix?: string;
  /** The routes serve where they are mounted, which is not read. */
  isMounted?: boolean;
}

const named = (spell: (capitalised: string) => string) =>
  Object.fromEntries(METHODS.map((method) => [spell(method[0] + lower(method.slice(1))), method]));

export const ANNOTATION_FRAMEWORKS: readonly AnnotationFramework[] = [
  {
    modules: ['@nestjs/common'],
    prefixes: ['Controller'],
    methods: { ...named((it) => it), All: ANY_METHOD },
    globalPrefix: 'setGlobalPrefix',
  },
  {
    modules: ['org.springframework.web.bind.annotation'],
    prefixes: ['RequestMapping'],
    methods: { ...named((it) => `${it}Mapping`), RequestMapping: ANY_METHOD },
    clients: ['FeignClient'],
  },
  { modules: ['actix_web', 'rocket'], prefixes: [], methods: named(lower), isMounted: true },
  { modules: ['retrofit2.http'], prefixes: [], methods: named((it) => it.toUpperCase()), clients: true },
];

const NEST_MODULES = ['@nestjs/core'];
export const KTOR_MODULES = ['io.ktor.server.routing', 'io.ktor.routing'];
export const DJANGO_MODULES = ['django.urls', 'django.conf.urls', 'rest_framework.routers'];

/** A file whose path is its route. `path` captures that; the handlers are the exports named after methods, or the default. */
export const FILE_ROUTES = [
  { dependency: 'next', path: /^(?:src\/)?app((?:\/.*)?)\/route\.[jt]sx?$/, isDefault: false },
  { dependency: 'next', path: /^(?:src\/)?pages(\/api(?:\/.*?)?)(?:\/index)?\.[jt]sx?$/, isDefault: true },
  { dependency: '@sveltejs/kit', path: /^src\/routes((?:\/.*)?)\/\+server\.[jt]s$/, isDefault: false },
];

export const SERVER_MODULES = [
  ...ROUTER_FRAMEWORKS.flatMap(({ modules }) => modules),
  ...ANNOTATION_FRAMEWORKS.flatMap(({ modules, clients }) => (clients === true ? [] : modules)),
  ...NEST_MODULES,
  ...KTOR_MODULES,
  ...DJANGO_MODULES,
];
