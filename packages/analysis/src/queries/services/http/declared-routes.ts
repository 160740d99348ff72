// Routes that no router object holds: annotated methods, Ktor's nested blocks, and files whose path is their route.
import type { CallTerm, FunctionTerm } from '@reforge/parser';
import { relativeTo } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { placeAt, serviceFinder } from '../places.ts';
import { findHandler } from '../tracing/handlers.ts';
import { importsAny } from '../tracing/sources.ts';
import type { Tracer } from '../tracing/tracer.ts';
import { argumentOf, HOLE, spelled } from '../tracing/values.ts';
import { ANNOTATION_FRAMEWORKS, ANY_METHOD, FILE_ROUTES, KTOR_MODULES, METHODS } from './frameworks.ts';
import { below, methodOf, type Route } from './route.ts';

export interface AnnotatedMethod extends Route {
  /** Set if it is a request: what its class says of the service that it calls, or empty. */
  target?: string;
}

const MAX_NESTING = 12;

export function annotatedMethods(tracer: Tracer, file: SourceFile, files: readonly SourceFile[]): AnnotatedMethod[] {
  const { graph } = tracer.sources;
  const framework = ANNOTATION_FRAMEWORKS.find(({ modules }) => importsAny(graph, file, modules));
  if (!framework) return [];
  const serviceOf = serviceFinder(graph);
  const { globalPrefix = '', clients } = framework;
  const global = files
    .filter((it) => globalPrefix && it.role !== 'test' && serviceOf(it.path) === serviceOf(file.path))
    .filter((it) => it.facts.names.includes(globalPrefix))
    .flatMap((it) =>
      tracer.sources
        .sketchOf(it)
        .calls.flatMap((call) => (call.name === globalPrefix ? pathsOf(tracer, it, call) : [])),
    );
  return tracer.sources.sketchOf(file).functions.flatMap(({ decorators, holder, at }) => {
    const outer = holder?.decorators ?? [];
    const prefix = outer.find(({ name }) => framework.prefixes.includes(name));
    const client = outer.find(({ name }) => clients !== true && clients?.includes(name));
    const target = client ? pathsOf(tracer, file, client, ['name', 'value'])[0]! : clients === true ? '' : undefined;
    const start = client
      ? pathsOf(tracer, file, client, ['path'], -1)
      : global.length > 0
        ? global
        : [framework.isMounted ? HOLE : ''];
    const prefixes = below(start, prefix ? pathsOf(tracer, file, prefix) : ['']);
    return decorators.flatMap((call) => {
      if (!Object.hasOwn(framework.methods, call.name)) return [];
      const given = tracer.items(tracer.option(call, { file }, ['method'])).flatMap((it) => methodOf(it) ?? []);
      const written = pathsOf(tracer, file, call);
      return (clients === true ? written : below(prefixes, written)).flatMap((path) =>
        (given.length > 0 ? given : [framework.methods[call.name]!]).map((method) => ({
          method,
          path,
          server: placeAt(file, at),
          ...(target !== undefined && { target }),
        })),
      );
    });
  });
}

function pathsOf(tracer: Tracer, file: SourceFile, call: CallTerm, names = ['value', 'path'], index = 0): string[] {
  const values = tracer.trace(argumentOf(call, index, ...names), { file });
  const paths = tracer.items(values.flatMap((it) => (it.kind === 'record' ? tracer.field(it, names) : it)));
  // Spring fills `${name}` from its configuration.
  return paths.length > 0 ? tracer.asTexts(paths).map((it) => spelled(it).replace(/\$\{[^}]*\}/g, HOLE)) : [''];
}

/** `claimed` gains the calls that add routes. */
export function ktorRoutes(tracer: Tracer, file: SourceFile, claimed: Set<CallTerm>): Route[] {
  if (!importsAny(tracer.sources.graph, file, KTOR_MODULES)) return [];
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

export function fileRoutes({ projects }: Graph, file: SourceFile): Route[] {
  const { project, facts } = file;
  if (!project || file.family !== 'javascript') return [];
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
