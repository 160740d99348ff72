// i18next's file backend loads translations, which may be modules, by a pattern of paths.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGE = 'i18next-fs-backend';

export const i18next: FrameworkRule = {
  name: 'i18next',
  enabledBy: { packages: [PACKAGE] },
  covers: [PACKAGE],
  entryFiles: ['**/locales/**'],
  findRoots: followConfig({ importers: PACKAGE, settings: { loadPath: '.' }, takesValues: true }),
};
