// Vitest loads tests, mocks beside the modules that they replace, and what its config names.
import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const vitest: ScriptRule = {
  name: 'Vitest',
  enabledBy: { packages: ['vitest'], files: ['vitest.config.*'] },
  covers: words('vitest vitest-* @vitest/* vitest.*'),
  entryFiles: words('**/vitest[.-]* **/vite.config.* **/__mocks__/**'),
  implies: words('@vitest/*'),
};
