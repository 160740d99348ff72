// Payload loads its config, and the components whose paths a config, a collection or a field has.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

export const payload: FrameworkRule = {
  name: 'Payload',
  enabledBy: { packages: ['payload'] },
  covers: words('payload @payloadcms/* payload.config.*'),
  entryFiles: words('**/payload.config.* **/payload-types.ts **/importMap.js'),
  findRoots: together(
    followPaths({ files: 'payload.config.*', importers: 'payload @payloadcms/*' }),
    followConfig({ files: 'payload.config.*', settings: { migrationDir: '**' } }),
  ),
};
