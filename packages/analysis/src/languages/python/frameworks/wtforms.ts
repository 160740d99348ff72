// The hooks of WTForms' forms.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { base, packages } from './patterns.ts';

export const wtforms: FrameworkRule = {
  name: 'WTForms',
  enabledBy: packages('wtforms WTForms flask_wtf'),
  covers: words('wtforms wtforms_*'),
  knownBases: [
    base(
      'wtforms flask_wtf',
      '{,Flask}Form',
      'validate* filter_* {,post_}process populate_obj data errors hidden_tag is_submitted',
    ),
  ],
};
