// The standard functions with which programs put a URL together.

import type { CallTerm, Term } from '@reforge/parser/internal';
import type { CallMeaning } from '../tracing-rules.ts';
import type { Tracer } from './tracer.ts';
import { concatenate, literal, type Scope, spelled, type Text, type Traced } from './values.ts';

const PLACEHOLDER = /(%[-+#\d.]*[sdvq]|%\(\w+\)s|\{\w*(?::[^}]*)?\})/;

/** Undefined for any other call. */
export function traceKnownCall(tracer: Tracer, call: CallTerm, scope: Scope): Traced[] | undefined {
  const { args, callee } = call;
  const receiver = callee.kind === 'member' ? callee.object : undefined;
  const meanings = tracer.sources.meaningsOf(call);
  if (meanings.length === 0) return undefined;
  const gives = (meaning: CallMeaning) => meanings.includes(meaning);
  const texts = (term: Term | undefined) => tracer.texts(term, scope);
  if (gives('argument')) return tracer.trace(args[0], scope);
  if (gives('receiver')) return tracer.trace(receiver ?? args[0], scope);
  if (gives('setting')) {
    const setting: Traced = { kind: 'opaque', name: spelled(texts(args[0])[0]!), isSetting: true };
    return [setting, ...(args[1] ? texts(args[1]) : [])];
  }
  if (gives('joined path'))
    return concatenate(args.flatMap((it, at) => (at > 0 ? [[literal('/')], texts(it)] : [texts(it)])));
  if (gives('resolved url') && args[0])
    return args[1] ? concatenate([texts(args[1]), [literal('/')], texts(args[0])]) : texts(args[0]);
  if (!gives('filled receiver') && !gives('filled argument')) return undefined;
  const isStatic = !receiver || gives('filled argument');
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
