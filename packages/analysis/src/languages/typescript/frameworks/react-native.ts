// React Native starts at `index`, picks files by platform, and generates native code from specs.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const reactNative: ScriptRule = {
  name: 'React Native',
  enabledBy: { packages: ['react-native'] },
  covers:
    words(`react-native react-native-* @react-native{,-*}/* metro metro-* {metro,react-native}.config.* codegenConfig rnpm pod pod-install
    nativewind uniwind`),
  bundles: true,
  entryFiles: words(`index.* {metro,react-native}.config.* **/{Native[A-Z]*,*NativeComponent}.* **/*.nitro.ts
    **/*.{windows,macos,tv,visionos}.*`),
  implies: words('react-native-* @babel/runtime'),
  findsPlugins: true,
};
