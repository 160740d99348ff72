// Nitro finds handlers, plugins and tasks by their folders.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { addAutoImportRoots } from './finders/auto-imports.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const IN_SOURCE = '{api,routes,middleware,plugins,tasks,modules,public}/** {server,renderer}.*';

export const nitro: FrameworkRule = {
  name: 'Nitro',
  enabledBy: { packages: ['nitro', 'nitropack'], files: ['nitro.config.*'] },
  covers: words('nitro nitropack nitro.config.*'),
  bundles: true,
  entryFiles: [...under('. server', IN_SOURCE), 'nitro.config.*'],
  findRoots: together(
    followConfig({
      files: 'nitro.config.*',
      importers: 'nitro/vite',
      beside: words(IN_SOURCE),
      settings: { 'srcDir serverDir scanDirs': IN_SOURCE, 'apiDir routesDir dir dirs': '. **' },
    }),
    followPaths({ files: 'nitro.config.*' }),
    addAutoImportRoots,
  ),
};
