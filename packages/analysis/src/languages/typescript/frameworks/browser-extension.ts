// A browser loads the scripts that an extension's manifest lists, and those that it offers to pages.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGES =
  'web-ext webextension-polyfill chrome-types @crxjs/* @types/{chrome,firefox-webext-browser,webextension-polyfill}';
const MANIFESTS = 'manifest*.{json,js,ts} *.manifest.json';

export const browserExtension: FrameworkRule = {
  name: 'a browser',
  enabledBy: { packages: words(PACKAGES), files: ['_locales/*/messages.json'] },
  covers: words(`${PACKAGES} manifest*.json manifest.config.* webExt web-ext.config.* chrome-webstore-upload{,-cli}`),
  entryFiles: ['web-ext{-,.}config.*'],
  findRoots: together(
    followPaths({ files: MANIFESTS }),
    followConfig({ files: MANIFESTS, settings: { 'resources web_accessible_resources': '.' }, takesValues: true }),
  ),
};
