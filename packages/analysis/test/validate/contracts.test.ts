import { describe } from 'vitest';
import { cases } from './check.ts';

describe('Python', () => {
  const fixture = `
    -- shop.py --
    from dataclasses import dataclass, field
    from enum import Enum
    @dataclass
    class Item:
        size: int
    class Colour(Enum):
        RED = 1
        BLUE = 2
    class Till:
        def ring(self): pass
    FAST = True
    def pay(card, tip=0): pass
    pay(1, tip=2)
    -- main.py --
    from shop import Colour, Item, Till
    print(Item(size=1), Colour.RED, Colour.BLUE, Till)
    try:
        from shop import FAST
    except ImportError:
        pass
  `;
  const edit = (from, to) => ({ 'shop.py': [from, to] });
  cases(fixture, [
    ['a renamed field of a data class', edit('size', 'bulk'), ['STOP', 'main.py:2 Item has no parameter size']],
    ['a new field', edit('size: int', 'size: int\n    cost: int'), ['STOP', 'main.py:2 Item needs cost']],
    ['a new field with a default', edit('size: int', 'size: int\n    cost: int = field(default=1)'), ['GO']],
    ['a member of an enum', edit('    RED = 1\n', ''), ['STOP', 'main.py:2 Colour.RED was removed from shop.py']],
    ['the last member of a class', edit('    def ring(self): pass\n', ''), ['STOP', 'shop.py:9 Till has no body']],
    [
      'an argument given twice',
      edit('card, ', ''),
      ['STOP', 'shop.py:13 pay is given tip both by position and by name'],
    ],
    ['an optional import', edit('FAST = True', ''), ['CAUTION', '? main.py:4 FAST was removed from shop.py']],
  ]);
});

describe('Go', () => {
  const fixture = `
    -- go.mod --
    module example.com/shop
    -- job.go --
    package shop
    import "fmt"
    type Job interface{ Run() }
    type Nightly struct{}
    func (Nightly) Run() { fmt.Println(Limit) }
    var _ Job = Nightly{}
    func (Nightly) Less(a, b int) bool { return a < b }
    -- unix.go --
    //go:build unix
    package shop
    const Limit = 1
    func Room() int { return Limit }
    -- other.go --
    //go:build !unix
    package shop
    const Limit = 2
  `;
  const edit = (from, to) => ({ 'job.go': [from, to] });
  cases(fixture, [
    ['an import left unused', edit('fmt.Println', 'print'), ['STOP', 'job.go:2 fmt is imported and no longer used']],
    ['a dropped import', edit('import "fmt"', ''), ['STOP', 'job.go:5 fmt is no longer imported']],
    [
      'an import of the same name',
      edit('"fmt"', '"example.org/fmt/v2"'),
      ['CAUTION', 'undeclared job.go example.org/fmt/v2'],
    ],
    [
      'a wider interface',
      edit('{ Run() }', '{ Run(); Stop() }'),
      ['STOP', 'job.go:4 Nightly does not implement Job.Stop'],
    ],
    [
      'a method that no longer fits',
      edit(') Run()', ') Run(n int)'),
      ['STOP', 'job.go:3 Nightly.Run takes 1 parameter now, and Job.Run takes 0'],
    ],
    [
      'a name that only another build has',
      { 'unix.go': ['const Limit = 1', ''] },
      ['STOP', 'unix.go:4 Limit was removed from unix.go'],
    ],
    [
      'a method of a standard interface',
      edit('func (Nightly) Less(a, b int) bool { return a < b }', ''),
      [
        'CAUTION',
        '? job.go:4 Nightly.Less was removed from job.go, and a standard interface has a method of that name',
      ],
    ],
    ['two builds made one', { 'unix.go': ['const Limit = 1', ''], 'other.go': ['//go:build !unix', ''] }, ['GO']],
  ]);
});

describe('Java', () => {
  const fixture = `
    -- src/Base.java --
    public class Base { public void open() {} public void shut() {} }
    -- src/Door.java --
    public class Door extends Base { @Override public void open() {} public void shut() {} }
    -- src/Task.java --
    public class Task implements Runnable { @Override public void run() {} }
    -- src/Kind.java --
    public enum Kind { ROUND, FLAT }
    -- src/Size.java --
    public record Size(int width) {}
    -- src/shop/Stock.java --
    package shop;
    public class Stock { private int count; public int getCount() { return count; } public void put(int it) {} public void put(String it) {} }
    -- src/shop/Shelf.java --
    package shop;
    public class Shelf extends Stock { private int count;
      public int left() { return count; } }
    -- src/Clerk.java --
    import shop.Shelf;
    public class Clerk { public int fill(Shelf shelf) { shelf.put("a"); return shelf.getCount(); } }
    -- src/Main.java --
    public class Main {
      public static void main(Base base, Kind kind) { base.shut(); new Size(1); switch (kind) { case ROUND: } }
    }
  `;
  cases(fixture, [
    [
      'a method that only a subtype keeps',
      { 'src/Base.java': ['public void shut() {}', ''] },
      ['STOP', 'src/Main.java:2 Base.shut was removed from src/Base.java'],
    ],
    [
      'a getter whose field stays',
      { 'src/shop/Stock.java': ['getCount', 'size'] },
      ['STOP', 'src/Clerk.java:2 Stock.getCount was renamed to size'],
    ],
    [
      'a field whose namesake above is private',
      { 'src/shop/Shelf.java': ['private int count;', ''] },
      ['STOP', 'src/shop/Shelf.java:3 Shelf.count was removed from src/shop/Shelf.java'],
    ],
    [
      'an overload that only types tell apart',
      { 'src/shop/Stock.java': ['public void put(String it) {}', ''] },
      ['CAUTION', 'review src/Clerk.java:2'],
    ],
    [
      'a class whose package stays',
      { 'src/shop/Shelf.java': null },
      ['STOP', 'src/Clerk.java:1 src/shop/Shelf.java was deleted'],
    ],
    [
      'a hidden overload beside a visible one',
      { 'src/shop/Stock.java': ['public void put(int', 'void put(int'] },
      ['GO'],
    ],
    [
      'a renamed override',
      { 'src/Door.java': ['open', 'unlock'] },
      ['STOP', 'src/Door.java:1 Door.open was renamed to unlock, and overrides nothing now'],
    ],
    [
      'a method that an outside interface asks for',
      { 'src/Task.java': ['@Override public void run() {}', ''] },
      ['CAUTION', '? src/Task.java:1 Task.run was removed, and an interface from outside the repository asks for it'],
    ],
    [
      'a wider record',
      { 'src/Size.java': ['int width', 'int width, int depth'] },
      ['STOP', 'src/Main.java:2 Size needs depth'],
    ],
    [
      'the label of a case',
      { 'src/Kind.java': ['ROUND, ', ''] },
      ['CAUTION', '? src/Main.java:2 Kind.ROUND was removed from src/Kind.java'],
    ],
  ]);
});

describe('Rust', () => {
  const fixture = `
    -- Cargo.toml --
    [package]
    name = "shop"
    -- src/price.rs --
    pub fn open() {}
    pub fn twice(n: u8) -> u8 { n * 2 }
    pub struct Till;
    impl Drop for Till { fn drop(&mut self) {} }
    -- src/main.rs --
    mod price;
    fn main() { price::open(); price::Till; println!("{}", price::twice(1)); }
  `;
  const edit = (from, to) => ({ 'src/price.rs': [from, to] });
  cases(fixture, [
    [
      'a path through a module',
      edit('pub fn open() {}', ''),
      ['STOP', 'src/main.rs:2 open was removed from src/price.rs'],
    ],
    ['a call in a macro', edit('n: u8', 'n: u8, m: u8'), ['CAUTION', 'review src/main.rs:2']],
    [
      'a method of an outside trait',
      edit('&mut self', '&mut self, n: u8'),
      ['STOP', 'src/price.rs:4 Till.drop takes 1 parameter now, and the outside member that it implements takes 0'],
    ],
  ]);
});

describe("a member that only another language's objects all have", () => {
  const fixture = `
    -- shape.ts --
    export interface Shape { clone(): Shape; toString(): string }
    export class Dot implements Shape { clone() { return this; } }
    -- Cargo.toml --
    [package]
    name = "shop"
    -- src/lib.rs --
    pub trait Make { fn new() -> Self; }
    pub struct Cart;
    impl Make for Cart { fn new() -> Self { Cart } }
  `;
  cases(fixture, [
    [
      'clone in TypeScript',
      { 'shape.ts': ['clone() { return this; }', ''] },
      ['STOP', 'shape.ts:2 Dot does not implement Shape.clone'],
    ],
    [
      'new in Rust',
      { 'src/lib.rs': ['fn new() -> Self { Cart }', ''] },
      ['STOP', 'src/lib.rs:2 Cart does not implement Make.new'],
    ],
  ]);
});
