// WXT bundles each entry point of a folder into a browser extension.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { addAutoImportRoots } from './finders/auto-imports.ts';
import { together } from './finders/finder.ts';
import { followConfig } from './finders/settings.ts';
import { alsoInSrc, under } from './places.ts';

const ENTRY_POINTS = '* */index.*';
const IN_SOURCE = `${under('entrypoints', ENTRY_POINTS).join(' ')} {modules,public}/** app.config.*`;

export const wxt: FrameworkRule = {
  name: 'WXT',
  enabledBy: { packages: ['wxt'] },
  covers: words('wxt @wxt-dev/* {wxt,web-ext,app}.config.* @types/{chrome,webextension-polyfill}'),
  bundles: true,
  entryFiles: [...alsoInSrc(IN_SOURCE), '{wxt,web-ext}.config.*'],
  findRoots: together(
    followConfig({
      files: 'wxt.config.*',
      settings: { srcDir: IN_SOURCE, entrypointsDir: ENTRY_POINTS, 'modulesDir publicDir dirs': '. **' },
    }),
    addAutoImportRoots,
  ),
};
