// Strapi loads its config, and every part of an API, an extension or a local plugin, by folder.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { alsoInSrc } from './places.ts';

export const strapi: FrameworkRule = {
  name: 'Strapi',
  enabledBy: { packages: ['@strapi/strapi', 'strapi'] },
  covers: words('strapi @strapi/* strapi-{admin,utils,connector-*,provider-*}'),
  entryFiles: [
    ...alsoInSrc('{api,admin,extensions,middlewares,policies,plugins,hooks}/** index.*'),
    ...words('{config,database,public}/** strapi-{server,admin}.* {admin,server}/src/index.*'),
  ],
};
