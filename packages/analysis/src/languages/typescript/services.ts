// The libraries with which TypeScript and JavaScript programs serve and call each other.

import type { CallTerm, Sketch, Term } from '@reforge/parser/internal';
import { relativeTo } from '../../base/paths.ts';
import { words } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { placeAt } from '../../graph/tracing/places.ts';
import type { TracingRules } from '../../graph/tracing-rules.ts';
import { ANY_METHOD, byMethod, METHODS, type Route } from '../contract/routes.ts';
import type { Services } from '../contract/services.ts';
import { versioning } from './nest-versions.ts';

export const tracing: TracingRules = {
  moduleOf: (specifier, name) => specifier.replace(/^node:/, '') + (name && `.${name}`),
  hasValueModules: true,
  calls: {
    receiver: 'toString String bind trim trimEnd replace replaceAll toUpperCase freeze',
    argument: 'Object.freeze',
    setting: 'env.get config.get',
    'joined path': 'urlJoin path.join',
    'resolved url': 'URL',
    handler: 'bind',
    module: 'require',
  },
};

const BY_URL = { url: 0, needsClient: true };

export const services: Services = {
  routers: [
    { modules: ['express'], apps: ['', 'Express', 'Application'], parts: ['Router', 'IRouter'], isOrdered: true },
    { modules: ['fastify'], apps: ['', 'fastify'], parts: ['FastifyInstance'], usualName: 'fastify' },
    { modules: ['hono', '@hono/zod-openapi'], apps: ['Hono', 'OpenAPIHono'], parts: [], isOrdered: true },
    { modules: ['koa-router', '@koa/router'], apps: ['', 'Router'], parts: [], isOrdered: true },
  ],
  routerCalls: {
    ...byMethod((name) => [name.toLowerCase(), { route: {} }]),
    all: { route: { method: ANY_METHOD } },
    on: { route: { method: 0 } },
    route: { route: { method: ANY_METHOD }, mount: {}, group: true },
    basePath: { group: true },
    use: { mount: {} },
    register: { mount: { takesCallbacks: true } },
  },
  annotations: [
    {
      modules: ['@nestjs/common'],
      prefixes: ['Controller'],
      methods: { ...byMethod((name, method) => [name, method]), All: ANY_METHOD },
      globalPrefix: 'setGlobalPrefix',
      versioning,
    },
  ],
  routeReaders: [{ modules: ['@nestjs/core'] }, { modules: [], readPath: fileRoutes }],
  clients: [
    {
      modules: words('fetch $fetch useFetch ky ofetch swr @angular/common/http'),
      runs: 'in browser',
      calls: { fetch: BY_URL, $fetch: BY_URL, useFetch: BY_URL, ky: BY_URL, ofetch: BY_URL },
      isCalledBy: isFetch,
    },
    { modules: ['axios'], runs: 'in browser', calls: { axios: BY_URL }, defaultBases: axiosDefaults },
    { modules: ['got'], calls: { got: BY_URL }, baseOptions: ['prefixUrl'] },
    { modules: words('node-fetch cross-fetch undici superagent openapi-fetch k6/http @nestjs/axios') },
    { modules: ['supertest'], runs: 'in process', isFactory: true },
  ],
  grpc: {
    stubs: [/^(\w+?)(?:Promise)?Client(?:Impl)?$/],
    registration: { name: /^addService$/, server: 1 },
    factories: ['getService', 'createClient', 'createPromiseClient'],
    methodDecorators: ['GrpcMethod', 'GrpcStreamMethod'],
    // That of a package which is loaded at run time.
    namesake: 'stub',
  },
  graphql: { modules: /apollo|urql|relay|mercurius/ },
  tauri: { client: { modules: ['@tauri-apps/api'], globals: ['__TAURI__', '__TAURI_INTERNALS__'] } },
};

function axiosDefaults({ assignments }: Sketch): Term[] {
  const isDefault = (it: Term) => it.kind === 'member' && 'name' in it.object && it.object.name === 'defaults';
  return assignments.flatMap(({ target, value }) => (target.name === 'baseURL' && isDefault(target) ? value : []));
}

/** `window.fetch`, or a `fetch` that a framework hands in. */
function isFetch({ name, callee }: CallTerm): boolean {
  if (name !== 'fetch') return false;
  if (callee.kind === 'name') return callee.values?.some(({ kind }) => kind === 'member') ?? false;
  return (
    callee.kind === 'member' && callee.object.kind === 'name' && /^(?:window|globalThis)$/.test(callee.object.name)
  );
}

/** A file whose path is its route. `path` captures that; the handlers are the exports named after methods, or the default. */
const FILE_ROUTES = [
  { dependency: 'next', path: /^(?:src\/)?app((?:\/.*)?)\/route\.[jt]sx?$/, isDefault: false },
  { dependency: 'next', path: /^(?:src\/)?pages(\/api(?:\/.*?)?)(?:\/index)?\.[jt]sx?$/, isDefault: true },
  { dependency: '@sveltejs/kit', path: /^src\/routes((?:\/.*)?)\/\+server\.[jt]s$/, isDefault: false },
];

function fileRoutes({ projects }: Graph, file: SourceFile): Route[] {
  const { project, facts } = file;
  if (!project) return [];
  return FILE_ROUTES.flatMap(({ dependency, path: pattern, isDefault }) => {
    const found = pattern.exec(relativeTo(project.root, file.path));
    const holders = found ? projects.filter((it) => it === project || it.root === '') : [];
    if (!holders.some(({ dependencies }) => dependencies.some(({ name }) => name === dependency))) return [];
    // A folder in brackets, or a slot, is no part of the URL.
    const path = found![1]!.replace(/\/(?:\([^/]*\)|@[^/]*)(?=\/|$)/g, '');
    return facts.exports.flatMap(({ name, start }) => {
      if (isDefault ? name !== 'default' : !METHODS.includes(name)) return [];
      const definition = facts.definitions.find((it) => it.name === (isDefault ? 'handler' : name));
      const around = facts.definitions.find((it) => it.start <= start && start < it.end);
      return {
        method: isDefault ? ANY_METHOD : name,
        path,
        server: placeAt(file, (definition ?? around)?.nameStart ?? start),
      };
    });
  });
}
