// VitePress loads its own folder, data loaders, the paths of dynamic routes, and what pages import.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followMarkdown } from './finders/named-modules.ts';

export const vitePress: FrameworkRule = {
  name: 'VitePress',
  enabledBy: { packages: ['vitepress'] },
  covers: words('vitepress vitepress-plugin-{mermaid,group-icons,tabs,llms}'),
  entryFiles: words('**/.vitepress/** **/*.{data,paths}.* **/public/**'),
  findRoots: followMarkdown,
};
