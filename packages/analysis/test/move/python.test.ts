import { describe, expect, test } from 'vitest';
import { afterRoundTrip, moved } from './check.ts';

describe('a module', () => {
  const APP = `
    -- pyproject.toml --
    [project]
    name = "shop"
    scripts = { total = "shop.cart:total" }
    [tool.isort]
    -- shop/__init__.py --
    from .cart import total
    -- shop/cart.py --
    from . import tax
    from .tax import RATE

    def total():
        return tax.RATE + RATE
    -- shop/tax.py --
    RATE = 2
    -- shop/page.py --
    from shop import cart, tax

    def show():
        from .cart import total
        return f"{cart.total()} {tax.RATE} {total()}"
    -- tests/test_cart.py --
    from unittest import mock

    import shop.cart
    import shop.tax

    @mock.patch("shop.cart.RATE", 3)
    def test_total():
        assert shop.cart.total() == shop.tax.RATE, "shop.cart"
  `;

  test('is imported, and imports, as each file did', async () => {
    expect(await moved(APP, 'shop/cart.py', 'shop/trade/basket.py')).toMatchInlineSnapshot(`
      "
      -- shop/__init__.py --
      from .trade.basket import total
      -- shop/cart.py is gone --
      -- shop/page.py --
      from shop import tax
      from shop.trade import basket

      def show():
          from .trade.basket import total
          return f"{basket.total()} {tax.RATE} {total()}"
      -- shop/trade/__init__.py --
      -- shop/trade/basket.py --
      from .. import tax
      from ..tax import RATE

      def total():
          return tax.RATE + RATE
      -- tests/test_cart.py --
      from unittest import mock

      import shop.tax
      import shop.trade.basket

      @mock.patch("shop.trade.basket.RATE", 3)
      def test_total():
          assert shop.trade.basket.total() == shop.tax.RATE, "shop.cart"
      review pyproject.toml:3: shop.cart names the old module; the code is now in shop.trade.basket
      review tests/test_cart.py:8: shop.cart names the old module; the code is now in shop.trade.basket
      warning: Public API changes: shop.cart is now shop.trade.basket. Outside code that imports it from there must follow.
      "
    `);
  });

  test('comes back to the same bytes', async () => {
    expect(await afterRoundTrip(APP, 'shop/cart.py', 'shop/trade/basket.py')).toBe('');
    expect(await afterRoundTrip(APP, 'shop/cart.py', 'shop/cart/__init__.py')).toBe('');
  });

  test('keeps the comment of an import that is sorted to another line', async () => {
    const fixture = {
      'setup.cfg': '[isort]\n',
      'a.py': '',
      'b.py': '',
      'main.py': 'import a  # noqa: F401\nimport b\n',
    };
    expect(await moved(fixture, 'a.py', 'c.py')).toContain('-- main.py --\nimport b\nimport c  # noqa: F401\n');
  });

  test('keeps its old name where the new one is taken', async () => {
    const fixture = { 'text.py': 'A = 1\n', 'main.py': 'import text\n\nwords = text.A\n' };
    expect(await moved(fixture, 'text.py', 'words.py')).toMatchInlineSnapshot(`
      "
      -- main.py --
      import words as text

      words = text.A
      -- text.py is gone --
      -- words.py --
      A = 1
      "
    `);
  });

  test('is known by its whole name in a package with no __init__.py', async () => {
    const fixture = {
      'app/db/rows.py': 'def load(): ...\n',
      'app/api/users.py': 'from ..db.rows import load\n',
      'test_rows.py': 'from app.db import rows\npatch("app.db.rows.load")\n',
    };
    expect(await moved(fixture, 'app/db/rows.py', 'app/store/rows.py')).toMatchInlineSnapshot(`
      "
      -- app/api/users.py --
      from ..store.rows import load
      -- app/db/rows.py is gone --
      -- app/store/rows.py --
      def load(): ...
      -- test_rows.py --
      from app.store import rows
      patch("app.store.rows.load")
      "
    `);
  });

  test('is refused a package that loads its importers', async () => {
    const fixture = `
      -- app/__init__.py --
      -- app/text.py --
      def stem(): ...
      -- app/files.py --
      from app.text import stem
      def read(): ...
      -- app/web/__init__.py --
      from app.files import read
    `;
    expect(await moved(fixture, 'app/text.py', 'app/web/text.py')).toMatchInlineSnapshot(
      `"WOULD_MAKE_CYCLE: importing app/files.py would ask for read before it is defined: app/files.py -> app/web/__init__.py -> app/files.py; choose another place"`,
    );
    expect(await moved(fixture, 'app/text.py', 'app/my-text.py')).toContain("cannot be part of a module's name");
    expect(await moved(fixture, 'app/text.py', 'app/web.py')).toContain('would clash with app/web/__init__.py');
  });
});

describe('symbols', () => {
  const SHOP = `
    -- shop/__init__.py --
    from .cart import *
    -- shop/money.py --
    class Money: ...
    -- shop/cart.py --
    """The cart."""

    from __future__ import annotations

    import logging
    import os
    from typing import TYPE_CHECKING

    if TYPE_CHECKING:
        from .money import Money

    __all__ = ["Cart", "total"]

    logger = logging.getLogger(__name__)
    _RATE = 2


    class Cart:
        def show(self):
            logger.info(total(self))


    # With tax.
    def total(cart: Cart) -> Money:
        from .money import Money as Sum

        logger.debug(os.name)
        return Sum(_RATE)
    -- shop/page.py --
    from shop.cart import Cart, total

    total(Cart())
    -- shop/report.py --
    from . import cart

    cart.total(None)
  `;

  test('take what they need to a new module, and their users follow', async () => {
    expect(await moved(SHOP, 'shop/cart.py', 'shop/tax/sums.py', ['total'])).toMatchInlineSnapshot(`
      "
      -- shop/cart.py --
      """The cart."""

      from __future__ import annotations

      import logging

      from .tax.sums import total

      __all__ = ["Cart", "total"]

      logger = logging.getLogger(__name__)


      class Cart:
          def show(self):
              logger.info(total(self))
      -- shop/page.py --
      from shop.cart import Cart
      from shop.tax.sums import total

      total(Cart())
      -- shop/report.py --
      from .tax import sums

      sums.total(None)
      -- shop/tax/__init__.py --
      -- shop/tax/sums.py --
      from __future__ import annotations

      import logging
      import os
      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from ..cart import Cart
          from ..money import Money

      __all__ = ["total"]

      logger = logging.getLogger(__name__)

      _RATE = 2


      # With tax.
      def total(cart: Cart) -> Money:
          from ..money import Money as Sum

          logger.debug(os.name)
          return Sum(_RATE)
      warning: Also moved, since they belong with the rest: _RATE.
      "
    `);
  });

  test('join the imports of a module that exists, above its main block', async () => {
    const fixture = `
      -- a.py --
      import sys
      from os import name, sep


      def home():
          return sep + sys.prefix


      def system():
          return name
      -- b.py --
      from os import curdir


      def here():
          return curdir


      if __name__ == "__main__":
          here()
      -- test_a.py --
      from unittest.mock import patch

      patch("a.home")
      patch("a.sep")
    `;
    expect(await moved(fixture, 'a.py', 'b.py', ['home'])).toMatchInlineSnapshot(`
      "
      -- a.py --
      from os import name


      def system():
          return name
      -- b.py --
      import sys
      from os import curdir, sep


      def here():
          return curdir


      def home():
          return sep + sys.prefix


      if __name__ == "__main__":
          here()
      -- test_a.py --
      from unittest.mock import patch

      patch("b.home")
      patch("a.sep")
      review test_a.py:4: a.sep names the old module; the code is now in b
      "
    `);
  });

  test('import what exists for the type checker alone under its guard', async () => {
    const guarded = 'import typing as t\n\nif t.TYPE_CHECKING:\n    class Proxy: ...\n\ng: "Proxy" = None\nh = 1\n';
    expect(await moved({ 'old.py': guarded }, 'old.py', 'new.py', ['g'])).toContain(
      '-- new.py --\nimport typing as t\n\nif t.TYPE_CHECKING:\n    from old import Proxy\n\ng: "Proxy" = None\n',
    );
  });

  test.each([
    ['count = 0\ndef a():\n    global count\n    count += 1\ndef b():\n    return count\n', 'count is assigned again'],
    ['try:\n    a = 1\nexcept Exception:\n    a = 2\n', 'defined inside `try:`'],
    ['def a():\n    b()\ndef b():\n    a()\nb()\n', 'WOULD_MAKE_CYCLE'],
  ])('are refused in %j', async (text, reason) => {
    expect(await moved({ 'old.py': text }, 'old.py', 'new.py', ['a'])).toContain(reason);
  });
});

test('a standard import is not taken for its namesake in a folder without __init__.py', async () => {
  const fixture = {
    'shop/__init__.py': '',
    'shop/logging.py': 'def create(): ...\n',
    'shop/core/app.py': 'import logging\n\nfrom ..logging import create\n\nlog: logging.Logger = create()\n',
  };
  expect(await afterRoundTrip(fixture, 'shop/logging.py', 'shop/core/logging.py')).toBe('');
});
