// What keeps two statements or members apart, and each what it was, once those between them have gone.
import type { ItemList, Span } from '@reforge/parser';
import type { Page, Replacement } from './page.ts';

/** By language, the beginnings that can be read as more of an unfinished statement or member above them. */
const CONTINUES: Record<string, RegExp> = {
  script: /^(?:[([`+\-*/<]|(?:in|instanceof)\b)/,
  kotlin: /^(?:[({]|(?:(?:@\w+|private|protected|internal|public)\s+)*constructor\b)/,
};
/** A field with such a name, and nothing after it, would modify the next member. */
const MODIFIER = /(?:^|\s)(?:static|get|set)$/;

/** `kept` are the items of the list that stay. */
export function boundaries(page: Page, list: ItemList, kept: readonly Span[]): Replacement[] {
  if (list.hasCommas || kept.length === 0) return [];
  const stays = new Set(kept);
  const edits = prologueEnd(page, list, kept);
  let before: Span | undefined;
  for (const [at, item] of list.items.entries()) {
    if (!stays.has(item)) continue;
    if (before && before !== list.items[at - 1]) edits.push(...separator(page, list, before, item));
    before = item;
  }
  return edits;
}

/** Whether the text after the offset could be taken for more of a Kotlin declaration that has lost its body. */
export function continuesHeader({ code }: Page, offset: number): boolean {
  const next = code.slice(offset).trimStart();
  return CONTINUES.kotlin!.test(next) || /^init\b/.test(next);
}

function separator(page: Page, list: ItemList, before: Span, after: Span): Replacement[] {
  const { isScript } = page;
  const [first, second] = [page.slice(before), page.slice(after)];
  const continues = CONTINUES[isScript ? 'script' : page.language]?.test(second) || (isScript && MODIFIER.test(first));
  if (!continues || /[;,]$/.test(first) || page.codeBefore(after.start).endsWith(';')) return [];
  // Prettier guards a statement with a semicolon before it, and a member with one after the member above.
  const at = isScript && list.kind !== 'members' ? after.start : before.end;
  const isMethod = list.kind === 'members' && /^[^=]*\(/.test(first) && first.endsWith('}');
  return isMethod ? [] : [{ start: at, end: at, text: ';' }];
}

/** A string that comes to stand first would turn into a directive, such as `'use strict'`, or into a docstring. */
function prologueEnd(page: Page, list: ItemList, kept: readonly Span[]): Replacement[] {
  const isPython = page.language === 'python';
  if ((!isPython && !page.isScript) || list.kind === 'members') return [];
  const isString = (item: Span | undefined) => !!item && page.isString(item);
  const prologue = list.items.findIndex((it) => !isString(it));
  const item = kept[isPython ? 0 : prologue];
  if (prologue < 0 || (isPython && prologue > 0) || item === list.items[prologue] || !isString(item)) return [];
  const { start, end } = item!;
  if (isPython) return [{ start, end: start, text: `pass${page.lineEnding}${page.indentOf(page.lineAt(start))}` }];
  const text = page.slice(item!);
  return [{ start, end, text: text.endsWith(';') ? `(${text.slice(0, -1)});` : `;(${text})` }];
}
