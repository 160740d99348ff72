// Runtimes, package managers and commands that run only what they are told to, with their config files.
import { words } from '../../../../graph/framework-rule.ts';

export const TOOLCHAIN = words(`
  test editorconfig-checker
  node nodejs npm npx pnpm pnpx yarn yarnpkg corepack bun bunx deno nvm fnm volta ni nr nlx @antfu/ni
  typescript tsc tsgo @typescript/native{,-preview} tsx ts-node ts-node-dev ts-node-esm tsnd ts-patch tspc tsc-alias tsc-watch tsc-files
  tsconfig-paths tslib jiti esno esbuild-register vite-node vue-tsc @vue/tsconfig @tsconfig/* @total-typescript/{ts-reset,tsconfig,shoehorn} bun-types
  nodemon node-dev forever supervisor onchange chokidar-cli watch
  lerna wireit concurrently npm-run-all npm-run-all2 run-s run-p wait-on start-server-and-test kill-port
  cross-env cross-env-shell cross-var dotenv dotenv-cli dotenv-flow-cli dotenvx @dotenvx/dotenvx env-cmd
  rimraf del-cli shx mkdirp copyfiles cpy cpy-cli cpx cpx2 ncp trash-cli open-cli opener replace-in-file
  patch-package postinstall-postinstall only-allow is-ci pinst simple-git-hooks lefthook pre-commit yorkie
  biome @biomejs/biome ultracite dprint standard ts-standard tslint tslint-* codelyzer sort-package-json publint attw @arethetypeswrong/cli
  depcheck madge ts-prune jscpd sherif manypkg @manypkg/cli license-checker markdownlint-cli markdownlint-cli2 jsdoc tsd
  changeset @changesets/* standard-version commitizen git-cz cz-* conventional-changelog conventional-changelog-* auto-changelog np
  percy @percy/* @flydotio/* caddy flyctl fly litefs reviewdog xed maestro maildev compodoc @compodoc/* *tsconfig @*/{tsconfig,typescript-config} purgecss
  openapi-typescript json-schema-to-typescript generate-license-file cost-of-modules sort-json pnpm-deduplicate yarn-deduplicate
  @dotenv-run/cli esbuild-visualizer generate-version-file snapcraft pagefind pagefind.{yml,yaml,toml,json} webdriver-manager @spotlightjs/* @lingual/i18n-check i18n-check node-gyp-build prebuildify
  gh-pages codecov coveralls source-map-explorer shadcn shadcn-ui shadcn-vue shadcn-svelte update-browserslist-db
  sass sass-embedded node-sass less lessc stylus autoprefixer cssnano lightningcss terser uglify-js uglifyjs clean-css clean-css-cli
  browserslist caniuse-lite baseline-browser-mapping core-js regenerator-runtime globals node-gyp

  tsconfig*.json jsconfig*.json *.tsconfig.json package.json components.json biome.json biome.jsonc tslint.json lerna.json
  pnpm-workspace.yaml bunfig.toml deno.json deno.jsonc jsr.json nodemon*.json jsdoc.json api-extractor.json
  *.conf.template vercel-template.json degit.json skills.json frontmatter.json .stackblitzrc sandbox.config.json vscode.*.json
  .npmrc .yarnrc .yarnrc.yml .nvmrc .browserslistrc .node-version`);
