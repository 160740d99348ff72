// Hygen loads its config, and the prompts that lie among its templates.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const hygen: FrameworkRule = {
  name: 'Hygen',
  enabledBy: { packages: ['hygen'] },
  covers: ['hygen'],
  entryFiles: words('.hygen.* {_templates,.hygen}/**'),
  findRoots: followConfig({ files: '.hygen.*', settings: { templates: '**' } }),
};
