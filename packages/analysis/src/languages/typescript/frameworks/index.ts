// What JavaScript's frameworks, tools and runtime load and call.
import type { FrameworkRule } from '../../framework-rule.ts';
import { angular } from './angular.ts';
import { astro } from './astro.ts';
import { cloudflare } from './cloudflare.ts';
import { compilers } from './compilers.ts';
import { servedFiles, toolFiles } from './conventions.ts';
import { createReactApp } from './create-react-app.ts';
import { cypress } from './cypress.ts';
import { docusaurus } from './docusaurus.ts';
import { expo, expoRouter } from './expo.ts';
import { express } from './express.ts';
import { fastifyAutoload } from './fastify.ts';
import { gatsby } from './gatsby.ts';
import { jest, vitest } from './jest.ts';
import { linters } from './linters.ts';
import { mocha } from './mocha.ts';
import { nest } from './nest.ts';
import { netlify } from './netlify.ts';
import { next } from './next.ts';
import { nuxt } from './nuxt.ts';
import { parcel } from './parcel.ts';
import { BACK_END_LIBRARIES } from './plain/back-end.ts';
import { BUILD_PLUGINS } from './plain/build-plugins.ts';
import { FRONT_END_LIBRARIES } from './plain/front-end.ts';
import { MANIFEST_SECTIONS } from './plain/manifest.ts';
import { TOOLCHAIN } from './plain/toolchain.ts';
import { TYPE_PACKAGES } from './plain/types.ts';
import { UTILITIES } from './plain/utilities.ts';
import { playwright } from './playwright.ts';
import { postcss } from './postcss.ts';
import { qwik } from './qwik.ts';
import { react } from './react.ts';
import { reactRouter } from './react-router.ts';
import { runtime } from './runtime.ts';
import { solidStart } from './solid-start.ts';
import { storybook } from './storybook.ts';
import { svelte, svelteKit } from './sveltekit.ts';
import { tanStack } from './tanstack.ts';
import { autoImportPlugin, pagesPlugin } from './unplugin.ts';
import { vercel } from './vercel.ts';
import { vite } from './vite.ts';
import { vueCli } from './vue-cli.ts';
import { webpack } from './webpack.ts';
import { workbox } from './workbox.ts';

export const PLAIN_LOADERS: readonly string[] = [
  ...BACK_END_LIBRARIES,
  ...BUILD_PLUGINS,
  ...FRONT_END_LIBRARIES,
  ...MANIFEST_SECTIONS,
  ...TOOLCHAIN,
  ...TYPE_PACKAGES,
  ...UTILITIES,
];

export const BUILTINS: readonly FrameworkRule[] = [runtime];

/** The first rule that keeps a file is shown as the reason, so the general conventions come last. */
export const FRAMEWORKS: readonly FrameworkRule[] = [
  angular,
  astro,
  cloudflare,
  compilers,
  createReactApp,
  cypress,
  docusaurus,
  expo,
  expoRouter,
  express,
  fastifyAutoload,
  gatsby,
  jest,
  vitest,
  linters,
  mocha,
  nest,
  netlify,
  next,
  nuxt,
  parcel,
  playwright,
  postcss,
  qwik,
  reactRouter,
  react,
  solidStart,
  storybook,
  svelteKit,
  svelte,
  tanStack,
  pagesPlugin,
  autoImportPlugin,
  vercel,
  vite,
  vueCli,
  webpack,
  workbox,
  toolFiles,
  servedFiles,
];
