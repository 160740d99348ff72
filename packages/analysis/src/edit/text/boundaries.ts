// What keeps two statements or members apart, and each what it was, once those between them have gone.
import type { ItemList, Span } from '@reforge/parser';
import type { SourceText } from './source-text.ts';
import type { Replacement } from './spans.ts';

/** By language, the beginnings that can be read as more of an unfinished statement or member above them. */
const CONTINUES: Record<string, RegExp> = {
  script: /^(?:[([`+\-*/<]|(?:in|instanceof)\b)/,
  kotlin: /^(?:[({]|(?:(?:@\w+|private|protected|internal|public)\s+)*constructor\b)/,
};
/** A field with such a name, and nothing after it, would modify the next member. */
const MODIFIER = /(?:^|\s)(?:static|get|set)$/;

/** `kept` are the items of the list that stay. */
export function boundaries(source: SourceText, list: ItemList, kept: readonly Span[]): Replacement[] {
  if (list.hasCommas || kept.length === 0) return [];
  const stays = new Set(kept);
  const edits = prologueEnd(source, list, kept);
  let before: Span | undefined;
  for (const [at, item] of list.items.entries()) {
    if (!stays.has(item)) continue;
    if (before && before !== list.items[at - 1]) edits.push(...separator(source, list, before, item));
    before = item;
  }
  return edits;
}

/** Whether the text after the offset could be taken for more of a Kotlin declaration that has lost its body. */
export function continuesHeader({ uncommented: code }: SourceText, offset: number): boolean {
  const next = code.slice(offset).trimStart();
  return CONTINUES.kotlin!.test(next) || /^init\b/.test(next);
}

function separator(source: SourceText, list: ItemList, before: Span, after: Span): Replacement[] {
  const { isScript } = source;
  const [first, second] = [source.slice(before), source.slice(after)];
  const continues =
    CONTINUES[isScript ? 'script' : source.language]?.test(second) || (isScript && MODIFIER.test(first));
  if (!continues || /[;,]$/.test(first) || source.codeBefore(after.start).endsWith(';')) return [];
  // Prettier guards a statement with a semicolon before it, and a member with one after the member above.
  const at = isScript && list.kind !== 'members' ? after.start : before.end;
  const isMethod = list.kind === 'members' && /^[^=]*\(/.test(first) && first.endsWith('}');
  return isMethod ? [] : [{ start: at, end: at, text: ';' }];
}

/** A string that comes to stand first would turn into a directive, such as `'use strict'`, or into a docstring. */
function prologueEnd(source: SourceText, list: ItemList, kept: readonly Span[]): Replacement[] {
  const isPython = source.language === 'python';
  if ((!isPython && !source.isScript) || list.kind === 'members') return [];
  const isString = (item: Span | undefined) => !!item && source.isString(item);
  const prologue = list.items.findIndex((it) => !isString(it));
  const item = kept[isPython ? 0 : prologue];
  if (prologue < 0 || (isPython && prologue > 0) || item === list.items[prologue] || !isString(item)) return [];
  const { start, end } = item!;
  if (isPython) return [{ start, end: start, text: `pass${source.eol}${source.indentOf(source.lineAt(start))}` }];
  const text = source.slice(item!);
  return [{ start, end, text: text.endsWith(';') ? `(${text.slice(0, -1)});` : `;(${text})` }];
}
