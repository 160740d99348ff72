// Astro finds pages, middleware, actions and content collections by their paths.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import { under } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

const IN_SOURCE = 'pages/** content/config.* {content,live}.config.* {middleware,actions,fetch}{.*,/index.*}';

export const astro: ScriptRule = {
  name: 'Astro',
  enabledBy: { packages: ['astro'] },
  covers: words(
    'astro astro.config.* @astrojs/* astro-{icon,seo,compress,expressive-code,robots-txt,pagefind} @expressive-code/* starlight-* {ec,markdoc}.config.*',
  ),
  bundles: true,
  entryFiles: [...under('src', IN_SOURCE), ...words('{astro,ec,markdoc}.config.* public/** db/{config,seed}.*')],
  findRoots: together(
    followConfig({
      files: 'astro.config.*',
      beside: under('src', IN_SOURCE),
      settings: { srcDir: IN_SOURCE, root: under('src', IN_SOURCE).join(' '), publicDir: '**', fetchFile: '. index.*' },
    }),
    followMarkdown,
  ),
  implies: words('sharp @iconify{,-json}/*'),
};
