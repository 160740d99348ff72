// Qwik finds its entries and routes by their paths.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const IN_SOURCE = 'routes/** {root,entry.*}.*';

export const qwik: FrameworkRule = {
  name: 'Qwik',
  enabledBy: { packages: ['@builder.io/qwik{,-city}', '@qwik.dev/*'] },
  covers: words('qwik @builder.io/qwik{,-city} @qwik.dev/*'),
  bundles: true,
  entryFiles: [...under('src', IN_SOURCE), 'adapters/*/vite.config.*', 'public/**'],
  findRoots: followConfig({
    files: 'vite.config.*',
    settings: { srcDir: IN_SOURCE, 'routesDir serverPluginsDir': '**' },
  }),
};
