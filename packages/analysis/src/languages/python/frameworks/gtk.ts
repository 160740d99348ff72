// GObject calls a class's `do_<virtual method>`. A builder's file names the classes and the handlers that it uses.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { base, packages } from './patterns.ts';

export const gtk: FrameworkRule = {
  name: 'GTK',
  enabledBy: packages('gi PyGObject pygobject'),
  knownBases: [base('gi', '*', 'do_*')],
};
