// Edits TOML as text, since writing parsed data back would drop its comments.
import { lineEndOf } from '@reforge/host/internal';
import { parseToml } from '@reforge/state/internal';
import { type ConfigFormat, isTable, type KeyPath } from './format.ts';
import { cut, indentAt, splice, withLineEnded } from './lines.ts';

export const TOML_FORMAT: ConfigFormat = {
  parse: parseToml,

  set(text, keys, value) {
    const all = statementsOf(text);
    const pairs = all.filter((it) => it.valueStart !== undefined);
    const same = pairs.find((it) => it.keys.length === keys.length && startsWith(it.keys, keys));
    if (same) return splice(text, same.valueStart!, same.end, render(value));
    if (all.some((it) => startsWith(it.keys, keys)))
      return TOML_FORMAT.set(TOML_FORMAT.remove(text, keys), keys, value);
    // An inline table is closed: nothing outside its braces may add to it.
    const inline = pairs.findLast((it) => startsWith(keys, it.keys));
    if (inline) {
      const at = inline.valueStart! + 1;
      const comma = pairs.some((it) => it !== inline && startsWith(it.keys, inline.keys)) ? ',' : '';
      return splice(text, at, at, ` ${pair(keys.slice(inline.keys.length), value)}${comma}`);
    }
    const eol = lineEndOf(text);
    if (isTable(value)) {
      const lines = [`[${dotted(keys)}]`, ...Object.entries(value).map(([key, inner]) => pair([key], inner))];
      return `${withLineEnded(text)}${text && eol}${lines.join(eol)}${eol}`;
    }
    const sibling = pairs.find((it) => startsWith(it.keys, keys.slice(0, -1)) && it.depth < keys.length)!;
    const line = pair(keys.slice(sibling.depth), value);
    return splice(text, sibling.start, sibling.start, line + eol + indentAt(text, sibling.start));
  },

  remove(text, keys) {
    const within = statementsOf(text).filter((it) => startsWith(it.keys, keys));
    const outermost = within.filter((it) => !within.some((other) => other.start < it.start && it.end <= other.end));
    return outermost.reduceRight(removeStatement, text);
  },
};

/** A `[header]`, or a `key = value`, be it in an inline table. */
interface Statement {
  /** From the top of the document. */
  keys: string[];
  /** How many of those the header or inline table around it gives. */
  depth: number;
  start: number;
  valueStart?: number;
  end: number;
  isInline?: boolean;
}

const TOKEN = /"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|[^ \t]/g;

/** The text has been parsed, so brackets match and every key has its `=`. */
function statementsOf(text: string): Statement[] {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith('#'));
  const found: Statement[] = [];
  let at = 0;
  const peek = () => tokens[at]?.[0] ?? '\n';
  const here = () => tokens[at]!.index;
  const behind = () => tokens[at - 1]!.index + tokens[at - 1]![0].length;

  function skipValue(): void {
    for (let open = 0; open > 0 || !/^[\r\n,}]$/.test(peek()); at++) {
      if (/^[[{]$/.test(peek())) open++;
      else if (/^[\]}]$/.test(peek())) open--;
    }
  }

  function readPair(table: string[], isInline: boolean): void {
    const start = here();
    while (peek() !== '=') at++;
    const keys = [...table, ...keysOf(text.slice(start, here()))];
    at++;
    const statement = { keys, depth: table.length, start, valueStart: here(), end: 0, isInline };
    found.push(statement);
    if (peek() === '{') {
      for (at++; peek() !== '}'; ) {
        if (/^[\r\n,]$/.test(peek())) at++;
        else readPair(keys, true);
      }
      at++;
    } else skipValue();
    statement.end = behind();
  }

  for (let table: string[] = []; at < tokens.length; ) {
    if (/^[\r\n]$/.test(peek())) at++;
    else if (peek() !== '[') readPair(table, false);
    else {
      const start = here();
      skipValue();
      table = keysOf(text.slice(start, behind()).replace(/^\[+|\]+$/g, ''));
      found.push({ keys: table, depth: 0, start, end: behind() });
    }
  }
  return found;
}

/** The parser knows how keys are quoted and escaped. */
function keysOf(written: string): string[] {
  const keys: string[] = [];
  for (let value: unknown = parseToml(`${written} = 0`); isTable(value); value = value[keys.at(-1)!]) {
    keys.push(Object.keys(value)[0]!);
  }
  return keys;
}

function removeStatement(text: string, { start, valueStart, end, isInline }: Statement): string {
  const head = text.slice(0, start);
  if (isInline) {
    const comma = /^\s*,/.exec(text.slice(end))?.[0].length ?? 0;
    return splice(text, head.replace(comma ? / $/ : /,?\s*$/, '').length, end + comma);
  }
  const edited = cut(text, start, end);
  // A table takes the blank line above it along.
  const blank = valueStart === undefined ? /\n(\r?\n)$/.exec(head)?.[1] : undefined;
  return blank ? splice(edited, start - blank.length, start) : edited;
}

function startsWith(keys: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, at) => keys[at] === key);
}

function pair(keys: KeyPath, value: unknown): string {
  return `${dotted(keys)} = ${render(value)}`;
}

function dotted(keys: KeyPath): string {
  return keys.map((key) => (/^[\w-]+$/.test(String(key)) ? key : JSON.stringify(key))).join('.');
}

/** JSON's strings, numbers and booleans are TOML's too. */
function render(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(render).join(', ')}]`;
  if (!isTable(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => pair([key], inner));
  return `{ ${pairs.join(', ')} }`;
}
