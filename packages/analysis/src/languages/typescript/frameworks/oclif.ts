// oclif loads the commands and hooks that its config names by their built paths.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const CONFIGS = 'package.json .oclifrc* oclif.config.*';

export const oclif: FrameworkRule = {
  name: 'oclif',
  enabledBy: { packages: ['@oclif/*'] },
  covers: words('oclif oclif-dev @oclif/* .oclifrc* oclif.{config.*,manifest.json}'),
  entryFiles: words('bin/* .oclifrc.* oclif.config.* {,src/}{commands,hooks}/**'),
  findRoots: together(
    followPaths({ files: CONFIGS }),
    followConfig({ files: CONFIGS, settings: { 'commands target': '. **' } }),
  ),
};
