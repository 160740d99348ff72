// AWS Lambda, and hosts like it, call a handler that is named where the function is deployed.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

export const awsLambda: FrameworkRule = {
  name: 'AWS Lambda',
  covers: words(
    'aws_lambda_{powertools,typing} awslambdaric aws_xray_sdk mangum sam samconfig.{toml,yaml} template.y{,a}ml',
  ),
  entries: [
    { names: ['lambda_handler'] },
    { files: anywhere('{api,lambda*,functions}/**/*.py {handler,lambda*,index,app,main}.py'), names: ['handler'] },
  ],
};
