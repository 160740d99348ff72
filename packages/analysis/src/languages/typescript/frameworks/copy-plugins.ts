// Bundler plugins that copy files into the output, where a page or a host loads them by path.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGES = 'copy-webpack-plugin vite-plugin-static-copy rollup-plugin-copy esbuild-plugin-copy';

export const copyPlugin: FrameworkRule = {
  name: 'a copying plugin',
  enabledBy: { packages: words(PACKAGES) },
  covers: words(PACKAGES),
  findRoots: followConfig({ importers: PACKAGES, settings: { 'from src patterns': '. **' }, shipsFiles: true }),
};
