// Fastify's autoloader registers each file of the folders that it is given.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { alsoInSrc } from './places.ts';

const PACKAGES = '@fastify/autoload fastify-autoload';

export const fastifyAutoload: FrameworkRule = {
  name: 'Fastify',
  enabledBy: { packages: words(PACKAGES) },
  covers: words(`${PACKAGES} fastify-cli`),
  entryFiles: alsoInSrc('{routes,plugins}/** app.*'),
  findRoots: followConfig({ importers: PACKAGES, settings: { dir: '**' } }),
};
