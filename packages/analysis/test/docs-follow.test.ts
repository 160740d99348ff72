import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planMove, planRename } from '../src/index.ts';

/** The files of which only prose changes, as they would be; then the reviews and warnings. */
function prose({ edits, needs_review, warnings }) {
  return [
    '\n',
    ...edits.filter(({ isProse }) => isProse).map(({ file, after }) => `-- ${file} --\n${after}`),
    ...needs_review.map(({ file, line, reason }) => `review ${file}:${line}: ${reason}\n`),
    ...warnings.map((it) => `warning: ${it}\n`),
  ].join('');
}

const renamed = async (fixture, symbol, newName) => prose(await planRename(tempFolder(fixture), { symbol, newName }));
const moved = async (fixture, from, to, symbols = undefined) =>
  prose(await planMove(tempFolder(fixture), { from, to, symbols }));

const FENCE = '```';

const SCRIPTS = `
  -- package.json --
  { "name": "shop", "private": true }
  -- src/lib/cart.ts --
  export function cartTotal() {}
  export function total() {}
  -- src/main.ts --
  // Unlike \`cartTotal\` in src/lib/cart.ts, this rounds nothing.
  export const rate = 1;
  -- CHANGELOG.md --
  Added \`cartTotal\` to src/lib/cart.ts.
  -- docs/adr/0001-sums.md --
  We chose \`cartTotal\`, in src/lib/cart.ts.
  -- docs/guide.md --
  See [sums](#carttotal) and [the source](../src/lib/cart.ts#L1), \`lib/cart.ts\` or https://example.com/src/lib/cart.ts.

  ## \`cartTotal()\`

  | name          | gives     |
  | ------------- | --------- |
  | \`cartTotal\`   | the total |

  The cartTotal is a \`total\`.

  ${FENCE}ts
  import { cartTotal, total } from '@/lib/cart';

  console.log('total', { total: total() }, cartTotal(), order.total);
  ${FENCE}
`;

const PYTHON = `
  -- shop/__init__.py --
  -- shop/cart.py --
  class Cart:
      def add(self):
          pass


  def send_file():
      pass
  -- shop/page.py --
  """Draws a :class:\`shop.cart.Cart\`.

  >>> from shop.cart import Cart
  >>> Cart().add()
  """
  from werkzeug.utils import send_file
  -- docs/api.rst --
  \`\`shop.cart\`\`
  =============

  .. currentmodule:: shop.cart

  .. autoclass:: Cart
     :members: add

  Call :meth:\`~Cart.add\` or :meth:\`set.add\`, then add :func:\`send_file\`, which wraps
  :func:\`werkzeug.utils.send_file\`::

      from shop.cart import Cart, send_file

      basket = Cart()
      basket.add()
      seen.add(send_file())
`;

describe('a rename', () => {
  test('rewrites code spans and examples, keeps tables and anchors right, and spares records', async () => {
    expect(await renamed(SCRIPTS, 'cartTotal', 'sumCart')).toMatchInlineSnapshot(`
      "
      -- docs/guide.md --
      See [sums](#sumcart) and [the source](../src/lib/cart.ts#L1), \`lib/cart.ts\` or https://example.com/src/lib/cart.ts.

      ## \`sumCart()\`

      | name          | gives     |
      | ------------- | --------- |
      | \`sumCart\`     | the total |

      The cartTotal is a \`total\`.

      \`\`\`ts
      import { sumCart, total } from '@/lib/cart';

      console.log('total', { total: total() }, sumCart(), order.total);
      \`\`\`
      -- src/main.ts --
      // Unlike \`sumCart\` in src/lib/cart.ts, this rounds nothing.
      export const rate = 1;
      warning: Documents still say cartTotal: docs/guide.md:9.
      "
    `);
  });

  test('takes a common word only where an example imports it', async () => {
    expect(await renamed(SCRIPTS, 'total', 'sum')).toMatchInlineSnapshot(`
      "
      -- docs/guide.md --
      See [sums](#carttotal) and [the source](../src/lib/cart.ts#L1), \`lib/cart.ts\` or https://example.com/src/lib/cart.ts.

      ## \`cartTotal()\`

      | name          | gives     |
      | ------------- | --------- |
      | \`cartTotal\`   | the total |

      The cartTotal is a \`total\`.

      \`\`\`ts
      import { cartTotal, sum } from '@/lib/cart';

      console.log('total', { total: sum() }, cartTotal(), order.total);
      \`\`\`
      warning: Documents still say total: docs/guide.md:9, docs/guide.md:14.
      "
    `);
  });

  test('follows a member through its class and its instances', async () => {
    expect(await renamed(PYTHON, 'Cart.add', 'put')).toMatchInlineSnapshot(`
      "
      -- docs/api.rst --
      \`\`shop.cart\`\`
      =============

      .. currentmodule:: shop.cart

      .. autoclass:: Cart
         :members: put

      Call :meth:\`~Cart.put\` or :meth:\`set.add\`, then add :func:\`send_file\`, which wraps
      :func:\`werkzeug.utils.send_file\`::

          from shop.cart import Cart, send_file

          basket = Cart()
          basket.put()
          seen.add(send_file())
      -- shop/page.py --
      """Draws a :class:\`shop.cart.Cart\`.

      >>> from shop.cart import Cart
      >>> Cart().put()
      """
      from werkzeug.utils import send_file
      warning: Documents still say add: docs/api.rst:9, docs/api.rst:16.
      "
    `);
  });

  test("leaves a library's namesake", async () => {
    expect(await renamed(PYTHON, 'send_file', 'deliver')).toMatchInlineSnapshot(`
      "
      -- docs/api.rst --
      \`\`shop.cart\`\`
      =============

      .. currentmodule:: shop.cart

      .. autoclass:: Cart
         :members: add

      Call :meth:\`~Cart.add\` or :meth:\`set.add\`, then add :func:\`deliver\`, which wraps
      :func:\`werkzeug.utils.send_file\`::

          from shop.cart import Cart, deliver

          basket = Cart()
          basket.add()
          seen.add(deliver())
      "
    `);
  });
});

describe('a move', () => {
  test('of a file rewrites links, paths and imports', async () => {
    expect(await moved(SCRIPTS, 'src/lib/cart.ts', 'src/shop/basket.ts')).toMatchInlineSnapshot(`
      "
      -- docs/guide.md --
      See [sums](#carttotal) and [the source](../src/shop/basket.ts#L1), \`shop/basket.ts\` or https://example.com/src/lib/cart.ts.

      ## \`cartTotal()\`

      | name          | gives     |
      | ------------- | --------- |
      | \`cartTotal\`   | the total |

      The cartTotal is a \`total\`.

      \`\`\`ts
      import { cartTotal, total } from '@/shop/basket';

      console.log('total', { total: total() }, cartTotal(), order.total);
      \`\`\`
      -- src/main.ts --
      // Unlike \`cartTotal\` in src/shop/basket.ts, this rounds nothing.
      export const rate = 1;
      "
    `);
  });

  test('of a symbol splits an import', async () => {
    const result = await moved(SCRIPTS, 'src/lib/cart.ts', 'src/lib/sums.ts', ['total']);
    expect(result).toContain("import { cartTotal } from '@/lib/cart';\nimport { total } from '@/lib/sums';\n");
  });

  test('of a module rewrites its dotted name, in a doctest too', async () => {
    expect(await moved(PYTHON, 'shop/cart.py', 'shop/basket.py')).toMatchInlineSnapshot(`
      "
      -- docs/api.rst --
      \`\`shop.basket\`\`
      ===============

      .. currentmodule:: shop.basket

      .. autoclass:: Cart
         :members: add

      Call :meth:\`~Cart.add\` or :meth:\`set.add\`, then add :func:\`send_file\`, which wraps
      :func:\`werkzeug.utils.send_file\`::

          from shop.basket import Cart, send_file

          basket = Cart()
          basket.add()
          seen.add(send_file())
      -- shop/page.py --
      """Draws a :class:\`shop.basket.Cart\`.

      >>> from shop.basket import Cart
      >>> Cart().add()
      """
      from werkzeug.utils import send_file
      "
    `);
  });

  test('of a function gives its references the new module', async () => {
    expect(await moved(PYTHON, 'shop/cart.py', 'shop/files.py', ['send_file'])).toMatchInlineSnapshot(`
      "
      -- docs/api.rst --
      \`\`shop.cart\`\`
      =============

      .. currentmodule:: shop.cart

      .. autoclass:: Cart
         :members: add

      Call :meth:\`~Cart.add\` or :meth:\`set.add\`, then add :func:\`~shop.files.send_file\`, which wraps
      :func:\`werkzeug.utils.send_file\`::

          from shop.cart import Cart
          from shop.files import send_file

          basket = Cart()
          basket.add()
          seen.add(send_file())
      "
    `);
  });
});

test('documents with CRLF and a BOM change as plain ones do', async () => {
  const files = (dress) => ({
    'shop/__init__.py': '',
    'shop/cart.py': 'def cart_total():\n    pass\n',
    'docs/a.rst': dress(
      '``cart_total``\n==============\n\nSo::\n\n    cart_total(é)\n\n========== ===\n:func:`cart_total`   a\n========== ===\n',
    ),
    'docs/b.md': dress(`# \`cart_total\`\n\n${FENCE}py\ncart_total()\n${FENCE}\n\n## Changelog\n\n\`cart_total\`\n`),
  });
  const plain = await renamed(files(String), 'cart_total', 'sum_up');
  const dressed = await renamed(
    files((it) => `\ufeff${it.replaceAll('\n', '\r\n')}`),
    'cart_total',
    'sum_up',
  );
  expect(plain).toMatchInlineSnapshot(`
    "
    -- docs/a.rst --
    \`\`sum_up\`\`
    ==========

    So::

        sum_up(é)

    ========== ===
    :func:\`sum_up\`       a
    ========== ===
    -- docs/b.md --
    # \`sum_up\`

    \`\`\`py
    sum_up()
    \`\`\`

    ## Changelog

    \`cart_total\`
    "
  `);
  expect(dressed.replace(/[\r\ufeff]/g, '')).toBe(plain);
});
