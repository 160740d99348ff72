// Finds the values in a file of secrets. Whatever is not plainly a name or punctuation counts as one, so a file that
// does not parse gives nothing away either.

export interface Value {
  /** The name that it is given to, or the option before it in a list. Empty if there is none. */
  name: string;
  /** Without its quotes. */
  start: number;
  end: number;
}

/** JSON, or else lines of `name = value` or `name: value`, as in `.env`, INI, TOML and YAML. */
export function valuesIn(text: string): Value[] {
  return /^\s*(\{|\[\s*[{"]|\/[/*])/.test(text) ? jsonValues(text, 0, '') : lineValues(text);
}

/** A name with its colon or equals sign; a string; a comment; anything else but punctuation. */
const JSON_TOKEN =
  /(?:"([^"\\\r\n]*)"[ \t]*[:=]|(?<=[{,][ \t]{0,8})([\w-]+) = )|"((?:[^"\\\r\n]|\\.)*)"|'([^'\r\n]*)'|(?:\/\/|#).*|[^\s{}[\],:]+/g;

function jsonValues(text: string, offset: number, firstName: string): Value[] {
  const values: Value[] = [];
  let name = firstName;
  for (const { 0: token, 1: quotedName, 2: bareName, 3: double, 4: single, index } of text.matchAll(JSON_TOKEN)) {
    const [given, string] = [quotedName ?? bareName, double ?? single];
    if (given !== undefined) name = given;
    if (given !== undefined || /^(true|false|null)$/.test(token)) continue;
    const quote = string === undefined ? 0 : 1;
    values.push({ name, start: offset + index + quote, end: offset + index + token.length - quote });
    if (string?.startsWith('-')) name = string;
  }
  return values;
}

const NAME = /^([ \t]*)(?:export +|- +)?["']?([A-Za-z_][\w.-]*)["']?[ \t]*(?:=|:(?=\s|$))[ \t]*/;
const SECTION = /^[ \t]*\[+[\w. "-]+\]+[ \t]*$/;
const QUOTED = /("""|''').*?\1|"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/sy;

function lineValues(text: string): Value[] {
  const values: Value[] = [];
  let name = '';
  /** Where a quoted value of several lines ends. */
  let quotedUntil = 0;
  /** Lines indented further than this go on with a YAML value. */
  let blockIndent = Number.POSITIVE_INFINITY;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const [indent, end] = [line.search(/\S/), index + line.trimEnd().length];
    if (indent < 0 || end <= quotedUntil) continue;
    const goesOn = index < quotedUntil || indent > blockIndent;
    if (!goesOn) blockIndent = Number.POSITIVE_INFINITY;
    if (!goesOn && SECTION.test(line)) continue;
    const named = goesOn || isPaddedBase64(line) ? null : NAME.exec(line);
    const start = Math.max(quotedUntil, index + (named?.[0].length ?? indent));
    name = named?.[2] ?? (line[indent] === '#' ? '' : name);
    QUOTED.lastIndex = start;
    const quoted = named && QUOTED.exec(text);
    if (quoted) {
      const quote = quoted[1]?.length ?? 1;
      quotedUntil = start + quoted[0].length;
      values.push({ name, start: start + quote, end: quotedUntil - quote });
      if (quotedUntil < end) values.push({ name: '', start: quotedUntil, end });
    } else if (named && /^(\{ ?[\w"-]+ = |\[ ?["'])/.test(text.slice(start, end))) {
      for (const value of jsonValues(text.slice(start, end), start, name)) values.push(value);
    } else if (start < end) {
      values.push({ name, start, end });
      if (named && /^[|>]/.test(text[start]!)) blockIndent = indent;
    }
  }
  return values;
}

/** The last line of a key, which would pass for a name with no value. */
function isPaddedBase64(line: string): boolean {
  return /^\s*(?=.*[a-z])[A-Za-z\d]+={1,2}["']?\s*$/.test(line);
}
