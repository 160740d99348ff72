import { describe } from 'vitest';
import { each, refusals } from './check.ts';

const SWAP = { order: ['b', 'a'] };
const add = (type, more) => ({ add: [{ name: 'c', type, value: '0', ...more }] });

describe('Go', () => {
  const MODULE = '-- go.mod --\nmodule m\n';
  each(
    'a.go',
    [
      [
        'parts and keeps groups',
        add('string', { position: 1, value: '""' }),
        `
package p
func f(a«| int, c string», b, d int, rest ...int) {}
func g(all []int) { f(1, «|"", »2, 3, all...) }`,
      ],
      [
        'keeps the type of a group whose last name goes',
        { remove: ['b'], rename: { a: 'z' } },
        `
package p
type T struct{ a int }
func f(«a, b|z» int) (T, map[int]int) { if a := «a|z»; a > 0 {}; return T{a: «a|z»}, map[int]int{«a|z»: 1} }`,
      ],
      [
        'follows an interface without names, and a method expression',
        { symbol: 'T.f', ...add('int') },
        `
package p
type I interface{ f(string«|, int») }
type T struct{}
func (t T) f(a string«|, c int») {}
func g(i I) { i.f("a"«|, 0»); T.f(T{}, "b"«|, 0») }`,
      ],
      [
        'leaves no unused import or variable',
        { remove: ['b'] },
        `
package p

«import "time"

|»func f(a int«, b time.Duration|») {}

func g(all []time2) {
«\twait := time.Second
|»\tf(1«, wait|»)
\tfor _, it := range all {⚑
\t\tf(2«, it|»)
\t}
}`,
      ],
      [
        'lists a call that is given several results',
        SWAP,
        `
package p
func f(«a, b int|b, a int») {}
func two() (int, int) { return 1, 2 }
func g() { f(two()) }⚑`,
      ],
    ],
    MODULE,
  );
  refusals(
    'a.go',
    [
      [
        'a name that hides a package',
        { rename: { a: 'fmt' } },
        'package p\nimport "fmt"\nfunc f(a int) { fmt.Print(a) }',
        /^NAME_CAPTURED/,
      ],
      ['a type that is not imported', add('time.Duration'), 'package p\nfunc f() {}', /^NAME_NOT_IN_SCOPE: time/],
      ['a parameter with no type', add(undefined), 'package p\nfunc f() {}', /needs a type/],
    ],
    MODULE,
  );
});

describe('Java', () => {
  each('A.java', [
    [
      'changes one overload, with its overrides',
      { symbol: 'A.f', line: 2, ...SWAP },
      `
class A<Item> {
  void f(«final int a, Item b|Item b, final int a») {}
  void f(String a, String b, int c) {}
  void f(int a) { f(«a, null|null, a»); f("", "", a); }
}
class B extends A<String> {
  @Override void f(«int a, String b|String b, int a») { super.f(«a, b|b, a»); }
  void f(int a) {}
}`,
    ],
    [
      'tells overloads apart by the types that it sees',
      { symbol: 'A.f', line: 2, ...add('long') },
      `
class A {
  void f(int a«|, long c») {}
  void f(String a) {}
  void g(int n, String s) {
    f(n«|, 0»); f(s); f("x"); f(1«|, 0»);
    f(s.length());⚑
  }
}`,
    ],
    [
      'follows constructors',
      { symbol: 'A', line: 2, ...add('int') },
      `
class A {
  A(«|int c») {}
  A(String a, String b) { this(«|0»); }
  Object o = new A(«|0») {}, p = new A("", "");
}
class B extends A { B() { super(«|0»); } }
class C extends A {}⚑`,
    ],
    [
      'lists a type that is not imported',
      add('List<String>', { value: 'null' }),
      `
class A { void f(«|List<String> c») {} }⚑
-- B.java --
import java.util.List;
class B { List<String> all; }`,
    ],
    [
      'takes a plain getter for no effect, and an interface that meets no lambda for safe',
      { symbol: 'I.f', ...SWAP },
      `
interface I { void f(«int a, int b|int b, int a»); }
class A {
  int n;
  int getN() { return n; }
  int next() { return n++; }
  void g(I i, String s) {
    i.f(«getN(), s.length()|s.length(), getN()»);
    i.f(«getN(), next()|next(), getN()»);⚑
  }
}`,
    ],
    [
      'follows the constants of an enum',
      { symbol: 'A', ...add('int') },
      `
enum A { X«|(0)», Y(«|0») {}; A(«|int c») {} }`,
    ],
    [
      'lists a method reference, and an interface that a lambda may implement',
      { symbol: 'I.f', ...SWAP },
      `
interface I { void f(«int a, int b|int b, int a»); }⚑
class A { I g(I i) { return i::f; } }⚑`,
    ],
    [
      'renames a parameter, and not a field',
      { rename: { a: 'z' } },
      `
class A { int a;
  /** @param «a|z» the {@code «a|z»} */
  void f(int «a|z») { this.a = «a|z»; a(); } void a() {} }`,
    ],
  ]);
  refusals('A.java', [
    ['overloads without a line', add('int'), 'class A { void f() {}\nvoid f(int a) {} }', /^AMBIGUOUS_SYMBOL/],
    [
      'the parameters of another overload',
      { line: 1, ...add('int') },
      'class A { void f() {}\nvoid f(int a) {} }',
      /^NAME_COLLISION/,
    ],
  ]);
});

describe('Kotlin', () => {
  each('a.kt', [
    [
      'adds before a trailing lambda',
      add('Int'),
      `
fun f(«|c: Int, »block: () -> Unit) = block()
fun g() { f«|(0)» { }; f(«|0») { }; f(«|0, »{ }); f(block = { }«|, c = 0») }`,
    ],
    [
      'moves a trailing lambda inside',
      SWAP,
      `
fun f(«@Suppress("x") a: Int = 1, b: () -> Unit|b: () -> Unit, @Suppress("x") a: Int = 1») {}
fun g() { f«(2) { }|({ }, 2)»; f« { }|({ })» }`,
    ],
    [
      'knows that an override has the defaults of its base',
      { symbol: 'A.f', ...SWAP },
      `
interface I { fun f(«a: Int, b: Int = 2|b: Int = 2, a: Int») }
class A : I { override fun f(«a: Int, b: Int|b: Int, a: Int») {} }
fun g() = A().f(«1|a = 1»)`,
    ],
    [
      'takes no property of an unknown type for the method',
      { symbol: 'A.shiftBy', ...add('Int') },
      `
class A { fun shiftBy(«|c: Int») {} }
fun g() = outside(A()).shiftBy
fun h() = outside(A()).shiftBy()⚑`,
    ],
    [
      'drops brackets that are left empty',
      { remove: ['a'] },
      `
fun f(«a: Int, |»b: () -> Unit) {}
fun g() { f«(2)|» { }; if (!f«(3)|» { }) return }`,
    ],
    [
      'gives an override no default',
      { symbol: 'I.f', add: [{ name: 'c', type: 'Int', default: '1' }], rename: { data: 'z' } },
      `
interface I { fun f(«data|z»: Int«|, c: Int = 1»): String }
class A : I { override fun f(«data|z»: Int«|, c: Int») = "$«data|z» \${«data|z»} data" }
fun g(i: I) = i.f(«data|z» = 1)`,
    ],
    [
      'follows constructors',
      { symbol: 'A', line: 1, ...SWAP, rename: { b: 'z' } },
      `
open class A(«private val a: Int, b: String|z: String, private val a: Int») {
  val b = «b|z»
  constructor() : this(«1, ""|"", 1»)
  fun g() = b
}
class B : A(«1, ""|"", 1»)
val a = A(«1, b = ""|a = 1, z = ""»)`,
    ],
  ]);
  refusals('a.kt', [
    ['an operator', { symbol: 'get', ...SWAP }, 'class A { operator fun get(a: Int, b: Int) = 1 }', /CANNOT_CHANGE/],
    ['a data class', { symbol: 'A', ...SWAP }, 'data class A(val a: Int, val b: Int)', /marked data/],
  ]);
});

describe('Rust', () => {
  each(
    'src/lib.rs',
    [
      [
        'follows a trait to methods, paths and macros',
        { symbol: 'T.f', ...SWAP },
        `
trait T { fn f(&self, «a: u8, b: u8|b: u8, a: u8») -> u8; }
struct S;
impl T for S { fn f(&self, «mut a: u8, _: u8|_: u8, mut a: u8») -> u8 { a } }
fn g(s: S) {
    s.f(«1, 2|2, 1»);
    S::f(&s, «1, 2|2, 1»);
    assert_eq!(s.f(«1, 2|2, 1»), T::f(&s, «3, 4|4, 3»));
}`,
      ],
      [
        'follows the examples of doc comments',
        { symbol: 'S.grow_by', ...add('u8') },
        `
pub struct S;
impl S {
    /// \`\`\`
    /// s.grow_by(")"«|, 0»).clone();
    /// s.grow_by(⚑
    ///     "a");
    /// \`\`\`
    pub fn grow_by(&self, a: &str«|, c: u8») {}
}`,
      ],
      [
        'renames in shorthands and format strings, and not what shadows it',
        { rename: { a: 'z' } },
        `
struct S { a: u8 }
fn f(«a|z»: u8) -> S { println!("{«a|z»} {{a}} {}", «a|z»); assert!(true, "{«a|z»}"); let s = S { «a|a: z» }; let a = «a|z» + s.a; S { a } }`,
      ],
      [
        'lists a value that would be moved before it is borrowed',
        SWAP,
        `
fn f(«a: usize, b: String|b: String, a: usize») {}
fn g(s: String) { f(«s.len(), s|s, s.len()»); }⚑`,
      ],
      [
        'lists a lifetime that could no longer be left out',
        add('&str', { value: '""' }),
        `
fn f(a: &str«|, c: &str») -> &str { a }⚑`,
      ],
    ],
    '-- Cargo.toml --\n[package]\nname = "m"\n',
  );
});
