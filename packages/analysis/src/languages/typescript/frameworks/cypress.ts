// Cypress loads its support files, and the tests that its config picks.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const cypress: FrameworkRule = {
  name: 'Cypress',
  enabledBy: { packages: ['cypress'], files: ['cypress.config.*'] },
  covers: words('cypress cypress-!(cucumber*) @cypress/* cypress.config.* cypress{,.env}.json'),
  entryFiles: words('**/cypress.config.* **/cypress/{support,plugins}/**'),
  findRoots: followConfig({ files: 'cypress.config.*', settings: { specPattern: '.' } }),
};
