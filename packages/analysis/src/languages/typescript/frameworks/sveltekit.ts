// SvelteKit finds routes, hooks and matchers by their paths.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';

const IN_SOURCE =
  'routes/**/+* {hooks,instrumentation,service-worker,env,params}.* {hooks*,instrumentation.server,params,service-worker}/** env/index.* **/*.remote.*';

export const svelteKit: FrameworkRule = {
  name: 'SvelteKit',
  enabledBy: { packages: ['@sveltejs/kit'] },
  covers: words('svelte-kit @sveltejs/{kit,adapter-*,enhanced-img}'),
  bundles: true,
  entryFiles: [...under('src', IN_SOURCE), 'static/**'],
  readsOnly: {
    files: ['src/routes/**/+*.[jt]s'],
    exports: words(
      'GET HEAD POST PUT PATCH DELETE OPTIONS fallback load actions entries prerender ssr csr trailingSlash config',
    ),
  },
  findRoots: together(
    followConfig({
      files: 'svelte.config.*',
      importers: '@sveltejs/kit/vite',
      settings: { src: IN_SOURCE, routes: '**/+*', 'assets params hooks serviceWorker': '. **' },
    }),
    followMarkdown,
  ),
};
