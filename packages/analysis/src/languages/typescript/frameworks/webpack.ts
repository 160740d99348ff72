// webpack and Rspack start at what their config names, or else at `src/index`.

import { words } from '../../../graph/framework-rule.ts';
import { followBundler } from './finders/bundler-configs.ts';
import type { ScriptRule } from './script-rule.ts';

export const webpack: ScriptRule = {
  name: 'webpack',
  enabledBy: {
    packages: words('webpack webpack-cli webpack-dev-server @rspack/* @rsbuild/core'),
    files: ['webpack.config.*'],
  },
  covers:
    words(`webpack webpack-{cli,dev-server,dev-middleware,hot-middleware,merge} webpack.*.{js,cjs,mjs,ts} rspack @rspack/*
    rsbuild @rsbuild/* {rspack,rsbuild}.config.*`),
  bundles: true,
  entryFiles: words('**/{webpack,rspack,rsbuild}.* src/index.* **/public/**'),
  callbacks: [{ names: ['apply'], holder: { names: ['*Plugin'] } }],
  findRoots: followBundler('{webpack,rspack,rsbuild}.*{js,ts}'),
  implies: words('*-loader webpack-{cli,dev-server}'),
};
