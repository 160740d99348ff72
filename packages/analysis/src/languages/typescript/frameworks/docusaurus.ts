// Docusaurus loads pages, sidebars, and components that replace its theme's.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const LOADED = words(
  'docusaurus.config.* sidebars*.* src/{pages,theme}/** {static,i18n}/** {,src/}plugins/**/theme/**',
);

export const docusaurus: FrameworkRule = {
  name: 'Docusaurus',
  enabledBy: { packages: ['@docusaurus/core'] },
  covers: words('docusaurus @docusaurus/* docusaurus.config.* sidebars*.json versions.json'),
  bundles: true,
  entryFiles: LOADED,
  findRoots: together(
    followConfig({
      files: 'docusaurus.config.*',
      programs: 'docusaurus',
      beside: LOADED,
      settings: { staticDirectories: '**' },
    }),
    followMarkdown,
  ),
};
