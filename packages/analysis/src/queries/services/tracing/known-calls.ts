// The standard functions with which programs put a URL together.
import type { CallTerm, Term } from '@reforge/parser';
import type { Tracer } from './tracer.ts';
import { concatenate, literal, type Scope, spelled, type Text, type Traced } from './values.ts';

/** These give their receiver or, without one, their argument, as far as a route is concerned. */
const TRANSPARENT = new Set(
  `toString to_string to_owned as_str into clone unwrap expect bind String str trim strip rstrip lstrip trimEnd trim_end_matches
   trimIndent replace replaceAll removeSuffix toUpperCase upper toHttpUrl toUriString freeze URI`.split(/\s+/),
);
/** As `Type.function`: these give their first argument. */
const CONVERSIONS = new Set(
  `URI.create HttpUrl.parse HttpUrl.get Url.parse url.Parse String.from Object.freeze strings.TrimSuffix strings.TrimRight
   strings.Replace strings.ReplaceAll Arc.new Box.new`.split(/\s+/),
);
const JOINS = new Set(['urljoin', 'urlJoin', 'JoinPath', 'path.Join', 'path.join']);
const FORMATS = new Set(['format', 'formatted', 'Sprintf']);
const SETTINGS = new Set(['getenv', 'Getenv', 'LookupEnv', 'environ.get', 'env.var', 'env.get', 'config.get']);
const PLACEHOLDER = /(%[-+#\d.]*[sdvq]|%\(\w+\)s|\{\w*(?::[^}]*)?\})/;

/** Undefined for any other call. */
export function traceKnownCall(tracer: Tracer, call: CallTerm, scope: Scope): Traced[] | undefined {
  const { name, args, callee } = call;
  const receiver = callee.kind === 'member' ? callee.object : undefined;
  const qualified = `${receiver && 'name' in receiver ? receiver.name : ''}.${name}`;
  const texts = (term: Term | undefined) => tracer.texts(term, scope);
  if (CONVERSIONS.has(qualified)) return tracer.trace(args[0], scope);
  if (TRANSPARENT.has(name)) return tracer.trace(receiver ?? args[0], scope);
  if (SETTINGS.has(name) || SETTINGS.has(qualified)) {
    const setting: Traced = { kind: 'opaque', name: spelled(texts(args[0])[0]!), isSetting: true };
    return [setting, ...(args[1] ? texts(args[1]) : [])];
  }
  if (JOINS.has(name) || JOINS.has(qualified))
    return concatenate(args.flatMap((it, at) => (at > 0 ? [[literal('/')], texts(it)] : [texts(it)])));
  if (name === 'URL' && args[0])
    return args[1] ? concatenate([texts(args[1]), [literal('/')], texts(args[0])]) : texts(args[0]);
  if (!FORMATS.has(name)) return undefined;
  const isStatic = !receiver || qualified === 'String.format' || name === 'Sprintf';
  const [format, ...values] = isStatic ? args : [receiver, ...args];
  return texts(format).flatMap((it) => fill(it, values, texts));
}

function fill({ parts }: Text, values: readonly Term[], texts: (term: Term | undefined) => Text[]): Text[] {
  const named = values.flatMap((it) => (it.kind === 'record' ? it.fields : []));
  let next = 0;
  const valueFor = (placeholder: string) => {
    const key = /^(?:\{|%\()(\w+)/.exec(placeholder)?.[1];
    if (key === undefined) return values[next++];
    return /^\d/.test(key) ? values[Number(key)] : named.find(({ name }) => name === key)?.value;
  };
  return concatenate(
    parts.flatMap((part): Text[][] =>
      typeof part === 'string'
        ? part.split(PLACEHOLDER).map((piece, at) => (at % 2 === 0 ? [literal(piece)] : texts(valueFor(piece))))
        : [[{ kind: 'text', parts: [part] }]],
    ),
  );
}
