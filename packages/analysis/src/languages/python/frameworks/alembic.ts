// Alembic runs env.py, and every revision in its folders of versions.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

const READ = /^(?:(?:up|down)grade\w*|revision|down_revision|branch_labels|depends_on)$/;

export const alembic: FrameworkRule = {
  name: 'Alembic',
  enabledBy: { ...packages('alembic flask_migrate {F,f}lask-{M,m}igrate'), files: ['alembic.ini'] },
  covers: words('alembic alembic.ini flask_migrate'),
  runFiles: anywhere('env.py'),
  findRoots({ files }, { program }, roots) {
    // The config may put revisions in any folder.
    for (const file of files) {
      const isRevision =
        /(?:^|\/)(?:versions|revisions)\//.test(file.path) || program.topLevel(file, 'down_revision').length > 0;
      for (const symbol of isRevision ? program.topLevel(file) : [])
        if (READ.test(program.definition(symbol).name)) roots.use(symbol, 'Alembic uses it');
    }
  },
};
