// MikroORM loads the entities, migrations and seeders that its config picks, and calls their hooks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const mikroOrm: FrameworkRule = {
  name: 'MikroORM',
  enabledBy: { packages: ['@mikro-orm/*'] },
  covers: words('mikro-orm mikro-orm-esm @mikro-orm/* mikro-orm.config.*'),
  entryFiles: words('**/mikro-orm.config.* **/seeders/**'),
  plainDecorators: words('Entity Embeddable Index Unique Check Filter'),
  callbacks: [
    {
      kinds: ['method'],
      names: words(
        'getSubscribedEntities on{Init,Load,Flush} {before,after}{Create,Update,Upsert,Delete,Flush,Transaction*}',
      ),
    },
  ],
  findRoots: followConfig({
    files: 'mikro-orm.config.*',
    importers: '@mikro-orm/*',
    settings: { 'entities entitiesTs pathTs': '. **' },
    takesValues: true,
  }),
};
