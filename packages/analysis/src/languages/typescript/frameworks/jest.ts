// Jest loads tests, mocks beside the modules that they replace, and what its config names.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const jest: ScriptRule = {
  name: 'Jest',
  enabledBy: { packages: words('jest jest-* @jest/* @types/jest'), files: ['jest.config.*'] },
  covers: words('jest jest-* @jest/* {ts,babel}-jest @types/jest jest{,.*}.{config,setup}.*'),
  entryFiles: words('**/jest[.-]* **/__mocks__/**'),
  findRoots: together(
    followConfig({ files: 'jest.config.* jest.*.config.* package.json', settings: { testMatch: '.' } }),
    followPaths({ files: 'jest*.{js,cjs,mjs,ts,json} package.json' }, /<rootDir>\/([\w./-]+)/g),
  ),
  implies: words('@types/jest'),
};
