// Trigger.dev deploys the tasks of each folder named `trigger`, or of those that its config lists.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const trigger: FrameworkRule = {
  name: 'Trigger.dev',
  enabledBy: { packages: ['@trigger.dev/*', 'trigger.dev'] },
  covers: words('trigger trigger.dev @trigger.dev/* trigger.config.*'),
  entryFiles: words('trigger.config.* **/trigger/**'),
  findRoots: followConfig({ files: 'trigger.config.*', settings: { 'dirs triggerDirectories': '**' } }),
};
