// What every config format can do, and the check that an edit changed one value and no other.
import { isDeepStrictEqual } from 'node:util';
import { attempt, ReforgeError } from '@reforge/host/internal';

export type Table = Record<string, unknown>;
export type KeyPath = readonly (string | number)[];

/** Edits leave every other character as it is. `file` is the name to use in errors. */
export interface ConfigFormat {
  parse(text: string, file: string): Table;
  /** Creates the tables that are missing. An index one past the end of a list appends. */
  set(text: string, keys: KeyPath, value: unknown): string;
  /** Comments stay, even those inside the value. */
  remove(text: string, keys: KeyPath): string;
}

/** A config file's text and what it holds. Each edit is parsed again before it is believed. */
export class ConfigText {
  readonly text: string;
  readonly #format: ConfigFormat;
  readonly #file: string;
  readonly #data: Table;

  constructor(format: ConfigFormat, file: string, text = '') {
    this.text = text;
    this.#format = format;
    this.#file = file;
    this.#data = plain(format.parse(text, file));
  }

  get(keys: KeyPath): unknown {
    return valueAt(this.#data, keys);
  }

  /** How many of the leading keys exist. */
  depthOf(keys: KeyPath): number {
    const missing = keys.findIndex((_, at) => this.get(keys.slice(0, at + 1)) === undefined);
    return missing < 0 ? keys.length : missing;
  }

  set(keys: KeyPath, value: unknown): ConfigText {
    if (isDeepStrictEqual(this.get(keys), value)) return this;
    const expected = plain(this.#data);
    let holder = expected;
    for (const [at, key] of keys.slice(0, -1).entries()) {
      const wantsList = typeof keys[at + 1] === 'number';
      if (holder[key] === undefined) holder[key] = wantsList ? [] : {};
      if (!(wantsList ? Array.isArray : isTable)(holder[key])) {
        const problem = `${keys.slice(0, at + 1).join('.')} in ${this.#file} is not ${wantsList ? 'a list' : 'a table of names'}`;
        throw new ReforgeError('BAD_EDITOR_CONFIG', problem, 'correct it, or remove it');
      }
      holder = holder[key] as Table;
    }
    holder[keys.at(-1)!] = value;
    return this.#verified(keys, expected, () => this.#format.set(this.text, keys, value));
  }

  /** Also removes the containers that this leaves empty, but for the outermost `keptDepth` of them. */
  remove(keys: KeyPath, keptDepth: number): ConfigText {
    const parent = keys.slice(0, -1);
    const expected = plain(this.#data);
    const holder = valueAt(expected, parent) as Table | unknown[];
    if (parent.length > keptDepth && Object.keys(holder).length === 1) return this.remove(parent, keptDepth);
    if (Array.isArray(holder)) holder.splice(keys.at(-1) as number, 1);
    else delete holder[keys.at(-1)!];
    return this.#verified(keys, expected, () => this.#format.remove(this.text, keys));
  }

  #verified(keys: KeyPath, expected: Table, edit: () => string): ConfigText {
    const edited = attempt(() => new ConfigText(this.#format, this.#file, edit()));
    if (edited && isDeepStrictEqual(withoutEmpty(edited.#data), withoutEmpty(expected))) return edited;
    const problem = `${keys.join('.')} in ${this.#file} cannot be edited without changing something else`;
    throw new ReforgeError('EDIT_UNSAFE', problem, 'look for a key that is there twice, or make the edit by hand');
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Without empty tables, which TOML does not tell from absent ones, and which editors add when they save a file. */
export function withoutEmpty(value: unknown): unknown {
  if (!isTable(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutEmpty(inner)] as const);
  return Object.fromEntries(entries.filter(([, inner]) => !isTable(inner) || Object.keys(inner).length > 0));
}

function valueAt(data: unknown, keys: KeyPath): unknown {
  return keys.reduce((holder, key) => (holder as Table | null | undefined)?.[key], data);
}

/** A copy that can be compared: parsers differ in prototypes, and hide marks on their tables. */
function plain(data: Table): Table {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? String(value) : value)));
}
