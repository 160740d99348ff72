// What a rule for JavaScript may also say: which dependencies its tool puts to use.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';

export interface ScriptRule extends FrameworkRule {
  /** Globs over the packages that the tool loads if they are installed, though nothing names them. */
  implies?: readonly string[];
  /** It looks through all dependencies for those that were written for it. */
  findsPlugins?: boolean;
}
