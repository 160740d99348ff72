// Expo Router makes a route of every file in its folder.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';
import { alsoInSrc } from './places.ts';

export const expoRouter: FrameworkRule = {
  name: 'Expo Router',
  enabledBy: { packages: ['expo-router'] },
  covers: ['expo-router'],
  bundles: true,
  entryFiles: alsoInSrc('app/**'),
  findRoots: followConfig({ files: 'app.json app.config.*', settings: { root: '**' } }),
};
