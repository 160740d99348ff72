import { expect, test } from 'vitest';
import { broken } from './check.ts';

test('a Java class in the wrong package moves', async () => {
  const fixture = `
    -- src/main/java/shop/web/Page.java --
    package shop.web;

    import shop.core.Cart;

    public class Page { Cart cart; }
    -- src/main/java/shop/web/Menu.java --
    package shop.web;

    import shop.core.Cart;

    public class Menu { Cart cart; }
    -- src/main/java/shop/web/Money.java --
    package shop.web;

    public class Money {}
    -- src/main/java/shop/core/Cart.java --
    package shop.core;

    import shop.web.Money;

    public class Cart { Money total; }
  `;
  expect(await broken(fixture, 'src/main/java/shop/web/Page.java')).toMatchInlineSnapshot(`
    "Move Money.java to core to break a package cycle
    -- src/main/java/shop/core/Cart.java --
    package shop.core;

    public class Cart { Money total; }
    -- src/main/java/shop/core/Money.java --
    package shop.core;

    public class Money {}
    -- src/main/java/shop/web/Money.java is gone --
    "
  `);
});

test('Go packages get a task', async () => {
  const fixture = `
    -- go.mod --
    module shop
    -- a/a.go --
    package a

    import "shop/b"

    func A() { b.B() }
    -- b/b.go --
    package b

    import "shop/a"

    func B() { a.A() }
  `;
  expect(await broken(fixture, 'a/a.go')).toMatchInlineSnapshot(
    `"CANNOT_BREAK_CYCLE: in the cycle a -> b -> a, b/b.go:3 must stop importing A from a/a.go (moving one file does not untie the packages); pass what is needed as an argument, or part it from the code that needs the other side, then call break_cycle again"`,
  );
});
