// Locust runs the users and load shapes of a locustfile. Their outside bases keep them in use in any other file.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const locust: FrameworkRule = {
  name: 'Locust',
  enabledBy: { ...packages('locust'), files: ['locustfile.py'] },
  covers: words('locust locust_plugins locustfile.py'),
  entryFiles: anywhere('locustfile.py'),
  runFiles: anywhere('locustfiles/**/*.py'),
};
