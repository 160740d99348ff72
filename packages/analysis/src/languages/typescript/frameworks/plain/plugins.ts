// Plugins of frameworks and hosts that only transform code, or add assets, tags or headers.
import { words } from '../../../../graph/framework-rule.ts';

export const PASSIVE_PLUGINS = words(`
  vite-plugin-{babel-macros,chunk-split,css-modules,dynamic-import,env-compatible,favicon,favicons-inject,graphql-loader,html-config,html-env}
  vite-plugin-{istanbul,legacy-swc,manifest-sri,monaco-editor,no-bundle,oxlint,package-version,plain-text,preload,progress,qrcode}
  vite-plugin-{radar,react-svg,rewrite-all,sass-dts,solid-svg,sri,string,stylelint,style-import,svg-sprite,terminal,webfont-dl,yaml,cdn-import}
  vite-plugin-{externalize-deps,externals,purgecss,tailwind-purgecss,turbo-console,react-inspector,vue2,wasm-pack,robots,beasties}
  @modyfi/vite-plugin-yaml @zerodevx/svelte-img unplugin-{vue,vue-define-options,vue-macros,lightningcss,info,turbo-console}
  esbuild-{node-externals,sass-plugin,plugin-alias,plugin-pino,plugin-polyfill-node,plugin-tsc,svelte} @esbuild-plugins/* esbuild-wasm
  {monaco-editor,favicons,html-inline-script,progress-bar,moment-locales,filemanager,zip,browser-sync}-webpack-plugin webpack-subresource-integrity
  next-{secure-headers,images,fonts,optimized-images,image-export-optimizer,runtime-env,axiom,logger,superjson-plugin,plugin-svgr,remove-imports}
  @plaiceholder/* @playform/* astro-{compressor,critters,embed,favicons,font,mermaid,og-canvas,webmanifest,breadcrumbs,analytics}
  nuxt-{gtag,swiper,svgo,lodash,lucide-icons,headlessui,umami,schema-org,simple-sitemap,simple-robots,site-config,typed-router,echarts}
  dayjs-nuxt recma-* app-icon-badge`);
