// Ktor calls the modules that code installs or that its config names, and its client loads nothing.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('io.ktor');

export const ktor: FrameworkRule = {
  name: 'Ktor',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, 'application{,-*}.y{,a}ml'],
  plainDecorators: words('Resource Location'),
};
