// Finds where TypeScript takes data from outside the program for the type whose field is renamed.

import { type Expr, Op } from '@reforge/parser/internal';
import { receiverAt } from '../../../edit/references.ts';
import type { DataUses } from '../../../edit/rename/data-uses.ts';
import { meaningOf } from '../../../edit/rename/decision.ts';
import type { Subject } from '../../../edit/rename/subject.ts';
import type { Transfer } from '../../../edit/rename/value-flow.ts';
import type { ValueMatcher } from '../../../edit/rename/value-matcher.ts';
import { heldBy, isUntyped, partsOf } from '../../../edit/rename/values.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { type Closure, optionsOf, type Value } from '../../../graph/resolve/values.ts';

/** What gives data that came from outside the program. */
const PARSES = /(?:^|\.)(?:parse|json|load|body|data|query)$/;

/** `any` passes for every type, and any object for one of its shape, so other data becomes an owner without a word. */
export function isTakenForOwner(
  { rename, graph, instances }: DataUses,
  transfer: Transfer,
  blindCalls: RegExp,
): boolean {
  const { subject } = rename;
  const { file, flow, value, callee } = transfer;
  if (file.language !== 'typescript') return false;
  const isForeign = () =>
    graph.evaluator.dereference(value).kind === 'outside' || isOtherClass(subject, instances, file, value);
  if (flow.into === 'type') {
    const expected = graph.evaluator.evaluate(file, flow.expected);
    if (!instances.holds(expected)) return false;
    if (isUntyped(graph, value, 0)) return true;
    return flow.isCast ? isNeverOurs(subject, value) : instances.is(expected) && isForeign();
  }
  if (flow.into !== 'call') return false;
  // A dependency calls the function with data of its own, whatever the parameter is declared as.
  const isCalledBack = () =>
    flow.name.endsWith('then')
      ? isUntypedPromise(subject, instances, file, flow.callee)
      : callee === 'other' && !blindCalls.test(flow.name);
  if (value.kind === 'function' && isCalledBack())
    return !flow.name.startsWith('<') && declaredParameters(subject, value).some((it) => instances.is(it));
  const parameters = subject
    .boundAt(file, flow.callee)
    .flatMap((it) => optionsOf(heldBy(graph, it)))
    .flatMap((it) => (it.kind === 'function' ? partsOf(graph, it).slice(0, -1) : []));
  if (parameters.length === 1 && !flow.name.startsWith('<') && instances.is(parameters[0]!) && isForeign()) return true;
  if (!isUntyped(graph, value, 0) || !PARSES.test(file.expressions.path(withoutAwait(file, flow.value)))) return false;
  // An attribute is one of a component's props, not all of them.
  return parameters.some((it) => instances.holds(it) && !(flow.name.startsWith('<') && instances.is(it)));
}

/** An instance of a class that has a member of the name, which is not renamed. */
function isOtherClass(subject: Subject, instances: ValueMatcher, file: SourceFile, value: Value): boolean {
  const { program, evaluator } = subject.graph;
  const object = evaluator.dereference(value);
  const areClasses = (it: Iterable<number>) => [...it].every((type) => program.definition(type).kind === 'class');
  return (
    object.kind === 'object' &&
    areClasses([object.symbol, ...instances.symbols]) &&
    meaningOf(subject, file, object) === 'other'
  );
}

/** For the `then` at the offset. */
function isUntypedPromise({ graph }: Subject, instances: ValueMatcher, file: SourceFile, offset: number): boolean {
  const receiver = receiverAt(file, offset);
  const promise = receiver === undefined ? undefined : graph.evaluator.evaluate(file, receiver);
  return promise !== undefined && isUntyped(graph, promise, 1) && !instances.holds(promise);
}

/** What a dependency made, or a collection of what has no type. */
function isNeverOurs({ graph }: Subject, value: Value): boolean {
  const held = graph.evaluator.dereference(value);
  if (held.kind !== 'object') return held.kind === 'outside';
  return isUntyped(graph, held, 1) || held.typeArguments.some((it) => it.kind === 'outside');
}

function declaredParameters({ graph }: Subject, { file, expr, bindings }: Closure): Value[] {
  const { expressions } = file;
  return expressions
    .entries(expr)
    .filter((it) => expressions.op(expressions.fieldValue(it)) === Op.Instance)
    .map((it) => graph.evaluator.evaluate(file, it, bindings));
}

function withoutAwait({ expressions }: SourceFile, expr: Expr): Expr {
  return expressions.op(expr) === Op.Await ? expressions.inner(expr) : expr;
}
