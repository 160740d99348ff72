// pluggy calls the marked functions and methods of the plugins that are registered with it.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const pluggy: FrameworkRule = {
  name: 'pluggy',
  enabledBy: packages('pluggy'),
  covers: ['pluggy'],
  entries: [{ decorators: words('hookimpl hookspec hook_impl hook_spec') }],
};
