// What each binary operator does with two values, but for AND and OR, which may not need the second.
import { compileRegex } from '@reforge/host/internal';
import { memoize } from '../../../base/collections.ts';
import { badQuery } from '../errors.ts';
import type { Budget } from './budget.ts';
import { asList, asNumber, asTruth, written } from './operands.ts';
import { compare, equals, type Value } from './values.ts';

export type Operator = (a: Value, b: Value, budget: Budget) => Value;

export function operatorFor(symbol: string): Operator {
  return symbol === '=~' ? regexTest() : OPERATORS[symbol]!;
}

export function not(truth: boolean | null): boolean | null {
  return truth === null ? null : !truth;
}

export const addNumbers = arithmetic(
  '+',
  (a, b) => a + b,
  (a, b) => a + b,
);

const OPERATORS: Record<string, Operator> = {
  '=': equals,
  '<>': (a, b) => not(equals(a, b)),
  '<': comparison((sign) => sign < 0),
  '<=': comparison((sign) => sign <= 0),
  '>': comparison((sign) => sign > 0),
  '>=': comparison((sign) => sign >= 0),
  XOR: (a, b) => not(equals(asTruth(a, 'XOR'), asTruth(b, 'XOR'))),
  IN: isIn,
  'STARTS WITH': textTest((a, b) => a.startsWith(b)),
  'ENDS WITH': textTest((a, b) => a.endsWith(b)),
  CONTAINS: textTest((a, b) => a.includes(b)),
  '+': add,
  '-': arithmetic(
    '-',
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  '*': arithmetic(
    '*',
    (a, b) => a * b,
    (a, b) => a * b,
  ),
  '/': arithmetic(
    '/',
    (a, b) => a / b,
    (a, b) => a / divisor(b),
  ),
  '%': arithmetic(
    '%',
    (a, b) => a % b,
    (a, b) => a % divisor(b),
  ),
  '^': arithmetic('^', (a, b) => a ** b),
};

function comparison(holds: (sign: number) => boolean): Operator {
  return (a, b) => {
    const sign = compare(a, b);
    return sign === null ? null : holds(sign);
  };
}

function textTest(holds: (a: string, b: string) => boolean): Operator {
  return (a, b) => (typeof a === 'string' && typeof b === 'string' ? holds(a, b) : null);
}

/** The expression must match the whole text. */
function regexTest(): Operator {
  const regexOf = memoize((pattern: string) => {
    const { source, flags } = compileRegex(pattern);
    return new RegExp(`(?:${source})(?![^])`, `${flags}y`);
  });
  return textTest((text, pattern) => text.search(regexOf(pattern)) === 0);
}

function isIn(value: Value, list: Value): Value {
  if (list === null) return null;
  let result: false | null = false;
  for (const item of asList(list, 'IN')) {
    const isEqual = equals(value, item);
    if (isEqual) return true;
    if (isEqual === null) result = null;
  }
  return result;
}

function add(a: Value, b: Value, budget: Budget): Value {
  if (a === null || b === null) return null;
  if (Array.isArray(a) || Array.isArray(b)) {
    const joined = ([] as Value[]).concat(a, b);
    budget.hold(joined.length);
    return joined;
  }
  if (typeof a === 'object' || typeof b === 'object') return addNumbers(a, b, budget);
  if (typeof a !== 'string' && typeof b !== 'string') return addNumbers(a, b, budget);
  const text = written(a) + written(b);
  budget.holdText(text.length);
  return text;
}

function arithmetic(
  symbol: string,
  onFloats: (a: number, b: number) => number,
  onIntegers?: (a: bigint, b: bigint) => bigint,
): Operator {
  return (a, b) => {
    if (a === null || b === null) return null;
    if (!onIntegers || typeof a !== 'bigint' || typeof b !== 'bigint')
      return onFloats(Number(asNumber(a, symbol)), Number(asNumber(b, symbol)));
    const result = onIntegers(a, b);
    if (BigInt.asIntN(64, result) !== result) throw badQuery(`${a} ${symbol} ${b} overflows`, 'use toFloat()');
    return result;
  };
}

function divisor(value: bigint): bigint {
  if (value === 0n) throw badQuery('an integer is divided by zero', 'guard it with CASE, or use toFloat()');
  return value;
}
