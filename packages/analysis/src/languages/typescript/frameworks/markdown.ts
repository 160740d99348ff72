// Plugins that compile Markdown into components, so that a page may import code.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followMarkdown } from './finders/named-modules.ts';

const PACKAGES = words('@mdx-js/* mdsvex vite-plugin-{md,markdown,vue-markdown} unplugin-vue-markdown');

export const markdown: FrameworkRule = {
  name: 'a Markdown compiler',
  enabledBy: { packages: PACKAGES },
  covers: [...PACKAGES, 'mdsvex.config.*'],
  entryFiles: ['mdsvex.config.*'],
  findRoots: followMarkdown,
};
