// Masks for valid JSX that the grammars fail on.

import { DISGUISE, disguised, overwrite } from '../../syntax/disguise.ts';
import type { Mask, Repair } from '../../syntax/masks.ts';
import { ROOT } from '../../syntax/tree.ts';

export const RESERVED =
  'break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends|false|finally|for|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with';
const RESERVED_PART = new RegExp(`(?<![\\w$-])(?:${RESERVED})(?![\\w$-])`, 'g');
/** What a tag holds: a name, a brace, its end, or something to step over. */
const TAG_PART = /([\p{ID_Continue}$.:-]+)|(\{)|(\/?>)|\s+|=|"[^"]*"|'[^']*'|\/\/[^\n]{0,500}\n|\/\*[^*]{0,500}\*\//uy;

/** JavaScript's grammar takes `class`, `in` or `var` for a keyword even as the name of a tag or an attribute. */
export const keywordsInTags: Mask = (text) => {
  const closers = closingBraces(text);
  const pieces: [number, string][] = [];
  for (const { 0: opening, index } of text.matchAll(/<\/?(?=[\p{ID_Start}$_])/gu)) {
    const names: [number, string][] = [];
    TAG_PART.lastIndex = index + opening.length;
    for (let part = TAG_PART.exec(text); part; part = TAG_PART.exec(text)) {
      const [, name, brace, end] = part;
      if (name) names.push([part.index, name.replace(RESERVED_PART, disguised)]);
      else if (brace) TAG_PART.lastIndex = (closers.get(part.index) ?? text.length) + 1;
      else if (end) {
        for (const it of names) if (it[1].includes(DISGUISE)) pieces.push(it);
        break;
      }
    }
  }
  // A brace in a string can hide a tag's end, but no keyword is ever followed by a value in this way.
  return overwrite(text, pieces).replace(ASSIGNED_KEYWORD, disguised);
};
const ASSIGNED_KEYWORD = new RegExp(`(?<=\\s)(?:${RESERVED})(?==["'{])`, 'g');

function closingBraces(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/(['"])[{}]\1|[{}]/g)) {
    if (brace === '{') open.push(index);
    else if (brace === '}' && open.length > 0) closers.set(open.pop()!, index);
  }
  return closers;
}

/**
 * An `&` that starts no entity, in text or in an attribute's string. A `|` is valid both there and wherever `&` is an
 * operator, so a parse with `|` for each tells the two apart.
 */
export const ampersands: Repair = (text, parse) => {
  if (!text.includes('&') || !/<\/|\/>/.test(text)) return text;
  const tree = parse(text.replaceAll('&', '|'));
  const pieces: [number, string][] = [];
  tree.scan(ROOT, (node, type) => {
    if (type !== 'jsx_text' && (type !== 'string' || tree.type(tree.parent(node)) !== 'jsx_attribute')) return true;
    const written = text.slice(tree.start(node), tree.end(node));
    if (written.includes('&')) pieces.push([tree.start(node), written.replaceAll('&', DISGUISE)]);
    return false;
  });
  return overwrite(text, pieces);
};
