// Storybook loads its config folder and the stories.

import { words } from '../../framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const storybook: ScriptRule = {
  name: 'Storybook',
  enabledBy: { packages: ['storybook', '@storybook/*'] },
  covers: words(
    'storybook {start,build,test}-storybook @storybook/* storybook-* @chromatic-com/* chromatic chromatic.config.json',
  ),
  entryFiles: words('**/.storybook/** **/*.{stories,story}.*'),
  implies: words('@storybook/* *-loader'),
};
