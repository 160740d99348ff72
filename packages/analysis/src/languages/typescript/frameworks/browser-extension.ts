// A browser loads the scripts that an extension's manifest lists, and those that it offers to pages.

import { words } from '../../../graph/framework-rule.ts';
import type { LanguageContext } from '../../../graph/support.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

const PACKAGES =
  'web-ext webextension-polyfill chrome-types @crxjs/* @types/{chrome,firefox-webext-browser,webextension-polyfill}';
const MANIFESTS = 'manifest*.{json,js,ts} *.manifest.json';

/** Other hosts read a file of the same name. */
function hasExtensionManifest({ tree }: LanguageContext): boolean {
  return tree.named('manifest.json').some((path) => tree.read(path)?.includes('"manifest_version"'));
}

export const browserExtension: ScriptRule = {
  name: 'a browser',
  enabledBy: { packages: words(PACKAGES), when: hasExtensionManifest },
  covers: words(`${PACKAGES} manifest*.json manifest.config.* webExt web-ext.config.* chrome-webstore-upload{,-cli}`),
  entryFiles: ['web-ext{-,.}config.*'],
  findRoots: together(
    followPaths({ files: MANIFESTS }),
    followConfig({ files: MANIFESTS, settings: { 'resources web_accessible_resources': '.' }, takesValues: true }),
  ),
  implies: words('@types/chrome'),
};
