// Expo starts at `App`, or with its router at every file of the app folder.

import { type FrameworkRule, words } from '../../framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { alsoInSrc } from './places.ts';
import type { ScriptRule } from './script-rule.ts';

export const expo: ScriptRule = {
  name: 'Expo',
  enabledBy: { packages: ['expo'] },
  covers: words('expo expo-!(router*) @expo/* eas eas-cli eas.json app.config.* babel-preset-expo'),
  bundles: true,
  entryFiles: words('{App,index,app.config,app.plugin,metro.config}.* public/**'),
  implies: words('expo-* react-native-*'),
  findsPlugins: true,
};

export const expoRouter: FrameworkRule = {
  name: 'Expo Router',
  enabledBy: { packages: ['expo-router'] },
  covers: ['expo-router'],
  bundles: true,
  entryFiles: alsoInSrc('app/**'),
  findRoots: followConfig({ files: 'app.json app.config.*', settings: { root: '**' } }),
};
