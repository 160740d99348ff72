// Drizzle Kit reads every export of the schema files that its config picks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const drizzle: FrameworkRule = {
  name: 'Drizzle',
  enabledBy: { packages: ['drizzle-orm', 'drizzle-kit'] },
  covers: words('drizzle-{orm,kit,zod,valibot,seed} drizzle{,.*,-*}.config.*'),
  entryFiles: ['**/drizzle{,.*,-*}.config.*'],
  findRoots: followConfig({ files: 'drizzle{,.*,-*}.config.*', settings: { schema: '. **', out: '**' } }),
};
