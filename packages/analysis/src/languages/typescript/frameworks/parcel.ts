// Parcel starts at the files that its command or the manifest's `source` names.
import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const parcel: FrameworkRule = {
  name: 'Parcel',
  enabledBy: { packages: ['parcel', 'parcel-bundler'] },
  covers: words('parcel parcel-bundler @parcel/* .parcelrc .proxyrc* .posthtmlrc* targets alias'),
  bundles: true,
  entryFiles: words('.{proxy,posthtml}rc.* posthtml.config.*'),
  findRoots: followConfig({ files: 'package.json', settings: { source: '.' } }),
};
