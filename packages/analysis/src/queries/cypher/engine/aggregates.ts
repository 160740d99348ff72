// The aggregate functions. None of them is given a null.
import { sum } from '../../../base/collections.ts';
import { badQuery } from '../errors.ts';
import type { Budget } from './budget.ts';
import { asNumber } from './operands.ts';
import { addNumbers } from './operators.ts';
import { sortOrder, type Value } from './values.ts';

export interface Accumulator {
  add(value: Value, second: Value): void;
  result(): Value;
}

export interface Aggregate {
  arity: number;
  /** Whether a repeated value leaves the result as it was. */
  ignoresRepeats?: boolean;
  start(name: string, budget: Budget): Accumulator;
}

export const AGGREGATES: Record<string, Aggregate> = {
  count: folding(0n, (count) => (count as bigint) + 1n),
  sum: folding(0n, addNumbers),
  min: { ...folding(null, (least, it) => (sortOrder(it, least) < 0 ? it : least)), ignoresRepeats: true },
  max: { ...folding(null, (most, it) => (most === null || sortOrder(it, most) > 0 ? it : most)), ignoresRepeats: true },
  collect: gathering(1, (values) => values),
  avg: gathering(1, (values, name) => (values.length === 0 ? null : sum(floats(values, name)) / values.length)),
  stDev: gathering(1, (values, name) => deviation(floats(values, name))),
  percentileDisc: percentile((sorted, share) => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)]!),
  percentileCont: percentile((sorted, share) => {
    const at = share * (sorted.length - 1);
    const [low, high] = [Number(sorted[Math.floor(at)]), Number(sorted[Math.ceil(at)])];
    return low + (high - low) * (at % 1);
  }),
};

function folding(initial: Value, fold: (total: Value, value: Value, budget: Budget) => Value): Aggregate {
  const start: Aggregate['start'] = (_, budget) => {
    let total = initial;
    return {
      add(value) {
        total = fold(total, value, budget);
      },
      result: () => total,
    };
  };
  return { arity: 1, start };
}

function gathering(arity: number, finish: (values: Value[], name: string, second: Value) => Value): Aggregate {
  const start: Aggregate['start'] = (name, budget) => {
    const values: Value[] = [];
    let last: Value = null;
    return {
      add(value, second) {
        budget.hold(1);
        values.push(value);
        last = second;
      },
      result: () => finish(values, name, last),
    };
  };
  return { arity, start };
}

function percentile(pick: (sorted: Value[], share: number) => Value): Aggregate {
  return gathering(2, (values, name, second) => {
    if (values.length === 0) return null;
    const share = Number(asNumber(second, name));
    if (!(share >= 0 && share <= 1)) throw badQuery(`${name} was given ${share}`, 'it takes a share from 0 to 1');
    return pick(values.map((it) => asNumber(it, name)).sort(sortOrder), share);
  });
}

function floats(values: Value[], name: string): number[] {
  return values.map((it) => Number(asNumber(it, name)));
}

function deviation(values: number[]): number {
  const mean = sum(values) / values.length;
  return values.length < 2 ? 0 : Math.sqrt(sum(values.map((it) => (it - mean) ** 2)) / (values.length - 1));
}
