// Links calls on gRPC stubs to the methods that implement them. The .proto files say which methods there are.

import type { CallTerm, Term } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { findHandler } from '../../graph/tracing/handlers.ts';
import { type Place, placeAt, placeOfSymbol, serviceFinder } from '../../graph/tracing/places.ts';
import { openTracer, type Tracer } from '../../graph/tracing/tracer.ts';
import { type Opaque, spelled, trailOf } from '../../graph/tracing/values.ts';
import { supportOf } from '../../languages/index.ts';
import { folded, type Handler, keyOf, type Linkage, reachableFrom, readSchemaFile, SERVICES } from './model.ts';
import { type Rpc, readProto } from './schemas.ts';

const NAMES = SERVICES.map(({ grpc }) => grpc);
/** Each captures the name of the service from a name that a generator gives. */
const STUBS = [/^(\w+)(?:Stub|Client)$/, ...NAMES.flatMap(({ stubs }) => stubs ?? [])];
const BASES = [/^I?(\w+)Server$/, ...NAMES.flatMap(({ bases }) => bases ?? [])];

type Declared = Rpc & { place: Place };
type Implementation = Handler & { rpc: string };

export async function linkGrpc(graph: Graph): Promise<Linkage> {
  const declared = graph.tree.paths
    .filter((path) => /\.proto$/i.test(path))
    .flatMap((path) => {
      const { text, placeOf } = readSchemaFile(graph, path);
      return readProto(text).map((rpc) => ({ ...rpc, place: placeOf(rpc.offset) }));
    });
  const byMethod = groupBy(declared, ({ method }) => folded(method));
  const services = [...new Set(declared.map(({ service }) => service))];
  const isRead = ({ role }: SourceFile) => role !== 'generated' && role !== 'fixture' && role !== 'ignored';
  const isTelling = (name: string) => byMethod.has(folded(name)) || services.some((it) => name.includes(it));
  const files = declared.length === 0 ? [] : graph.files.filter((it) => isRead(it) && it.facts.names.some(isTelling));
  const linkage: Linkage = { links: [], misses: [], handlers: [] };
  if (files.length === 0) return linkage;
  const tracer = await openTracer(graph, files);
  const found = files.flatMap((file) => implementationsIn(tracer, file, declared));
  const implementations = [...new Map(found.map((it) => [`${it.rpc} ${keyOf(it.server)}`, it])).values()];
  linkage.handlers = implementations;
  const byRpc = groupBy(implementations, ({ rpc }) => rpc);
  const serviceOf = serviceFinder(graph);
  for (const file of files) {
    for (const call of tracer.sources.sketchOf(file).calls) {
      const rivals = byMethod.get(folded(call.name));
      const stub = rivals && stubOf(tracer, file, call, rivals, (name) => byMethod.has(folded(name)));
      if (!stub) continue;
      const [rpc] = stub.rpcs as [Declared];
      const client = placeAt(file, call.at);
      const route = routeOf(rpc);
      const servers = reachableFrom(client, byRpc.get(nameOf(rpc)) ?? []);
      const doubt =
        (!stub.isSure && 'the receiver is not known to be a stub') ||
        (new Set(stub.rpcs.map(routeOf)).size > 1 && 'several packages declare the service') ||
        (servers.length > 1 && `${servers.length} methods implement it`);
      // Every service answers health checks: the call does not say which is asked.
      const isSpread = new Set(servers.map(({ server }) => serviceOf(server.path))).size > 3;
      if (servers.length > 0 && !isSpread) {
        for (const { server } of servers)
          linkage.links.push({ protocol: 'grpc', route, client, server, doubt: doubt || undefined });
      } else if (stub.isSure) {
        const reason = isSpread ? `${servers.length} methods implement it` : 'no parsed file implements it';
        linkage.misses.push({ protocol: 'grpc', route, client, reason });
      }
    }
  }
  return linkage;
}

function stubOf(
  tracer: Tracer,
  file: SourceFile,
  { callee, at }: CallTerm,
  rivals: readonly Declared[],
  isRpc: (name: string) => boolean,
) {
  const { program } = tracer.sources.graph;
  // A method that the repository wrote is a wrapper or the implementation.
  const isWritten = tracer.sources
    .symbolsAt(file, at)
    .some((it) => program.fileOf(it).role !== 'generated' && !isInInterface(tracer, it));
  if (callee.kind !== 'member' || isWritten) return undefined;
  const receivers = tracer.opaques(callee.object, { file });
  const trail = receivers.flatMap(trailOf);
  // A reply's getter may be named like a method: `reply.GetAds()`.
  if (trail.some(({ name, call }) => call && isRpc(name))) return undefined;
  const named = new Set(trail.flatMap((it) => servicesNamedBy(tracer, it)));
  const sure = rivals.filter(({ service }) => named.has(service));
  if (sure.length > 0) return { rpcs: sure, isSure: true };
  const written = 'name' in callee.object ? folded(callee.object.name) : '';
  const likely = rivals.filter(
    ({ service }) =>
      /(?:stub|client)$/.test(written) &&
      (written.startsWith(folded(service).replace(/service$/, '')) ||
        file.facts.names.some((it) => captured(it, STUBS).includes(service))),
  );
  return likely.length > 0 ? { rpcs: likely, isSure: false } : undefined;
}

function isInInterface({ sources: { graph } }: Tracer, symbol: SymbolId): boolean {
  const parent = graph.program.parent(symbol);
  return parent >= 0 && graph.program.definition(parent).kind === 'interface';
}

function servicesNamedBy(tracer: Tracer, { name, call, symbol }: Opaque): string[] {
  const { program } = tracer.sources.graph;
  const isWritten = symbol !== undefined && program.fileOf(symbol).role !== 'generated';
  if (isWritten && program.definition(symbol).kind === 'class') return [];
  if (!call) return captured(name, STUBS);
  const [first] = call.term.args;
  if (NAMES.some((it) => it.factories?.includes(name)))
    return first && 'name' in first ? [first.name] : tracer.texts(first, call.scope).map(spelled);
  const { namesake } = supportOf(call.scope.file.language).services.grpc;
  return [...captured(name, STUBS), ...(namesake === 'stub' ? [name] : [])];
}

function implementationsIn(tracer: Tracer, file: SourceFile, declared: readonly Declared[]): Implementation[] {
  const { graph } = tracer.sources;
  const { program } = graph;
  const { classes, calls, functions } = tracer.sources.sketchOf(file);
  const scope = { file };
  const implement = (services: readonly string[], method: string, server: Place): Implementation[] =>
    declared
      .filter((it) => services.includes(it.service) && folded(it.method) === folded(method))
      .map((it) => ({ protocol: 'grpc', route: routeOf(it), rpc: nameOf(it), server }));
  const ofType = (services: readonly string[], type: SymbolId) =>
    [type, ...graph.hierarchy.descendants(type)]
      .flatMap((it) => graph.evaluator.ownMembers(it))
      .filter(
        (it) =>
          program.definition(it).kind === 'method' &&
          program.fileOf(it).role !== 'generated' &&
          !isInInterface(tracer, it),
      )
      .flatMap((it) => implement(services, program.definition(it).name, placeOfSymbol(graph, it)));
  const ofValue = (services: readonly string[], term: Term | undefined): Implementation[] =>
    [...tracer.trace(term, scope), ...typesOf(term).flatMap((it) => tracer.trace(it, scope))].flatMap((value) => {
      if (value.kind === 'record') {
        return value.term.fields.flatMap(({ name, at, value: handler }) =>
          implement(services, name, findHandler(tracer, handler, value.scope) ?? placeAt(value.scope.file, at)),
        );
      }
      const type = value.kind === 'opaque' ? (value.symbol ?? value.type?.symbol) : undefined;
      return type !== undefined && isTypeKind(program.definition(type).kind) ? ofType(services, type) : [];
    });

  const hasTraits = supportOf(file.language).services.grpc.namesake === 'trait';
  const bases = hasTraits ? [...BASES, /^(\w+)$/] : BASES;
  const inherited = classes.flatMap((holder) => {
    const services = holder.supertypes.flatMap((it) => ('name' in it ? captured(it.name, bases) : []));
    const type = program.symbolsIn(file).find((it) => program.definition(it).nameStart === holder.at);
    const written = functions
      .filter((it) => it.holder === holder)
      .flatMap((it) => implement(services, it.name, placeAt(file, it.at)));
    return services.length > 0 && type !== undefined && !hasTraits ? [...written, ...ofType(services, type)] : written;
  });
  const registered = calls.flatMap(({ name, args, decorates }) => {
    if (decorates?.kind === 'function' && NAMES.some((it) => it.methodDecorators?.includes(name))) {
      const [service = decorates.holder?.name ?? '', method = decorates.name] = args.map((it) =>
        spelled(tracer.texts(it, scope)[0]!),
      );
      return implement([service], method, placeAt(file, decorates.at));
    }
    const registration = NAMES.find((it) => it.registration?.name.test(name))?.registration;
    if (!registration) return [];
    const services = captured(name, [registration.name]);
    if (services.length > 0) return ofValue(services, args[registration.server]);
    const names = tracer
      .opaques(args[0], scope)
      .flatMap(trailOf)
      .flatMap((it) => [it.name, ...(it.aliases ?? [])]);
    return ofValue([...names, ...names.map((it) => it.replace(/Service$/, ''))], args[registration.server]);
  });
  return [...inherited, ...registered];
}

/** The types of the literals and `new` calls that a term holds. */
function typesOf(term: Term | undefined): Term[] {
  if (term?.kind === 'name') return term.values?.flatMap((it) => (it.kind === 'name' ? [] : typesOf(it))) ?? [];
  return term?.kind === 'typed' ? [term.type] : term?.kind === 'call' && term.name === 'new' ? term.args : [];
}

function captured(name: string, patterns: readonly RegExp[]): string[] {
  return patterns.flatMap((it) => it.exec(name)?.[1] ?? []);
}

function nameOf({ service, method }: Rpc): string {
  return `${service}/${method}`;
}

function routeOf(rpc: Rpc): string {
  return rpc.packageName ? `${rpc.packageName}.${nameOf(rpc)}` : nameOf(rpc);
}
