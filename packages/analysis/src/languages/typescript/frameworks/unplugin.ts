// Bundler plugins that make routes of a folder, or import its files unasked.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { enterWhere, importsAny, together } from './finders/finder.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

const CONFIGS = '{vite,webpack,vue,rollup,rsbuild,quasar,astro,electron.vite}.config.*';
const ROUTERS = words('unplugin-vue-router vite-plugin-pages vite-plugin-vue-layouts{,-next}');
const IMPORTERS = words('unplugin-vue-components unplugin-auto-import');

const findRouteFolders = followConfig({
  files: CONFIGS,
  settings: { 'routesFolder dirs pagesDir pagesDirs layoutsDirs': '**' },
});

export const pagesPlugin: FrameworkRule = {
  name: 'a routing plugin',
  enabledBy: { packages: ROUTERS },
  covers: ROUTERS,
  entryFiles: ['**/src/{pages,layouts}/**'],
  findRoots: findRouteFolders,
};

/** Since version 5 it has a routing plugin of its own. */
export const vueRouter: FrameworkRule = {
  name: 'Vue Router',
  enabledBy: { packages: ['vue-router', 'vue-router/*'] },
  covers: ['vue-router'],
  findRoots(context, graph, roots) {
    if (!context.files.some(importsAny('vue-router/{vite,unplugin,auto,auto-routes}'))) return;
    const findPages = enterWhere('Vue Router loads its file', ({ path }) => path.includes('src/pages/'));
    together(findPages, findRouteFolders)(context, graph, roots);
  },
};

export const autoImportPlugin: ScriptRule = {
  name: 'an auto-import plugin',
  enabledBy: { packages: IMPORTERS },
  covers: IMPORTERS,
  entryFiles: under('. **/src', '{components,composables}/**'),
  findRoots: followConfig({ files: CONFIGS, settings: { 'dirs globs': '. **' } }),
  implies:
    words(`@iconify{,-json}/* @vueuse/* @element-plus/* @ant-design/icons-vue @arco-design/* @headlessui/vue tdesign-* bootstrap-vue
    ant-design-vue element-{ui,plus} naive-ui primevue vant vuetify radix-vue reka-ui`),
};
