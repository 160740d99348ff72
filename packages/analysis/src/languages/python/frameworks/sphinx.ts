// Sphinx reads conf.py, and calls the `setup` of each extension.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

export const sphinx: FrameworkRule = {
  name: 'Sphinx',
  enabledBy: { packages: words('{s,S}phinx*'), files: ['conf.py'] },
  covers: words('sphinx* *_sphinx* myst_* nbsphinx numpydoc recommonmark furo breathe autodoc* m2r m2r2'),
  entryFiles: anywhere('{doc,docs,documentation,sphinx,source}/**/conf.py'),
  entries: [{ files: anywhere('{doc,docs,_ext,_extensions}/**/*.py'), kinds: ['function'], names: ['setup'] }],
};
