// Cloudflare runs the worker that Wrangler's config names, and a site's `functions` folder.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const cloudflare: FrameworkRule = {
  name: 'Cloudflare',
  enabledBy: { packages: ['wrangler', '@cloudflare/*'], files: ['wrangler.*'] },
  covers: words('wrangler wrangler{,.*}.{toml,json,jsonc} miniflare @cloudflare/* cloudflare cloudflare:*'),
  entryFiles: words('functions/** **/_worker.js{,/**} public/**'),
  findRoots: followConfig({
    files: 'wrangler.*',
    beside: ['functions/**'],
    settings: { main: '.', 'directory bucket': '**' },
  }),
};
