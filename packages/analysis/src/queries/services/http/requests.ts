// The requests that code sends, each followed out of its wrappers to the call that supplies the path.

import type { CallTerm, FunctionTerm, Term } from '@reforge/parser/internal';
import { memoize } from '../../../base/collections.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { type Place, placeAt, serviceFinder } from '../../../graph/tracing/places.ts';
import { type CallSite, isUnder, outsideImports } from '../../../graph/tracing/sources.ts';
import type { Tracer } from '../../../graph/tracing/tracer.ts';
import {
  argumentOf,
  concatenate,
  literal,
  NAMELESS,
  type Opaque,
  type Scope,
  spelled,
  type Text,
  type Traced,
  trailOf,
} from '../../../graph/tracing/values.ts';
import { METHODS, methodOf } from '../../../languages/contract/routes.ts';
import type { RequestCall } from '../../../languages/contract/services.ts';
import {
  BASE_OPTIONS,
  CLIENT_FACTORIES,
  CLIENT_MODULES,
  CLIENTS,
  FACTORY_MODULES,
  REQUEST_CALLS,
  RESPONSE_CALLS,
  URL_OPTIONS,
} from './clients.ts';
import { namesOf, readUrl, type Url } from './paths.ts';

export interface Request {
  /** Undefined if it could not be read. */
  method: string | undefined;
  /** What it may be. */
  urls: Url[];
  client: Place;
  via?: Place | undefined;
  /** The module that sends it; empty for a client that is known only to be one. Undefined if only its shape says so. */
  library: string | undefined;
}

interface Sender extends CallSite {
  rule: RequestCall | undefined;
  library: string | undefined;
  receivers: Opaque[];
}

const MAX_WRAPPERS = 4;
const PART_OF_MESSAGE = /^(?:headers?|trailer|params|cookies|query|(?:post)?form)$/i;
const PATH_NAME = /path|ur[li]|endpoint|route|resource/i;

export function withBase(bases: readonly Text[], paths: readonly Text[]): Url[] {
  return paths
    .flatMap((path) =>
      bases.length === 0 || /^\w+:\/\//.test(spelled(path)) ? path : concatenate([bases, [literal('/')], [path]]),
    )
    .map(readUrl);
}

export class RequestReader {
  readonly #tracer: Tracer;
  readonly #files: readonly SourceFile[];
  readonly #serviceOf: (path: string) => string;

  constructor(tracer: Tracer, files: readonly SourceFile[]) {
    this.#tracer = tracer;
    this.#files = files;
    this.#serviceOf = serviceFinder(tracer.sources.graph);
  }

  /** `claimed` are the calls that add routes. */
  requests(claimed: ReadonlySet<CallTerm>): Request[] {
    const found = this.#files.flatMap((file) =>
      this.#tracer.sources.sketchOf(file).calls.flatMap((call) => {
        const sender = claimed.has(call) || call.decorates ? undefined : this.#senderAt(file, call);
        return sender ? this.#follow(sender, []) : [];
      }),
    );
    // A wrapper's caller may look like a request itself, but only the wrapper knows the whole URL.
    const wrapped = new Set(found.flatMap(({ request, call }) => (request.via ? call : [])));
    return found.filter(({ request, call }) => request.via || !wrapped.has(call)).map(({ request }) => request);
  }

  /** The bases that a file's service sets for all of its requests, as a client's default or on a builder. */
  sharedBases(path: string): Text[] {
    return this.#basesIn(this.#serviceOf(path));
  }

  readonly #basesIn = memoize((service: string) =>
    this.#files.flatMap((file) => {
      if (this.#serviceOf(file.path) !== service || file.role === 'test') return [];
      const sketch = this.#tracer.sources.sketchOf(file);
      const terms = [
        ...CLIENTS.flatMap((it) => it.defaultBases?.(sketch) ?? []),
        ...sketch.calls.flatMap(({ name, args }) => (name === 'baseUrl' ? args : [])),
      ];
      return terms.flatMap((it) => this.#tracer.texts(it, { file }));
    }),
  );

  #senderAt(file: SourceFile, call: CallTerm): Sender | undefined {
    const rule = REQUEST_CALLS.get(call.name);
    const isDescribed = call.args.some(describesRequest);
    if ((!rule && !isDescribed) || call.args.length === 0) return undefined;
    const callees = this.#tracer.trace(call.callee, { file });
    const receivers = callees.flatMap((it) => (it.kind === 'opaque' ? trailOf(it) : []));
    const known = receivers.find((it) => isUnder(it.module, CLIENT_MODULES))?.module;
    const module =
      receivers.find(({ name }) => CLIENT_FACTORIES.includes(name))?.name ??
      known ??
      CLIENTS.find((it) => it.isCalledBy?.(call))?.modules[0];
    const isFactory = (it: Traced) => it.kind === 'opaque' && !it.from && FACTORY_MODULES.includes(it.module ?? '');
    if (callees.some(isFactory)) return undefined;
    // Such as `response.headers.get(name)`, or the `post(body)` of a builder.
    const isOnResult = receivers.some(
      (it, at) =>
        at > 0 && (PART_OF_MESSAGE.test(it.name) || (it.call && !isFactory(it) && RESPONSE_CALLS.has(it.name))),
    );
    const isOnBuilder = rule?.method !== 'chain' && receivers.some(({ name }) => name === 'Builder');
    if ((isOnResult && rule?.method !== 'chain') || isOnBuilder) return undefined;
    const isOwn = callees.some(({ kind }) => kind === 'function');
    const imported = outsideImports(this.#tracer.sources.graph)(file).find((it) => isUnder(it.module, CLIENT_MODULES));
    if (!module && rule?.needsClient && !isDescribed && (isOwn || !imported)) return undefined;
    const library = module ?? (file.role === 'generated' ? '' : undefined);
    if (library === undefined && imported && !isOwn) receivers.push({ ...NAMELESS, module: imported.module });
    return { file, call, rule, library, receivers };
  }

  /** `callers` are the calls of the wrappers around the sender, innermost first. */
  #follow(
    sender: Sender,
    callers: readonly (CallSite & { callee: FunctionTerm })[],
  ): { request: Request; call: CallTerm }[] {
    const outer = callers.at(-1) ?? sender;
    const scope = [sender, ...callers].reduceRight<Scope | undefined>((next, { file }, at) => {
      const caller = callers[at];
      return { file, isOpen: true, bound: caller && { ...caller, scope: next!, next: undefined } };
    }, undefined)!;
    const { paths, methods } = this.#read(sender, scope);
    const urls = withBase(this.#basesOf(sender, scope), paths);
    const isPath = paths.some((it) => /^(?:https?:\/\/|api\/|\0*\/[\w{:\0/-]|\/$)/.test(spelled(it)));
    if (sender.library === undefined && !isPath) return [];

    const open = [...urls.flatMap(missingParts), ...methods.filter((it) => it.kind === 'opaque')];
    const callee = open.map((it) => it.parameter?.owner).find((it) => it && encloses(it, outer.call));
    const isNew = callee && callers.length < MAX_WRAPPERS && !callers.some((it) => it.callee === callee);
    const sites = isNew ? this.#tracer.sources.callersOf(outer.file, callee) : [];
    if (callee && sites.length > 0)
      return sites.flatMap((site) => this.#follow(sender, [...callers, { ...site, callee }]));

    const library = sender.library ?? sender.receivers.find((it) => !it.name && it.module)?.module;
    const via = callers.length > 0 ? placeAt(sender.file, sender.call.at) : undefined;
    const client = placeAt(outer.file, outer.call.at);
    return [...new Set(methods.map(methodOf))].map((method) => ({
      request: { method, urls, client, via, library },
      call: outer.call,
    }));
  }

  #read({ call, rule }: Sender, scope: Scope): { paths: Text[]; methods: Traced[] } {
    const tracer = this.#tracer;
    const [first] = call.args;
    const leading = first?.kind === 'record' && first.isArguments ? [] : tracer.trace(first, scope);
    const described = leading.flatMap((it) => tracer.field(it, URL_OPTIONS));
    const isByOptions =
      described.length > 0 ||
      !rule ||
      (rule.url > 0 && (call.args.length === 1 || describesRequest(call.args[rule.url])));
    const written = rule && !isByOptions ? tracer.trace(argumentOf(call, rule.url, 'url'), scope) : [];
    const options = isByOptions || written.length === 0 ? tracer.option(call, scope, URL_OPTIONS) : [];
    const given = written.length > 0 ? written : options.length > 0 ? options : leading;
    const paths = tracer.asTexts(given);
    if (rule?.method === 'chain') return { paths, methods: this.#chainedMethod(call, scope) };
    if (typeof rule?.method === 'string') return { paths, methods: [literal(rule.method)] };
    const positional = rule?.method !== undefined && !isByOptions ? argumentOf(call, rule.method, 'method') : undefined;
    const methods = positional ? tracer.trace(positional, scope) : tracer.option(call, scope, ['method']);
    if (methods.length > 0) return { paths, methods };
    // Options that cannot be read may hold a method.
    const unread = call.args
      .slice(isByOptions ? 0 : 1)
      .flatMap((it) => tracer.trace(it, scope))
      .flatMap((it) =>
        it.kind === 'record' ? it.term.spreads.flatMap((spread) => tracer.trace(spread, it.scope)) : it,
      )
      .filter((it) => it.kind === 'opaque');
    return { paths, methods: unread.length > 0 ? unread : [literal('GET')] };
  }

  /** A builder that is finished without a method sends a GET. */
  #chainedMethod(call: CallTerm, scope: Scope): Traced[] {
    const chain: CallTerm[] = [];
    for (let at: Term = call; at.kind === 'call'; at = at.callee.kind === 'member' ? at.callee.object : at.callee)
      chain.push(at);
    for (let at = call.next; at; at = at.next) chain.push(at);
    const named = chain.find(({ name }) => name === 'method' || METHODS.includes(name.toUpperCase()));
    if (named) return named.name === 'method' ? this.#tracer.trace(named.args[0], scope) : [literal(named.name)];
    return [literal(chain.some(({ name }) => name === 'build') ? 'GET' : '')];
  }

  #basesOf({ call, receivers, file }: Sender, scope: Scope): Text[] {
    const tracer = this.#tracer;
    const given = [{ term: call, scope }, ...receivers.flatMap((it) => it.call ?? [])].flatMap(({ term, scope }) =>
      BASE_OPTIONS.includes(term.name) ? tracer.trace(term.args[0], scope) : tracer.option(term, scope, BASE_OPTIONS),
    );
    if (given.length > 0) return tracer.asTexts(given);
    const takesDefaults = CLIENTS.some(
      (it) => it.defaultBases && receivers.some(({ module = '' }) => it.modules.includes(module)),
    );
    return takesDefaults ? this.sharedBases(file.path) : [];
  }
}

/** The unknown parts for which a caller would give more than an identifier. */
function missingParts({ segments, baseHoles, pathHoles }: Url): Opaque[] {
  if (!segments.some((it) => /[^\0]/.test(it))) return [...pathHoles.map(({ hole }) => hole), ...baseHoles].reverse();
  return pathHoles.flatMap(({ hole, isWholeSegment }) =>
    isWholeSegment && !namesOf(hole).some((it) => PATH_NAME.test(it)) ? [] : hole,
  );
}

function describesRequest(term: Term | undefined): boolean {
  const has = (names: readonly string[]) =>
    term?.kind === 'record' && term.fields.some(({ name }) => names.includes(name));
  return has(['method']) && has(URL_OPTIONS);
}

function encloses(outer: FunctionTerm, { within }: { within: FunctionTerm | undefined }): boolean {
  return within !== undefined && (within === outer || encloses(outer, within));
}
