// Remix, and React Router as a framework, find a root, entries and routes in an app folder.

import { words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

const IN_APP = '{root,routes,entry.*}.* routes/**';

export const reactRouter: ScriptRule = {
  name: 'React Router',
  enabledBy: { packages: ['@remix-run/{dev,node,react,cloudflare,serve}', '@react-router/*'] },
  covers: words(
    'remix remix-serve react-router-serve @remix-run/* @react-router/* {remix,react-router}.config.* @nasa-gcn/remix-seo remix-{flat-routes,utils,auth,auth-*} react-router-{devtools,auto-routes}',
  ),
  bundles: true,
  entryFiles: [...under('app', IN_APP), ...words('{remix,react-router}.config.* remix.init/** public/**')],
  findRoots: followConfig({
    files: '{remix,react-router,vite}.config.* routes.{ts,js}',
    settings: { appDirectory: IN_APP, 'rootDirectory routesDir routeDir': '**' },
  }),
  implies: words('isbot @react-router/node @remix-run/node'),
};
