import { expect, test } from 'vitest';
import { moved } from './check.ts';

const SHOP = `
  -- go.mod --
  module example.com/shop
  -- cart.go --
  // Copyright the shop.

  // Package shop sells.
  package shop

  import (
  \t"fmt"
  \t"os"

  \tyaml "gopkg.in/yaml.v3"
  )

  // Cart holds items.
  type Cart struct{}

  const (
  \tSmall = iota
  \tLarge
  )

  func Show() { fmt.Println(os.Args) }

  // String lists them.
  func (c Cart) String() string { return fmt.Sprint(yaml.Marshal(c)) }
  -- page.go --
  package shop

  import "strings"

  var title = strings.ToUpper("shop")
`;

test('a type goes to a new file with its methods and imports', async () => {
  expect(await moved(SHOP, 'cart.go', 'basket.go', ['Cart'])).toMatchInlineSnapshot(`
    "
    -- basket.go --
    // Copyright the shop.

    package shop

    import (
    	"fmt"

    	yaml "gopkg.in/yaml.v3"
    )

    // Cart holds items.
    type Cart struct{}

    // String lists them.
    func (c Cart) String() string { return fmt.Sprint(yaml.Marshal(c)) }
    -- cart.go --
    // Copyright the shop.

    // Package shop sells.
    package shop

    import (
    	"fmt"
    	"os"
    )

    const (
    	Small = iota
    	Large
    )

    func Show() { fmt.Println(os.Args) }
    "
  `);
});

test('a group of constants stays together, and imports join those of the file', async () => {
  expect(await moved(SHOP, 'cart.go', 'page.go', ['Show', 'Large'])).toMatchInlineSnapshot(`
    "
    -- cart.go --
    // Copyright the shop.

    // Package shop sells.
    package shop

    import (
    	"fmt"

    	yaml "gopkg.in/yaml.v3"
    )

    // Cart holds items.
    type Cart struct{}

    // String lists them.
    func (c Cart) String() string { return fmt.Sprint(yaml.Marshal(c)) }
    -- page.go --
    package shop

    import (
    	"fmt"
    	"os"
    	"strings"
    )

    var title = strings.ToUpper("shop")

    const (
    	Small = iota
    	Large
    )

    func Show() { fmt.Println(os.Args) }
    warning: Also moved, since they belong with the rest: Small.
    "
  `);
});

test.each([
  ['cart_test.go', 'is a test file'],
  ['cart_linux.go', 'the same builds'],
])('a move to %s is refused', async (to, reason) => {
  expect(await moved(SHOP, 'cart.go', to, ['Cart'])).toContain(reason);
});
