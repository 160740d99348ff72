// The AWS CDK runs the app that cdk.json names, whose stacks name handlers and folders of assets.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { findHandlers } from './finders/handlers.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGES = 'aws-cdk-lib @aws-cdk/*';

export const awsCdk: FrameworkRule = {
  name: 'AWS CDK',
  enabledBy: { packages: words(PACKAGES), files: ['cdk.json'] },
  covers: words(
    `${PACKAGES} cdk aws-cdk constructs cdk-nag cdk{,.context}.json aws-lambda @types/aws-lambda @aws-lambda-powertools/*`,
  ),
  callbacks: [{ kinds: ['method'], names: words('visit bind produce tryBundle {before,after}Bundling beforeInstall') }],
  findRoots: together(
    findHandlers({ importers: PACKAGES }),
    followPaths({ files: 'cdk.json' }),
    followConfig({ importers: PACKAGES, settings: { 'entry filePath': '.', 'fromAsset asset AssetCode': '. **' } }),
  ),
};
