// Docusaurus loads pages, sidebars, and components that replace its theme's.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './tool-config.ts';

const LOADED = words('docusaurus.config.* sidebars*.* src/{pages,theme}/** static/**');

export const docusaurus: FrameworkRule = {
  name: 'Docusaurus',
  enabledBy: { packages: ['@docusaurus/core'] },
  covers: words('docusaurus @docusaurus/* docusaurus.config.* sidebars*.json versions.json'),
  bundles: true,
  entryFiles: LOADED,
  findRoots: followConfig({ files: 'docusaurus.config.*', beside: LOADED, settings: { staticDirectories: '**' } }),
};
