// Groups rows by the items that hold no aggregate, and works out the aggregates for each group.
import { type Expression, expressionKey, type Projection, partsOf } from '../syntax/tree.ts';
import type { Accumulator } from './aggregates.ts';
import { aggregateOf } from './calls.ts';
import { compileExpression, type Of } from './expressions.ts';
import { Entity } from './property-graph.ts';
import { kindOf } from './schema-checks.ts';
import { type Evaluate, type Rows, type Scope, Variable } from './scope.ts';
import { firstSeen, groupKey, type Value } from './values.ts';

export function hasAggregate(expression: Expression): boolean {
  return aggregatesIn(expression).length > 0;
}

/** Whether the clause gives the same rows however often each of its input rows comes. */
export function ignoresRepeats({ items, order, isDistinct }: Projection): boolean {
  const calls = [...items, ...order].flatMap(({ value }) => aggregatesIn(value));
  return calls.length > 0 ? calls.every((it) => it.isDistinct || aggregateOf(it)!.ignoresRepeats) : isDistinct;
}

export class Grouping {
  /** Sees a group: its keys and its aggregates. */
  readonly scope: Scope;
  readonly #keys: { variable: Variable; value: Evaluate }[] = [];
  readonly #aggregates: { variable: Variable; call: Of<'call'>; args: Evaluate[] }[] = [];

  constructor(items: Projection['items'], before: Scope) {
    this.scope = before.emptied();
    for (const { value } of items.filter((it) => !hasAggregate(it.value))) {
      const variable = new Variable(kindOf(value, before));
      this.#keys.push({ variable, value: compileExpression(value, before) });
      if (value.kind === 'variable') this.scope.variables.set(value.name, variable);
      else this.scope.computed.set(expressionKey(value), variable);
    }
    this.scope.aggregate = (call) => {
      const variable = new Variable();
      this.#aggregates.push({ variable, call, args: call.args.map((it) => compileExpression(it, before)) });
      return variable;
    };
  }

  /** A row for each group, in the order of their first rows. Without keys there is always one. */
  rows(input: Rows): Rows {
    return (emit) => {
      const groups = new Map<string | Entity, { keys: Value[]; totals: Accumulator[] }>();
      const groupOf = (keys: Value[]) => {
        const key = keys.length === 1 && keys[0] instanceof Entity ? keys[0] : groupKey(keys);
        if (!groups.has(key)) groups.set(key, { keys, totals: this.#start() });
        return groups.get(key)!;
      };
      if (this.#keys.length === 0) groupOf([]);
      input(() => {
        const { totals } = groupOf(this.#keys.map(({ value }) => value()));
        this.#aggregates.forEach(({ args }, at) => {
          const value = args[0]!();
          if (value !== null) totals[at]!.add(value, args[1]?.() ?? null);
        });
        return false;
      });
      return [...groups.values()].some(({ keys, totals }) => {
        for (const [at, { variable }] of this.#keys.entries()) variable.value = keys[at]!;
        for (const [at, { variable }] of this.#aggregates.entries()) variable.value = totals[at]!.result();
        return emit();
      });
    };
  }

  #start(): Accumulator[] {
    const { budget } = this.scope.context;
    budget.hold(this.#keys.length + ACCUMULATOR_COST * this.#aggregates.length);
    return this.#aggregates.map(({ call }) => {
      const total = aggregateOf(call)!.start(`${call.name}()`, budget);
      if (!call.isDistinct) return total;
      const isNew = firstSeen();
      const add: Accumulator['add'] = (value, second) => {
        if (!isNew(value)) return;
        budget.hold(1);
        total.add(value, second);
      };
      return { ...total, add };
    });
  }
}

/** In values: an accumulator is several objects. */
const ACCUMULATOR_COST = 4;

function aggregatesIn(expression: Expression): Of<'call'>[] {
  return partsOf(expression).flatMap((it) => (it.kind === 'call' && aggregateOf(it) ? [it] : []));
}
