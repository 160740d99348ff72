// Splits names and prose into words, in a form in which `parseURLs`, `parse_url` and "parsing a URL" agree.

const WORD = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|[\p{L}\p{M}]+|\p{N}+/gu;
const FILLERS = new Set('a an and are do does for how in is of on or that the to what where which with'.split(' '));
const MAX_TERMS = 32;
const MAX_TERM = 100;

/** In lower case. */
export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function stemsIn(text: string): string[] {
  return wordsIn(text).map(stemOf);
}

/** The distinct stems of a query. Words such as "the" count only where they are part of a name, or all there is. */
export function termsOf(query: string): string[] {
  const telling = query.split(/\s+/).filter((word) => !FILLERS.has(word.toLowerCase()));
  return [...new Set(stemsIn(telling.join(' ') || query))].slice(0, MAX_TERMS).map((it) => it.slice(0, MAX_TERM));
}

/** Takes off the commonest English endings. A stem need not be a word: `parse` and `parsing` both give `pars`. */
function stemOf(word: string): string {
  if (word.length <= 3) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const bare = singular.replace(/(?<=[aeiouy].*[^e])ied$/, 'y').replace(/(?<=[aeiouy].*[^e]|^us)(?:ing|ed)$/, '');
  return bare.length > 3 ? bare.replace(/e$|(?<=([^aeiou]))\1$/, '') : bare;
}

/** The first few, and how many more there are. */
export function listed(items: readonly (string | number)[], most = 3): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
