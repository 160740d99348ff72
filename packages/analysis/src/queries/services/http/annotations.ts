// Routes and requests that are declared by annotating methods.

import type { SourceFile } from '../../../graph/resolve/program.ts';
import { placeAt, serviceFinder } from '../../../graph/tracing/places.ts';
import { importsAny } from '../../../graph/tracing/sources.ts';
import type { Tracer } from '../../../graph/tracing/tracer.ts';
import { HOLE } from '../../../graph/tracing/values.ts';
import { below, methodOf, pathsOf, type Route } from '../../../languages/contract/routes.ts';
import { SERVICES } from '../model.ts';

export interface AnnotatedMethod extends Route {
  /** Set if it is a request: what its class says of the service that it calls, or empty. */
  target?: string;
}

const FRAMEWORKS = SERVICES.flatMap(({ annotations }) => annotations);

export function annotatedMethods(tracer: Tracer, file: SourceFile, files: readonly SourceFile[]): AnnotatedMethod[] {
  const { graph } = tracer.sources;
  const framework = FRAMEWORKS.find(({ modules }) => importsAny(graph, file, modules));
  if (!framework) return [];
  const serviceOf = serviceFinder(graph);
  const { globalPrefix, versioning, clients } = framework;
  const setUps = (name: string | undefined) =>
    files
      .filter((it) => name && it.role !== 'test' && serviceOf(it.path) === serviceOf(file.path))
      .filter((it) => it.facts.names.includes(name!))
      .flatMap((it) =>
        tracer.sources.sketchOf(it).calls.flatMap((call) => (call.name === name ? { file: it, call } : [])),
      );
  const global = setUps(globalPrefix).flatMap((it) => pathsOf(tracer, it.file, it.call));
  const [versioned] = setUps(versioning?.call);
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
    const versions = versioned ? versioning!.segmentsOf(tracer, versioned, file, [...decorators, ...outer]) : [''];
    const prefixes = below(below(start, versions), prefix ? pathsOf(tracer, file, prefix) : ['']);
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
