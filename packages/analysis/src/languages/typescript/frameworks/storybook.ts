// Storybook loads its config folder and the stories.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followMarkdown } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const storybook: ScriptRule = {
  name: 'Storybook',
  enabledBy: { packages: ['storybook', '@storybook/*'] },
  covers: words(
    'storybook {start,build,test}-storybook @storybook/* storybook-* @chromatic-com/* chromatic chromatic.config.json',
  ),
  entryFiles: words('**/.{,rn}storybook/** **/*.{stories,story}.*'),
  findRoots: together(
    followConfig({ programs: 'storybook start-storybook build-storybook', beside: ['{main,preview,manager}.*'] }),
    followConfig({ files: 'main.{js,cjs,mjs,ts,mts}', settings: { stories: '.' }, takesValues: true }),
    followMarkdown,
  ),
  implies: words('@storybook/* *-loader'),
};
