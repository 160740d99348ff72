// Vite starts at HTML pages and at what its config names, and serves a folder as it is.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const vite: FrameworkRule = {
  name: 'Vite',
  enabledBy: { packages: ['vite', 'rolldown-vite'], files: ['vite.config.*'] },
  covers: words('vite rolldown-vite vite.config.* vite.*.config.*'),
  bundles: true,
  entryFiles: words('**/vite{,.*}.config.* **/public/**'),
  // Preact's preset calls this in the page's script.
  entries: [{ files: ['src/{main,index}.*'], names: ['prerender'] }],
  findRoots: followConfig({ files: 'vite.config.* vite.*.config.*', settings: { publicDir: '**' } }),
};
