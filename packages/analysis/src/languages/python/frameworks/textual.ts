// Textual finds handlers, actions and watchers by their prefixes, in mixins too.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const textual: FrameworkRule = {
  name: 'Textual',
  enabledBy: packages('textual'),
  covers: words('textual textual_* pytest_textual_snapshot'),
  entries: [{ kinds: ['variable', 'function'], names: ['app'] }],
  callbacks: [
    { kinds: ['method'], names: words('{,_}{on,action,watch,validate,compute,key}_* compose render check_action') },
  ],
};
