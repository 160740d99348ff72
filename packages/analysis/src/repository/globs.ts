// Glob patterns, matched the same way everywhere.
import picomatch from 'picomatch';

/** Dot files match too. */
export function globMatcher(patterns: readonly string[]): (text: string) => boolean {
  const literals = new Set(patterns);
  const matchers = patterns.filter((it) => /[*?{[]/.test(it)).map(lazyMatcher);
  return (text) => literals.has(text) || matchers.some((matches) => matches(text));
}

/** Most globs of a long list never meet a text that starts as they do, and need not be compiled. */
function lazyMatcher(glob: string): (text: string) => boolean {
  // The last plain character may be optional, as the slash of `a/**` is.
  const start = glob.includes('|') ? '' : (/^[\w@][\w@/-]*/.exec(glob)?.[0].slice(0, -1) ?? '');
  let expression: RegExp | undefined;
  return (text) => {
    if (!text.startsWith(start)) return false;
    expression ??= picomatch.makeRe(glob, { dot: true });
    return expression.test(text);
  };
}
