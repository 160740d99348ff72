import { expect, test } from 'vitest';
import { moved, reviews } from './check.ts';

const SHOP = `
  -- go.mod --
  module example.com/shop
  -- main.go --
  package main

  import (
  	"fmt"

  	"example.com/shop/cart"
  )

  func main() { fmt.Println(cart.Total(), cart.Format(1)) }
  -- cart/cart.go --
  package cart

  func Total() int {
  	price := money{cents: 2}
  	return price.doubled()
  }
  -- cart/money.go --
  package cart

  import "strconv"

  // money is in cents.
  type money struct{ cents int }

  func (m money) doubled() int { return 2 * m.cents }

  func Format(n int) string { return digits(n) }

  func digits(n int) string { return strconv.Itoa(n) }
  -- cart/money_test.go --
  package cart

  import "testing"

  func TestDigits(t *testing.T) { digits(1) }
`;

test('a file goes to another package with its tests, and what the old one uses is exported', async () => {
  expect(await moved(SHOP, 'cart/money.go', 'price/')).toMatchInlineSnapshot(`
    "
    -- cart/cart.go --
    package cart

    import pricepkg "example.com/shop/price"

    func Total() int {
    	price := pricepkg.Money{Cents: 2}
    	return price.Doubled()
    }
    -- cart/money.go is gone --
    -- cart/money_test.go is gone --
    -- main.go --
    package main

    import (
    	"fmt"

    	"example.com/shop/cart"
    	"example.com/shop/price"
    )

    func main() { fmt.Println(cart.Total(), price.Format(1)) }
    -- price/money.go --
    package price

    import "strconv"

    // Money is in cents.
    type Money struct{ Cents int }

    func (m Money) Doubled() int { return 2 * m.Cents }

    func Format(n int) string { return digits(n) }

    func digits(n int) string { return strconv.Itoa(n) }
    -- price/money_test.go --
    package price

    import "testing"

    func TestDigits(t *testing.T) { digits(1) }
    warning: Comments or messages still say cents: cart/money.go:5.
    warning: Now exported, since both packages use them: Money, Cents, Doubled.
    "
  `);
});

test('symbols take their private helpers, and users in the new package lose the qualifier', async () => {
  const fixture = `${SHOP.replace('digits(1)', 'Total()')}
  -- text/text.go --
  package text

  import "example.com/shop/cart"

  func Label() string { return cart.Format(2) }
  `;
  expect(await moved(fixture, 'cart/money.go', 'text/text.go', ['Format'])).toMatchInlineSnapshot(`
    "
    -- cart/money.go --
    package cart

    // money is in cents.
    type money struct{ cents int }

    func (m money) doubled() int { return 2 * m.cents }
    -- main.go --
    package main

    import (
    	"fmt"

    	"example.com/shop/cart"
    	"example.com/shop/text"
    )

    func main() { fmt.Println(cart.Total(), text.Format(1)) }
    -- text/text.go --
    package text

    import "strconv"

    func Label() string { return Format(2) }

    func Format(n int) string { return digits(n) }

    func digits(n int) string { return strconv.Itoa(n) }
    warning: Also moved, since they belong with the rest: digits.
    "
  `);
});

test('code that needs its old package imports it', async () => {
  expect(await moved(SHOP, 'cart/cart.go', 'till/till.go', ['Total'])).toContain('price := cart.Money{Cents: 2}');
});

test('a method is never parted from its type', async () => {
  expect(await moved(SHOP, 'cart/money.go', 'price/price.go', ['money.doubled'])).toMatch(
    /^CANNOT_MOVE: money.doubled would be parted/,
  );
  const apart = `${SHOP}  -- cart/more.go --\n  package cart\n  func (m money) half() int { return 1 }\n`;
  expect(await moved(apart, 'cart/money.go', 'price/')).toMatch(/^CANNOT_MOVE: money.half would be parted/);
});

test('packages may not import each other, directly or through a test', async () => {
  const mutual = SHOP.replace('return digits(n)', 'return digits(n + Total())');
  expect(await moved(mutual, 'cart/money.go', 'price/')).toMatch(/^WOULD_MAKE_CYCLE: package cart would import money/);
  const inTest = `${SHOP}  -- till/till.go --\n  package till\n  import "example.com/shop/cart"\n  var Sum = cart.Total()\n`;
  expect(await moved(inTest, 'cart/money.go', 'till/till.go', ['Format', 'digits'])).toMatch(
    /^WOULD_MAKE_CYCLE: cart\/money_test.go/,
  );
});

test('nothing can be imported from a program', async () => {
  expect(await moved(SHOP, 'cart/money.go', './')).toMatch(/^CANNOT_MOVE: money would be in a program/);
});

test('an init function that no program would import is reviewed', async () => {
  const fixture = `${SHOP}  -- cart/start.go --\n  package cart\n  import "fmt"\n  func init() { fmt.Println() }\n`;
  expect(await reviews(fixture, 'cart/start.go', 'boot/')).toEqual([
    expect.stringContaining('this would no longer run'),
  ]);
});

test('a new import path is reviewed if packages that print would start in another order', async () => {
  const printer = (name) =>
    `-- ${name}/${name}.go --\npackage ${name}\nimport "fmt"\nfunc init() { fmt.Println("${name}") }\n`;
  const fixture = `-- go.mod --\nmodule x.io/m\n-- main.go --\npackage main\nimport _ "x.io/m/b"\nimport _ "x.io/m/c"\nfunc main() {}\n${printer('b')}${printer('c')}`;
  expect(await reviews(fixture, 'b', 'a')).toEqual([]);
  expect(await reviews(fixture, 'b', 'd')).toEqual(['review c/c.go:3: this would run before b/b.go:3, and both print']);
});

test('a package that loses a library may start sooner, which is reviewed if another prints too', async () => {
  const printer = (name) => `package ${name}\nimport "fmt"\nfunc init() { fmt.Println("${name}") }\n`;
  const files = {
    'go.mod': 'module x.io/m\n',
    'main.go': 'package main\nimport _ "x.io/m/b"\nimport _ "x.io/m/c"\nfunc main() {}\n',
    'b/b.go': printer('b'),
    'b/upper.go': 'package b\nimport "strings"\nfunc Upper() string { return strings.ToUpper("") }\n',
    'c/c.go': printer('c'),
  };
  expect(await reviews(files, 'b/upper.go', 'text/')).toEqual([expect.stringContaining('and both print')]);
});
