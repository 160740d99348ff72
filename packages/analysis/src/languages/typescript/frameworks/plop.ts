// Plop loads its plopfile, and copies the templates that its actions name.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const plop: FrameworkRule = {
  name: 'Plop',
  enabledBy: { packages: ['plop'], files: ['plopfile.*'] },
  covers: words('plop node-plop'),
  entryFiles: words('**/plopfile.* **/plop-templates/**'),
  findRoots: followConfig({
    files: 'plopfile.*',
    importers: 'plop',
    settings: { 'templateFile templateFiles': '. **' },
  }),
};
