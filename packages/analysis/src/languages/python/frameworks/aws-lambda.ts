// AWS Lambda, and hosts like it, call a handler that is named where the function is deployed.
import type { FrameworkRule } from '../../framework-rule.ts';
import { anywhere } from './patterns.ts';

export const awsLambda: FrameworkRule = {
  name: 'AWS Lambda',
  entries: [
    { names: ['lambda_handler'] },
    { files: anywhere('{api,lambda*,functions}/**/*.py {handler,lambda*,index}.py'), names: ['handler'] },
  ],
};
