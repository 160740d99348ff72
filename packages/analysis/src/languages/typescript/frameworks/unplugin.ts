// Bundler plugins that make routes of a folder, or import its files unasked.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const CONFIGS = '{vite,webpack,vue,rollup,rsbuild,quasar,astro,electron.vite}.config.*';
const ROUTERS = words('unplugin-vue-router vite-plugin-pages vite-plugin-vue-layouts{,-next}');
const IMPORTERS = words('unplugin-vue-components unplugin-auto-import');

export const pagesPlugin: FrameworkRule = {
  name: 'a routing plugin',
  enabledBy: { packages: ROUTERS },
  covers: ROUTERS,
  entryFiles: ['**/src/{pages,layouts}/**'],
  findRoots: followConfig({ files: CONFIGS, settings: { 'routesFolder dirs pagesDir pagesDirs layoutsDirs': '**' } }),
};

export const autoImportPlugin: FrameworkRule = {
  name: 'an auto-import plugin',
  enabledBy: { packages: IMPORTERS },
  covers: IMPORTERS,
  entryFiles: under('. **/src', '{components,composables}/**'),
  findRoots: followConfig({ files: CONFIGS, settings: { 'dirs globs': '. **' } }),
};
