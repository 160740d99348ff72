// Strapi loads its config, and every part of an API, an extension or a local plugin, by folder.

import { words } from '../../../graph/framework-rule.ts';
import { alsoInSrc } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

export const strapi: ScriptRule = {
  name: 'Strapi',
  enabledBy: { packages: ['@strapi/strapi', 'strapi'] },
  covers: words('strapi @strapi/* strapi-{admin,utils,connector-*,provider-*}'),
  entryFiles: [
    ...alsoInSrc('{api,admin,extensions,middlewares,policies,plugins,hooks}/** index.*'),
    ...words('{config,database,public}/** strapi-{server,admin}.* {admin,server}/src/index.*'),
  ],
  implies: words('@strapi/* react react-dom react-router-dom styled-components'),
  findsPlugins: true,
};
