// SolidStart finds its entries and routes by their paths.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const IN_APP = 'routes/** {app,root,entry-client,entry-server}.*';

export const solidStart: FrameworkRule = {
  name: 'SolidStart',
  enabledBy: { packages: ['@solidjs/start', 'solid-start'] },
  covers: words('@solidjs/start solid-start vinxi app.config.*'),
  bundles: true,
  entryFiles: [...under('src', IN_APP), 'app.config.*', 'public/**'],
  findRoots: followConfig({
    files: '{app,vite}.config.*',
    settings: { appRoot: IN_APP, 'routeDir routesDir': '**' },
  }),
};
