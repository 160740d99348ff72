// Reads parsed manifests, in which any value may be missing or of the wrong type.

export type Table = Record<string, unknown>;

/** The value at a path of keys. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (Object.hasOwn(asTable(value), key) ? asTable(value)[key] : undefined), data);
}

export function asTable(value: unknown): Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};
}

export function valuesOf(table: unknown): unknown[] {
  return Object.values(asTable(table));
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

/** A lone value counts as a list of one. */
export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

/** Every string in a value, however deeply it is nested. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
