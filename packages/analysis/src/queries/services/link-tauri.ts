// Links a page's `invoke("name")` to the command of that name in its Tauri application.
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { placeAt, placeOfSymbol } from '../../graph/tracing/places.ts';
import { isUnder, outsideImports } from '../../graph/tracing/sources.ts';
import { openTracer } from '../../graph/tracing/tracer.ts';
import { holesIn, spelled } from '../../graph/tracing/values.ts';
import { supportOf } from '../../languages/index.ts';
import { type Handler, type Linkage, reachableFrom } from './model.ts';

/** A plug-in's command is invoked as `plugin:name|command`. Most plug-ins are dependencies. */
const PLUG_IN = /^plugin:[\w-]+\|/;

export async function linkTauri(graph: Graph): Promise<Linkage> {
  const handlers = graph.files.flatMap((file) => commandsIn(graph, file));
  const linkage: Linkage = { links: [], misses: [], handlers };
  const pages = handlers.length === 0 ? [] : graph.files.filter((it) => invokersIn(graph, it).length > 0);
  if (pages.length === 0) return linkage;
  const byName = groupBy(handlers, ({ route }) => route);
  const tracer = await openTracer(graph, pages);
  for (const file of pages) {
    const invokers = invokersIn(graph, file);
    for (const call of tracer.sources.sketchOf(file).calls.filter(({ name }) => invokers.includes(name))) {
      const client = placeAt(file, call.at);
      const names = tracer.texts(call.args[0], { file }).filter((it) => holesIn(it).length === 0);
      for (const route of new Set(names.map(spelled))) {
        const servers = reachableFrom(client, byName.get(route.replace(PLUG_IN, '')) ?? []);
        const doubt =
          (servers.length > 1 && `${servers.length} commands have this name`) ||
          (PLUG_IN.test(route) ? 'the plug-in may be another with such a command' : undefined);
        for (const { server } of servers) linkage.links.push({ protocol: 'tauri', route, client, server, doubt });
        if (servers.length === 0 && !PLUG_IN.test(route))
          linkage.misses.push({ protocol: 'tauri', route, client, reason: 'no command has this name' });
      }
    }
  }
  return linkage;
}

function commandsIn(graph: Graph, file: SourceFile): Handler[] {
  const { commandName } = supportOf(file.language).services.tauri ?? {};
  if (!commandName) return [];
  return graph.program.symbolsIn(file).flatMap((symbol) => {
    const route = commandName(graph, symbol);
    return route === undefined ? [] : { protocol: 'tauri', route, server: placeOfSymbol(graph, symbol) };
  });
}

/** The names by which a file may call `invoke`. */
function invokersIn(graph: Graph, file: SourceFile): string[] {
  const { client } = supportOf(file.language).services.tauri ?? {};
  if (!client) return [];
  const imported = outsideImports(graph)(file).filter(({ module }) => isUnder(module, client.modules));
  const isInReach = imported.length > 0 || client.globals.some((it) => file.facts.names.includes(it));
  return isInReach ? ['invoke', ...imported.flatMap(({ name, alias }) => (name === 'invoke' && alias) || [])] : [];
}
