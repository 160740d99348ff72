// Cypher's values, and its four ways to compare them: equality, comparison, sameness in a group, and sort order.
import type { ReforgeError } from '@reforge/host/internal';
import { badQuery } from '../errors.ts';
import { Entity, Node, Path, Relationship } from './property-graph.ts';

/** An integer is a bigint, and a float a number. */
export type Value = null | boolean | bigint | number | string | Value[] | Map<string, Value> | Entity | Path;

/** In the order of ORDER BY. */
const TYPES = ['map', 'node', 'relationship', 'list', 'path', 'string', 'boolean', 'number', 'null'] as const;

function typeOf(value: Value): (typeof TYPES)[number] {
  if (value === null) return 'null';
  if (isNumber(value)) return 'number';
  if (typeof value !== 'object') return typeof value === 'string' ? 'string' : 'boolean';
  if (value instanceof Node) return 'node';
  if (value instanceof Relationship) return 'relationship';
  return Array.isArray(value) ? 'list' : value instanceof Path ? 'path' : 'map';
}

export function isNumber(value: Value): value is bigint | number {
  return typeof value === 'bigint' || typeof value === 'number';
}

export function wrongType(user: string, wanted: string, value: Value): ReforgeError {
  return badQuery(`${user} was given a ${typeof value === 'number' ? 'float' : typeOf(value)}`, `it takes ${wanted}`);
}

/** Null if a null leaves it open. */
export function equals(a: Value, b: Value): boolean | null {
  if (a === null || b === null) return null;
  if (isNumber(a) && isNumber(b)) return a <= b && a >= b;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && allOf(a.map((it, at) => equals(it, b[at]!)));
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && allOf([...a].map(([key, it]) => b.has(key) && equals(it, b.get(key)!)));
  return a instanceof Path && b instanceof Path ? equals(a.elements(), b.elements()) : a === b;
}

/** For `<` and its kin: the sign of the difference, NaN if either is NaN, or null if they cannot be compared. */
export function compare(a: Value, b: Value): number | null {
  if (Array.isArray(a) && Array.isArray(b)) return compareLists(a, b, compare);
  if (a === null || b === null || typeof a === 'object' || typeOf(a) !== typeOf(b)) return null;
  return a < b ? -1 : a > b ? 1 : a >= b ? 0 : Number.NaN;
}

/** A total order, with nulls last. */
export function sortOrder(a: Value, b: Value): number {
  const byType =
    typeof a === typeof b && typeof a !== 'object' ? 0 : TYPES.indexOf(typeOf(a)) - TYPES.indexOf(typeOf(b));
  if (byType !== 0 || a === b) return byType;
  if (a instanceof Entity) return a.id - (b as Entity).id;
  if (a instanceof Path) return sortOrder(a.elements(), (b as Path).elements());
  if (a instanceof Map) return sortOrder(sortedEntries(a), sortedEntries(b as typeof a));
  if (Array.isArray(a)) return compareLists(a, b as Value[], sortOrder)!;
  return compare(a, b) || Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** Equal for values that DISTINCT and grouping take to be the same, as they do two nulls. */
export function groupKey(value: Value): string {
  if (typeof value === 'string') return `${value.length}'${value}`;
  if (value instanceof Entity) return `${value instanceof Node ? 'n' : 'r'}${value.id}`;
  if (value instanceof Path) return `p${groupKey(value.elements())}`;
  if (value instanceof Map) return `m${groupKey(sortedEntries(value))}`;
  return Array.isArray(value) ? `[${value.map(groupKey).join()}]` : String(value);
}

/** A test that passes each value the first time that it is seen. */
export function firstSeen(): (value: Value) => boolean {
  const seen = new Set<string>();
  return (value) => seen.size < seen.add(groupKey(value)).size;
}

function allOf(results: (boolean | null)[]): boolean | null {
  return results.includes(false) ? false : results.includes(null) ? null : true;
}

function compareLists(a: Value[], b: Value[], order: (a: Value, b: Value) => number | null): number | null {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const sign = order(a[at]!, b[at]!);
    if (sign !== 0) return sign;
  }
  return a.length - b.length;
}

function sortedEntries(map: Map<string, Value>): Value[] {
  return [...map].sort(([a], [b]) => sortOrder(a, b));
}
