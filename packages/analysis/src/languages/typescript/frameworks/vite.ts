// Vite starts at HTML pages and at what its config names, and serves a folder as it is.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followBundler } from './finders/bundler-configs.ts';
import { together } from './finders/finder.ts';
import { followConfig } from './finders/settings.ts';

const CONFIGS = 'vite.config.* vite.*.config.*';
const LIBRARY_ENTRY = String.raw`entry(?<=\blib:\s?\{[^}]{0,300})`;

export const vite: FrameworkRule = {
  name: 'Vite',
  enabledBy: { packages: ['vite', 'rolldown-vite'], files: ['vite.config.*'] },
  covers: words('vite rolldown-vite vite.config.* vite.*.config.*'),
  bundles: true,
  entryFiles: words('**/vite{,.*}.config.* **/public/**'),
  // Preact's preset calls this in the page's script.
  entries: [{ files: ['src/{main,index}.*'], names: ['prerender'] }],
  findRoots: together(
    followConfig({ files: CONFIGS, settings: { publicDir: '**' } }),
    // A library offers all that its entry exports.
    followConfig({ files: CONFIGS, settings: { [LIBRARY_ENTRY]: '.' }, takesValues: true }),
    followBundler(CONFIGS),
  ),
};
