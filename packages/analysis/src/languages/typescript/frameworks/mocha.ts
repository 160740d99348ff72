// Test runners that load a test folder, and what their config names.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const mocha: ScriptRule = {
  name: 'a test runner',
  enabledBy: { packages: words('mocha jasmine jasmine-core karma ava tap tape uvu qunit') },
  covers:
    words(`mocha _mocha ts-mocha mocha-* mochawesome .mocharc* jasmine jasmine-* karma karma-* karma.conf.* ava ava.config.* tap
    protractor protractor.conf.* .taprc tape uvu qunit @types/{mocha,jasmine,jasminewd2}`),
  entryFiles: words('**/.mocharc.* **/{karma,protractor}[.-]* ava.config.* **/test-*.* src/test.*'),
  implies: words('@types/{mocha,jasmine} karma-*'),
};
