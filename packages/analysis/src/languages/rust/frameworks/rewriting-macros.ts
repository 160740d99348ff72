// Macros that only rewrite or select their items, and register none.
import { words } from '../../../graph/framework-rule.ts';
import type { RustRule } from '../rule.ts';

export const rewritingMacros: RustRule = {
  name: 'macros that only rewrite or select their items',
  inertDecorators: words(
    'async_trait async_recursion instrument auto_impl serial cfg_*! feature! lazy_static! task_local!',
  ),
};
