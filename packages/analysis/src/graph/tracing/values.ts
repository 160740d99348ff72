// What a term of a sketch is traced to.
import type { CallTerm, FunctionTerm, ParameterTerm, RecordTerm, Term } from '@reforge/parser/internal';
import type { SourceFile, SymbolId } from '../resolve/program.ts';

export type Traced = Text | Opaque | Closure<RecordTerm> | Closure<FunctionTerm> | Closure<Term & { kind: 'list' }>;

export interface Text {
  kind: 'text';
  parts: (string | Opaque)[];
}

/** Of this only the origin is known: `a.b()` is `b` with a `call`, `from` `a`. */
export interface Opaque {
  kind: 'opaque';
  name: string;
  from?: Opaque | undefined;
  call?: { term: CallTerm; scope: Scope };
  /** The outside module or global that it is. */
  module?: string;
  symbol?: SymbolId;
  parameter?: ParameterTerm | undefined;
  type?: Opaque | undefined;
  /** The variables and fields through which it came, nearest first. */
  aliases?: readonly string[];
  /** It is read from the environment. */
  isSetting?: boolean;
}

export interface Closure<T extends Term> {
  kind: T['kind'];
  term: T;
  scope: Scope;
}

export interface Scope {
  file: SourceFile;
  /** The calls that give functions their arguments. */
  bound?: { callee: FunctionTerm; call: CallTerm; scope: Scope; next: Scope['bound'] } | undefined;
  /** Other parameters stay unknown, and do not take the arguments of every caller. */
  isOpen?: boolean;
}

export const NAMELESS: Opaque = { kind: 'opaque', name: '' };
const EMPTY_TEXT: Text = { kind: 'text', parts: [] };
/** Stands for an unknown part in a text that is spelled out. */
export const HOLE = '\0';

const MAX_ALTERNATIVES = 12;

/** The value, all that it was taken from, and their types. */
export function trailOf(value: Opaque | undefined): Opaque[] {
  return value ? [value, ...trailOf(value.from), ...trailOf(value.type)] : [];
}

export function spelled({ parts }: Text): string {
  return parts.map((part) => (typeof part === 'string' ? part : HOLE)).join('');
}

export function holesIn({ parts }: Text): Opaque[] {
  return parts.filter((part) => typeof part !== 'string');
}

export function literal(text: string): Text {
  return { kind: 'text', parts: [text] };
}

/** Each way to take one alternative of every piece, in order. */
export function concatenate(pieces: readonly (readonly Text[])[]): Text[] {
  let texts = [EMPTY_TEXT];
  for (const piece of pieces) {
    const joined = texts.flatMap(({ parts }) =>
      piece.map((it): Text => ({ kind: 'text', parts: [...parts, ...it.parts] })),
    );
    texts = joined.slice(0, MAX_ALTERNATIVES);
  }
  return texts;
}

/** A call's argument by any of its names, or else by its position. */
export function argumentOf({ args }: CallTerm, index: number, ...names: readonly string[]): Term | undefined {
  const last = args.at(-1);
  if (last?.kind !== 'record' || !last.isArguments) return args[index];
  const named = last.fields.find(({ name }) => names.includes(name));
  return named?.value ?? (index < args.length - 1 ? args[index] : undefined);
}
