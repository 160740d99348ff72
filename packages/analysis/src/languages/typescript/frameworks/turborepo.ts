// Turborepo runs scripts, and loads the generators of a folder.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';

export const turborepo: FrameworkRule = {
  name: 'Turborepo',
  enabledBy: { packages: ['turbo', '@turbo/gen'], files: ['turbo.json{,c}'] },
  covers: words('turbo @turbo/gen turbo.json{,c}'),
  entryFiles: ['turbo/generators/**'],
};
