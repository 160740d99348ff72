// Links the root fields that GraphQL operations select to their resolvers.

import type { Sketch, TextTerm } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { findHandler } from '../../graph/tracing/handlers.ts';
import { type Place, placeAt } from '../../graph/tracing/places.ts';
import { outsideImports } from '../../graph/tracing/sources.ts';
import { openTracer, type Tracer } from '../../graph/tracing/tracer.ts';
import { argumentOf, spelled } from '../../graph/tracing/values.ts';
import { supportOf } from '../../languages/index.ts';
import { folded, type Handler, keyOf, type Linkage, reachableFrom, readSchemaFile, SERVICES } from './model.ts';
import { type GraphqlDocument, ROOT_TYPES, readGraphql } from './schemas.ts';

const LIBRARIES = [/graphql|gql/, ...SERVICES.flatMap(({ graphql }) => graphql.modules ?? [])];
/** Captures the root type from the name of a class whose methods are its fields. */
const ROOT_CLASS = /^(?:Root)?(Query|Mutation|Subscription)(?:Root|Resolver|Type)?$/i;
const DOCUMENT_START =
  /^\s*(?:#.*\s*)*(?:(?:query|mutation|subscription)\b\s*\w*\s*[({@]|(?:extend\s+)?(?:type|schema|fragment|scalar|enum|input|interface|directive)\s)/;
const MAY_HOLD = /\b(?:query|mutation|subscription)\b\s*\w*\s*[({]|Query|Mutation/;
const TAGS = ['gql', 'graphql'];

interface Field {
  route: string;
  place: Place;
}

export async function linkGraphql(graph: Graph): Promise<Linkage> {
  const linkage: Linkage = { links: [], misses: [], handlers: [] };
  const documents = graph.tree.paths.filter((path) => /\.(?:graphqls?|gql)$/i.test(path));
  const isLibrary = memoize((module: string) => LIBRARIES.some((it) => it.test(module)));
  const users = graph.files.filter(
    (file) => file.role !== 'fixture' && outsideImports(graph)(file).some(({ module }) => isLibrary(module)),
  );
  if (documents.length === 0 && users.length === 0) return linkage;
  const mayHold = ({ path, language }: SourceFile) =>
    [MAY_HOLD, supportOf(language).services.graphql.resolverText].some((it) => it?.test(graph.texts.read(path)));
  const files = graph.files.filter(
    (file) => ['source', 'test', 'example'].includes(file.role) && (users.includes(file) || mayHold(file)),
  );
  const tracer = await openTracer(graph, files);
  const declared: Field[] = [];
  const selected: Field[] = [];
  const note = (document: GraphqlDocument, placeOf: (offset: number) => Place) => {
    const fieldsOf = (fields: GraphqlDocument['declared']) =>
      fields.map(({ type, name, offset }) => ({ route: `${type}.${name}`, place: placeOf(offset) }));
    declared.push(...fieldsOf(document.declared));
    selected.push(...fieldsOf(document.selected));
  };
  for (const path of documents) {
    const { text, placeOf } = readSchemaFile(graph, path);
    note(readGraphql(text), placeOf);
  }
  for (const file of files) {
    for (const { text, term } of documentsIn(tracer.sources.sketchOf(file))) {
      const source = graph.texts.read(file.path);
      // Substitutions and escapes shift what follows them, but only to the right.
      const placeOf = (offset: number) =>
        placeAt(file, Math.max(term.at, source.indexOf(/\w*/.exec(text.slice(offset))![0], term.at + offset)));
      note(readGraphql(text), placeOf);
    }
  }
  const inSchema = groupBy(declared, ({ route }) => folded(route));
  const found = files.flatMap((file) =>
    resolversIn(tracer, file, (route) => users.includes(file) || inSchema.has(folded(route))),
  );
  linkage.handlers = [...new Map(found.map((it) => [`${it.route} ${keyOf(it.server)}`, it])).values()];
  const resolvers = groupBy(linkage.handlers, ({ route }) => folded(route));
  const isServed = ({ route }: Field) => resolvers.has(folded(route)) || inSchema.has(folded(route));
  const selectedIn = groupBy(selected, ({ place }) => place.path);
  for (const { route, place: client } of selected) {
    const servers = reachableFrom(client, resolvers.get(folded(route)) ?? []);
    const doubt =
      (servers.length > 1 && `${servers.length} resolvers have this name`) ||
      (!selectedIn.get(client.path)!.every(isServed) && 'the file also selects fields of some other schema');
    for (const { server } of servers)
      linkage.links.push({ protocol: 'graphql', route, client, server, doubt: doubt || undefined });
    const reason = inSchema.has(folded(route))
      ? 'the schema has the field, but no resolver was found'
      : 'no schema has this field';
    if (servers.length === 0) linkage.misses.push({ protocol: 'graphql', route, client, reason });
  }
  return linkage;
}

function documentsIn({ texts, calls }: Sketch): { text: string; term: TextTerm }[] {
  const tagged = new Set(calls.flatMap(({ name, args }) => (TAGS.includes(name) ? args : [])));
  return texts.flatMap((term) => {
    const text = term.parts.map((it) => (typeof it === 'string' ? it : '')).join('');
    return tagged.has(term) || DOCUMENT_START.test(text) ? { text, term } : [];
  });
}

/** `isExpected` tells a resolver from a method of any other class that is named `Query`. */
function resolversIn(tracer: Tracer, file: SourceFile, isExpected: (route: string) => boolean): Handler[] {
  const { program } = tracer.sources.graph;
  const { records, functions } = tracer.sources.sketchOf(file);
  const { decorator, fieldDecorator, methodPrefix } = supportOf(file.language).services.graphql;
  const scope = { file };
  const resolver = (type: string | undefined, name: string, server: Place): Handler[] => {
    const root = ROOT_TYPES.find((it) => folded(it) === folded(type ?? ''));
    return root && isExpected(`${root}.${name}`) ? [{ protocol: 'graphql', route: `${root}.${name}`, server }] : [];
  };
  const mapped = records
    .flatMap(({ fields }) => fields.filter(({ name }) => ROOT_TYPES.includes(name)))
    .flatMap(({ name: type, value }) => {
      const maps = tracer.trace(value, scope).filter((it) => it.kind === 'record');
      const spread = maps.flatMap(({ term, scope }) => term.spreads.flatMap((it) => tracer.trace(it, scope)));
      return [...maps, ...spread.filter((it) => it.kind === 'record')].flatMap(({ term, scope }) =>
        term.fields.flatMap(({ name, at, value }) =>
          resolver(type, name, findHandler(tracer, value, scope) ?? placeAt(scope.file, at)),
        ),
      );
    });
  const decorated = functions.flatMap(({ decorators, name, at }) =>
    decorators.flatMap((call) => {
      const given = [
        ...tracer.option(call, scope, ['name', 'field', 'value']),
        ...tracer.trace(argumentOf(call, 0), scope),
      ];
      const written = given.find((it) => it.kind === 'text');
      const object = call.name === fieldDecorator && call.callee.kind === 'member' ? call.callee.object : undefined;
      const [holder] = tracer.opaques(object, scope);
      const type = holder ? ROOT_CLASS.exec(holder.name)?.[1] : ROOT_TYPES.find((it) => it === call.name);
      return resolver(type ?? decorator?.exec(call.name)?.[1], written ? spelled(written) : name, placeAt(file, at));
    }),
  );
  const members = program.symbolsIn(file).flatMap((symbol) => {
    const { name, kind, nameStart } = program.definition(symbol);
    const holder = kind === 'method' ? tracer.sources.graph.evaluator.holderOf(symbol) : NO_SYMBOL;
    const type = holder === NO_SYMBOL ? undefined : ROOT_CLASS.exec(program.definition(holder).name)?.[1];
    const server = placeAt(file, nameStart);
    return decorated.some((it) => keyOf(it.server) === keyOf(server))
      ? []
      : resolver(type, methodPrefix ? name.replace(methodPrefix, '') : name, server);
  });
  return [...mapped, ...decorated, ...members];
}
