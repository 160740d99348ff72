// Playwright loads the tests and set-up files that its config picks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const playwright: FrameworkRule = {
  name: 'Playwright',
  enabledBy: { packages: ['@playwright/*', 'playwright'], files: ['playwright.config.*'] },
  covers: words('playwright @playwright/* playwright{,.*,-*}.config.*'),
  entryFiles: words(
    '**/playwright{,.*,-*}.config.* **/*.{setup,teardown}.* **/global-{setup,teardown}.* playwright/index.*',
  ),
};
