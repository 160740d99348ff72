// The libraries with which Kotlin and Java programs serve and call each other.
import type { CallTerm, FunctionTerm } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { findHandler } from '../../graph/tracing/handlers.ts';
import type { Tracer } from '../../graph/tracing/tracer.ts';
import { HOLE } from '../../graph/tracing/values.ts';
import type { TracingRules } from '../../graph/tracing-rules.ts';
import { ANY_METHOD, below, byMethod, MAX_NESTING, METHODS, pathsOf, type Route } from '../contract/routes.ts';
import type { Services } from '../contract/services.ts';

export const tracing: TracingRules = {
  // A specifier ends with the name that it takes.
  moduleOf: (specifier) => specifier,
  hasValueModules: false,
  calls: {
    receiver: 'toString trim trimEnd trimIndent replace replaceAll removeSuffix toUpperCase toHttpUrl toUriString URI',
    argument: 'URI.create HttpUrl.parse HttpUrl.get',
    setting: 'getenv',
    'resolved url': 'URL',
    'filled receiver': 'format formatted',
    'filled argument': 'String.format',
  },
};

const CHAINED = { url: 0, method: 'chain', needsClient: true };

export const services: Services = {
  routers: [],
  routerCalls: {},
  annotations: [
    {
      modules: ['org.springframework.web.bind.annotation'],
      prefixes: ['RequestMapping'],
      methods: { ...byMethod((name, method) => [`${name}Mapping`, method]), RequestMapping: ANY_METHOD },
      clients: ['FeignClient'],
    },
    { modules: ['retrofit2.http'], prefixes: [], methods: byMethod((_, method) => [method, method]), clients: true },
  ],
  routeReaders: [
    {
      modules: ['io.ktor.server.routing', 'io.ktor.routing'],
      read: (tracer, files, claimed) => files.flatMap((file) => ktorRoutes(tracer, file, claimed)),
    },
    { modules: ['retrofit2'] },
  ],
  clients: [
    { modules: ['org.springframework.test.web', 'io.ktor.server.testing'], runs: 'in process' },
    { modules: ['okhttp3', 'java.net.http', 'io.ktor.client'], calls: { url: CHAINED, uri: CHAINED } },
    {
      modules: ['org.springframework.web.client', 'org.springframework.web.reactive.function.client'],
      calls: {
        ...byMethod((name, method) => [`${name.toLowerCase()}ForObject`, { url: 0, method }]),
        ...byMethod((name, method) => [`${name.toLowerCase()}ForEntity`, { url: 0, method }]),
        ...byMethod((name, method) => [`${name.toLowerCase()}ForLocation`, { url: 0, method }]),
        exchange: { url: 0, method: 1, needsClient: true },
      },
      baseOptions: ['rootUri'],
    },
  ],
  grpc: {
    stubs: [/^(\w+?)(?:Blocking|BlockingV2|Future|Coroutine|Async)Stub$/, /^(\w+)Grpc(?:Kt)?$/],
    bases: [/^(\w+?)(?:Coroutine)?ImplBase$/],
  },
  graphql: { modules: /\.dgs\b/, decorator: /^(?:Dgs)?(Query|Mutation|Subscription)(?:Mapping)?$/ },
};

/** Ktor's routes are blocks within blocks. */
function ktorRoutes(tracer: Tracer, file: SourceFile, claimed: Set<CallTerm>): Route[] {
  const own = (file: SourceFile, call: CallTerm) =>
    call.args[0]?.kind === 'function' ? [''] : pathsOf(tracer, file, call);
  const prefixesIn = (file: SourceFile, block: FunctionTerm | undefined, depth: number): string[] => {
    if (!block || depth > MAX_NESTING) return [HOLE];
    const call = block.argumentOf;
    if (call?.name === 'routing' || call?.name === 'install') return [''];
    if (call) return below(prefixesIn(file, call.within, depth + 1), call.name === 'route' ? own(file, call) : ['']);
    const callers = tracer.sources.callersOf(file, block);
    return callers.length > 0 ? callers.flatMap((it) => prefixesIn(it.file, it.call.within, depth + 1)) : [HOLE];
  };
  return tracer.sources.sketchOf(file).calls.flatMap((call) => {
    const method = call.name.toUpperCase();
    const block = call.args.at(-1);
    if (call.callee.kind !== 'name' || !METHODS.includes(method) || block?.kind !== 'function') return [];
    claimed.add(call);
    const server = findHandler(tracer, block, { file })!;
    return below(prefixesIn(file, call.within, 0), own(file, call)).map((path) => ({ method, path, server }));
  });
}
