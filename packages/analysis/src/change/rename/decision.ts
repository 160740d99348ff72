// What becomes of one place that writes the old name.
import { AWAITED, Want } from '@reforge/parser';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { type Option, optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import type { Concern, Uncertainty } from './rename-draft.ts';
import type { Subject } from './subject.ts';

/** For a shorthand, which of its two halves is renamed. */
export type Half = 'whole' | 'key' | 'value';

/** It is renamed, left for review, left unless a compiler says that `half` must be renamed, or means something else. */
export type Decision =
  { rename: Half } | { doubt: string; concern: Concern } | (Uncertainty & { half: Half }) | undefined;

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
      meanings.add(option.kind === 'module' ? 'other' : isLeftToHeirs(subject, from, option) ? 'ours' : 'unknown');
    for (const part of member && option.kind !== 'outside' ? optionsOf(member) : []) {
      const isUnknown = option.kind !== 'record' && (part.kind === 'unknown' || part.kind === 'opaque');
      if (part.kind !== 'by-name')
        meanings.add(subject.has(symbolsOf(part)) ? 'ours' : isUnknown ? 'unknown' : 'other');
    }
  }
  return meanings.size === 1 ? [...meanings][0]! : 'unknown';
}

/** A base class may use a member that only its subclasses declare. */
function isLeftToHeirs({ graph, family, name }: Subject, from: SourceFile, object: Option): boolean {
  const { evaluator, hierarchy } = graph;
  if (object.kind !== 'object' || !evaluator.resolverOf(from).semantics.isDynamic) return false;
  const types = hierarchy.relatives(object.symbol);
  const declared = types.flatMap((it) => evaluator.ownMembers(it, name));
  return declared.length > 0 && declared.every((it) => family.has(it)) && !hierarchy.meetsOutsideBase(object.symbol);
}
