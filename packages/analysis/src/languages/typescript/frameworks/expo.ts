// Expo starts at `App` or `index`, and links the native modules among the dependencies.

import { words } from '../../../graph/framework-rule.ts';
import type { ScriptRule } from './script-rule.ts';

export const expo: ScriptRule = {
  name: 'Expo',
  enabledBy: { packages: ['expo'] },
  covers: words('expo expo-!(router*) @expo/* eas eas-cli eas.json app.config.* babel-preset-expo'),
  bundles: true,
  entryFiles: words('{App,index,app.config,metro.config}.* **/app.plugin.* public/**'),
  implies: words('expo-* react-native-*'),
  findsPlugins: true,
};
