// Finds a key of a constant object. Such plain data is no symbol, so the literal is read as text.
import { dialectOf, readLayout, type Span } from '@reforge/parser/internal';
import { SourceText } from '../../../edit/text/source-text.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SymbolId } from '../../../graph/resolve/program.ts';

/** An entry of an object literal or of a pattern. */
export interface Entry extends Span {
  /** Undefined for a spread and for a computed key. */
  key: (Span & { name: string }) | undefined;
  /** Where its value begins. Undefined for a shorthand and a method. */
  value: number | undefined;
}

const BEFORE_LITERAL = /^[\s=]*(?:(?:Object\.(?:freeze|seal)|deepFreeze)\s*(?:<[^(]*>)?\(\s*|\(\s*|<const>\s*)*(?=\{)/;
const KEY =
  /^(?:(?:get|set|async)\s+(?=[\p{L}_$'"]))?(?:(['"])(?<name>.*?)\1|(?<word>[\p{L}\p{N}_$]+))\s*(?<colon>:\s*)?/du;

export async function sourceText({ texts }: Graph, path: string): Promise<SourceText> {
  const text = texts.read(path);
  return new SourceText(path, text, await readLayout({ dialect: dialectOf(path)!, text }));
}

/** The entries of the object that lies at `keys` inside the variable's literal. */
export function entriesAt(graph: Graph, source: SourceText, variable: SymbolId, keys: readonly string[]) {
  const literalAt = (offset: number | undefined) => {
    const [lead] = (offset !== undefined && BEFORE_LITERAL.exec(source.code.slice(offset, offset + 400))) || [];
    return lead === undefined ? undefined : entriesOf(source, offset! + lead.length);
  };
  return keys.reduce(
    (entries, name) => literalAt(entries?.find(({ key }) => key?.name === name)?.value),
    literalAt(graph.program.definition(variable).signatureEnd),
  );
}

/** `open` is the offset of the brace. */
function entriesOf(source: SourceText, open: number): Entry[] {
  const { code, uncommented } = source;
  const entries: Entry[] = [];
  for (let [at, from, depth] = [open, open + 1, 0]; at < code.length && (at === open || depth > 0); at++) {
    const char = code[at]!;
    depth += Number('{[('.includes(char)) - Number('}])'.includes(char));
    if (depth > 1 || (depth === 1 && char !== ',')) continue;
    const text = uncommented.slice(from, at);
    const start = from + text.length - text.trimStart().length;
    from = at + 1;
    if (start === at) continue;
    const { groups, indices } = KEY.exec(text.trimStart()) ?? {};
    const [nameStart, nameEnd] = indices?.groups?.name ?? indices?.groups?.word ?? [];
    const name = groups?.name ?? groups?.word;
    entries.push({
      start,
      end: at,
      key: name === undefined ? undefined : { name, start: start + nameStart!, end: start + nameEnd! },
      value: groups?.colon ? start + indices!.groups!.colon![1] : undefined,
    });
  }
  return entries;
}

/** The pattern that is assigned the value at an offset, as in `const { a } = value`. */
export function patternBefore(source: SourceText, offset: number): Entry[] | undefined {
  const { code } = source;
  const [lead] = /\}\s*=\s*(?:[\w$]+\.)*$/.exec(code.slice(Math.max(0, offset - 200), offset)) ?? [];
  if (lead === undefined) return undefined;
  let at = offset - lead.length;
  for (let depth = 1; depth > 0 && at > 0; ) depth += Number(code[--at] === '}') - Number(code[at] === '{');
  return entriesOf(source, at);
}
