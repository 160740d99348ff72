// Django's URL configurations, with `include` and the routers of its REST framework.

import type { CallTerm, Term } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { findHandler } from '../../graph/tracing/handlers.ts';
import { type Place, placeAt, placeOfSymbol, serviceFinder, symbolAround } from '../../graph/tracing/places.ts';
import type { Tracer } from '../../graph/tracing/tracer.ts';
import { argumentOf, spelled } from '../../graph/tracing/values.ts';
import { ANY_METHOD, below, METHODS, type Route } from '../contract/routes.ts';

const ENTRIES = ['path', 're_path', 'url'];
/** A view set's method, the HTTP method that it answers, and its path below the set's. */
const VIEW_SET = [
  ['list', 'GET', ''],
  ['create', 'POST', ''],
  ['retrieve', 'GET', '<pk>'],
  ['update', 'PUT', '<pk>'],
  ['partial_update', 'PATCH', '<pk>'],
  ['destroy', 'DELETE', '<pk>'],
] as const;

export function djangoRoutes(tracer: Tracer, files: readonly SourceFile[]): Route[] {
  const { graph } = tracer.sources;
  const serviceOf = serviceFinder(graph);
  const included = new Set<SourceFile>();
  const active = new Set<Term>();
  const spell = (term: Term | undefined, file: SourceFile) => tracer.texts(term, { file }).map(spelled);

  const inModule = (file: SourceFile): Route[] => {
    const { declared, assignments } = tracer.sources.sketchOf(file);
    const lists = graph.program
      .topLevel(file, 'urlpatterns')
      .flatMap((it) => declared.get(graph.program.definition(it).nameStart) ?? []);
    const added = assignments.flatMap(({ target, value }) => (target.name === 'urlpatterns' ? value : []));
    return [...lists, ...added].flatMap((it) => inTerm(it, file));
  };
  const moduleNamed = (name: string, from: SourceFile): Route[] => {
    const ending = `/${name.replaceAll('.', '/')}`;
    const found = files.filter(({ path }) => `/${path.replace(/(?:\/__init__)?\.py$/, '')}`.endsWith(ending));
    const file = found.find(({ path }) => serviceOf(path) === serviceOf(from.path)) ?? found[0];
    if (file) included.add(file);
    return file ? inModule(file) : [];
  };
  const inTerm = (term: Term | undefined, file: SourceFile): Route[] => {
    if (!term || active.has(term)) return [];
    active.add(term);
    const routes = partsOf(term, file);
    active.delete(term);
    return routes;
  };
  const partsOf = (term: Term, file: SourceFile): Route[] => {
    const all = (terms: readonly (Term | string | undefined)[]) =>
      terms.flatMap((it) => (typeof it === 'string' ? moduleNamed(it, file) : inTerm(it, file)));
    if (term.kind === 'list')
      return all(
        term.items[0]?.kind === 'list'
          ? [term.items[0]]
          : term.items.slice(0, term.items[0]?.kind === 'text' ? 1 : undefined),
      );
    if (term.kind === 'text') return all(term.parts);
    if (term.kind === 'typed') return all([term.value]);
    if (term.kind === 'member' && term.name === 'urls') return viewSetRoutes(tracer, term.object, file, files);
    if (term.kind === 'name' && term.values) return all(term.values);
    if (term.kind === 'name' || term.kind === 'member') {
      const symbols = tracer.sources
        .symbolsAt(file, term.at)
        .filter((it) => graph.program.definition(it).name === 'urlpatterns');
      const homes = symbols.map((it) => graph.program.fileOf(it)).filter((it) => it !== file);
      for (const home of homes) included.add(home);
      return homes.flatMap(inModule);
    }
    if (term.kind !== 'call') return [];
    if (!ENTRIES.includes(term.name))
      return all(term.name === 'include' ? [term.args[0]] : term.args.filter(({ kind }) => kind !== 'text'));
    const paths = spell(argumentOf(term, 0, 'route'), file).map((it) => (term.name === 'path' ? it : fromRegex(it)));
    const view = argumentOf(term, 1, 'view');
    const isNested = view && 'name' in view && (view.name === 'include' || view.name === 'urls');
    const routes = isNested ? inTerm(view, file) : viewRoutes(tracer, view, term, file);
    return routes.flatMap((route) => below(paths, [route.path]).map((path) => ({ ...route, path })));
  };

  const found = files.map((file) => ({ file, routes: inModule(file) }));
  return found.flatMap(({ file, routes }) => (included.has(file) ? [] : routes));
}

function viewRoutes(tracer: Tracer, view: Term | undefined, entry: CallTerm, file: SourceFile): Route[] {
  const order = placeAt(file, entry.at);
  const server = findHandler(tracer, view, { file }) ?? order;
  const methods = METHODS.flatMap((method) => {
    const own = memberOf(tracer, server, method.toLowerCase());
    return own ? { method, path: '', server: own, order } : [];
  });
  // A class may inherit more methods than it shows.
  return [...methods, { method: ANY_METHOD, path: '', server, order }];
}

function viewSetRoutes(tracer: Tracer, router: Term, home: SourceFile, files: readonly SourceFile[]): Route[] {
  const made = tracer.opaques(router, { file: home })[0]?.call?.term;
  return (made ? files : []).flatMap((file) =>
    tracer.sources.sketchOf(file).calls.flatMap((call) => {
      if (call.name !== 'register' || call.callee.kind !== 'member') return [];
      if (tracer.opaques(call.callee.object, { file })[0]?.call?.term !== made) return [];
      const prefix = fromRegex(spelled(tracer.texts(argumentOf(call, 0, 'prefix'), { file })[0]!));
      const set = findHandler(tracer, argumentOf(call, 1, 'viewset'), { file }) ?? placeAt(file, call.at);
      const standard = VIEW_SET.map(([name, method, path]) => ({
        method,
        path: `${prefix}/${path}`,
        server: memberOf(tracer, set, name) ?? set,
      }));
      return [...standard, ...actionsOf(tracer, set).map((it) => ({ ...it, path: `${prefix}/${it.path}` }))];
    }),
  );
}

/** The methods that `@action` adds to a view set. */
function actionsOf(tracer: Tracer, { source }: Place): Route[] {
  const { file, offset } = source!;
  return tracer.sources.sketchOf(file).functions.flatMap(({ holder, decorators, name, at }) => {
    const action = holder?.at === offset && decorators.find((it) => it.name === 'action');
    if (!action) return [];
    const option = (key: string, usual: string) => {
      const values = tracer.items(tracer.option(action, { file }, [key]));
      return values.length > 0 ? tracer.spell(values) : [usual];
    };
    const detail = argumentOf(action, -1, 'detail');
    const path = `${detail?.kind === 'name' && detail.name === 'True' ? '<pk>/' : ''}${fromRegex(option('url_path', name)[0]!)}`;
    return option('methods', 'GET').map((it) => ({ method: it.toUpperCase(), path, server: placeAt(file, at) }));
  });
}

function memberOf({ sources: { graph } }: Tracer, { source }: Place, name: string): Place | undefined {
  const type = symbolAround(source!);
  if (type < 0 || graph.program.definition(type).kind !== 'class') return undefined;
  const [member] = [type, ...graph.hierarchy.ancestors(type)].flatMap((it) => graph.program.children(it, name));
  return member !== undefined && graph.program.fileOf(member).role !== 'prelude'
    ? placeOfSymbol(graph, member)
    : undefined;
}

function fromRegex(pattern: string): string {
  return pattern.replace(/\((?:\?P<(\w+)>)?[^)]*\)/g, (_, name = 'value') => `<${name}>`).replace(/^\^|\??\$$|\\/g, '');
}
