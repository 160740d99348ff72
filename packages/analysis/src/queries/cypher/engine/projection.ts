// Compiles WITH and RETURN: the items, then DISTINCT, ORDER BY, SKIP, LIMIT and WHERE.
import { badQuery } from '../errors.ts';
import { type Expression, expressionKey, type Projection } from '../syntax/tree.ts';
import type { Budget } from './budget.ts';
import { compileCondition, compileExpression } from './expressions.ts';
import { Grouping, hasAggregate } from './grouping.ts';
import { asCount } from './operands.ts';
import { kindOf } from './schema-checks.ts';
import { type CompiledQuery, type Evaluate, type Rows, Scope, Variable } from './scope.ts';
import { firstSeen, sortOrder, type Value } from './values.ts';

export interface CompiledProjection extends CompiledQuery {
  /** For the clauses that follow. */
  scope: Scope;
}

export function compileProjection(clause: Projection, before: Scope, input: Rows): CompiledProjection {
  const { budget } = before.context;
  const items = itemsOf(clause, before);
  const columns = items.map(({ value }) => new Variable(kindOf(value, before)));
  const grouping = items.some(({ value }) => hasAggregate(value)) ? new Grouping(items, before) : undefined;
  const values = items.map(({ value }) => compileExpression(value, grouping?.scope ?? before));

  const after = before.emptied();
  // ORDER BY and WHERE also see the earlier variables, unless rows were merged.
  const both = grouping?.scope.nested() ?? (clause.isDistinct ? before.emptied() : before.nested());
  for (const [at, { value }] of items.entries()) both.computed.set(expressionKey(value), columns[at]!);
  for (const [at, { name, value }] of items.entries()) {
    after.declare(name, columns[at]!);
    if (value.kind === 'variable' && value.name === name) both.variables.set(name, columns[at]!);
    else both.declare(name, columns[at]!);
  }
  both.aggregate = grouping?.scope.aggregate;
  const keys = clause.order.map(({ value }) => compileExpression(value, both));
  both.aggregate = undefined;
  const where = clause.where ? compileCondition(clause.where, both) : () => true;

  const source = grouping?.rows(input) ?? input;
  // WHERE comes last, but is worked out while the earlier variables still hold this row.
  const passes = new Variable();
  let rows: Rows = (emit) =>
    source(() => {
      for (let at = 0; at < columns.length; at++) columns[at]!.value = values[at]!();
      return emit();
    });
  if (clause.isDistinct) rows = distinct(rows, columns, budget);
  const skip = countOf(clause.skip, 'SKIP', before) ?? 0;
  const limit = countOf(clause.limit, 'LIMIT', before) ?? Infinity;
  if (keys.length > 0) {
    const unsorted = rows;
    const tested: Rows = (emit) =>
      unsorted(() => {
        passes.value = where();
        return emit();
      });
    const signs = clause.order.map(({ isDescending }) => (isDescending ? -1 : 1));
    rows = sorted(tested, [...columns, passes], { keys, signs, wanted: skip + limit }, budget);
  }
  const page = paged(rows, skip, limit);
  const isKept = keys.length > 0 ? () => passes.value === true : where;
  return {
    names: items.map(({ name }) => name),
    columns,
    scope: after,
    rows: (emit) => page(() => isKept() && emit()),
  };
}

export function distinct(rows: Rows, columns: Variable[], budget: Budget): Rows {
  return (emit) => {
    const isNew = firstSeen();
    return rows(() => {
      if (!isNew(columns.map(({ value }) => value))) return false;
      budget.hold(columns.length);
      return emit();
    });
  };
}

function itemsOf({ kind, hasStar, items }: Projection, scope: Scope): Projection['items'] {
  const starred = hasStar ? [...scope.variables.keys()].filter((it) => !items.some(({ name }) => name === it)) : [];
  const all = [...starred.sort().map((name) => ({ name, value: { kind: 'variable', name } as const })), ...items];
  if (all.length === 0 && kind === 'return') throw badQuery('RETURN * finds no variable', 'name a node in the pattern');
  const twice = all.find(({ name }, at) => all.findIndex((it) => it.name === name) < at);
  if (twice) throw badQuery(`two columns are named ${twice.name}`, 'rename one with AS');
  return all;
}

function countOf(expression: Expression | undefined, user: string, { context }: Scope): number | undefined {
  return expression && asCount(compileExpression(expression, new Scope(context))(), user);
}

interface Order {
  keys: Evaluate[];
  signs: number[];
  /** How many of the first rows will be read. */
  wanted: number;
}

const SPARE_ROWS = 1000;

/** Stable. With a LIMIT, rows that can no longer be among the first are dropped on the way. */
function sorted(rows: Rows, columns: Variable[], { keys, signs, wanted }: Order, budget: Budget): Rows {
  const order = (a: Value[], b: Value[]) => {
    budget.step();
    for (let at = 0; at < signs.length; at++) {
      const sign = sortOrder(a[at]!, b[at]!);
      if (sign !== 0) return sign * signs[at]!;
    }
    return 0;
  };
  return (emit) => {
    const kept: Value[][] = [];
    rows(() => {
      kept.push([...keys.map((key) => key()), ...columns.map(({ value }) => value)]);
      if (kept.length <= wanted) budget.hold(keys.length + columns.length);
      if (kept.length > 2 * wanted + SPARE_ROWS) kept.sort(order).length = wanted;
      return false;
    });
    return kept.sort(order).some((row) => {
      for (const [at, column] of columns.entries()) column.value = row[keys.length + at]!;
      return emit();
    });
  };
}

function paged(rows: Rows, skip: number, limit: number): Rows {
  return (emit) => {
    let count = 0;
    let isStopped = false;
    if (limit === 0) return false;
    rows(() => {
      isStopped = ++count > skip && emit();
      return isStopped || count >= skip + limit;
    });
    return isStopped;
  };
}
