// What TypeScript learns from a test stays in its function, so a block must not be cut off from what it relies on.
import type { RegionLocal, Span, Test } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { type Copy, refuse } from '../../../edit/extract/extraction.ts';

/** Whether a test could make the type narrower. */
export function isWide(type: string): boolean {
  return !/^(?:string|number|boolean|any|Date|[\w.]+\[\])$/.test(type);
}

/** A variable that starts empty, with no annotation, has the type of all that is later put into it. */
export function isEvolving(
  { source, region }: Copy,
  { name, offset, isDeclared, isTouched, isWrittenOutside }: RegionLocal,
): boolean {
  const declaration = source.uncommented.slice(offset + name.length, source.lineEnd(offset));
  if (!isDeclared) return false;
  if (/^\s*=\s*\[\]/.test(declaration))
    return !isTouched || source.code.slice(region.end, region.function.end).includes(`${name}.push(`);
  return isWrittenOutside && /^\s*(?:=\s*(?:null|undefined)\s*)?;?\s*$/.test(declaration);
}

export function mayNarrow(tests: readonly Test[], path: string): boolean {
  return tests.some((it) => it.path === path && it.finding !== 'truth');
}

export function withoutNull(type: string): string {
  if (/^(?:Awaited|ReturnType)<|["']\]$/.test(type)) return `NonNullable<${type}>`;
  return type.includes('=>') && !type.startsWith('((')
    ? type
    : type.replace(/(?: \| (?:null|undefined))+$|^(?:(?:null|undefined) \| )+/g, '');
}

/** `own` are the variables whose types the function's signature narrows itself. */
export function checkNarrowing(copy: Copy, own: readonly string[], results: readonly string[]): void {
  const { region } = copy;
  const isDeclared = (path: string) =>
    region.locals.some((it) => it.name === rootOf(path) && (it.isInner || it.isDeclared));
  // A test of one member may tell which of several types the whole is.
  const reach = ({ path, finding }: Test) =>
    finding === 'kind' && /\.(?:type|kind|status|success|ok)$/.test(path) ? path.replace(/\.\w+$/, '') : path;
  const reliesOn = (span: Span) => (test: Test) =>
    mentions(copy, span, reach(test)) ||
    (/\.(?:success|ok)$/.test(test.path) && mentions(copy, span, `${rootOf(test.path)}.data`));
  const isHandled = (it: Test) =>
    own.includes(it.path) ||
    isDeclared(it.path) ||
    /^[A-Z][a-z]/.test(it.path) ||
    (it.finding === 'truth' && !/\.(?:success|ok)$/.test(it.path));
  const lost = region.known.before.filter((it) => !isHandled(it)).find(reliesOn(region));
  if (lost)
    refuse(
      `the block may rely on an earlier test of ${lost.path} for its type`,
      'keep that value in a typed variable first',
    );
  const rest = { start: region.end, end: region.completes ? region.places[0]!.list.end : region.end };
  const isLearned = (it: Test) =>
    !results.includes(it.path) && (it.finding !== 'truth' || /\.(?:success|ok)$/.test(it.path));
  const needed = region.known.after.filter(isLearned).find(reliesOn(rest));
  if (needed)
    refuse(`the code after the block may rely on its test of ${needed.path} for a type`, 'write an assertion function');
}

function rootOf(path: string): string {
  return /^[\w$]+/.exec(path)![0];
}

function mentions({ source }: Copy, { start, end }: Span, path: string): boolean {
  const pattern = escapeRegExp(path).replaceAll('\\.', '\\s*[?!]?\\.');
  // A value that is used with `?.` or `!` needs no earlier test.
  return new RegExp(`(?<![\\w$]|[^.]\\.)${pattern}(?![\\w$]|\\?\\.|![^=])`).test(source.uncommented.slice(start, end));
}
