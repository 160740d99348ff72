// Plugins for IntelliJ. Descriptors name their extensions and actions, and settings are stored as beans.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within(
  'com.intellij org.jetbrains.{intellij,plugins,idea,uast,concurrency,grammarkit} com.jetbrains git4idea',
);

export const intellij: FrameworkRule = {
  name: 'IntelliJ',
  enabledBy: { packages: ['com.intellij.openapi.**'], files: ['META-INF/plugin.xml'] },
  covers: [LIBRARY, 'plugin.xml'],
  plainDecorators: words('Service State Storage'),
  findRoots: readsBeans('IntelliJ'),
};
