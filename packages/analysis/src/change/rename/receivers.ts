// Member accesses that the graph binds to nothing, though what stands before the dot shows that they mean the symbol.
import { type Expr, Op, Use } from '@reforge/parser';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { optionsOf, UNKNOWN_VALUE, type Value } from '../../graph/resolve/values.ts';
import { partsOf } from './carriers.ts';
import { meaningOf } from './decision.ts';
import type { Subject } from './subject.ts';
import { referencesByOffset } from './units.ts';

/** For the unbound reference at the offset. */
export function meansSubject(subject: Subject, file: SourceFile, offset: number): boolean {
  if (file.language === 'go') return isEmbedded(subject, file, offset);
  const original = originalOf(subject, file, receiverAt(file, offset));
  return original !== undefined && meaningOf(subject, file, original) === 'ours';
}

/** What a member is read from, if the reference at the offset is to one. */
export function receiverAt(file: SourceFile, offset: number): Expr | undefined {
  const reference = referencesByOffset(file).get(offset);
  const expr = reference === undefined ? undefined : file.facts.references.expr(reference);
  return expr !== undefined && file.expressions.op(expr) === Op.Member ? file.expressions.object(expr) : undefined;
}

/**
 * Looks through steps that keep the members: the copy that `_replace` makes, an object's `constructor`, and the
 * `default` as which an ES module sees a CommonJS one.
 */
export function originalOf({ graph }: Subject, file: SourceFile, expr: Expr | undefined): Value | undefined {
  const { expressions } = file;
  for (let at = expr; at !== undefined; ) {
    const value = graph.evaluator.evaluate(file, at);
    const step = expressions.op(at) === Op.Call ? expressions.callee(at) : at;
    const keeps = step === at ? /^(?:constructor|default)$/ : /^_replace$/;
    const isKnown = value !== UNKNOWN_VALUE && expressions.name(step) !== 'constructor';
    if (isKnown || expressions.op(step) !== Op.Member || !keeps.test(expressions.name(step))) return value;
    at = expressions.inner(step);
  }
  return undefined;
}

/** A Go struct without a name has no symbols for its fields, and one that embeds a type is named after that. */
function isEmbedded({ graph, family }: Subject, file: SourceFile, offset: number): boolean {
  const { expressions, facts } = file;
  const reference = referencesByOffset(file).get(offset)!;
  // The key of a literal is a name that is looked up in the literal's type.
  const isKey = facts.references.use(reference) === Use.Write;
  const struct =
    receiverAt(file, offset) ??
    (isKey ? expressions.items(expressions.receiverList(facts.references.expr(reference)))[0] : undefined);
  if (struct === undefined) return false;
  return optionsOf(graph.evaluator.dereference(graph.evaluator.evaluate(file, struct))).some((option) => {
    if (option.kind !== 'record') return false;
    const written = option.file.expressions;
    const entries = written.entries(option.expr);
    return partsOf(graph, option).some(
      (part, at) => written.op(entries[at]!) !== Op.Field && part.kind === 'object' && family.has(part.symbol),
    );
  });
}
