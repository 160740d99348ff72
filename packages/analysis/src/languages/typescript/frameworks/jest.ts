// Jest and Vitest load tests, mocks beside the modules that they replace, and what their config names.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const jest: FrameworkRule = {
  name: 'Jest',
  enabledBy: { packages: ['jest', '@jest/*'], files: ['jest.config.*'] },
  covers: words('jest jest-* @jest/* {ts,babel}-jest @types/jest jest{,.*}.{config,setup}.*'),
  entryFiles: words('**/jest[.-]* **/__mocks__/**'),
  findRoots: followConfig({ files: 'jest.config.* jest.*.config.* package.json', settings: { testMatch: '.' } }),
};

export const vitest: FrameworkRule = {
  name: 'Vitest',
  enabledBy: { packages: ['vitest'], files: ['vitest.config.*'] },
  covers: words('vitest vitest-* @vitest/* vitest.*'),
  entryFiles: words('**/vitest[.-]* **/vite.config.* **/__mocks__/**'),
};
