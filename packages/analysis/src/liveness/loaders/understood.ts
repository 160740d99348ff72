// Whether it is known what a loader loads and calls.
import { derived, memoize } from '../../collections.ts';
import type { FrameworkRule } from '../../languages/framework-rule.ts';
import { globMatcher } from '../../repository/globs.ts';
import { isDeclaredAs } from '../declared-rules.ts';

const matcherOf = derived((globs: readonly string[]) => globMatcher(globs));

export function understoodBy(plain: readonly string[], rules: readonly FrameworkRule[]): (name: string) => boolean {
  return memoize(
    (name: string) =>
      matcherOf(plain)(name) || rules.some((it) => (it.covers && matcherOf(it.covers)(name)) || isDeclaredAs(it, name)),
  );
}
