import { expect, test } from 'vitest';
import { merged } from './check.ts';

const MODULE = `
  -- go.mod --
  module example.com/shop`;

const store = (name) => `
  -- internal/${name}/${name}.go --
  package ${name}

  import "strings"

  const separator = ","

  // splitAll cuts a list into its items.
  func splitAll(text string) []string {
  \ttext = strings.TrimSpace(text)
  \treturn strings.Split(text, separator)
  }

  func Count(text string) int { return len(splitAll(text${name === 'cart' ? ' + separator' : ''})) }`;

test('Go copies in two packages go to a third, exported, with the constant that they share', async () => {
  const places = 'internal/cart/cart.go:8 internal/order/order.go:8';
  expect(await merged(`${MODULE}${store('cart')}${store('order')}\n`, places)).toMatchInlineSnapshot(`
    "Merge 2 copies into SplitAll in internal/shared/shared.go
    -- internal/cart/cart.go --
    package cart

    import "example.com/shop/internal/shared"

    func Count(text string) int { return len(shared.SplitAll(text + shared.Separator)) }
    -- internal/order/order.go --
    package order

    import "example.com/shop/internal/shared"

    func Count(text string) int { return len(shared.SplitAll(text)) }
    -- internal/shared/shared.go --
    package shared

    import "strings"

    const Separator = ","

    // SplitAll cuts a list into its items.
    func SplitAll(text string) []string {
    	text = strings.TrimSpace(text)
    	return strings.Split(text, Separator)
    }
    warning: Also in internal/shared/shared.go, since each copy had the same: Separator.
    "
  `);
});

test('Go methods that differ in constants share one, with the types that those have', async () => {
  const method = (name) => `
  func (s *Server) Reply${name}(w http.ResponseWriter, notes ...string) error {
  \ts.count++
  \ts.wait(${name.length})
  \tw.WriteHeader(http.Status${name})
  \tfor _, note := range notes {
  \t\tw.Write([]byte(note))
  \t}
  \treturn nil
  }`;
  const fixture = `${MODULE}
  -- server.go --
  package shop

  import "net/http"

  type Server struct{ count int }

  func (s *Server) wait(seconds int64) {}
  ${method('Gone')}
  ${method('Conflict')}
  `.replace(/ +$/gm, '');
  expect(await merged(fixture, 'server.go:9 server.go:19')).toMatchInlineSnapshot(`
    "Merge ReplyGone and ReplyConflict into replyGoneOrConflict in server.go
    -- server.go --
    package shop

    import "net/http"

    type Server struct{ count int }

    func (s *Server) wait(seconds int64) {}

    func (s *Server) replyGoneOrConflict(w http.ResponseWriter, seconds int64, status int, notes ...string) error {
    	s.count++
    	s.wait(seconds)
    	w.WriteHeader(status)
    	for _, note := range notes {
    		w.Write([]byte(note))
    	}
    	return nil
    }

    func (s *Server) ReplyGone(w http.ResponseWriter, notes ...string) error {
    	return s.replyGoneOrConflict(w, 4, http.StatusGone, notes...)
    }

    func (s *Server) ReplyConflict(w http.ResponseWriter, notes ...string) error {
    	return s.replyGoneOrConflict(w, 8, http.StatusConflict, notes...)
    }
    "
  `);
});

const java = (name, body) => `
  -- src/main/java/shop/${name}.java --
  package shop;

  import java.util.Locale;

  public class ${name} {
      public String show() {
          return tidy("${name}");
      }

      private ${body}
  }`;

test('a static Java method stays in one class, which the other calls', async () => {
  const tidy = `static String tidy(String text) {
          String trimmed = text.trim();
          return trimmed.toLowerCase(Locale.ROOT);
      }`;
  const places = 'src/main/java/shop/Cart.java:10 src/main/java/shop/Order.java:10';
  expect(await merged(`${java('Cart', tidy)}${java('Order', tidy)}\n`, places)).toMatchInlineSnapshot(`
    "Merge 2 copies of tidy in src/main/java/shop/Cart.java
    -- src/main/java/shop/Cart.java --
    package shop;

    import java.util.Locale;

    public class Cart {
        public String show() {
            return tidy("Cart");
        }

        static String tidy(String text) {
            String trimmed = text.trim();
            return trimmed.toLowerCase(Locale.ROOT);
        }
    }
    -- src/main/java/shop/Order.java --
    package shop;

    public class Order {
        public String show() {
            return Cart.tidy("Order");
        }
    }
    "
  `);
  const bound =
    'String tidy(String text) {\n          return tidy(text, 1);\n      }\n      String tidy(String text, int n) { return text; }';
  expect(await merged(`${java('Cart', bound)}${java('Order', bound)}\n`, places)).toMatch(/use their object's tidy/);
});

test('a top-level Kotlin function is shared inside its package', async () => {
  const file = (name) => `
  -- src/main/kotlin/shop/${name}.kt --
  package shop

  fun show${name}() = tidy${name}(" a ")

  private fun tidy${name}(text: String, limit: Int = 3): String {
      val trimmed = text.trim()
      return trimmed.take(limit)
  }`;
  const places = 'src/main/kotlin/shop/Cart.kt:5 src/main/kotlin/shop/Order.kt:5';
  expect(await merged(`${file('Cart')}${file('Order')}\n`, places)).toMatchInlineSnapshot(
    `
    "Merge tidyCart and tidyOrder into tidyCart
    -- src/main/kotlin/shop/Cart.kt --
    package shop

    fun showCart() = tidyCart(" a ")

    internal fun tidyCart(text: String, limit: Int = 3): String {
        val trimmed = text.trim()
        return trimmed.take(limit)
    }
    -- src/main/kotlin/shop/Order.kt --
    package shop

    fun showOrder() = tidyCart(" a ")
    "
  `,
  );
});

test('a Rust function is opened to its crate', async () => {
  const file = (name) => `
  -- src/${name}.rs --
  pub fn show() -> String {
      tidy(" ${name} ")
  }

  fn tidy(text: &str) -> String {
      let trimmed = text.trim();
      trimmed.to_lowercase()
  }`;
  const fixture = `
  -- Cargo.toml --
  [package]
  name = "shop"
  -- src/main.rs --
  mod cart;
  mod order;

  fn main() { cart::show(); order::show(); }${file('cart')}${file('order')}
  `;
  expect(await merged(fixture, 'src/cart.rs:5 src/order.rs:5')).toMatchInlineSnapshot(`
    "Merge 2 copies of tidy in src/cart.rs
    -- src/cart.rs --
    pub fn show() -> String {
        tidy(" cart ")
    }

    pub(crate) fn tidy(text: &str) -> String {
        let trimmed = text.trim();
        trimmed.to_lowercase()
    }
    -- src/order.rs --
    pub fn show() -> String {
        crate::cart::tidy(" order ")
    }
    "
  `);
});

test('a Go method that is called on a variable stays, so that the variable is still used', async () => {
  const type = (name) => `
  type ${name} struct{}

  func (h ${name}) double(n int) int {
  \tsum := n + n
  \treturn sum
  }
`;
  const fixture = `${MODULE}
  -- main.go --
  package main
${type('a')}${type('b')}
  func (h a) run() int { return h.double(1) }

  func main() {
  \th := b{}
  \tprintln(h.double(1), a{}.run())
  }
  `;
  expect(await merged(fixture, 'main.go:5 main.go:12')).toMatchInlineSnapshot(`
    "Merge 2 copies of double in main.go
    -- main.go --
    package main

    type a struct{}

    func double(n int) int {
    	sum := n + n
    	return sum
    }

    type b struct{}

    func (h b) double(n int) int {
    	return double(n)
    }

    func (h a) run() int { return double(1) }

    func main() {
    	h := b{}
    	println(h.double(1), a{}.run())
    }
    "
  `);
});

test('a Go copy that names a type by its package gives way to the one in that package', async () => {
  const body = '{\n  \tname := u.First + u.Last\n  \treturn name\n  }';
  const fixture = `${MODULE}
  -- users/users.go --
  package users

  type User struct{ First, Last string }

  func Name(u *User) string ${body}
  -- main.go --
  package main

  import "example.com/shop/users"

  func nameOf(u *users.User) string ${body}

  func main() { println(nameOf(nil)) }
  `;
  expect(await merged(fixture, 'users/users.go:5 main.go:5')).toBe(
    'Merge nameOf and Name into Name in users/users.go\n-- main.go --\npackage main\n\nimport "example.com/shop/users"\n\nfunc main() { println(users.Name(nil)) }\n',
  );
});
