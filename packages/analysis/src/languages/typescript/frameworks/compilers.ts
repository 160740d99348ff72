// Compilers and bundlers that read a config file, and build only what it or their command names.
import { type FrameworkRule, words } from '../../framework-rule.ts';

const TOOLS = 'rollup,rolldown,tsup,tsdown,esbuild,babel,swc';

export const compilers: FrameworkRule = {
  name: 'a compiler',
  enabledBy: { packages: [`{${TOOLS}}`, '@{babel,swc}/*'], files: [`{${TOOLS}}.config.*`, '.babelrc*', '.swcrc'] },
  covers: words(
    `{${TOOLS}} {${TOOLS}}{,.*}.config.* .babelrc* .swcrc babel-node @babel/* @swc/* @swc-node/* @rollup/*`,
  ),
  entryFiles: words(`**/{${TOOLS}}{,.*}.config.* **/.babelrc.* src/index.*`),
};
