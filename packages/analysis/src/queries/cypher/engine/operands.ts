// Takes a value as the type that an operator or a function needs, or says what is wrong. `user` names the taker.
import { badQuery } from '../errors.ts';
import { Entity } from './property-graph.ts';
import { isNumber, type Value, wrongType } from './values.ts';

export function asTruth(value: Value, user: string): boolean | null {
  if (value === null || typeof value === 'boolean') return value;
  throw wrongType(user, 'true, false or null', value);
}

export function asText(value: Value, user: string): string {
  if (typeof value === 'string') return value;
  throw wrongType(user, 'a string', value);
}

export function asNumber(value: Value, user: string): bigint | number {
  if (isNumber(value)) return value;
  throw wrongType(user, 'a number', value);
}

export function asInteger(value: Value, user: string): number {
  if (typeof value === 'bigint') return Number(value);
  throw wrongType(user, 'an integer', value);
}

export function asCount(value: Value, user: string): number {
  const count = asInteger(value, user);
  if (count < 0) throw badQuery(`${user} was given ${count}`, 'it takes 0 or more');
  return count;
}

export function asList(value: Value, user: string): Value[] {
  if (Array.isArray(value)) return value;
  throw wrongType(user, 'a list', value);
}

export function asMap(value: Value, user: string): Map<string, Value> {
  if (value instanceof Map) return value;
  if (value instanceof Entity) return new Map(value.keys().map((key) => [key, value.property(key)]));
  throw wrongType(user, 'a node, a relationship or a map', value);
}

/** A number or a boolean as Cypher writes it: a whole float keeps its point. */
export function written(value: string | boolean | bigint | number): string {
  return typeof value === 'number' && /^-?\d+$/.test(`${value}`) ? `${value}.0` : `${value}`;
}
