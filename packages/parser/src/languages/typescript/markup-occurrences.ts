// What part a word plays in the markup of a Vue, Svelte or Astro file, which has no syntax tree.

import { UNKNOWN } from '../../facts/expressions.ts';
import type { Occurrence } from '../../usage/occurrences.ts';
import { type ComponentKind, expressionsIn, isKeyAt, withoutScripts } from './components.ts';

/** How much of the markup around a word is looked at. */
const REACH = 400;
const OPEN_TAG = /<[A-Za-z][^<>]*$/;
const CLOSER: Record<string, string> = { '{': '}', '(': ')', '[': ']' };

export function classifyMarkup(kind: ComponentKind, text: string, word: string): (offset: number) => Occurrence {
  const markup = withoutScripts(kind, text);
  const expressions = expressionsIn(kind, markup);
  return (offset) => {
    const end = offset + word.length;
    if (!markup.startsWith(word, offset)) return { offset, role: 'prose' };
    const before = markup.slice(Math.max(offset - REACH, 0), offset);
    const after = markup.slice(end, end + REACH);
    const code = expressions.find((it) => it.start <= offset && offset < it.end);
    const isInTag = OPEN_TAG.test(withoutCode(before));
    const attribute = { offset, role: 'shorthand-attribute', start: offset, end } as const;
    if (/["']$/.test(before) && /^["']/.test(after) && code?.start !== offset)
      return { offset, role: 'string', start: offset - 1, end: end + 1, place: 'other', object: UNKNOWN };
    if (!code) {
      if (/^[\s/>]/.test(after) && /\s(?:v-bind)?:$/.test(before))
        return { ...attribute, before: `${word}="`, after: '"' };
      if (/^[\s/>]/.test(after) && /\s(?:bind|class|style):$/.test(before))
        return { ...attribute, before: `${word}={`, after: '}' };
      return { offset, role: /<\/?$/.test(before) ? 'name' : isInTag && /[\s:]$/.test(before) ? 'key' : 'prose' };
    }
    const isAlone = kind !== 'vue' && markup.slice(code.start, code.end).trim() === word;
    if (isAlone && isInTag && /\s\{\s*$/.test(before))
      return { ...attribute, start: code.start - 1, end: code.end + 1, before: `${word}={`, after: '}' };
    const head = markup.slice(code.start, offset);
    if (innermostBracket(head) !== '{') return { offset, role: 'name' };
    if (isKeyAt(markup, offset, end)) return { offset, role: 'key' };
    const isShorthand = /[{,]\s*$/.test(head) && /^\s*[,}]/.test(after);
    return isShorthand ? { offset, role: 'shorthand', start: offset } : { offset, role: 'name' };
  };
}

/** A `>` in an attribute's value does not close the tag. */
function withoutCode(markup: string): string {
  return markup.replace(/"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\}/g, '""');
}

function innermostBracket(code: string): string | undefined {
  const open: string[] = [];
  for (const character of code) {
    if (character in CLOSER) open.push(character);
    else if (character === CLOSER[open.at(-1) ?? '']) open.pop();
  }
  return open.at(-1);
}
