// Chalice deploys the `app` of app.py, with the functions that it decorates.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const chalice: FrameworkRule = {
  name: 'Chalice',
  enabledBy: packages('chalice'),
  covers: ['chalice'],
  entries: [{ files: anywhere('app.py'), names: ['app'] }],
};
