import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { removeDeadCode, scanRepo } from '../src/internal.ts';

const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');

/** The lock file is indented unlike the manifest, and a script would leave a trace. */
function manifests(declared, locked) {
  const dependencies = Object.fromEntries(declared.map((it) => [it, '1.0.0']));
  const scripts = { start: 'node main.js', preinstall: 'node -e "process.exit(1)"' };
  const entries = Object.entries(locked).map(([name, more]) => [
    `node_modules/${name}`,
    { version: '1.0.0', resolved: `https://packages.example/${name}.tgz`, ...more },
  ]);
  const packages = { '': { name: 'shop', hasInstallScript: true, dependencies }, ...Object.fromEntries(entries) };
  return {
    'package.json': `${JSON.stringify({ name: 'shop', private: true, type: 'module', scripts, dependencies }, null, 2)}\n`,
    'package-lock.json': `${JSON.stringify({ name: 'shop', lockfileVersion: 3, requires: true, packages }, null, '\t')}\n`,
  };
}

const CODE = {
  'main.js': "import { join } from 'node:path';\nimport { pay } from './shop/index.js';\nconsole.log(pay());\n",
  'shop/index.js': "export { pay, tax } from './pay.js';\n",
  'shop/pay.js': "import clsx from 'clsx';\nexport const tax = () => clsx();\nexport const pay = () => tax();\n",
  'shop/calendar.js': "export { DayPicker } from 'react-day-picker';\n",
};
const PICKER = { 'date-fns': {}, 'react-day-picker': { peerDependencies: { 'date-fns': '1.0.0' } } };

test('after one removal, nothing unused is left, and a second finds nothing', async () => {
  const root = tempRepo({ ...CODE, ...manifests(['clsx', 'date-fns', 'react-day-picker'], { clsx: {}, ...PICKER }) });
  const result = await removeDeadCode(root, { apply: true, commit: true, splitCommits: true });
  expect(result).toMatchObject({ success: true, kept: [] });
  const expected = manifests(['clsx'], { clsx: {} });
  expect(Object.keys(expected).map((it) => read(root, it))).toEqual(Object.values(expected));
  expect(git(root, 'log', '--reverse', '--format=%s', '-3').split('\n')).toEqual([
    'refactor: remove unused file shop/calendar.js',
    'refactor: remove 1 unused import and 2 exports',
    'refactor: remove unused dependencies date-fns, react-day-picker',
  ]);
  expect([git(root, 'status', '--porcelain'), fs.existsSync(path.join(root, 'node_modules'))]).toEqual(['', false]);
  const none = { dead_code: [], unused_files: [], unused_exports: [], unused_imports: [], unused_dependencies: [] };
  expect(await scanRepo(root)).toMatchObject(none);
  expect(await removeDeadCode(root)).toMatchObject({ files: [], kept: [] });
});

test('a lock file that cannot follow leaves the dependency as a task, and the code still goes', async () => {
  // npm would have to fetch what clsx needs.
  const files = manifests(['clsx', 'zod'], { clsx: { dependencies: { missing: '1.0.0' } }, zod: {} });
  const root = tempRepo({ ...CODE, ...files, 'shop/calendar.js': '' });
  expect((await removeDeadCode(root)).removed_dependencies).toMatchObject([{ name: 'zod' }]);
  const { kept, applied } = await removeDeadCode(root, { apply: true });
  expect([applied, ...Object.keys(files).map((it) => read(root, it))]).toEqual([true, ...Object.values(files)]);
  const reason = expect.stringMatching(/since npm failed offline \(.*ENOTCACHED.*; run `npm uninstall zod`$/);
  expect(kept).toEqual([{ symbol: 'zod', file: 'package.json', entry: 'dependency', reason }]);
});

test("a manager's result is refused if it does more than remove", async () => {
  // npm would write the name that the lock file lacks.
  const files = manifests(['clsx', 'zod'], { clsx: {}, zod: {} });
  const root = tempRepo({ ...CODE, ...files, 'package.json': files['package.json'].replace('shop', 'store') });
  const { kept } = await removeDeadCode(root, { apply: true, paths: ['package.json'] });
  expect(kept.map(({ reason }) => reason)).toEqual([expect.stringContaining('since npm would also add store;')]);
});

test('a plan names the command for a manager that cannot work offline', async () => {
  const root = tempRepo({
    'api/pyproject.toml': '[tool.poetry]\nname = "api"\n\n[tool.poetry.dependencies]\narrow = "1"\n',
    'api/poetry.lock': '[[package]]\nname = "arrow"\n',
    'api/main.py': 'print(1)\n',
  });
  const { kept, files } = await removeDeadCode(root, { minConfidence: 'medium' });
  expect([files, kept[0].reason]).toEqual([[], expect.stringMatching(/offline; run `poetry remove arrow` in api$/)]);
});
