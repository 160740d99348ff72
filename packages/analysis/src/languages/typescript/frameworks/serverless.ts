// The Serverless Framework deploys the handlers that its config names. Its plugins may load more, so each must be known.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { findHandlers } from './finders/handlers.ts';

export const serverless: FrameworkRule = {
  name: 'Serverless',
  enabledBy: { packages: ['serverless'], files: ['serverless.{yml,yaml,json,ts}'] },
  covers:
    words(`serverless sls serverless*.{yml,yaml,json} @serverless/typescript aws-lambda @types/aws-lambda @middy/* serverless-http @aws-lambda-powertools/*
    serverless-{offline,esbuild,webpack,bundle,dotenv-plugin,plugin-typescript,prune-plugin,domain-manager,iam-roles-per-function}`),
  entryFiles: ['**/serverless.*'],
  // A config may include any other, and take its functions from any module.
  findRoots: findHandlers({
    files: '*.{yml,yaml} serverless*.* {index,functions}.{js,ts}',
    importers: '@serverless/typescript',
  }),
};
