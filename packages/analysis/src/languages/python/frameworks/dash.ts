// Dash imports every module of its `pages` folder, and reads the layout of each.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const dash: FrameworkRule = {
  name: 'Dash',
  enabledBy: packages('dash'),
  covers: words('dash dash_*'),
  runFiles: anywhere('pages/**/*.py'),
  entries: [{ kinds: ['variable', 'function'], names: words('layout app server') }],
};
