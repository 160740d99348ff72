// Kysely's migrator loads each file of a folder.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const kysely: FrameworkRule = {
  name: 'Kysely',
  enabledBy: { packages: ['kysely'] },
  covers: ['kysely'],
  // The folder is often computed.
  entries: [{ names: ['up', 'down'], kinds: ['function', 'variable'] }],
  findRoots: followConfig({ importers: 'kysely', settings: { migrationFolder: '*' }, takesValues: true }),
};
