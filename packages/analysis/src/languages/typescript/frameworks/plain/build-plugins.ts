// Plugins of bundlers and compilers that transform what is imported, and find no file by themselves.
import { words } from '../../../../graph/framework-rule.ts';

export const BUILD_PLUGINS = words(`
  @vitejs/* @preact/preset-vite vite-plugin-solid vite-tsconfig-paths vite-svg-loader vite-imagetools vite-bundle-analyzer
  vite-plugin-{svgr,checker,dts,eslint,eslint2,compression,compression2,html,inspect,mkcert,node-polyfills,singlefile,wasm,glsl}
  vite-plugin-{top-level-await,vue-devtools,vuetify,svg-icons,imagemin,image-optimizer,css-injected-by-js,environment,babel}
  vite-plugin-{devtools-json,sitemap,banner,restart,full-reload,commonjs,lib-inject-css,remove-console,vue-setup-extend}
  vite-env-only vite-plugin-{icons-spritesheet,vue-inspector,cesium,minify,require,zip-pack,bundle-analyzer,csp-guard,ejs}
  @vanilla-extract/* @codecov/* @originjs/vite-plugin-commonjs code-inspector-plugin @locator/*
  typescript-plugin-{styled-components,css-modules} vite-plugin-{node,arraybuffer,swc-transform} rolldown-plugin-dts rollup-plugin-{inject,node-polyfills,serve,vue,json,replace,string} {null,json,resolve-url,exports,imports,expose}-loader
  {node-polyfill,friendly-errors,license,stylelint,uglifyjs,extract-text,speed-measure}-webpack-plugin webpack-manifest-plugin circular-dependency-plugin
  babel-plugin-{dynamic-import-node,add-module-exports,emotion,lodash,react-native-web,inline-react-svg}
  script-loader script-ext-html-webpack-plugin @intlify/vue-i18n-loader lovable-tagger @replit/vite-plugin-* @dyad-sh/* unplugin-{icons,swc,fonts,element-plus}
  rollup-plugin-{visualizer,terser,dts,typescript2,postcss,peer-deps-external,esbuild,node-resolve,commonjs,babel,svelte,livereload}
  rollup-plugin-{css-only,delete,filesize,license,polyfill-node,node-externals}
  {babel,ts,css,style,sass,less,stylus,file,url,raw,html,vue,vue-style,svelte,swc,esbuild,source-map,thread,cache,svg-sprite}-loader
  {html,clean,terser,compression,eslint,fork-ts-checker,css-minimizer,tsconfig-paths,case-sensitive-paths}-webpack-plugin
  mini-css-extract-plugin optimize-css-assets-webpack-plugin dotenv-webpack webpack-bundle-analyzer webpack-node-externals webpackbar
  @pmmmwh/react-refresh-webpack-plugin react-refresh @svgr/* vue-template-compiler
  babel-{core,cli,register,polyfill,runtime} babel-preset-{env,react,react-app,es2015,stage-*} babel-plugin-{transform,syntax}-*
  babel-plugin-{react-compiler,module-resolver,styled-components,import,macros,istanbul}`);
