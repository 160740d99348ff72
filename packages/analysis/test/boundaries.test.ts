import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { scanRepo } from '../src/internal.ts';

const layers = (...paths) =>
  paths.map((it) => `[[layers]]\nname = "${it.split('/').at(-1)}"\npaths = ["${it}"]\n`).join('');

async function violations(files) {
  const scan = await scanRepo(tempFolder(files), { sections: ['boundary_violations'] });
  return scan.boundary_violations.map((it) => `${it.file}:${it.line} ${it.import}: ${it.rule}`);
}

const SHOP = {
  'reforge.toml': layers('src/core', 'src/ui'),
  'src/ui/view.ts': "import { total } from '../core/cart';\nexport type Look = 1;\nexport const show = () => total;\n",
  'src/ui/index.ts': "export * from './view';\n",
  'src/core/cart.ts': 'export const total = 1;\n',
};

test('a layer may import only earlier ones, types included; tests and files in no layer are free', async () => {
  expect(
    await violations({
      ...SHOP,
      'src/core/tax.ts': "\nimport type { Look } from '../ui/view';\nexport let look: Look;\n",
      'src/core/tax.test.ts': "import { show } from '../ui/view';\nshow();\n",
      'src/main.ts': "import { show } from './ui/view';\nshow();\n",
    }),
  ).toEqual(['src/core/tax.ts:2 src/ui/view.ts: core may not import ui']);
});

test('a barrel hides nothing, and an import through one is told once', async () => {
  expect(
    await violations({
      ...SHOP,
      'src/all.ts': "export * from './ui';\nexport * from './core/cart';\n",
      'src/core/a.ts': "import { show } from '../all';\nshow();\n",
      'src/core/b.ts': "import { total } from '../all';\nconsole.log(total);\n",
      'src/core/c.ts': "import { show } from '../ui';\nshow();\n",
    }),
  ).toEqual([
    'src/core/a.ts:1 src/ui/view.ts: core may not import ui',
    'src/core/c.ts:1 src/ui/index.ts: core may not import ui',
  ]);
});

test('a name that is written in full counts, but not in an inline test', async () => {
  expect(
    await violations({
      'reforge.toml': layers('src/model', 'src/ui'),
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/main.rs': 'mod model;\nmod ui;\nfn main() {}\n',
      'src/ui/mod.rs': 'pub fn show() {}\n',
      'src/model/mod.rs': 'mod tax;\npub fn total() {\n    crate::ui::show();\n}\n',
      'src/model/tax.rs':
        '#[cfg(test)]\nmod tests {\n    use crate::ui::show;\n    #[test]\n    fn a() { show(); }\n}\n',
    }),
  ).toEqual(['src/model/mod.rs:3 src/ui/mod.rs: model may not import ui']);
});

test("one layer may lie inside another's folder, and a subproject's layers count from above", async () => {
  expect(
    await violations({
      'shop/pyproject.toml': '[project]\nname = "shop"\n',
      'shop/reforge.toml': layers('app', 'app/cli'),
      'shop/app/__init__.py': '',
      'shop/app/cart.py': 'from app.cli.main import run\n',
      'shop/app/cli/main.py': 'import app.cart\ndef run(): pass\n',
    }),
  ).toEqual(['shop/app/cart.py:1 shop/app/cli/main.py: app may not import cli']);
});

test('a path that matches nothing is said to hold nothing in check', async () => {
  const scan = await scanRepo(tempFolder({ ...SHOP, 'reforge.toml': layers('src/coer', 'src/ui') }));
  expect(scan.incomplete).toEqual([
    { file: 'reforge.toml', reason: 'src/coer, of the layer coer, matches no source file' },
  ]);
});
