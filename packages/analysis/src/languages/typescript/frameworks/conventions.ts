// Places that many tools share. These rules are always on, and account for no loader.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { SERVED } from './places.ts';

/** Each takes the default export of its config file. */
const CONFIGURED_TOOLS =
  'astro,babel,commitlint,cypress,drizzle,eslint,jest,next,nuxt,playwright,postcss,prettier,prisma,rolldown,rollup,rspack,stylelint,svelte,tailwind,tsdown,tsup,vite,vitest,webpack';

export const toolFiles: FrameworkRule = {
  name: 'a tool',
  entryFiles: words(`
    **/*.{config,conf,setup,preset,workspace}.* **/.*rc.* **/.*/** .*
    {webpack,rollup,karma,knip,vite,vitest,jest,babel,eslint}[.-]*
    **/{gulpfile,Gulpfile,Gruntfile,gruntfile,dangerfile,plopfile,knexfile,ormconfig,Jakefile,serverless,global-setup,global-teardown}.*
    **/{setupTests,setupProxy,service-worker,sw}.* **/__mocks__/** cypress/{support,plugins}/** **/*.{stories,story}.*
    **/{seeds,seeders}/** **/prisma/seed.*`),
  readsOnly: { files: [`**/{${CONFIGURED_TOOLS}}{,.*}.config.*`], exports: ['default'] },
  runFiles: ['bin/*', 'scripts/*'],
  callbacks: [{ names: ['apply'], holder: { names: ['*Plugin'] } }],
};

export const servedFiles: FrameworkRule = { name: 'a web server', entryFiles: SERVED };
