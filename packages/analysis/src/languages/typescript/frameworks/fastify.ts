// Fastify's autoloader registers each file of the folders that it is given.
import type { FrameworkRule } from '../../framework-rule.ts';
import { alsoInSrc } from './places.ts';

export const fastifyAutoload: FrameworkRule = {
  name: 'Fastify',
  enabledBy: { packages: ['@fastify/autoload', 'fastify-autoload'] },
  entryFiles: alsoInSrc('{routes,plugins}/**'),
};
