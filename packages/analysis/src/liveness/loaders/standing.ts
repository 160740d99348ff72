// What is known of a program or a package, by its name.
import { derived } from '../../collections.ts';
import type { FrameworkRule } from '../../languages/framework-rule.ts';
import type { LanguageSupport } from '../../languages/support.ts';
import { globMatcher } from '../../repository/globs.ts';
import { isDeclaredAs } from '../declared-rules.ts';

/** `covered`: one of the rules accounts for it. `plain`: it loads nothing by convention. */
export type Standing = 'covered' | 'plain' | 'unknown';

const isPlainIn = derived(({ plainLoaders }: LanguageSupport) => globMatcher(plainLoaders));
const isCoveredBy = derived(({ covers = [] }: FrameworkRule) => globMatcher(covers));

export function standingOf(name: string, support: LanguageSupport, rules: readonly FrameworkRule[]): Standing {
  if (rules.some((it) => isCoveredBy(it)(name) || isDeclaredAs(it, name))) return 'covered';
  return isPlainIn(support)(name) ? 'plain' : 'unknown';
}
