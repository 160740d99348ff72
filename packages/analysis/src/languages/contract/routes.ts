// A route, as every way of declaring one gives it.

import type { CallTerm } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Place } from '../../graph/tracing/places.ts';
import type { Tracer } from '../../graph/tracing/tracer.ts';
import { argumentOf, HOLE, spelled, type Traced } from '../../graph/tracing/values.ts';

export const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];
export const ANY_METHOD = '*';
/** Of routers and blocks within each other. */
export const MAX_NESTING = 12;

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

/** An entry for each method. `entry` is given `Get`, and `GET`. */
export function byMethod<T>(entry: (name: string, method: string) => [string, T]): Record<string, T> {
  return Object.fromEntries(METHODS.map((method) => entry(method[0] + method.slice(1).toLowerCase(), method)));
}

/** The paths that a call or an annotation is given, by name or by position. */
export function pathsOf(
  tracer: Tracer,
  file: SourceFile,
  call: CallTerm,
  names = ['value', 'path'],
  index = 0,
): string[] {
  const values = tracer.trace(argumentOf(call, index, ...names), { file });
  const paths = tracer.items(values.flatMap((it) => (it.kind === 'record' ? tracer.field(it, names) : it)));
  // A framework may fill `${name}` from its configuration.
  return paths.length > 0 ? tracer.spell(paths).map((it) => it.replace(/\$\{[^}]*\}/g, HOLE)) : [''];
}
