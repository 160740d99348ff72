// Compiles what runs over a list: comprehensions, all(), any(), none(), single() and reduce().
import type { Quantifier } from '../syntax/tree.ts';
import type { Compile, Of } from './expressions.ts';
import { asList, asTruth } from './operands.ts';
import { kindOf } from './schema-checks.ts';
import { type Evaluate, type Scope, Variable } from './scope.ts';
import type { Value } from './values.ts';

export function compileIteration(
  expression: Of<'comprehension' | 'quantifier' | 'reduce'>,
  scope: Scope,
  compile: Compile,
): Evaluate {
  const { budget } = scope.context;
  const list = compile(expression.list, scope);
  const inner = scope.nested();
  const item = inner.declare(expression.variable, new Variable(kindOf(expression.list, scope).item));
  const where = expression.where ? compile(expression.where, inner) : () => true;
  /** Also leaves the item in its variable. */
  const test = (value: Value) => {
    budget.step();
    item.value = value;
    return asTruth(where(), 'WHERE');
  };
  const over = (use: (items: Value[]) => Value) => () => {
    const items = list();
    return items === null ? null : use(asList(items, 'IN'));
  };
  if (expression.kind === 'quantifier') return over((items) => quantify(expression.quantifier, items.map(test)));
  if (expression.kind === 'comprehension') {
    const value = expression.value ? compile(expression.value, inner) : () => item.value;
    return over((items) => {
      const values: Value[] = [];
      for (const it of items) if (test(it)) values.push(value());
      budget.hold(values.length);
      return values;
    });
  }
  const initial = compile(expression.initial, scope);
  const total = inner.declare(expression.total, new Variable());
  const value = compile(expression.value, inner);
  return over((items) => {
    total.value = initial();
    for (const it of items) if (test(it)) total.value = value();
    return total.value;
  });
}

function quantify(quantifier: Quantifier, results: (boolean | null)[]): boolean | null {
  const passed = results.filter(Boolean).length;
  const unlessOpen = (result: boolean) => (results.includes(null) ? null : result);
  if (quantifier === 'all') return !results.includes(false) && unlessOpen(true);
  if (quantifier === 'any') return passed > 0 || unlessOpen(false);
  if (quantifier === 'none') return passed === 0 && unlessOpen(true);
  return passed < 2 && unlessOpen(passed === 1);
}
