// Python's protocols for iterating, indexing and unpacking, as expressions over the prelude.
import type { ExpressionBuilder } from '../../extract/expression-builder.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';

/** The result of a special method. */
export function invoke(build: ExpressionBuilder, object: Expr, method: string): Expr {
  return object === UNKNOWN ? UNKNOWN : build.call(build.implied(object, method));
}

export function iterated(build: ExpressionBuilder, iterable: Expr, isAsync = false): Expr {
  return invoke(build, invoke(build, iterable, isAsync ? '__aiter__' : '__iter__'), '__next__');
}

export function unpacked(build: ExpressionBuilder, sequence: Expr, index: number): Expr {
  return build.preferred(build.implied(sequence, String(index)), iterated(build, sequence));
}

/** An empty collection may later hold anything. */
export function collectionOf(build: ExpressionBuilder, type: string, ...contents: Expr[]): Expr {
  return build.builtin(
    type,
    contents.map((it) => (it === NOTHING ? UNKNOWN : it)),
  );
}

export function tupleOf(build: ExpressionBuilder, items: readonly Expr[]): Expr {
  const whole = collectionOf(build, 'tuple', build.unionOf(items));
  if (items.every((item) => item === OUTSIDE)) return whole;
  return build.record([...items.map((item, index) => build.field(build.intern(String(index)), item)), whole]);
}
