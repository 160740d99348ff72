// Payload loads its config, and the components whose paths a config, a collection or a field has.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const payload: ScriptRule = {
  name: 'Payload',
  enabledBy: { packages: ['payload'] },
  covers: words('payload @payloadcms/* payload.config.*'),
  entryFiles: words('**/payload.config.* **/payload-types.ts **/importMap.js'),
  findRoots: together(
    followPaths({ files: 'payload.config.*', importers: 'payload @payloadcms/*' }),
    followConfig({ files: 'payload.config.*', settings: { migrationDir: '**' } }),
  ),
  implies: words('sharp graphql'),
};
