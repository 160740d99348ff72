import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { findSourceFile, findSymbol } from '../../src/graph/find-symbol.ts';
import { testsReaching } from '../../src/queries/gates/tests-reaching.ts';
import { openView } from '../../src/workspace/open.ts';

/** The tests of `file` or `file#symbol`, each as `file depth link`. */
async function reaching(fixture, target) {
  const [file, symbol] = target.split('#');
  const view = await openView(tempFolder(fixture));
  const subjects = symbol ? { symbols: findSymbol(view, { file, symbol }) } : { files: [findSourceFile(view, file)] };
  return testsReaching(view.graph, subjects).map((it) => `${it.file.path} ${it.depth} ${it.link}`);
}

const SHOP = `
  -- index.ts --
  export * from './cart';
  export * from './tax';
  export * from './checkout';
  import './polyfill';
  -- cart.ts --
  export function add() {}
  export function clear() {}
  -- tax.ts --
  export function rate() {}
  -- polyfill.ts --
  globalThis.shop = {};
  -- checkout.ts --
  import { add } from './cart';
  export const pay = () => add();
  -- lonely.ts --
  export const nothing = 0;
  -- test/cart.test.ts --
  import { clear } from '../index';
  clear();
  -- test/checkout.test.ts --
  import { pay } from '../index';
  pay();
  -- test/tax.test.ts --
  import { rate } from '../index';
  rate();
`;

test.each([
  ['cart.ts', ['test/cart.test.ts 1 use', 'test/checkout.test.ts 2 use']],
  ['tax.ts', ['test/tax.test.ts 1 use']],
  ['checkout.ts#pay', ['test/checkout.test.ts 1 use']],
  ['test/tax.test.ts', ['test/tax.test.ts 0 use']],
  ['lonely.ts', []],
  ['polyfill.ts', ['test/cart.test.ts 2 import', 'test/checkout.test.ts 2 import', 'test/tax.test.ts 2 import']],
])('a barrel file does not join %s to the tests of its neighbours', async (target, expected) => {
  expect(await reaching(SHOP, target)).toEqual(expected);
});

test('of two tests that are as near, the one that uses more of the file comes first', async () => {
  const fixture = {
    'shop.py': 'def open(): pass\ndef close(): pass',
    'test_a.py': 'import shop\nshop.open()',
    'test_b.py': 'import shop\nshop.open()\nshop.close()',
  };
  expect(await reaching(fixture, 'shop.py')).toEqual(['test_b.py 1 use', 'test_a.py 1 use']);
});

test('a helper is passed through, and is not itself a test', async () => {
  const fixture = `
    -- shop.py --
    def connect(): pass
    -- tests/helpers.py --
    from shop import connect
    def session(): return connect()
    -- tests/test_orders.py --
    from tests.helpers import session
    def test_order(): session()
  `;
  expect(await reaching(fixture, 'shop.py')).toEqual(['tests/test_orders.py 2 use']);
});

test('a call on an unknown receiver counts by name, if no other file has that name', async () => {
  const fixture = `
    -- shop.py --
    class Shop:
        def restock(self): pass
    -- tests/test_orders.py --
    def test_order(shop): shop.restock()
  `;
  expect(await reaching(fixture, 'shop.py')).toEqual(['tests/test_orders.py 1 name']);
});

test('a Rust file with tests inside is its own test', async () => {
  const fixture = `
    -- Cargo.toml --
    [package]
    name = "shop"
    -- src/lib.rs --
    pub fn add() {}
    #[cfg(test)]
    mod tests {
        #[test]
        fn adds() { super::add(); }
    }
  `;
  expect(await reaching(fixture, 'src/lib.rs')).toEqual(['src/lib.rs 0 use']);
});

test('a test is named after its subject even if that ends in capitals, and a theory is a test', async () => {
  const fixture = `
    -- src/main/java/URL.java --
    public class URL { public static void parse() {} }
    -- src/test/java/Laws.java --
    class Laws { @Theory void holds() { URL.parse(); } }
    -- src/test/java/URLTest.java --
    class URLTest { @Test void parses() { URL.parse(); } }
  `;
  expect(await reaching(fixture, 'src/main/java/URL.java')).toEqual([
    'src/test/java/URLTest.java 1 use',
    'src/test/java/Laws.java 1 use',
  ]);
});
