// Convex deploys every export of its folder, and clients call them by path.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const convex: FrameworkRule = {
  name: 'Convex',
  enabledBy: { packages: ['convex'] },
  covers: words('convex convex.json convex-{helpers,test} @convex-dev/*'),
  entryFiles: ['**/convex/**'],
  findRoots: followConfig({ files: 'convex.json', settings: { functions: '**' } }),
};
