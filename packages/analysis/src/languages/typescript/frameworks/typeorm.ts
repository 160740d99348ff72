// TypeORM loads the entities, migrations and subscribers that its options pick, and calls their hooks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const typeOrm: FrameworkRule = {
  name: 'TypeORM',
  enabledBy: { packages: ['typeorm'] },
  covers: words('typeorm typeorm-ts-node-* typeorm-naming-strategies ormconfig.*'),
  entryFiles: ['**/{ormconfig,data-source}.*'],
  plainDecorators: words(
    'Entity ViewEntity ChildEntity Index Unique Check Exclusion Tree TableInheritance EventSubscriber',
  ),
  callbacks: [
    {
      kinds: ['method'],
      names:
        words(`up down to from listenTo {before,after}{Load,Query,Insert,Update,Remove,SoftRemove,Recover,Transaction*}
        log logQuery{,Error,Slow} log{SchemaBuild,Migration}`),
    },
  ],
  findRoots: followConfig({
    files: 'ormconfig.*',
    importers: 'typeorm @nestjs/typeorm',
    settings: { 'entities migrations subscribers': '. **' },
    takesValues: true,
  }),
};
