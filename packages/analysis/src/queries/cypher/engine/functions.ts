// The scalar functions.
import { badQuery } from '../errors.ts';
import type { Budget } from './budget.ts';
import { asCount, asInteger, asList, asMap, asNumber, asText, written } from './operands.ts';
import { Entity, Node, Path, Relationship } from './property-graph.ts';
import { isNumber, type Value, wrongType } from './values.ts';

export interface ScalarFunction {
  arity: [min: number, max: number];
  /** Otherwise a null argument makes the result null. */
  takesNull?: boolean;
  apply(args: Value[], name: string, budget: Budget): Value;
}

export const FUNCTIONS: Record<string, ScalarFunction> = {
  labels: on(Node, 'a node', (node) => [...node.labels]),
  type: on(Relationship, 'a relationship', ({ type }) => type),
  startNode: on(Relationship, 'a relationship', ({ from }) => from),
  endNode: on(Relationship, 'a relationship', ({ to }) => to),
  id: on(Entity, 'a node or a relationship', ({ id }) => BigInt(id)),
  elementId: on(Entity, 'a node or a relationship', ({ id }) => `${id}`),
  nodes: on(Path, 'a path', ({ nodes }) => nodes),
  relationships: on(Path, 'a path', ({ relationships }) => relationships),
  length: unary((value, name) => (value instanceof Path ? BigInt(value.relationships.length) : sizeOf(value, name))),
  properties: unary(asMap),
  keys: unary((value, name) => [...asMap(value, name).keys()]),
  exists: { arity: [1, 1], takesNull: true, apply: ([value]) => value !== null },
  coalesce: { arity: [1, Infinity], takesNull: true, apply: (args) => args.find((it) => it !== null) ?? null },

  size: unary(sizeOf),
  isEmpty: unary((value, name) => (value instanceof Map ? value.size === 0 : sizeOf(value, name) === 0n)),
  head: unary((list, name) => asList(list, name)[0] ?? null),
  last: unary((list, name) => asList(list, name).at(-1) ?? null),
  tail: unary((list, name) => asList(list, name).slice(1)),
  reverse: unary((it, name) => (typeof it === 'string' ? [...it].reverse().join('') : asList(it, name).toReversed())),
  range: { arity: [2, 3], apply: range },

  toLower: onText((text) => text.toLowerCase()),
  toUpper: onText((text) => text.toUpperCase()),
  trim: onText((text) => text.trim()),
  lTrim: onText((text) => text.trimStart()),
  rTrim: onText((text) => text.trimEnd()),
  left: { arity: [2, 2], apply: ([text, size], name) => part(text!, name, 0, asCount(size!, name)) },
  right: { arity: [2, 2], apply: ([text, size], name) => part(text!, name, -asCount(size!, name) || Infinity) },
  substring: { arity: [2, 3], apply: substring },
  split: { arity: [2, 2], apply: ([text, separator], name) => asText(text!, name).split(asText(separator!, name)) },
  replace: { arity: [3, 3], apply: replace },

  toString: unary((value, name) => written(asScalar(value, name))),
  toInteger: unary(toInteger),
  toFloat: unary((value, name) => (typeof value === 'string' ? numberIn(value) : Number(asNumber(value, name)))),
  toBoolean: unary(toBoolean),

  abs: unary((value, name) => (asNumber(value, name) < 0 ? -asNumber(value, name) : value)),
  sign: unary((value, name) => BigInt(Math.sign(Number(asNumber(value, name))) || 0)),
  ceil: onFloat(Math.ceil),
  floor: onFloat(Math.floor),
  round: { arity: [1, 2], apply: round },
  sqrt: onFloat(Math.sqrt),
  exp: onFloat(Math.exp),
  log: onFloat(Math.log),
  log10: onFloat(Math.log10),
};

function unary(apply: (value: Value, name: string) => Value): ScalarFunction {
  return { arity: [1, 1], apply: ([value], name) => apply(value!, name) };
}

function on<T>(type: abstract new (...args: never[]) => T, wanted: string, apply: (it: T) => Value): ScalarFunction {
  return unary((value, name) => {
    if (value instanceof type) return apply(value);
    throw wrongType(name, wanted, value);
  });
}

function onText(apply: (text: string) => string): ScalarFunction {
  return unary((value, name) => apply(asText(value, name)));
}

function onFloat(apply: (value: number) => number): ScalarFunction {
  return unary((value, name) => apply(Number(asNumber(value, name))));
}

function sizeOf(value: Value, name: string): bigint {
  if (typeof value === 'string') return BigInt([...value].length);
  if (Array.isArray(value)) return BigInt(value.length);
  throw wrongType(name, 'a list or a string', value);
}

function range([from, to, step = 1n]: Value[], name: string, budget: Budget): Value {
  const [first, last, stride] = [from!, to!, step].map((it) => asInteger(it, name)) as [number, number, number];
  if (stride === 0) throw badQuery('range() has a step of 0', 'give another');
  const length = Math.max(0, Math.floor((last - first) / stride) + 1);
  budget.hold(length);
  return Array.from({ length }, (_, at) => BigInt(first + at * stride));
}

function part(text: Value, name: string, start: number, end?: number): string {
  return [...asText(text, name)].slice(start, end).join('');
}

function substring([text, from, size]: Value[], name: string): Value {
  const start = asCount(from!, name);
  return part(text!, name, start, size === undefined ? undefined : start + asCount(size, name));
}

function replace(args: Value[], name: string, budget: Budget): Value {
  const [text, search, replacement] = args.map((it) => asText(it, name)) as [string, string, string];
  return text.replaceAll(search, () => {
    budget.hold(1);
    budget.holdText(replacement.length);
    return replacement;
  });
}

function round([value, digits = 0n]: Value[], name: string): Value {
  const scale = 10 ** asInteger(digits, name);
  return Math.round(Number(asNumber(value!, name)) * scale) / scale;
}

function asScalar(value: Value, name: string): string | boolean | bigint | number {
  if (typeof value === 'object') throw wrongType(name, 'a string, a number or a boolean', value);
  return value;
}

function numberIn(text: string): number | null {
  return /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i.test(text) ? Number(text) : null;
}

function toInteger(value: Value, name: string): Value {
  const number = typeof value === 'string' ? numberIn(value) : asScalar(value, name);
  if (typeof number === 'number') return Number.isFinite(number) ? BigInt(Math.trunc(number)) : null;
  return number === null ? null : BigInt(number);
}

function toBoolean(value: Value, name: string): Value {
  const scalar = asScalar(value, name);
  if (isNumber(scalar)) return asInteger(scalar, name) !== 0;
  const word = `${scalar}`.trim().toLowerCase();
  return word === 'true' || word === 'false' ? word === 'true' : null;
}
