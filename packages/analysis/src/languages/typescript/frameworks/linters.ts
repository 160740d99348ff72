// Linters, formatters and release tools load their own config files, and only read the rest.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

const TOOLS =
  'eslint,prettier,stylelint,commitlint,lint-staged,lintstaged,oxlint,oxfmt,xo,knip,release,cspell,syncpack,markdownlint,remark,secretlint,bump,changelog,taze,typedoc,svgo,svgr,lighthouse,nyc,c8,ncu,husky,jshint,jscs,cz';

export const linters: FrameworkRule = {
  name: 'a linter',
  covers:
    words(`{${TOOLS}} {${TOOLS}}{,.*}.config.* .{${TOOLS}}rc{,.*} {,.}{knip,typedoc,release-it}.* eslintConfig eslintIgnore
    {,@*/}{eslint,stylelint,prettier,commitlint}-{config,plugin}{,-*} eslint-{import-resolver,formatter}-* stylelint-*
    @{eslint,eslint-react,eslint-community,typescript-eslint,stylistic,commitlint,semantic-release,release-it,angular-eslint}/*
    typescript-eslint {vue,svelte,astro,jsonc,yaml}-eslint-parser babel-eslint @rushstack/eslint-patch @nuxt/eslint
    neostandard @epic-web/config @antfu/* prettier-eslint* nano-staged .nano-staged.* changelogithub semantic-release release-it bumpp changelogen typedoc-* pretty-quick dependency-cruiser depcruise .dependency-cruiser.*
    size-limit @size-limit/* .size-limit.* lhci @lhci/cli lighthouserc.* npm-check-updates`),
  entryFiles: words(`**/{${TOOLS}}{,.*}.config.* **/.{${TOOLS}}rc.*
    {,.}{knip,typedoc,release-it,dependency-cruiser,size-limit,lighthouserc,nano-staged}.* eslint-local-rules{.*,/index.*}`),
  findRoots: followConfig({ files: '.eslintrc* eslint.config.*', settings: { RULES_DIR: '**' } }),
};
