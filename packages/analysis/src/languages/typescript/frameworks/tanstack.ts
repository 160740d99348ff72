// TanStack Router generates a route tree from a folder, and TanStack Start adds entries.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const ENTRIES = 'routes/** {router,client,server,ssr,start,api,global-middleware}.*';

export const tanStack: FrameworkRule = {
  name: 'TanStack Router',
  enabledBy: { packages: ['@tanstack/*-{router,start}', '@tanstack/{start,router-*}'] },
  covers: words(
    '@tanstack/*-{router,start}{,-*} @tanstack/{start,router-*,virtual-file-routes} tsr tsr.config.json @lovable.dev/vite-tanstack-config',
  ),
  entryFiles: under('app src', ENTRIES),
  findRoots: followConfig({
    files: '{vite,app,rsbuild,rspack,webpack,tsr}.config.*',
    settings: { routesDirectory: '**', 'srcDirectory appDirectory': ENTRIES },
  }),
};
