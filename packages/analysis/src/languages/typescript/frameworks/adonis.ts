// AdonisJS loads config, commands and database scripts by folder, and finds controllers and their like by name.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const BY_NAME =
  'controllers,listeners,policies,middleware,exceptions,transformers,events,abilities,Controllers,Listeners,Policies,Middleware,Exceptions';

export const adonis: FrameworkRule = {
  name: 'AdonisJS',
  enabledBy: { packages: ['@adonisjs/*'] },
  covers: words(
    'adonis @adonisjs/* @japa/* @vinejs/* @poppinss/* edge.js hot-hook hotHook ts-node-maintained .adonisrc.json ace-manifest.json',
  ),
  entryFiles:
    words(`{adonisrc,ace,server,env,test}.* {bin,config,start,commands,providers,contracts,public}/** database/{migrations,seeders,seeds}/**
    {app,src}/**/{${BY_NAME}}/** app/**/*_controller.* app/Models/** inertia/{app,pages}/** inertia/{app,ssr}.* resources/js/app.*`),
  callbacks: [{ kinds: ['method'], names: words('handle prepare toObject serialize serializeExtras boot') }],
  findRoots: together(
    followPaths({ files: 'adonisrc.* .adonisrc.json', importers: '@adonisjs/core/services/router' }),
    followConfig({ files: 'adonisrc.* .adonisrc.json', settings: { directories: '**' } }),
    followConfig({ importers: '@adonisjs/lucid', settings: { paths: '**' }, takesValues: true }),
  ),
};
