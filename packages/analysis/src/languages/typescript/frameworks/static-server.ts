// Servers of files. A page loads a script by its tag, and other sites may load one from a public folder.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { SERVED } from './places.ts';

const PACKAGES =
  words(`serve serve-{static,handler} http-server {live,lite}-server browser-sync sirv sirv-cli koa-{static,send}
  @fastify/static express-static-gzip`);

export const staticServer: FrameworkRule = {
  name: 'a server of files',
  enabledBy: { packages: PACKAGES },
  covers: [...PACKAGES, 'serve.json', 'bs-config.json'],
  entryFiles: [...SERVED, 'bs-config.*'],
};
