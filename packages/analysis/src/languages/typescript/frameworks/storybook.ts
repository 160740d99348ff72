// Storybook loads its config folder and the stories.
import { type FrameworkRule, words } from '../../framework-rule.ts';

export const storybook: FrameworkRule = {
  name: 'Storybook',
  enabledBy: { packages: ['storybook', '@storybook/*'] },
  covers: words(
    'storybook {start,build,test}-storybook @storybook/* storybook-* @chromatic-com/* chromatic chromatic.config.json',
  ),
  entryFiles: words('**/.storybook/** **/*.{stories,story}.*'),
};
