// Quasar's command builds an app around a root component, a router, a store, boot files and a folder for each mode.

import { words } from '../../../graph/framework-rule.ts';
import { enterWhere, type Finder, findConfigs, together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

const CONFIGS = 'quasar.{conf,config}.*';

/** Pages are found by their paths only if the config asks for it. */
const findPages: Finder = (context, graph, roots) => {
  const configs = findConfigs(context, { files: CONFIGS });
  if (!configs.some(({ path }) => graph.texts.read(path).includes('filenameBasedRouting'))) return;
  together(
    enterWhere('Quasar loads its file', ({ path }) => path.includes('src/pages/')),
    followConfig({ files: CONFIGS, settings: { routesFolder: '**' } }),
  )(context, graph, roots);
};

export const quasar: ScriptRule = {
  name: 'Quasar',
  enabledBy: { packages: ['quasar', '@quasar/*'] },
  covers: words(
    'quasar @quasar/{app,app-vite,app-webpack,cli,extras,vite-plugin,icongenie} quasar.{conf,config}.* quasar.*.json',
  ),
  bundles: true,
  entryFiles:
    words(`quasar.{conf,config}.* src/App.vue src/{router,store,stores}{.*,/index.*} src/{boot,statics}/** public/**
    src-{ssr,ssg,pwa,electron,bex}/**`),
  findRoots: together(followPaths({ files: CONFIGS }), findPages),
  implies: words('quasar @quasar/* vue vue-router vuex pinia'),
};
