// Nest calls the methods of its interfaces on whatever a module provides.

import { words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { followAssets, followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

const CONFIGS = '{,.}nest{,-cli,cli}.json';

export const nest: ScriptRule = {
  name: 'Nest',
  enabledBy: { packages: ['@nestjs/*'] },
  covers: words('nest @nestjs/* {,.}nest-cli.json nestjs-{pino,zod,cls,i18n,prisma,typeorm-paginate} nest-winston'),
  runFiles: ['**/src/{main,repl}.*'],
  plainDecorators:
    words(`Injectable Controller Module Global Catch Resolver WebSocketGateway Use{Guards,Interceptors,Filters,Pipes}
    Api* SerializeOptions SetMetadata Throttle SkipThrottle Schema {Object,Input,Args}Type {Command,Query,Events}Handler`),
  inertBases:
    words(`OnModule{Init,Destroy} {On,Before}Application{Bootstrap,Shutdown} OnGateway{Init,Connection,Disconnect}
    CanActivate Nest{Interceptor,Middleware,Module} PipeTransform ExceptionFilter`),
  callbacks: [
    {
      kinds: ['method'],
      names: words(`onModule* {on,before}Application* handle{Connection,Disconnect} afterInit create*Options
        canActivate intercept transform catch use configure validate execute handle getRequest handleRequest getAuthenticateOptions`),
    },
  ],
  findRoots: together(followConfig({ files: CONFIGS, settings: { entryFile: '.' } }), followAssets(CONFIGS, 'assets')),
  implies: words('@nestjs/* rxjs class-{validator,transformer}'),
};
