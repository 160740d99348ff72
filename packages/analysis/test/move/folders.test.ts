import { tempFolder, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planMove } from '../../src/index.ts';
import { afterRoundTrip, moved, reviews } from './check.ts';

const SCRIPTS = `
  -- package.json --
  { "private": true, "scripts": { "seed": "node src/cart/seed.js" } }
  -- tsconfig.json --
  { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
  -- src/main.ts --
  import { total } from '@/cart';
  import './cart/cart.css';
  -- src/tax.ts --
  export const rate = 1;
  -- src/cart/index.ts --
  export * from './lines/total';
  -- src/cart/lines/total.ts --
  import { rate } from '../../tax';
  import '../cart.css';
  export const total = rate;
  -- src/cart/seed.js --
  require('fs').readFileSync(__dirname + '/cart.css');
  -- src/cart/cart.css --
  a { color: red }
`;

test('a folder of scripts moves with its other files, and only the imports across its edge change', async () => {
  expect(await moved(SCRIPTS, 'src/cart', 'src/shop/basket')).toMatchInlineSnapshot(`
    "
    -- package.json --
    { "private": true, "scripts": { "seed": "node src/shop/basket/seed.js" } }
    -- src/cart/cart.css is gone --
    -- src/cart/index.ts is gone --
    -- src/cart/lines/total.ts is gone --
    -- src/cart/seed.js is gone --
    -- src/main.ts --
    import { total } from '@/shop/basket';
    import './shop/basket/cart.css';
    -- src/shop/basket/cart.css --
    a { color: red }
    -- src/shop/basket/index.ts --
    export * from './lines/total';
    -- src/shop/basket/lines/total.ts --
    import { rate } from '../../../tax';
    import '../cart.css';
    export const total = rate;
    -- src/shop/basket/seed.js --
    require('fs').readFileSync(__dirname + '/cart.css');
    "
  `);
  expect(await afterRoundTrip(SCRIPTS, 'src/cart', 'src/shop/basket')).toBe('');
});

test('a file that is not text goes along byte for byte', async () => {
  const root = tempFolder(SCRIPTS);
  const image = Buffer.from([0x89, 0, 0xff, 0, 0, 1]);
  writeFiles(root, { 'src/cart/logo.png': image });
  const { edits } = await planMove(root, { from: 'src/cart/', to: 'src/basket/' });
  expect(edits).toContainEqual({
    file: 'src/basket/logo.png',
    before: null,
    after: image,
    movedFrom: 'src/cart/logo.png',
  });
});

test('paths into the folder and out of it are reviewed', async () => {
  const fixture = `${SCRIPTS}
  -- Dockerfile --
  COPY src/cart /app/cart
  -- src/logo.svg --
  <svg />
  -- src/cart/logo.css --
  a { background: url(../logo.svg) }
  -- src/build.js --
  require('fs').readdirSync(require('path').join(__dirname, 'cart'));
  console.log('cart');
  `;
  expect(await reviews(fixture, 'src/cart', 'src/shop/basket')).toMatchInlineSnapshot(`
    [
      "review Dockerfile:1: src/cart names the old place of src/cart",
      "review src/build.js:1: cart names the old place of src/cart",
      "review src/cart/logo.css:1: ../logo.svg would lead to another place",
    ]
  `);
});

test('a folder goes inside one that exists, and never into itself or over another', async () => {
  expect(await moved(SCRIPTS, 'src/cart/lines', 'src')).toContain('-- src/lines/total.ts --');
  expect(await moved(SCRIPTS, 'src/cart', 'src/cart/lines')).toMatch(/^CANNOT_MOVE: .* lies inside it/);
  expect(await moved(SCRIPTS, 'src/cart', 'src')).toMatch(/^CANNOT_MOVE: src\/cart is src\/cart/);
  expect(await moved(SCRIPTS, 'src/cart', 'src/tax.ts')).toMatch(/^CANNOT_MOVE: src\/tax.ts exists/);
  expect(await moved('-- src/a/lib.rs --\npub fn a() {}\n', 'src/a', 'src/b')).toMatch(
    /^CANNOT_MOVE: src\/a holds rust/,
  );
});

test("a Python package is followed in every form of import, and in its parent's __all__", async () => {
  const fixture = `
    -- shop/__init__.py --
    __all__ = ["cart", "tax"]
    -- shop/tax.py --
    RATE = 1
    -- shop/cart/__init__.py --
    from .lines import total
    -- shop/cart/lines.py --
    from ..tax import RATE
    def total():
        return RATE
    -- main.py --
    from unittest import mock

    import shop.cart.lines
    from shop import cart
    from shop.cart.lines import total

    mock.patch("shop.cart.lines.total")
    print(shop.cart.lines.total(), cart.total(), total())
  `;
  expect(await moved(fixture, 'shop/cart', 'shop/basket')).toMatchInlineSnapshot(`
    "
    -- main.py --
    from unittest import mock

    import shop.basket.lines
    from shop import basket
    from shop.basket.lines import total

    mock.patch("shop.basket.lines.total")
    print(shop.basket.lines.total(), basket.total(), total())
    -- shop/__init__.py --
    __all__ = ["basket", "tax"]
    -- shop/basket/__init__.py --
    from .lines import total
    -- shop/basket/lines.py --
    from ..tax import RATE
    def total():
        return RATE
    -- shop/cart/__init__.py is gone --
    -- shop/cart/lines.py is gone --
    "
  `);
  expect(await moved(fixture, 'shop/cart', 'shop/sales/cart')).toContain('from ...tax import RATE');
});

test("a folder from which Python's names start keeps its imports", async () => {
  const fixture = '-- backend/main.py --\nimport db\n-- backend/db.py --\nURL = 1\n';
  expect(await moved(fixture, 'backend', 'apps/api')).toMatchInlineSnapshot(`
    "
    -- apps/api/db.py --
    URL = 1
    -- apps/api/main.py --
    import db
    -- backend/db.py is gone --
    -- backend/main.py is gone --
    "
  `);
});

test('a Go package takes its new name and path, under an alias where the name is taken', async () => {
  const fixture = `
    -- go.mod --
    module example.com/shop
    -- Makefile --
    FLAGS = -X example.com/shop/cart.Version=1
    -- cart/cart.go --
    // Package cart adds up.
    package cart

    var Version string
    -- cart/lines/lines.go --
    package lines

    const Most = 1
    -- tax/tax.go --
    package tax

    import "example.com/shop/cart"

    func Of(trolley string) string { return trolley + cart.Version }
    -- main.go --
    package main

    import (
    	"example.com/shop/cart"
    	"example.com/shop/cart/lines" // limits
    	"example.com/shop/tax"
    )

    func main() { println(tax.Of(cart.Version), lines.Most) }
  `;
  expect(await moved(fixture, 'cart', 'trolley')).toMatchInlineSnapshot(`
    "
    -- cart/cart.go is gone --
    -- cart/lines/lines.go is gone --
    -- main.go --
    package main

    import (
    	"example.com/shop/tax"
    	"example.com/shop/trolley"
    	"example.com/shop/trolley/lines" // limits
    )

    func main() { println(tax.Of(trolley.Version), lines.Most) }
    -- tax/tax.go --
    package tax

    import cart "example.com/shop/trolley"

    func Of(trolley string) string { return trolley + cart.Version }
    -- trolley/cart.go --
    // Package trolley adds up.
    package trolley

    var Version string
    -- trolley/lines/lines.go --
    package lines

    const Most = 1
    review Makefile:1: example.com/shop/cart is now example.com/shop/trolley
    "
  `);
  expect(await moved(fixture, 'cart', 'tax/internal/cart')).toMatch(
    /^CANNOT_MOVE: main.go could not import .* internal/,
  );
});

test('a Java package is renamed with its tests, and nothing has to become public', async () => {
  const fixture = `
    -- src/main/java/shop/cart/Cart.java --
    package shop.cart;
    public class Cart { Line line; }
    -- src/main/java/shop/cart/Line.java --
    package shop.cart;
    class Line {}
    -- src/main/java/shop/Main.java --
    package shop;
    import shop.cart.*;
    class Main { Cart one; shop.cart.Cart other; String name = "shop.cart.Cart"; }
    -- src/test/java/shop/cart/LineTest.java --
    package shop.cart;
    class LineTest { Line line; }
  `;
  expect(await moved(fixture, 'src/main/java/shop/cart', 'src/main/java/shop/basket')).toMatchInlineSnapshot(`
    "
    -- src/main/java/shop/Main.java --
    package shop;
    import shop.basket.*;
    class Main { Cart one; shop.basket.Cart other; String name = "shop.cart.Cart"; }
    -- src/main/java/shop/basket/Cart.java --
    package shop.basket;
    public class Cart { Line line; }
    -- src/main/java/shop/basket/Line.java --
    package shop.basket;
    class Line {}
    -- src/main/java/shop/cart/Cart.java is gone --
    -- src/main/java/shop/cart/Line.java is gone --
    -- src/test/java/shop/basket/LineTest.java --
    package shop.basket;
    class LineTest { Line line; }
    -- src/test/java/shop/cart/LineTest.java is gone --
    review src/main/java/shop/Main.java:3: shop.cart is now shop.basket
    warning: Also moved, since they are in the same packages: src/test/java/shop/cart/LineTest.java.
    "
  `);
});

test('an Alembic revision is reviewed if it leaves its folder of versions', async () => {
  const fixture = `
    -- alembic.ini --
    [alembic]
    script_location = db
    -- db/env.py --
    from alembic import context
    -- db/versions/a1_start.py --
    revision = "a1"
    down_revision = None
    def upgrade():
        pass
  `;
  const lost = expect.stringContaining('Alembic would not look for this revision');
  expect(await reviews(fixture, 'db/versions/a1_start.py', 'db/old/')).toEqual([lost]);
  expect(await reviews(fixture, 'db/versions', 'history')).toEqual([lost]);
  expect(await reviews(fixture, 'db/versions/a1_start.py', 'db/versions/a1_first.py')).toEqual([]);
});

test('a folder of files that a framework finds by its name is reviewed', async () => {
  const fixture = { 'app.py': 'from flask import Flask\napp = Flask(__name__)\n', 'templates/home.html': '<p></p>\n' };
  expect(await reviews(fixture, 'templates', 'pages')).toEqual([expect.stringContaining('under templates')]);
});

test('a file that is named from beside it, in a directive or a comment, is named so still', async () => {
  const code = 'import _ "embed"\n\n// See note.txt.\n//\n//go:embed note.txt\nvar note string\n';
  const files = { 'go.mod': 'module x.io/m\n', 'a/a.go': `package a\n\n${code}`, 'a/note.txt': 'hi\n' };
  expect(await moved(files, 'a', 'lib/a')).toContain(code);
});
