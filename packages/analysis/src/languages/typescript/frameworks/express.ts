// Express calls what it is handed, and serves the folders that are named to it.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { alsoInSrc, SERVED } from './places.ts';

export const express: FrameworkRule = {
  name: 'Express',
  enabledBy: { packages: ['express'] },
  covers: ['express'],
  runFiles: alsoInSrc('{app,server}.*'),
  entryFiles: SERVED,
};
