// yargs makes a command of each module in the folders that it is given.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const yargs: FrameworkRule = {
  name: 'yargs',
  enabledBy: { packages: ['yargs', 'yargs/*'] },
  covers: ['yargs'],
  // A command's module may give it a further folder, and need not import it.
  findRoots: followConfig({ files: '*.{js,cjs,mjs,ts}', settings: { commandDir: '**' } }),
};
