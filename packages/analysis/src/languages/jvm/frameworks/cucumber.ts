// Cucumber scans its glue for annotated steps, and for classes that register steps as they are built.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('io.cucumber cucumber.api info.cukes');

export const cucumber: FrameworkRule = {
  name: 'Cucumber',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  // There is one such interface for each language of the features.
  entries: [{ supertypes: words('[A-Z][a-z] [A-Z][a-z]_* LambdaGlue TypeRegistryConfigurer') }],
  plainDecorators: words('CucumberOptions CucumberContextConfiguration ScenarioScope{,d}'),
  findRoots: readsBeans('Cucumber'),
};
