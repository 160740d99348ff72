// What an edit must know of the syntax of scripts.
import { newNeighbours } from '../../edit/text/list-items.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { insertion, type Replacement } from '../../edit/text/spans.ts';
import type { ShortenedList } from '../../edit/text/syntax.ts';
import type { Editing } from '../contract/editing.ts';
import { rewrap } from './list-style.ts';

const OF_FILE =
  /^\/\*\s*globals?\s|@(?:packageDocumentation|flow|jsx\w*|ts-(?:no)?check)\b|^\W*eslint-(?:(?:en|dis)able(?:\s|\W*$)|env)/i;
/** These beginnings can be read as more of an unfinished statement or member above them. */
const CONTINUES = /^(?:[([`+\-*/<]|(?:in|instanceof)\b)/;
/** A field with such a name, and nothing after it, would modify the next member. */
const MODIFIER = /(?:^|\s)(?:static|get|set)$/;

export const editing: Editing = {
  importStart: /^(?:import\b|export\s*(?:type\s*)?[{*]|.*\brequire\()/,
  roleOfComment(comment) {
    if (/^\/\/\/\s*</.test(comment)) return 'directive';
    if (OF_FILE.test(comment)) return 'file';
    return comment.includes('@ts-') ? 'next line' : undefined;
  },
  codeBoundary: /^\s*<\/?script\b|^---/,
  wantsNarrowGap: undefined,
  continuesHeader: undefined,
  rewrap,
  mend: (list, source) => [...guardPrologue(list, source), ...semicolons(list, source)],
  functionKeyword: 'function',
  globalScripts: /(?<![.-]min)\.js$/,
};

/** Prettier guards a statement with a semicolon before it, and a member with one after the member above. */
function semicolons(list: ShortenedList, source: SourceText): Replacement[] {
  return newNeighbours(source, list)
    .filter(({ before, after }) => CONTINUES.test(source.slice(after)) || MODIFIER.test(source.slice(before)))
    .map(({ before, after }) => insertion(list.kind === 'members' ? before.end : after.start, ';'));
}

/** A string that comes to stand first would turn into a directive, such as `'use strict'`. */
function guardPrologue({ items, kept, hasCommas, kind }: ShortenedList, source: SourceText): Replacement[] {
  if (hasCommas || kind === 'members') return [];
  const item = kept[items.findIndex((it) => !source.isString(it))];
  if (!item || !source.isString(item)) return [];
  const text = source.slice(item);
  return [{ ...item, text: text.endsWith(';') ? `(${text.slice(0, -1)});` : `;(${text})` }];
}
