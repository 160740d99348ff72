// Task runners, build back ends and shells, each of which reads a Python file of a fixed name.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

export const toolFiles: FrameworkRule = {
  name: 'a build or deployment tool',
  covers: words(`nox nox_* tox tox_* fabric fab invoke inv doit hatch hatchling pdm pdm_backend conan pyinstaller
    pyinstaller_hooks_contrib ipython jupyter jupyter{lab,_*,lab_*} notebook
    {nox,tox,fab,conan}file.py {pelican,publish}conf.py {jupyter,ipython}*_config.py hook-*.py .*.py`),
  entryFiles: anywhere(`noxfile.py toxfile.py fabfile.py fabfile/__init__.py dodo.py hatch_build.py pdm_build.py
    conanfile.py pelicanconf.py publishconf.py {jupyter,ipython}*_config.py hook-*.py .*.py`),
  runFiles: ['manage.py'],
  entries: [
    { files: words('tasks.py tasks/__init__.py'), names: words('ns namespace') },
    { kinds: ['function'], names: words('_jupyter_* {,_}load_jupyter_server_extension {,un}load_ipython_extension') },
  ],
};
