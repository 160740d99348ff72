// What becomes of one place that writes the old name.
import { AWAITED, type Expr, type Occurrence, Want } from '@reforge/parser/internal';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { type Option, optionsOf, symbolsOf, UNKNOWN_VALUE, type Value } from '../../graph/resolve/values.ts';
import type { Rename } from './rename.ts';
import type { Concern, Uncertainty } from './rename-draft.ts';
import type { Subject } from './subject.ts';

/** For a shorthand, which of its two halves is renamed. */
export type Half = 'whole' | 'key' | 'value';

/** It is renamed, left for review, left unless a compiler says that `half` must be renamed, or means something else. */
export type Decision =
  { rename: Half } | { doubt: string; concern: Concern } | (Uncertainty & { half: Half }) | undefined;

/** What a language says before the general rules are asked. Undefined leaves it to them. */
export type Verdict = Decision | 'other';

export type InRole<R extends Occurrence['role']> = Occurrence & { role: R };

export const WHOLE = { rename: 'whole' } as const;

/** What the old name means as a member of the value. A promise of an object is taken for the object. */
export function meaningOf(subject: Subject, from: SourceFile, object: Value): 'ours' | 'other' | 'unknown' {
  const { evaluator, program } = subject.graph;
  const meanings = new Set<ReturnType<typeof meaningOf>>();
  for (const option of optionsOf(evaluator.dereference(object))) {
    const isStandard = option.kind === 'object' && program.fileOf(option.symbol).role === 'prelude';
    const awaited = isStandard && program.children(option.symbol, AWAITED).length > 0 && option.typeArguments[0];
    const member = evaluator.findMember(awaited || option, subject.name, Want.Any, from);
    if (option.kind === 'nothing') continue;
    if (option.kind === 'outside') meanings.add('other');
    else if (!member)
      meanings.add(option.kind === 'module' ? 'other' : isLeftToSubclasses(subject, from, option) ? 'ours' : 'unknown');
    for (const part of member && option.kind !== 'outside' ? optionsOf(member) : []) {
      const isUnknown = option.kind !== 'record' && (part.kind === 'unknown' || part.kind === 'opaque');
      if (part.kind !== 'by-name')
        meanings.add(subject.has(symbolsOf(part)) ? 'ours' : isUnknown ? 'unknown' : 'other');
    }
  }
  return meanings.size === 1 ? [...meanings][0]! : 'unknown';
}

/** A base class may use a member that only its subclasses declare. */
function isLeftToSubclasses({ graph, symbols, name }: Subject, from: SourceFile, object: Option): boolean {
  const { evaluator, hierarchy } = graph;
  if (object.kind !== 'object' || !evaluator.resolverOf(from).semantics.isDynamic) return false;
  const types = hierarchy.relatives(object.symbol);
  const declared = types.flatMap((it) => evaluator.ownMembers(it, name));
  return declared.length > 0 && declared.every((it) => symbols.has(it)) && !hierarchy.meetsOutsideBase(object.symbol);
}

/** The value of an expression, or of an inner one that has the same members. */
export function originalOf(rename: Rename, file: SourceFile, expr: Expr): Value {
  const value = rename.subject.graph.evaluator.evaluate(file, expr);
  const inner = rename.values.model.seeThrough(file, expr, value !== UNKNOWN_VALUE);
  return inner === undefined ? value : originalOf(rename, file, inner);
}

export interface NamedCall {
  /** Whether a call of the type takes its fields as named arguments. */
  takesFields(type: SymbolId): boolean;
  /** It is a pattern, which reads fields whatever the type's constructor takes. */
  isPattern?: boolean;
  /** What it makes a copy of, with the named fields changed. */
  copies: Expr | undefined;
  /** It takes any name, as a formatter does. */
  takesAnyName: boolean;
}

/** Whether a named argument sets the field that is renamed. */
export function decideFieldArgument(
  rename: Rename,
  file: SourceFile,
  { offset, callee }: InRole<'argument'>,
  call: NamedCall,
): Decision {
  const { subject, instances } = rename;
  const holders = subject.holdersOfField();
  const called = subject.boundAt(file, callee).filter((it) => subject.graph.program.fileOf(it).role !== 'prelude');
  if (called.some((it) => holders.includes(it) && (call.isPattern || call.takesFields(it)))) return WHOLE;
  if (called.length > 0 || !holders.some(call.takesFields)) return undefined;
  const meaning =
    call.copies === undefined ? 'unknown' : meaningOf(subject, file, originalOf(rename, file, call.copies));
  if (meaning !== 'unknown') return meaning === 'ours' ? WHOLE : undefined;
  const isLikely = !call.takesAnyName && (instances?.has(file, offset) ?? true);
  const reason = isLikely ? 'a named argument of a call that may build or copy its class' : undefined;
  return { reason, half: 'whole', clearedBy: 'here' };
}

/** The word that starts at the offset. */
export function wordAt({ draft }: Rename, file: SourceFile, offset: number): string {
  return /^\w*/.exec(draft.textOf(file.path).slice(offset, offset + 20))![0];
}

export function lineBefore({ draft }: Rename, file: SourceFile, offset: number): string {
  const text = draft.textOf(file.path);
  return text.slice(text.lastIndexOf('\n', offset) + 1, offset);
}
