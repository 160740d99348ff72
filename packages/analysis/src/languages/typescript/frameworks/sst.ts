// SST deploys the handlers that its config, or a module of that, names.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { findHandlers } from './finders/handlers.ts';

export const sst: FrameworkRule = {
  name: 'SST',
  enabledBy: { packages: ['sst'], files: ['sst.config.*'] },
  covers: words('sst sst.config.* aws-lambda @types/aws-lambda @aws-lambda-powertools/*'),
  entryFiles: ['sst.config.*'],
  // Its API is global, so no import shows which modules use it.
  findRoots: findHandlers({ files: '*.{js,mjs,ts,mts}' }),
};
