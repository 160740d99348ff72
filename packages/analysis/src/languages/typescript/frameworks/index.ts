// What JavaScript's frameworks, tools and runtime load and call.

import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { adonis } from './adonis.ts';
import { angular } from './angular.ts';
import { artillery } from './artillery.ts';
import { astro } from './astro.ts';
import { awsCdk } from './aws-cdk.ts';
import { browserExtension } from './browser-extension.ts';
import { capacitor } from './capacitor.ts';
import { cloudflare } from './cloudflare.ts';
import { compilers } from './compilers.ts';
import { configReaders } from './config-readers.ts';
import { servedFiles, toolFiles } from './conventions.ts';
import { convex } from './convex.ts';
import { copyPlugin } from './copy-plugins.ts';
import { createReactApp } from './create-react-app.ts';
import { cucumber } from './cucumber.ts';
import { cypress } from './cypress.ts';
import { docusaurus } from './docusaurus.ts';
import { drizzle } from './drizzle.ts';
import { electron } from './electron.ts';
import { eleventy } from './eleventy.ts';
import { ember } from './ember.ts';
import { expo } from './expo.ts';
import { expoRouter } from './expo-router.ts';
import { express } from './express.ts';
import { fastifyAutoload } from './fastify.ts';
import { firebase } from './firebase.ts';
import { gatsby } from './gatsby.ts';
import { graphqlCodegen } from './graphql-codegen.ts';
import { hygen } from './hygen.ts';
import { i18next } from './i18next.ts';
import { jest } from './jest.ts';
import { k6 } from './k6.ts';
import { knex } from './knex.ts';
import { kysely } from './kysely.ts';
import { linters } from './linters.ts';
import { markdown } from './markdown.ts';
import { mikroOrm } from './mikro-orm.ts';
import { mocha } from './mocha.ts';
import { nest } from './nest.ts';
import { netlify } from './netlify.ts';
import { next } from './next.ts';
import { nitro } from './nitro.ts';
import { nuxt } from './nuxt.ts';
import { oclif } from './oclif.ts';
import { parcel } from './parcel.ts';
import { payload } from './payload.ts';
import { BACK_END_LIBRARIES } from './plain/back-end.ts';
import { BUILD_PLUGINS } from './plain/build-plugins.ts';
import { FRONT_END_LIBRARIES } from './plain/front-end.ts';
import { PASSIVE_PLUGINS } from './plain/plugins.ts';
import { SERVICE_CLIENTS } from './plain/services.ts';
import { SMALL_MODULES } from './plain/small-modules.ts';
import { TOOLCHAIN } from './plain/toolchain.ts';
import { TYPE_PACKAGES } from './plain/types.ts';
import { UTILITIES } from './plain/utilities.ts';
import { VIRTUAL_MODULES } from './plain/virtual-modules.ts';
import { WIDGETS } from './plain/widgets.ts';
import { plasmo } from './plasmo.ts';
import { playwright } from './playwright.ts';
import { plop } from './plop.ts';
import { postcss } from './postcss.ts';
import { prisma } from './prisma.ts';
import { quasar } from './quasar.ts';
import { qwik } from './qwik.ts';
import { react } from './react.ts';
import { reactNative } from './react-native.ts';
import { reactRouter } from './react-router.ts';
import { runtime } from './runtime.ts';
import type { ScriptRule } from './script-rule.ts';
import { sequelize } from './sequelize.ts';
import { serverless } from './serverless.ts';
import { solidStart } from './solid-start.ts';
import { sst } from './sst.ts';
import { staticServer } from './static-server.ts';
import { storybook } from './storybook.ts';
import { strapi } from './strapi.ts';
import { supabase } from './supabase.ts';
import { svelte } from './svelte.ts';
import { svelteKit } from './sveltekit.ts';
import { swaggerJsdoc } from './swagger-jsdoc.ts';
import { tanStack } from './tanstack.ts';
import { tauri } from './tauri.ts';
import { trigger } from './trigger.ts';
import { turborepo } from './turborepo.ts';
import { typeOrm } from './typeorm.ts';
import { autoImportPlugin, pagesPlugin, vueRouter } from './unplugin.ts';
import { vercel } from './vercel.ts';
import { vike } from './vike.ts';
import { vite } from './vite.ts';
import { vitePress } from './vitepress.ts';
import { vitest } from './vitest.ts';
import { vsCode } from './vscode.ts';
import { vueCli } from './vue-cli.ts';
import { vueI18n } from './vue-i18n.ts';
import { vuex } from './vuex.ts';
import { webpack } from './webpack.ts';
import { workbox } from './workbox.ts';
import { wxt } from './wxt.ts';
import { yargs } from './yargs.ts';
import { yeoman } from './yeoman.ts';

/** Those of the plain loaders that only an import puts to use. */
export const PLAIN_LIBRARIES: readonly string[] = [
  ...BACK_END_LIBRARIES,
  ...FRONT_END_LIBRARIES,
  ...SERVICE_CLIENTS,
  ...SMALL_MODULES,
  ...UTILITIES,
  ...WIDGETS,
];

export const PLAIN_LOADERS: readonly string[] = [
  ...PLAIN_LIBRARIES,
  ...TOOLCHAIN,
  ...BUILD_PLUGINS,
  ...PASSIVE_PLUGINS,
  ...TYPE_PACKAGES,
  ...VIRTUAL_MODULES,
];

export const BUILTINS: readonly FrameworkRule[] = [runtime];

/** The first rule that keeps a file is shown as the reason, so the general conventions come last. */
export const FRAMEWORKS: readonly ScriptRule[] = [
  adonis,
  angular,
  artillery,
  astro,
  awsCdk,
  browserExtension,
  capacitor,
  cloudflare,
  compilers,
  configReaders,
  convex,
  copyPlugin,
  createReactApp,
  cucumber,
  cypress,
  docusaurus,
  drizzle,
  electron,
  eleventy,
  ember,
  expoRouter,
  expo,
  express,
  fastifyAutoload,
  firebase,
  gatsby,
  graphqlCodegen,
  hygen,
  i18next,
  jest,
  k6,
  knex,
  kysely,
  linters,
  markdown,
  mikroOrm,
  mocha,
  nest,
  netlify,
  next,
  nitro,
  nuxt,
  oclif,
  parcel,
  payload,
  plasmo,
  playwright,
  plop,
  postcss,
  prisma,
  quasar,
  qwik,
  reactNative,
  reactRouter,
  react,
  sequelize,
  serverless,
  solidStart,
  sst,
  staticServer,
  storybook,
  strapi,
  supabase,
  svelte,
  svelteKit,
  swaggerJsdoc,
  tanStack,
  tauri,
  trigger,
  turborepo,
  typeOrm,
  pagesPlugin,
  autoImportPlugin,
  vercel,
  vike,
  vite,
  vitePress,
  vitest,
  vsCode,
  vueCli,
  vueI18n,
  vueRouter,
  vuex,
  webpack,
  workbox,
  wxt,
  yargs,
  yeoman,
  toolFiles,
  servedFiles,
];
