// Cucumber loads the support code beside its features, and wherever its config says.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { enterWhere, importsAny, together } from './finders/finder.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const PACKAGES = 'cucumber @cucumber/* {,@badeball/}cypress-cucumber-preprocessor playwright-bdd';

export const cucumber: FrameworkRule = {
  name: 'Cucumber',
  enabledBy: { packages: words(PACKAGES) },
  covers: words(`${PACKAGES} cucumber-js bddgen cucumber.{json,yml,yaml} {,multiple-}cucumber-html-reporter`),
  entryFiles: words('cucumber.* features/** **/{step_definitions,step-definitions}/**'),
  findRoots: together(
    enterWhere('Cucumber loads its file', importsAny(PACKAGES)),
    followPaths({ files: 'cucumber.*' }),
    followConfig({ files: 'cucumber.*', settings: { import: '. **' }, takesValues: true }),
  ),
};
