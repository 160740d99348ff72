// Compilers and bundlers that read a config file, and build only what it or their command names.

import { words } from '../../../graph/framework-rule.ts';
import { followBundler } from './finders/bundler-configs.ts';
import type { ScriptRule } from './script-rule.ts';

const TOOLS = 'rollup,rolldown,tsup,tsdown,esbuild,babel,swc';

export const compilers: ScriptRule = {
  name: 'a compiler',
  enabledBy: { packages: [`{${TOOLS}}`, '@{babel,swc}/*'], files: [`{${TOOLS}}.config.*`, '.babelrc*', '.swcrc'] },
  covers: words(
    `{${TOOLS}} {${TOOLS}}{,.*}.config.* .babelrc* .swcrc babel-node @babel/* @swc/* @swc-node/* @rollup/*`,
  ),
  entryFiles: words(`**/{${TOOLS}}{,.*}.config.* **/.babelrc.* src/index.*`),
  findRoots: followBundler(`{${TOOLS}}{,.*}.config.*`),
  implies: words('@babel/{core,runtime*} @swc/{core,helpers}'),
};
