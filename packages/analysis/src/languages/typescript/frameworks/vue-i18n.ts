// Vue I18n's bundler plugin loads the messages that its options include.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGES = '@intlify/{unplugin,vite-plugin}-vue-i18n';

export const vueI18n: FrameworkRule = {
  name: 'Vue I18n',
  enabledBy: { packages: [PACKAGES] },
  covers: [PACKAGES],
  findRoots: followConfig({ files: 'quasar.config.*', importers: PACKAGES, settings: { include: '. **' } }),
};
