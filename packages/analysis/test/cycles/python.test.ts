import { describe, expect, test } from 'vitest';
import { broken } from './check.ts';

test('a name is imported past its package', async () => {
  const fixture = `
    -- shop/__init__.py --
    from .tax import rate as tax_rate
    from .cart import total
    -- shop/tax.py --
    def rate():
        return 2
    -- shop/cart.py --
    from shop import tax_rate


    def total():
        return tax_rate()
  `;
  expect(await broken(fixture, 'shop/cart.py')).toMatchInlineSnapshot(`
    "Import from the defining files to break an import cycle
    -- shop/cart.py --
    from shop.tax import rate as tax_rate


    def total():
        return tax_rate()
    "
  `);
});

describe('a name in annotations', () => {
  const shop = (head, user) => `
    -- shop/__init__.py --
    -- shop/cart.py --
    from shop import report


    class Cart:
        def show(self):
            return report.describe(self)
    -- shop/report.py --
    ${head}
    from shop import cart


    ${user.join('\n    ')}
  `;
  const DESCRIBE = ['def describe(it: cart.Cart, others: list[cart.Cart] | None = None) -> str:', '    return str(it)'];

  test('is imported for the type checker, and quoted', async () => {
    expect(await broken(shop('"""Reports."""', DESCRIBE), 'shop/cart.py')).toMatchInlineSnapshot(`
      "Import types as types to break an import cycle
      -- shop/report.py --
      """Reports."""

      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from shop import cart


      def describe(it: "cart.Cart", others: "list[cart.Cart] | None" = None) -> str:
          return str(it)
      "
    `);
  });

  test('needs no quotes where annotations are deferred', async () => {
    expect(await broken(shop('from __future__ import annotations\n', DESCRIBE), 'shop/cart.py')).toMatchInlineSnapshot(`
      "Import types as types to break an import cycle
      -- shop/report.py --
      from __future__ import annotations

      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from shop import cart


      def describe(it: cart.Cart, others: list[cart.Cart] | None = None) -> str:
          return str(it)
      "
    `);
  });

  test.each([
    ['a decorator', ['@functools.singledispatch', ...DESCRIBE]],
    ['a cast', ['def describe(it):', '    return typing.cast(cart.Cart, it)']],
    [
      'a model',
      ['class Form(pydantic.BaseModel):', '    it: cart.Cart', 'def describe(it):', '    return Form(it=it)'],
    ],
  ])('stays a value for %s', async (_, user) => {
    const result = await broken(shop('import functools, pydantic, typing', user), 'shop/cart.py');
    expect(result).not.toContain('TYPE_CHECKING');
  });
});
