// Routes that are added to router objects, with the prefixes of the groups and mounts above them.

import type { CallTerm, Term } from '@reforge/parser/internal';
import { append } from '../../../base/collections.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { findHandler } from '../../../graph/tracing/handlers.ts';
import { type Place, placeAt } from '../../../graph/tracing/places.ts';
import { isUnder } from '../../../graph/tracing/sources.ts';
import type { Tracer } from '../../../graph/tracing/tracer.ts';
import { argumentOf, HOLE, type Opaque, type Scope, type Traced, trailOf } from '../../../graph/tracing/values.ts';
import { below, MAX_NESTING, methodOf, type Route } from '../../../languages/contract/routes.ts';
import type { RouterCall, RouterFramework } from '../../../languages/contract/services.ts';
import { supportOf } from '../../../languages/index.ts';
import { SERVICES } from '../model.ts';

interface Router {
  /** The call that makes it, or the function that is given it. */
  key: object;
  /** Unknown for a parameter without a type, until its function is mounted. */
  framework: RouterFramework | undefined;
  isApp: boolean;
  prefixes: string[];
  parent?: Router;
}

interface Mount {
  parent: Router;
  prefixes: string[];
  replacesPrefix: boolean;
}

const ROUTER_FRAMEWORKS = SERVICES.flatMap(({ routers }) => routers);
/** These tell a router of a framework that is not known. */
const ROUTER_TYPE = /(?:Router|Mux)$/;
const ROUTER_NAMES = ['app', 'router', 'server', ...ROUTER_FRAMEWORKS.flatMap(({ usualName }) => usualName ?? [])];
/** With which a router is given a prefix, when it is made or mounted. */
const PREFIX_OPTIONS = ['prefix', 'url_prefix'];

export class Routers {
  /** The calls that add routes, and so send no request. */
  readonly claimed = new Set<CallTerm>();
  readonly #tracer: Tracer;
  readonly #mounts = new Map<object, Mount[]>();
  readonly #added: { router: Router; call: CallTerm; route: Route; isPlausible: boolean }[] = [];

  constructor(tracer: Tracer) {
    this.#tracer = tracer;
  }

  read(file: SourceFile): void {
    for (const call of this.#tracer.sources.sketchOf(file).calls) {
      const meaning = meaningOf(file, call.name);
      if (!meaning || call.callee.kind !== 'member' || (meaning.route?.isDecorator && !call.decorates)) continue;
      for (const value of this.#tracer.opaques(call.callee.object, { file })) {
        const router = this.#routerOf(value) ?? defaultRouter(value);
        if (!router || this.#readMount(router, call, meaning, file) || !meaning.route) continue;
        const isPlausible =
          ROUTER_TYPE.test(value.type?.name ?? '') ||
          (ROUTER_NAMES.includes(value.name) && call.args.at(-1)?.kind === 'function');
        for (const route of this.#readRoutes(call, meaning.route, file, value))
          this.#added.push({ router, call, route, isPlausible });
      }
    }
  }

  /** To be called when every file has been read. */
  routes(): Route[] {
    return this.#added.flatMap(({ router, call, route, isPlausible }) =>
      this.#positions(router, 0).flatMap(({ prefix, framework }) => {
        if (!framework && !isPlausible) return [];
        this.claimed.add(call);
        const rest = framework?.hasSubtrees && route.path.endsWith('/') ? '*' : '';
        const order = framework?.isOrdered ? route.order : undefined;
        return { ...route, path: `${prefix}/${route.path}${rest}`, order };
      }),
    );
  }

  #positions(
    router: Router,
    depth: number,
    own = router.prefixes,
  ): { prefix: string; framework?: RouterFramework | undefined }[] {
    const { key, parent, framework, isApp } = router;
    const mounts = this.#mounts.get(key) ?? (parent ? [{ parent, prefixes: [''], replacesPrefix: false }] : []);
    if (mounts.length === 0 || depth > MAX_NESTING)
      return below([isApp ? '' : HOLE], own).map((prefix) => ({ prefix, framework }));
    return mounts.flatMap((mount) =>
      this.#positions(mount.parent, depth + 1).flatMap((above) =>
        below(below([above.prefix], mount.prefixes), mount.replacesPrefix ? [''] : own).map((prefix) => ({
          prefix,
          framework: framework ?? above.framework,
        })),
      ),
    );
  }

  #routerOf(value: Opaque): Router | undefined {
    const { call, from, parameter, type } = value;
    const made = call && kindOf(value);
    if (made) {
      const prefixes = this.#tracer.option(call.term, call.scope, PREFIX_OPTIONS);
      return { key: call.term, ...made, prefixes: prefixes.length > 0 ? this.#tracer.spell(prefixes) : [''] };
    }
    const parent = call && from && this.#routerOf(from);
    if (parent) {
      const { term, scope } = call;
      const meaning = meaningOf(scope.file, term.name);
      const isGroup = meaning?.group && (!meaning.route || term.args.length === 1);
      const prefixes = isGroup ? this.#pathsAt(term.args[0], scope) : undefined;
      return prefixes ? { key: term, framework: parent.framework, isApp: false, prefixes, parent } : parent;
    }
    const typed = type && kindOf(type);
    if (typed || parameter || ROUTER_TYPE.test(type?.name ?? ''))
      return {
        key: parameter?.owner ?? value,
        framework: typed?.framework,
        isApp: typed?.isApp ?? false,
        prefixes: [''],
      };
    return undefined;
  }

  /** False if the call mounts nothing. */
  #readMount(parent: Router, call: CallTerm, { mount }: RouterCall, file: SourceFile): boolean {
    const scope = { file };
    if (!mount) return false;
    const { args, hasPrefix } = mount.unwrap?.(call) ?? { args: call.args, hasPrefix: true };
    const children = args
      .flatMap((it) => this.#tracer.items(this.#tracer.trace(it, scope)))
      .flatMap((it) => this.#mountable(it, mount.takesCallbacks))
      .filter((key) => key !== parent.key);
    if (children.length === 0) return false;
    const options = this.#tracer.option(call, scope, PREFIX_OPTIONS);
    const written = hasPrefix ? this.#pathsAt(args[0], scope, args.length > 1) : undefined;
    const prefixes = options.length > 0 ? this.#tracer.spell(options) : (written ?? ['']);
    const replacesPrefix = Boolean(mount.replacesPrefix) && options.length > 0;
    for (const key of new Set(children)) append(this.#mounts, key, { parent, prefixes, replacesPrefix });
    return true;
  }

  #mountable(value: Traced, takesCallbacks = false): object[] {
    if (value.kind === 'function') return takesCallbacks ? [value.term] : [];
    if (value.kind !== 'opaque') return [];
    let router = this.#routerOf(value);
    while (router?.parent) router = router.parent;
    if (router?.framework) return [router.key];
    // A plugin may be wrapped.
    return takesCallbacks ? (value.call?.term.args.filter(({ kind }) => kind === 'function') ?? []) : [];
  }

  /** Undefined if the argument is something other than a path. */
  #pathsAt(term: Term | undefined, scope: Scope, mayBeUnknown = true): string[] | undefined {
    const values = this.#tracer.items(this.#tracer.trace(term, scope));
    const isUnknown = (it: Traced) =>
      mayBeUnknown && it.kind === 'opaque' && !it.call && !this.#routerOf(it)?.framework;
    return values.some((it) => it.kind === 'text' || isUnknown(it)) ? this.#tracer.spell(values) : undefined;
  }

  #readRoutes(call: CallTerm, rule: NonNullable<RouterCall['route']>, file: SourceFile, receiver: Opaque): Route[] {
    const tracer = this.#tracer;
    const scope = { file };
    const order = placeAt(file, call.at);
    const methodsIn = (values: Traced[]) => tracer.items(values).flatMap((it) => methodOf(it) ?? []);
    const make = (paths: string[], methods: string[], server: Place | undefined) =>
      paths.flatMap((written) => {
        const [, method, path = written] = /^([A-Z]+) +(.*)$/.exec(written) ?? [];
        return (method ? [method] : methods).map((method) => ({ method, path, server: server ?? order, order }));
      });
    const [first] = call.args;
    if (first?.kind === 'record' && !first.isArguments) {
      const handler = first.fields.find(({ name }) => name === 'handler')?.value;
      const paths = this.#tracer.spell(tracer.option(call, scope, ['url', 'path']));
      return handler
        ? make(paths, methodsIn(tracer.option(call, scope, ['method'])), findHandler(tracer, handler, scope))
        : [];
    }
    const leading = rule.method === 0 || call.args.length > 2 ? methodsIn(tracer.trace(first, scope)) : [];
    const isPathless = trailOf(receiver).some((it) => it.name === 'route' && it.call?.term.args.length === 1);
    const written = argumentOf(call, Number(leading.length > 0), ...(rule.keywords?.path ?? []));
    const paths = isPathless ? [''] : this.#pathsAt(written, scope)?.filter((it) => it !== HOLE);
    if (!paths || (!isPathless && !call.decorates && call.args.length < 2)) return [];
    if (rule.handlers)
      return rule
        .handlers(call)
        .flatMap(({ method, handler }) => make(paths, [method], findHandler(tracer, handler, scope)));
    const given = [...leading, ...methodsIn(rule.methods?.(tracer, call, scope) ?? [])];
    const usual = typeof rule.method === 'string' ? rule.method : (rule.method ?? call.name.toUpperCase());
    const position = call.args.findLastIndex((it) => it.kind !== 'record');
    const last = argumentOf(call, position, ...(rule.keywords?.handler ?? []));
    const server = call.decorates ? placeAt(file, call.decorates.at) : findHandler(tracer, last, scope);
    return make(paths, given.length > 0 ? given : typeof usual === 'string' ? [usual] : [], server);
  }
}

function meaningOf({ language }: SourceFile, name: string): RouterCall | undefined {
  const calls = supportOf(language).services.routerCalls;
  return Object.hasOwn(calls, name) ? calls[name] : undefined;
}

function defaultRouter({ module = '', call }: Opaque): Router | undefined {
  const framework = ROUTER_FRAMEWORKS.find((it) => it.hasDefaultRouter && !call && it.modules.includes(module));
  return framework && { key: framework, framework, isApp: true, prefixes: [''] };
}

/** For a framework's function or type that gives a router. */
function kindOf(value: Opaque): Pick<Router, 'framework' | 'isApp'> | undefined {
  let root = value;
  while (root.from && !root.from.call) root = root.from;
  const framework = ROUTER_FRAMEWORKS.find(({ modules }) => isUnder(root.module, modules));
  if (!framework) return undefined;
  const name = framework.modules.includes(value.module ?? '') ? '' : value.name;
  if (framework.apps.includes(name)) return { framework, isApp: true };
  return framework.parts.includes(name) ? { framework, isApp: false } : undefined;
}
