import { ReforgeError } from '@reforge/host/internal';
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planMovesIn } from '../../src/change/move/plan-moves.ts';
import { planSplitIn } from '../../src/internal.ts';
import { openView } from '../../src/workspace/open.ts';

/** Each move and what needs review, or else the task. The moves must give the same plan through `move_code`. */
async function split(files, file) {
  const view = await openView(tempFolder(files), {});
  try {
    const { moves, edits, needs_review } = await planSplitIn(view, { file });
    expect((await planMovesIn(view, { moves })).edits).toEqual(edits);
    return [...moves.map(({ to, symbols }) => `${to}: ${symbols.join(' ')}`), ...needs_review.map((it) => it.reason)];
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw error;
  }
}

const steps = (line, count = 90) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const script = (name, calls, head = 'export function') =>
  `${head} ${name}(x) {\n${steps((at) => `  x += ${at};`)}\n  return ${calls};\n}\n`;
const python = (name, calls, head = '') =>
  `${head}def ${name}(x):\n${steps((at) => `    x += ${at}`)}\n    return ${calls}\n\n\n`;
const go = (name, calls) =>
  `func (s *Store) ${name}(x int) int {\n${steps((at) => `\tx += ${at}`)}\n\treturn ${calls}\n}\n`;
const subjects = (write, spell) =>
  ['Invoice', 'Coupon', 'Parcel'].flatMap((it) => [
    write(spell(`load${it}`), 'round(x)'),
    write(spell(`save${it}`), `${spell(`load${it}`)}(x)`),
  ]);
const snake = (name) => name.replace(/[A-Z]/g, (it) => `_${it.toLowerCase()}`);
const ROUND = `function round(x) {\n${steps((at) => `  x -= ${at};`, 12)}\n  return x;\n}\n`;

test('a script is split by subject, in the style of its folder, with what the parts share in a file below them', async () => {
  const files = {
    'package.json': '{ "private": true, "type": "module" }',
    'src/mainPage.js':
      "import { saveCoupon, saveInvoice, saveParcel } from './shop.js';\nsaveCoupon(saveInvoice(saveParcel(1)));\n",
    'src/shop.js': [
      ROUND,
      ...subjects(script, (it) => it),
      script('shop', 'saveParcel(saveCoupon(saveInvoice(x)))'),
    ].join('\n'),
  };
  expect(await split(files, 'src/shop.js')).toMatchInlineSnapshot(`
    [
      "src/shopHelpers.js: round",
      "src/shopCoupon.js: loadCoupon saveCoupon",
      "src/shopInvoice.js: loadInvoice saveInvoice",
    ]
  `);
});

test('what leaves a page goes where the framework takes it for no route', async () => {
  const files = {
    'package.json': '{ "private": true, "dependencies": { "next": "15", "react": "19" } }',
    'components/nav-bar.tsx': 'export const NavBar = () => <nav />;\n',
    'pages/orders.tsx': [
      script('OrderTable', '<table>{x}</table>', 'function').replace(
        '  return',
        `${steps((at) => `  x *= ${at};`, 200)}\n  return`,
      ),
      script('getServerSideProps', 'x'),
      script('Orders', '<OrderTable />', 'export default function'),
    ].join('\n'),
  };
  expect(await split(files, 'pages/orders.tsx')).toMatchInlineSnapshot(`
    [
      "components/order-table.tsx: OrderTable",
    ]
  `);
});

test('routes leave with their router and the set-up that they need, and stay registered', async () => {
  const route = (name, calls) => python(name, calls.replace('round', 'db.get'), `@router.get("/${name}")\n`);
  const files = {
    'requirements.txt': 'fastapi\npython-dotenv\npymongo\n',
    'server.py': [
      'import os\n\nfrom dotenv import load_dotenv\nfrom fastapi import APIRouter, FastAPI\nfrom pymongo import MongoClient\n\n',
      'load_dotenv()\ndb = MongoClient(os.environ["URL"])\napp = FastAPI()\nrouter = APIRouter()\n\n\n',
      ...subjects(route, snake),
      'app.include_router(router)\n',
    ].join(''),
  };
  expect(await split(files, 'server.py')).toMatchInlineSnapshot(
    `
    [
      "shared.py: load_dotenv() db router",
      "coupon_routes.py: load_coupon save_coupon",
      "parcel_routes.py: load_parcel save_parcel",
    ]
  `,
  );
});

test("a Go type's methods are parted by subject, and keep the file's builds", async () => {
  const methods = subjects(
    (name, calls) => go(name, `s.${calls}`),
    (it) => it,
  );
  const files = {
    'go.mod': 'module shop\n',
    'store_linux.go': [
      'package shop\n\ntype Store struct{}\n\nfunc (s *Store) round(x int) int { return x }\n',
      ...methods,
    ].join('\n'),
  };
  expect(await split(files, 'store_linux.go')).toMatchInlineSnapshot(`
    [
      "store_coupon_linux.go: Store.loadCoupon Store.saveCoupon",
      "store_parcel_linux.go: Store.loadParcel Store.saveParcel",
    ]
  `);
});

test("a class's members are a task that names the groups", async () => {
  const methods = subjects(
    (name, calls) => script(name, calls.replace(/^load/, 'this.load'), ''),
    (it) => it,
  );
  expect(await split({ 'shop.js': `export class Shop {\n${methods.join('')}}\n` }, 'shop.js')).toMatchInlineSnapshot(
    `"CANNOT_MOVE: shop.js cannot be split by moving symbols: Shop is 561 of its lines, and only whole declarations can be moved; give each of these groups a module of its own, and pass it what it uses: invoice (186 lines: Shop.loadInvoice, Shop.saveInvoice); coupon (186 lines: Shop.loadCoupon, Shop.saveCoupon); parcel (186 lines: Shop.loadParcel, Shop.saveParcel)"`,
  );
});

test("a Flask application's object leaves with its routes, and is still found where the server looks", async () => {
  const route = (name, calls) => python(name, calls.replace('round', 'log.info'), `@app.route("/${name}/<x>")\n`);
  const files = {
    'requirements.txt': 'flask\n',
    Procfile: 'web: gunicorn app:app\n',
    'app.py': [
      'import logging\n\nfrom flask import Flask\n\nlogging.basicConfig(format="%(name)s")\nlog = logging.getLogger(__name__)\n',
      'app = Flask(__name__)\n\n\n@app.before_request\ndef stamp():\n    pass\n\n\n',
      ...subjects(route, snake),
    ].join(''),
  };
  expect(await split(files, 'app.py')).toMatchInlineSnapshot(`
    [
      "shared.py: logging.basicConfig(format="%(name)s") app",
      "coupon_routes.py: load_coupon save_coupon log",
      "parcel_routes.py: load_parcel save_parcel log",
    ]
  `);
});
