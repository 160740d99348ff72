// The libraries with which Rust programs serve and call each other.
import type { Term } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { importsAny } from '../../graph/tracing/sources.ts';
import type { TracingRules } from '../../graph/tracing-rules.ts';
import { ANY_METHOD, byMethod, METHODS } from '../contract/routes.ts';
import type { Services } from '../contract/services.ts';

export const tracing: TracingRules = {
  moduleOf: (specifier, name) => (name ? `${specifier}.${name}` : specifier).replaceAll('::', '.'),
  hasValueModules: false,
  calls: {
    receiver: 'to_string to_owned as_str into clone unwrap expect trim trim_end_matches replace',
    argument: 'Url.parse String.from Arc.new Box.new',
    setting: 'env.var',
    'filled receiver': 'format',
  },
};

const mount = { mount: { takesCallbacks: true } };

export const services: Services = {
  routers: [{ modules: ['axum'], apps: ['new'], parts: ['Router'] }],
  routerCalls: {
    route: { route: { handlers: ({ args }) => methodRouters(args[1]) } },
    nest: mount,
    nest_service: mount,
    merge: mount,
  },
  annotations: [
    {
      modules: ['actix_web', 'rocket'],
      prefixes: [],
      methods: byMethod((name, method) => [name.toLowerCase(), method]),
      isMounted: true,
    },
  ],
  routeReaders: [],
  clients: [{ modules: ['reqwest'] }],
  grpc: { namesake: 'trait' },
  graphql: { modules: /juniper/ },
  tauri: { commandName },
};

function commandName(graph: Graph, symbol: SymbolId): string | undefined {
  const { kind, name, decorators, start, nameStart } = graph.program.definition(symbol);
  const file = graph.program.fileOf(symbol);
  const isCommand = (it: string) =>
    /^tauri\W+command$/.test(it) || (it === 'command' && importsAny(graph, file, ['tauri']));
  if (kind !== 'function' || !decorators.some(isCommand)) return undefined;
  return /\brename\s*=\s*"([^"]+)"/.exec(graph.texts.read(file.path).slice(start, nameStart))?.[1] ?? name;
}

/** The calls of `get(list).post(create)`. */
function methodRouters(term: Term | undefined): { method: string; handler: Term | undefined }[] {
  if (term?.kind !== 'call') return [];
  const method = term.name === 'any' ? ANY_METHOD : METHODS.find((it) => it === term.name.toUpperCase());
  const earlier = methodRouters(term.callee.kind === 'member' ? term.callee.object : undefined);
  return method ? [...earlier, { method, handler: term.args[0] }] : earlier;
}
