// Linters' directives register nothing.
import { words } from '../../../graph/framework-rule.ts';
import type { GoRule } from '../rule.ts';

export const linters: GoRule = {
  name: 'a linter',
  inertDecorators: words('ignore file-ignore disable* enable* enforce'),
};
