import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { FileTree } from '../../src/base/file-tree.ts';
import { findSubprojects, scanRepo } from '../../src/index.ts';
import { findPythonProjects } from '../../src/languages/python/projects.ts';

const BUILT = '[build-system]\n[project]\nname = "shop"\n';
const CLASSIFIED = {
  'pyproject.toml': `${BUILT}classifiers = ["Topic :: Internet"]\ndependencies = ["fastapi"]`,
  Dockerfile: '',
};
const UNIT_TEST = 'class A(unittest.TestCase): ...';

test.each([
  [{ 'pyproject.toml': BUILT }, 'library', null],
  [{ 'pyproject.toml': `${BUILT}[tool.uv]\npackage = false` }, 'application', null],
  [{ 'pyproject.toml': `${BUILT}[tool.uv]\npackage = false`, 'shop/py.typed': '' }, 'library', null],
  [{ 'pyproject.toml': `${BUILT}[tool.poetry]\npackage-mode = false`, 'shop/py.typed': '' }, 'application', null],
  [{ ...CLASSIFIED, 'shop/main.py': '' }, 'library', null],
  [{ ...CLASSIFIED, 'shop/main.py': '', 'shop/alembic.ini': '' }, 'application', null],
  [{ 'pyproject.toml': `${BUILT}classifiers = ["Private :: Do Not Upload"]` }, 'application', null],
  [{ 'pyproject.toml': `${BUILT}dependencies = ["fastapi"]`, Dockerfile: '' }, 'application', null],
  [{ 'pyproject.toml': '[project]\nname = "shop"', 'uv.lock': '', 'test_a.py': '' }, 'application', 'uv run pytest'],
  [
    { 'setup.py': 'import setuptools', 'tests/test_a.py': UNIT_TEST },
    'library',
    'python -m unittest discover -s tests',
  ],
  [{ 'requirements/base.txt': 'django', 'manage.py': '', 'shop/tests.py': '' }, 'application', 'python manage.py test'],
  [{ Pipfile: '[dev-packages]\npytest = "*"', 'test_a.py': UNIT_TEST }, 'application', 'python -m pytest'],
])('the kind and the test command follow the evidence: %j', async (files, kind, command) => {
  const projects = await findSubprojects(tempFolder(files));
  expect(projects.map((it) => [it.root, it.kind, it.test_command])).toEqual([['.', kind, command]]);
});

test.each([
  [
    'requirements.txt',
    '\ufeff# pins\r\n-r base.txt\r\na[x] >=1 \\\r\n  --hash=sha256:0\r\n-e git+ssh://host/b#egg=b\r\n./c',
  ],
  ['pyproject.toml', '[project]\ndependencies = ["a[x]>=1; os_name == \'nt\'", "b"]'],
  ['pyproject.toml', '[tool.poetry.dependencies]\npython = "3"\na = { version = ">=1" }\nb = { path = "b" }'],
  ['setup.cfg', '[options]\ninstall_requires =\n  a>=1\n  # c\n  b'],
  ['setup.py', 'import setuptools\nNEEDS = [\n "a[x]>=1", # "c"\n \'b\']\nsetuptools.setup(install_requires=NEEDS)'],
])('requirements are read from %s', (name, text) => {
  const files = { [name]: text, 'main.py': '' };
  const [project] = findPythonProjects(new FileTree(tempFolder(files), Object.keys(files)));
  expect(project.dependencies.map(({ name, version, scope }) => [name, version, scope])).toEqual([
    ['a', '>=1', 'runtime'],
    ['b', '', 'runtime'],
  ]);
});

test.each([
  ['pyproject.toml', '[project.gui-scripts]\ntill = "a:b"\n[project.entry-points."host.addons"]\nx = "a"'],
  ['pyproject.toml', '[tool.poetry.scripts]\ntill = "a:b"\n[tool.poetry.plugins."host.addons"]\nx = "a"'],
  ['setup.cfg', '[options.entry_points]\nconsole_scripts =\n  till = a:b\nhost.addons =\n  x = a'],
  ['setup.py', 'import setuptools\nsetup(entry_points={"console_scripts": ["till=a:b"], "host.addons": ["x = a"]})'],
  [
    'setup.py',
    'import setuptools\nsetup(entry_points="""\n[console_scripts]\ntill=a:b\n[host.addons]\nx=a\n""", zip_safe=False)',
  ],
])('commands and other entry points are read from %s', (name, text) => {
  const [project] = findPythonProjects(new FileTree(tempFolder({ [name]: text }), [name]));
  expect([project.programs, project.pluginGroups]).toEqual([['till'], ['host.addons']]);
});

test('a broken manifest and a missing module are named, and long chains are read whole', async () => {
  const chains = [`x = a${'.b()'.repeat(2000)}`, `y = 1${' + 1'.repeat(2000)}`, `z = ${'1 if a else '.repeat(600)}2`];
  const files = {
    'pyproject.toml': '[project',
    'pkg/__init__.py': 'from .gone import a',
    'long.py': chains.join('\n'),
  };
  const { incomplete } = await scanRepo(tempFolder(files));
  expect(incomplete).toEqual([
    { file: 'pyproject.toml', reason: expect.stringContaining('not valid TOML') },
    { file: 'pkg/__init__.py', reason: 'cannot resolve .gone' },
  ]);
});
