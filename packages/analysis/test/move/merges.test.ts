import { expect, test } from 'vitest';
import { moved, printed } from './check.ts';

test('a script joins another with its statements and its imports for effect, and is gone', async () => {
  const fixture = `
    -- package.json --
    { "private": true, "type": "module" }
    -- setup.js --
    globalThis.base = 2;
    -- tax.js --
    import './setup.js';

    const rates = [];
    rates.push(base);
    export function tax(n) {
      return n * rates[0];
    }
    -- cart.js --
    import { tax } from './tax.js';

    export const total = tax(3);
    -- main.js --
    import { total } from './cart.js';
    import * as taxes from './tax.js';
    console.log(total, taxes.tax(1));
  `;
  expect(await moved(fixture, 'tax.js', 'cart.js')).toMatchInlineSnapshot(`
    "
    -- cart.js --
    import './setup.js';

    const rates = [];
    rates.push(base);
    export function tax(n) {
      return n * rates[0];
    }

    export const total = tax(3);
    -- main.js --
    import { tax, total } from './cart.js';
    console.log(total, tax(1));
    -- tax.js is gone --
    "
  `);
  expect(await printed(fixture, 'tax.js', 'cart.js')).toEqual(['6 2\n', '6 2\n']);
});

test('a name that both files declare stops a merge', async () => {
  const fixture = '-- a.ts --\nconst n = 1;\nexport const a = n;\n-- b.ts --\nconst n = 2;\nexport const b = n;\n';
  expect(await moved(fixture, 'a.ts', 'b.ts')).toMatch(/^CANNOT_MOVE: n means something else in b.ts/);
});

const MODULES = `
  -- shop/__init__.py --
  -- shop/tax.py --
  import logging
  import math

  __all__ = ["RATE", "tax"]

  log = logging.getLogger(__name__)
  RATE = 2


  def tax(n):
      log.debug("tax")
      return math.ceil(n * RATE)
  -- shop/cart.py --
  import logging

  from shop.tax import tax

  __all__ = ["total"]

  log = logging.getLogger(__name__)


  def total():
      log.debug("total")
      return tax(3)
  -- main.py --
  from shop import tax
  from shop.cart import total

  print(total(), tax.RATE)
`;

test('a Python module joins another, with one logger and one __all__', async () => {
  expect(await moved(MODULES, 'shop/tax.py', 'shop/cart.py')).toMatchInlineSnapshot(`
    "
    -- main.py --
    from shop import cart
    from shop.cart import total

    print(total(), cart.RATE)
    -- shop/cart.py --
    import logging
    import math

    __all__ = ["RATE", "tax", "total"]

    log = logging.getLogger(__name__)


    RATE = 2


    def tax(n):
        log.debug("tax")
        return math.ceil(n * RATE)


    def total():
        log.debug("total")
        return tax(3)
    -- shop/tax.py is gone --
    "
  `);
});

test('a Python module stays if other code takes what it only imports', async () => {
  const fixture = `${MODULES}  -- other.py --\n  from shop.tax import math\n`;
  expect(await moved(fixture, 'shop/tax.py', 'shop/cart.py')).toContain('warning: shop/tax.py stays');
});

test('a new Python module lists in its __all__ what the old one listed', async () => {
  expect(await moved(MODULES, 'shop/tax.py', 'shop/rates.py', ['RATE'])).toMatchInlineSnapshot(`
    "
    -- main.py --
    from shop import rates
    from shop.cart import total

    print(total(), rates.RATE)
    -- shop/rates.py --
    __all__ = ["RATE"]

    RATE = 2
    -- shop/tax.py --
    import logging
    import math

    from shop.rates import RATE

    __all__ = ["RATE", "tax"]

    log = logging.getLogger(__name__)


    def tax(n):
        log.debug("tax")
        return math.ceil(n * RATE)
    "
  `);
});

test('a Go file joins another with its blank imports', async () => {
  const fixture = `
    -- go.mod --
    module shop
    -- a.go --
    package main

    import _ "image/png"

    func a() { b() }
    -- b.go --
    package main

    func b() {}
  `;
  expect(await moved(fixture, 'a.go', 'b.go')).toMatchInlineSnapshot(
    `
    "
    -- a.go is gone --
    -- b.go --
    package main

    import _ "image/png"

    func b() {}

    func a() { b() }
    "
  `,
  );
});

test('a logger that is named among the symbols keeps its name where that is shown', async () => {
  const fixture = `${MODULES}  -- logs.py --\n  FORMAT = "%(name)s"\n`.replace('__all__ = ["RATE", "tax"]', '');
  const result = await moved(fixture, 'shop/tax.py', 'shop/sums.py', ['tax', 'log']);
  expect(result).toContain('log = logging.getLogger("shop.tax")');
  expect(result).not.toContain('review');
});
