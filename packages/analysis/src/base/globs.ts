// Glob patterns, matched the same way everywhere.
import picomatch from 'picomatch';
import { firstWhere } from './collections.ts';

const IS_GLOB = /[*?{[]/;

/** Dot files match too. */
export function globMatcher(patterns: readonly string[]): (text: string) => boolean {
  const literals = new Set(patterns);
  const matchers = patterns.filter((it) => IS_GLOB.test(it)).map(lazyMatcher);
  if (matchers.length === 0) return (text) => literals.has(text);
  return (text) => literals.has(text) || matchers.some((matches) => matches(text));
}

/** For asking many globs about the same texts: each is tried only on those that start as it does. */
export function globFinder(texts: Iterable<string>): (glob: string) => string[] {
  const sorted = [...new Set(texts)].sort();
  return (glob) => {
    const start = startOf(glob);
    const from = firstWhere(sorted.length, (at) => sorted[at]! >= start);
    const to = firstWhere(sorted.length, (at) => at >= from && !sorted[at]!.startsWith(start));
    return sorted.slice(from, to).filter(globMatcher([glob]));
  };
}

/** What all that match start with. The last plain character may be optional, as the slash of `a/**` is. */
function startOf(glob: string): string {
  return glob.includes('|') ? '' : (/^[\w@.][\w@./-]*/.exec(glob.replace(/^\.\/.*/, ''))?.[0].slice(0, -1) ?? '');
}

/** Most globs of a long list never meet a text that starts and ends as they do, and need not be compiled. */
function lazyMatcher(glob: string): (text: string) => boolean {
  const start = startOf(glob);
  const end = /^[^|!\\]*[*}/]([\w.-]+)$/.exec(glob)?.[1] ?? '';
  let expression: RegExp | undefined;
  return (text) => {
    if (!text.startsWith(start) || !text.includes(end)) return false;
    expression ??= picomatch.makeRe(glob, { dot: true });
    return expression.test(text);
  };
}
