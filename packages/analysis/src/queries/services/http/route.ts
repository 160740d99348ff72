// A route, as every way of declaring one gives it.
import type { Place } from '../model.ts';
import { spelled, type Traced } from '../tracing/values.ts';
import { METHODS } from './frameworks.ts';

export interface Route {
  /** `ANY_METHOD` if it answers all. */
  method: string;
  /** With every prefix. `HOLE` stands for each unknown part. */
  path: string;
  server: Place;
  /** Where it is registered, in a framework that tries routes in that order. */
  order?: Place | undefined;
}

/** Each prefix with each path. */
export function below(prefixes: readonly string[], paths: readonly string[]): string[] {
  return [...new Set(prefixes.flatMap((prefix) => paths.map((path) => (path ? `${prefix}/${path}` : prefix))))];
}

/** From `"post"`, `http.MethodPost` or `RequestMethod.POST`. Undefined for any other value. */
export function methodOf(value: Traced): string | undefined {
  const name = value.kind === 'text' ? spelled(value) : value.kind === 'opaque' && !value.parameter ? value.name : '';
  return METHODS.find((it) => it === name.replace(/^Method/, '').toUpperCase());
}
