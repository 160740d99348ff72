// Netlify makes a function of each file in its functions folders.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const netlify: FrameworkRule = {
  name: 'Netlify',
  enabledBy: { packages: ['netlify', 'netlify-cli', '@netlify/*'], files: ['netlify.toml'] },
  covers: words('netlify ntl netlify-cli @netlify/* netlify.toml serverless-http'),
  entryFiles: words('{functions,netlify}/**'),
  findRoots: followConfig({
    files: 'netlify.toml',
    beside: ['netlify/**'],
    settings: { 'functions edge_functions directory': '**', base: 'netlify/**', package: 'index.*' },
  }),
};
