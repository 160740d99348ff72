// Vike loads every file whose name starts with a plus, and the `.page` files of its older design.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';

export const vike: FrameworkRule = {
  name: 'Vike',
  enabledBy: { packages: ['vike', 'vite-plugin-ssr'] },
  covers: words('vike vike-{react,vue,solid,node,server,cloudflare,photon}{,-*} vite-plugin-ssr telefunc'),
  bundles: true,
  entryFiles: words('**/+* **/*.{page,telefunc}.* **/public/**'),
  findRoots: followPaths({ files: '+config.*' }),
};
