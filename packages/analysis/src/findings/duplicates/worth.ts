// How much logic each line of a copy holds. A formatter may spread one call over many lines, which hold no more for that.
import type { Token } from './tokens.ts';

/** A full statement counts 1. */
const WORTH = { word: 0.25, data: 0.25, guard: 0.3, log: 0.5, entry: 0.5, markup: 0.5, continuation: 0.6 };
/** What is left of that if the copy already has a line of the same form, as a list of settings does. */
const REPEAT = 0.6;
const LOGGER = /^(?:_?log(?:ger|ging)?|slog|console|timber)$/i;
const EXITS = new Set(['return', 'throw', 'raise', 'continue', 'break']);
/** A guard leaves within this many lines. */
const GUARD_LINES = 2;

export function worthsOf(lines: readonly Token[][]): number[] {
  const forms = new Set<string>();
  const open: string[] = [];
  const worths = lines.map((line) => {
    const form = line.map(({ kind, text }) => (kind === 'literal' || kind === 'variable' ? '' : text)).join(' ');
    const worth = Math.min(worthOf(line), /[([]/.test(open.at(-1) ?? '') ? WORTH.continuation : 1);
    const isRepeat = forms.has(form);
    forms.add(form);
    for (const { text } of line) {
      if (text === '(' || text === '[' || text === '{') open.push(text);
      else if (text === ')' || text === ']' || text === '}') open.pop();
    }
    return isRepeat ? REPEAT * worth : worth;
  });
  lines.forEach((line, at) => {
    if (line[0]!.text !== 'if') return;
    const exit = lines.slice(at + 1, at + 1 + GUARD_LINES).findIndex(([first]) => EXITS.has(first!.text));
    if (exit >= 0) worths.fill(WORTH.guard, at, at + exit + 2);
  });
  return worths;
}

function worthOf(line: readonly Token[]): number {
  const words = line.filter(({ kind }) => kind !== 'mark');
  const [first, second] = line.map(({ text }) => text);
  if (words.length === 0 || (first === '<' && second === '/')) return 0;
  if (first === '<') return WORTH.markup;
  if (words.length === 1 && words[0]!.kind !== 'callee') return WORTH.word;
  if (first === '.') return WORTH.continuation;
  if (second === '.' && LOGGER.test(first!)) return WORTH.log;
  if (words.length > 3 || words.some(({ kind }) => kind === 'keyword' || kind === 'callee')) return 1;
  return words.length === 2 && words[1]!.kind === 'literal' ? WORTH.data : WORTH.entry;
}
