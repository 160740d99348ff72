// Knex loads its config, and each file of the folders of migrations and seeds.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const knex: FrameworkRule = {
  name: 'Knex',
  enabledBy: { packages: ['knex'] },
  covers: ['knex'],
  entryFiles: words('**/knexfile.* **/seeds/**'),
  // Their folders are often computed.
  entries: [{ names: words('up down seed'), kinds: ['function', 'variable'] }],
  callbacks: [{ kinds: ['method'], names: words('getMigration{,s,Name} getSeed{,s}') }],
  findRoots: followConfig({ files: 'knexfile.*', importers: 'knex', settings: { directory: '**' }, takesValues: true }),
};
