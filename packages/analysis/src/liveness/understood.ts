// Whether it is known what a loader loads and calls.
import { derived, memoize } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import type { FrameworkRule } from '../graph/framework-rule.ts';
import { isDeclaredAs } from './declared-rules.ts';

/** `covered`: one of the rules accounts for it. `plain`: it loads nothing by convention. */
export type Standing = 'covered' | 'plain' | 'unknown';

const matcherOf = derived((globs: readonly string[]) => globMatcher(globs));

export function standingOf(name: string, plain: readonly string[], rules: readonly FrameworkRule[]): Standing {
  if (rules.some((it) => (it.covers && matcherOf(it.covers)(name)) || isDeclaredAs(it, name))) return 'covered';
  return matcherOf(plain)(name) ? 'plain' : 'unknown';
}

export function understoodBy(plain: readonly string[], rules: readonly FrameworkRule[]): (name: string) => boolean {
  return memoize((name: string) => standingOf(name, plain, rules) !== 'unknown');
}
