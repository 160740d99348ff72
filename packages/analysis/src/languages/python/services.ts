// The libraries with which Python programs serve and call each other.

import type { TracingRules } from '../../graph/tracing-rules.ts';
import { byMethod } from '../contract/routes.ts';
import type { RouterCall, Services } from '../contract/services.ts';
import { djangoRoutes } from './django-routes.ts';

export const tracing: TracingRules = {
  moduleOf: (specifier, name) => (name ? `${specifier}.${name}` : specifier),
  hasValueModules: false,
  calls: {
    receiver: 'str strip rstrip lstrip replace upper',
    setting: 'getenv environ.get config.get',
    'joined path': 'urljoin path.join',
    'filled receiver': 'format',
    handler: 'as_view',
  },
  environment: 'environ',
  restOfNamed: /^kw/,
};

const route: RouterCall['route'] = {
  keywords: { path: ['path', 'rule'], handler: ['view_func', 'endpoint'] },
  methods: (tracer, call, scope) => tracer.option(call, scope, ['methods']),
};

export const services: Services = {
  routers: [
    { modules: ['flask', 'quart'], apps: ['Flask', 'Quart'], parts: ['Blueprint'] },
    { modules: ['fastapi'], apps: ['FastAPI'], parts: ['APIRouter'], isOrdered: true },
  ],
  routerCalls: {
    ...byMethod((name) => [name.toLowerCase(), { route: { ...route, isDecorator: true } }]),
    route: { route: { ...route, method: 'GET', isDecorator: true } },
    api_route: { route: { ...route, method: 'GET', isDecorator: true } },
    add_url_rule: { route: { ...route, method: 'GET' } },
    add_api_route: { route: { ...route, method: 'GET' } },
    include_router: { mount: { takesCallbacks: true } },
    mount: { mount: { takesCallbacks: true } },
    register_blueprint: { mount: { takesCallbacks: true, replacesPrefix: true } },
  },
  annotations: [],
  routeReaders: [{ modules: ['django.urls', 'django.conf.urls', 'rest_framework.routers'], read: djangoRoutes }],
  clients: [
    {
      modules: ['fastapi.testclient', 'starlette.testclient', 'django.test', 'rest_framework.test'],
      runs: 'in process',
      factories: ['test_client'],
    },
    {
      modules: ['requests', 'httpx', 'aiohttp', 'locust'],
      calls: { stream: { url: 1, method: 0, needsClient: true } },
    },
    // What OpenAPI Generator writes.
    { modules: [], calls: { call_api: { url: 0, method: 1 } }, urlOptions: ['resource_path'] },
  ],
  grpc: { bases: [/^(\w+)Servicer$/], registration: { name: /^add_(\w+)Servicer_to_server$/, server: 0 } },
  graphql: { modules: /graphene|strawberry|ariadne/, methodPrefix: /^resolve_/, fieldDecorator: 'field' },
};
