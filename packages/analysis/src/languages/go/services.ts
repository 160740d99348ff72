// The libraries with which Go programs serve and call each other.
import type { CallTerm } from '@reforge/parser/internal';
import type { TracingRules } from '../../graph/tracing-rules.ts';
import { ANY_METHOD, byMethod } from '../contract/routes.ts';
import type { RouterCall, Services } from '../contract/services.ts';

export const tracing: TracingRules = {
  moduleOf: (specifier) => specifier,
  hasValueModules: false,
  calls: {
    receiver: 'String',
    argument: 'url.Parse strings.TrimSuffix strings.TrimRight strings.Replace strings.ReplaceAll',
    setting: 'Getenv LookupEnv',
    'joined path': 'JoinPath path.Join',
    'filled argument': 'Sprintf',
  },
};

const route: RouterCall['route'] = {
  methods: (tracer, { next }, scope) =>
    next?.name === 'Methods' ? next.args.flatMap((it) => tracer.trace(it, scope)) : [],
};
const any = { route: { ...route, method: ANY_METHOD } };
const mount = {
  takesCallbacks: true,
  unwrap: (call: CallTerm) => stripped(call) ?? { args: call.args, hasPrefix: true },
};

export const services: Services = {
  routers: [
    {
      modules: ['net/http'],
      apps: ['NewServeMux', 'ServeMux'],
      parts: [],
      hasSubtrees: true,
      hasDefaultRouter: true,
      servesWith: ['Handle', 'HandleFunc'],
    },
    { modules: ['github.com/gin-gonic/gin'], apps: ['Default', 'New', 'Engine'], parts: ['RouterGroup', 'IRouter'] },
    { modules: ['github.com/go-chi/chi'], apps: ['NewRouter', 'NewMux', 'Mux'], parts: ['Router'] },
    { modules: ['github.com/gorilla/mux'], apps: ['NewRouter'], parts: ['Router'], isOrdered: true },
    { modules: ['github.com/labstack/echo'], apps: ['New', 'Echo'], parts: ['Group'] },
  ],
  routerCalls: {
    ...byMethod((name) => [name, { route }]),
    ...byMethod((_, method) => [method, { route }]),
    Any: any,
    Handle: { ...any, mount: { unwrap: handedOver } },
    HandleFunc: any,
    Method: { route: { ...route, method: 0 } },
    MethodFunc: { route: { ...route, method: 0 } },
    Group: { mount, group: true },
    Route: { mount, group: true },
    PathPrefix: { group: true },
    Mount: { mount },
  },
  annotations: [],
  routeReaders: [],
  clients: [
    {
      modules: ['net/http'],
      calls: {
        PostForm: { url: 0, method: 'POST', needsClient: true },
        NewRequest: { url: 1, method: 0, needsClient: true },
        NewRequestWithContext: { url: 2, method: 1, needsClient: true },
      },
      responses: ['Do'],
    },
    { modules: ['github.com/go-resty/resty'], baseOptions: ['SetBaseURL'] },
  ],
  grpc: {
    stubs: [/^New(\w+)Client$/],
    bases: [/^Unimplemented(\w+)Server$/],
    registration: { name: /^Register(\w+)Server$/, server: 1 },
  },
  graphql: { resolverText: /queryResolver|mutationResolver/ },
};

/** `Handle` passes the whole path on, unless it is stripped. */
function handedOver(call: CallTerm) {
  return call.args.length === 2
    ? (stripped(call) ?? { args: call.args, hasPrefix: false })
    : { args: [], hasPrefix: false };
}

function stripped({ args: [, handler] }: CallTerm) {
  return handler?.kind === 'call' && handler.name === 'StripPrefix'
    ? { args: handler.args, hasPrefix: true }
    : undefined;
}
