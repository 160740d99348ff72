// Parcel starts at the files that its command or the manifest's `source` names.

import { words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import type { ScriptRule } from './script-rule.ts';

export const parcel: ScriptRule = {
  name: 'Parcel',
  enabledBy: { packages: ['parcel', 'parcel-bundler'] },
  covers: words('parcel parcel-bundler @parcel/* .parcelrc .proxyrc* .posthtmlrc* targets alias'),
  bundles: true,
  entryFiles: words('.{proxy,posthtml}rc.* posthtml.config.*'),
  findRoots: followConfig({ files: 'package.json', settings: { source: '.' } }),
  implies: words('@parcel/* parcel-plugin-* buffer process events util path-browserify *-browserify'),
};
