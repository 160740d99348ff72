// Reads route patterns and request URLs as segments, and says how well one fits the other.
import escapeRegExp from 'escape-string-regexp';
import { HOLE, holesIn, type Opaque, spelled, type Text } from '../../../graph/tracing/values.ts';

export interface Pattern {
  /** As answers show it. */
  text: string;
  segments: Segment[];
  /** Something unknown may stand before it. */
  isOpen: boolean;
}

type Segment =
  | { kind: 'literal'; text: string }
  | { kind: 'parameter'; accepts: RegExp | undefined; isOptional: boolean }
  | { kind: 'rest' };

export interface Url {
  /** As answers show it. */
  text: string;
  /** The scheme and the host, or the unknown that stands for them. Empty for a path alone. */
  base: string;
  baseHoles: Opaque[];
  /** `HOLE` stands for each unknown part. */
  segments: string[];
  pathHoles: { hole: Opaque; isWholeSegment: boolean }[];
}

export interface Fit {
  /** One digit for each segment: higher is more specific. */
  rank: string;
  literals: number;
  doubt?: string | undefined;
}

const PARAMETER = /\{[^{}]*(?:\{[^}]*\}[^{}]*)*\}|<[^>]+>|\[+[^\]]+\]+|(?<!\w):\w+(?:\([^)]*\)|\{.*\})?\??|\0/g;
const REST = /^(?:\*.*|\{\*.*|\{\w*\.\.\.\}|\{\w+:(?:path|\.[*+])\}|<path:.*|\[+\.\.\..*|:\w+[*+])$/;
const BASE = /^(?:[\w\0]*:\/\/[^/]*|\0[\0:\d]*)/;
const QUERY_NAME = /quer|param|search|^qs$|^q$|filter/i;

/** How many leading segments a URL or a route may have that the other lacks. */
export const MAX_SKIPPED = 3;

export function readPattern(written: string): Pattern {
  const path = written.replace(/^[\0/]*\0/, '').replace(/\{\$\}$/, '');
  const parts = path.split(/\/(?![^{(]*[})])/).filter(Boolean);
  const isOpen = /^\/*\0/.test(written);
  const text = `${isOpen ? '…' : ''}/${parts.join('/').replaceAll(HOLE, '{?}')}`;
  return {
    text,
    segments: parts.map((it, at) => readSegment(it === '*' && at < parts.length - 1 ? HOLE : it)),
    isOpen,
  };
}

function readSegment(text: string): Segment {
  if (REST.test(text)) return { kind: 'rest' };
  const fixed = text.split(PARAMETER);
  if (fixed.length === 1) return { kind: 'literal', text };
  const escaped = fixed.map(escapeRegExp);
  const source = text.startsWith('<int:') ? '[\\d\\0]+' : fixed.some(Boolean) ? escaped.join('.+') : undefined;
  return {
    kind: 'parameter',
    accepts: source ? new RegExp(`^${source}$`) : undefined,
    isOptional: /\?\}?$/.test(text),
  };
}

export function readUrl(text: Text): Url {
  const holes = holesIn(text);
  const whole = spelled(text).trim().split(/[?#]/)[0]!;
  const base = BASE.exec(whole)?.[0] ?? '';
  const baseHoles = holes.splice(0, base.split(HOLE).length - 1);
  let path = whole.slice(base.length);
  // `/items${query}`
  const last = holes[path.split(HOLE).length - 2];
  if (/[^/\0]\0$/.test(path) && namesOf(last!).some((it) => QUERY_NAME.test(it))) path = path.slice(0, -1);
  const parts = path.split('/').filter(Boolean);
  const pathHoles = parts.flatMap((part) =>
    holes.splice(0, part.split(HOLE).length - 1).map((hole) => ({ hole, isWholeSegment: part === HOLE })),
  );
  const labels = [...baseHoles, ...pathHoles.map(({ hole }) => hole)].map((it) => `{${namesOf(it)[0] ?? '?'}}`);
  return {
    text: `${base.replace(/\/\/.*@/, (it) => `//${it.replace(/[^\0]/g, '')}`)}${parts.length > 0 || !base ? '/' : ''}${parts.join('/')}`.replaceAll(
      HOLE,
      () => labels.shift()!,
    ),
    base,
    baseHoles,
    segments: parts.map((it) => it.replace(/\{\w+\}|^:\w+$/g, HOLE)),
    pathHoles,
  };
}

export function namesOf({ name, aliases = [] }: Opaque): string[] {
  return [...aliases, name].filter(Boolean);
}

/**
 * `mayLackPrefix`: the URL's base is unknown, and could hold the start of the path.
 * `isForProxy`: a gateway may route by this segment, and drop it.
 */
export function fit(
  url: Url,
  pattern: Pattern,
  mayLackPrefix: boolean,
  isForProxy: (segment: string) => boolean,
): Fit | undefined {
  const whole = align(url.segments, pattern.segments);
  if (whole) return pattern.isOpen ? { ...whole, doubt: 'where the route is mounted is unknown' } : whole;
  const partial = (found: Fit | undefined, doubt: string) =>
    found && found.literals > 0 && !found.doubt ? { ...found, doubt } : undefined;
  for (let skip = 1; skip <= MAX_SKIPPED; skip++) {
    const isProxied = url.segments.slice(0, skip).every(isForProxy);
    const isPrefix = pattern.segments[skip - 1]?.kind === 'literal' && pattern.segments[skip]?.kind === 'literal';
    const found =
      (pattern.isOpen || isProxied
        ? partial(align(url.segments.slice(skip), pattern.segments), 'the route lacks the start of the path')
        : undefined) ??
      (mayLackPrefix && isPrefix
        ? partial(
            align(url.segments, pattern.segments.slice(skip)),
            'the base URL would have to hold the start of the path',
          )
        : undefined);
    if (found) return found;
  }
  return undefined;
}

function align(given: readonly string[], wanted: readonly Segment[]): Fit | undefined {
  const found: Fit = { rank: '', literals: 0 };
  for (const [at, segment] of wanted.entries()) {
    const text = given[at];
    if (segment.kind === 'rest')
      return { ...found, rank: `${found.rank}0`, doubt: text === undefined ? found.doubt : 'only a wildcard fits' };
    if (text === undefined) return segment.kind === 'parameter' && segment.isOptional ? found : undefined;
    if (segment.kind === 'parameter') {
      if (segment.accepts && text !== HOLE && !segment.accepts.test(text)) return undefined;
      found.rank += '2';
    } else if (text === segment.text) {
      found.rank += '3';
      found.literals++;
    } else if (text === HOLE ? found.literals > 0 : text === segment.text + HOLE) {
      found.rank += '1';
      found.literals += Number(text !== HOLE);
      found.doubt = 'a part of the path is computed';
    } else {
      return undefined;
    }
  }
  return given.length === wanted.length ? { ...found, rank: `${found.rank}4` } : undefined;
}
