// Celery finds its application, its settings and each package's tasks by their names.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const celery: FrameworkRule = {
  name: 'Celery',
  enabledBy: packages('celery'),
  covers: words('celery flower celery_redbeat redbeat pytest_celery celeryconfig.py'),
  entryFiles: anywhere('celeryconfig.py'),
  runFiles: anywhere('tasks.py tasks/__init__.py'),
  entries: [{ files: anywhere('{*celery*,tasks,worker}.py'), kinds: ['variable'], names: words('app celery*') }],
};
