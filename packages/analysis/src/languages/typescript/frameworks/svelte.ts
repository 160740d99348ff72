// Svelte's compiler loads its config, and nothing else unasked.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const svelte: FrameworkRule = {
  name: 'Svelte',
  enabledBy: { packages: ['svelte'], files: ['svelte.config.*'] },
  covers: words('svelte svelte.config.* svelte-{check,preprocess} @sveltejs/vite-plugin-svelte'),
  entryFiles: ['**/svelte.config.*'],
};
