// Runs a query's text on a graph, within the limits.
import { ReforgeError, runWithTimeLimit } from '@reforge/host/internal';
import { parseQuery } from '../syntax/parse-query.ts';
import { Budget, NARROWING } from './budget.ts';
import { compileQuery } from './clauses.ts';
import { Entity, Path, type PropertyGraph } from './property-graph.ts';
import { Scope } from './scope.ts';
import type { Value } from './values.ts';

export type QueryValue = null | boolean | number | string | QueryValue[] | { [key: string]: QueryValue };

export interface Table {
  columns: string[];
  rows: QueryValue[][];
}

const MAX_LENGTH = 20_000;
const DEFAULT_LIMIT_MS = 5000;

/**
 * A query stops itself between steps, which leaves the graph's caches whole. The watchdog comes this much later, for
 * a step that never ends, as a regular expression's may not.
 */
const WATCHDOG_FACTOR = 1.4;

export function runQuery(text: string, graph: PropertyGraph, milliseconds = DEFAULT_LIMIT_MS): Table {
  if (text.length > MAX_LENGTH)
    throw new ReforgeError('TOO_LARGE', `the query has over ${MAX_LENGTH} characters`, 'ask in parts');
  try {
    return runWithTimeLimit(() => tableOf(text, graph, new Budget(milliseconds)), {
      subject: 'the query',
      remedy: `${text.includes('=~') ? 'simplify its regular expression, or ' : ''}${NARROWING}`,
      milliseconds: Math.round(milliseconds * WATCHDOG_FACTOR),
    });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new ReforgeError('TOO_LARGE', 'the query, or a value in it, is too deep or too long', 'simplify it', {
      cause: error,
    });
  }
}

function tableOf(text: string, graph: PropertyGraph, budget: Budget): Table {
  const scope = new Scope({ graph, budget, compileQuery, reads: [], mapKeys: new Set() });
  const { names, columns, rows } = compileQuery(parseQuery(text), scope, false);
  const table: Table = { columns: names, rows: [] };
  rows(() => {
    table.rows.push(columns.map(({ value }) => toJson(value, budget)));
    return false;
  });
  return table;
}

/** A number that JSON cannot hold exactly becomes a string. */
function toJson(value: Value, budget: Budget): QueryValue {
  budget.hold(1);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
  if (typeof value === 'number') return Number.isFinite(value) ? value : `${value}`;
  if (typeof value === 'string') budget.holdText(value.length);
  if (value instanceof Entity) {
    const summary = value.summary();
    budget.hold(Object.keys(summary).length);
    return summary;
  }
  if (value instanceof Path) return toJson(value.elements(), budget);
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, it]) => [key, toJson(it, budget)]));
  return Array.isArray(value) ? value.map((it) => toJson(it, budget)) : value;
}
