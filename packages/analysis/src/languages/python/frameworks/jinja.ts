// The hooks of Jinja's loaders and environments.
import type { FrameworkRule } from '../../../graph/framework-rule.ts';
import { base, PUBLIC, packages } from './patterns.ts';

export const jinja: FrameworkRule = {
  name: 'Jinja',
  enabledBy: packages('jinja2'),
  knownBases: [
    base('jinja2', '*Loader', 'get_{source,loader,template_key,module_filename} list_templates load'),
    base(
      'jinja2',
      '{,Sandboxed}Environment',
      `${PUBLIC} _compile _filter_test_common _generate _load_template _parse _tokenize`,
    ),
  ],
};
