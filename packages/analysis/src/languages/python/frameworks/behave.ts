// behave reads the hooks of environment.py, and runs every file of steps.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const behave: FrameworkRule = {
  name: 'behave',
  enabledBy: packages('behave'),
  covers: words('behave behave.ini .behaverc'),
  entryFiles: anywhere('environment.py'),
  runFiles: anywhere('steps/*.py'),
};
