// Shortens a text by its kind, in stages, until it fits. The result is never longer than the text.
import { type Compressor, clip, type Focus, matcherFor, STAGES } from './compressor.ts';
import { detectKind, type TextKind } from './detect.ts';
import { shortenJson } from './json/json.ts';
import { shortenCode } from './kinds/code.ts';
import { shortenDiff } from './kinds/diff.ts';
import { shortenProse } from './kinds/prose.ts';
import { shortenSearch } from './kinds/search.ts';
import { shortenLog } from './logs/log.ts';
import { loadCounter, usableTokens } from './tokens.ts';

/** What a text is, and how far to shorten it. */
export interface CompressOptions {
  /** Default: judged from the text and `fileName`. */
  hint?: TextKind | undefined;
  fileName?: string | undefined;
  /** What matches it is kept. */
  query?: string | undefined;
  /** For the text as a JSON string. Default: 0, which means no cap. */
  maxTokens?: number | undefined;
}

/** A shortened text, and what that saved. */
export interface Compressed {
  kind: TextKind;
  text: string;
  tokens_before: number;
  tokens_after: number;
}

const COMPRESSORS: Record<TextKind, Compressor> = {
  logs: shortenLog,
  json: (text, focus) => shortenJson(text, focus) ?? shortenLog(text, focus),
  code: shortenCode,
  diff: shortenDiff,
  search: shortenSearch,
  text: shortenProse,
};

/** Below this, reading the original back would cost more than was saved. */
const WORTH_COMPRESSING = 400;

export async function compressText(original: string, options: CompressOptions = {}): Promise<Compressed> {
  const { hint, fileName, query, maxTokens = 0 } = options;
  const count = await loadCounter();
  const kind = hint ?? detectKind(original, fileName);
  const budget = usableTokens(maxTokens);
  const fits = (text: string) => maxTokens === 0 || count(JSON.stringify(text), budget) <= budget;
  const isSmall = original.length < WORTH_COMPRESSING && fits(original);
  const text = isSmall ? original : shrink(original, kind, fits, query);
  const [before, after] = [count(original), count(text)];
  if (after >= before) return { kind, text: original, tokens_before: before, tokens_after: before };
  return { kind, text, tokens_before: before, tokens_after: after };
}

/** A log's failures, errors and summary. It loads no tokenizer, unless `fits` does. */
export function compressLog(log: string, fits: (text: string) => boolean = () => true): string {
  return log.length < WORTH_COMPRESSING && fits(log) ? log : shrink(log, 'logs', fits);
}

/** JSON that is cut in the middle no longer parses, so it loses rows first. */
const FEWER_ROWS: Focus[] = [64, 32, 16, 8, 2].map((mostRows) => ({ stage: 2, mostRows }));

function shrink(original: string, kind: TextKind, fits: (text: string) => boolean, query?: string): string {
  const matches = matcherFor(query, original);
  let text = original;
  for (const focus of [...STAGES.map((stage) => ({ stage })), ...(kind === 'json' ? FEWER_ROWS : [])]) {
    const shorter = COMPRESSORS[kind](original, { ...focus, matches });
    if (shorter.length < text.length && shorter.trim()) text = shorter;
    if (fits(text)) return text;
  }
  return clipToFit(text, fits);
}

/** The last resort: as much of both ends as fits. */
function clipToFit(text: string, fits: (text: string) => boolean): string {
  let [low, high] = [0, text.length];
  while (high - low > 1 + low / 50) {
    const middle = (low + high) >> 1;
    if (fits(clipLines(text, middle))) low = middle;
    else high = middle;
  }
  return clipLines(text, low);
}

/** Cuts between lines, where both ends have a whole one. */
function clipLines(text: string, length: number): string {
  const start = text.lastIndexOf('\n', length * 0.75);
  const end = text.indexOf('\n', text.length - length * 0.25);
  if (start <= 0 || end <= start) return clip(text, length);
  const lines = text.slice(start + 1, end).split('\n').length;
  return `${text.slice(0, start)}\n[… ${lines} more lines do not fit; raise max_tokens, or use read_more]${text.slice(end)}`;
}
