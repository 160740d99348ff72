import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { scanRepo } from '../src/index.ts';
import { dead } from './check.ts';

const go = (code, files = {}) =>
  dead({ 'go.mod': 'module example.com/depot\n\ngo 1.22\n', 'main.go': `package main\n\n${code}`, ...files });
const java = (code, files = {}) =>
  dead({ 'pom.xml': '<project><artifactId>depot</artifactId></project>', 'src/main/java/Main.java': code, ...files });
const rust = (code) => dead({ 'Cargo.toml': '[package]\nname = "depot"\nversion = "0.1.0"\n', 'src/main.rs': code });
const typescript = (code) =>
  dead({ 'package.json': '{ "private": true, "main": "main.ts" }', 'main.ts': `${code}\nexport {};` });

const QUEUE = `
type Queue interface {
	Depth() int
	Drain() error
}
type ring struct{}
func (ring) Depth() int { return 0 }
func (ring) Drain() error { return reset() }
func reset() error { return nil }
func depthOf(q Queue) int { return q.Depth() }
`;
const FAKE = {
  'main_test.go': `package main
import "testing"
type fake struct{}
func (fake) Depth() int { return 1 }
func (fake) Drain() error { return nil }
func TestDepth(t *testing.T) { depthOf(fake{}) }
`,
};

test('an interface method that nothing calls goes with its implementations, fakes included', async () => {
  const root = tempFolder({
    'go.mod': 'module example.com/depot\n\ngo 1.22\n',
    'main.go': `package main\n${QUEUE}func main() { depthOf(ring{}) }`,
    ...FAKE,
  });
  const { dead_code } = await scanRepo(root);
  const groups = dead_code.map((it) => [it.parent ?? it.symbol, it.confidence, it.remove_with.length]);
  expect(groups.sort()).toEqual([
    ['Queue', 'high', 2],
    ['fake', 'high', 2],
    ['reset', 'high', 3],
    ['ring', 'high', 2],
  ]);
});

test('Go: a call of an implementation keeps the method, and so does an interface that the value is used as', async () => {
  expect(await go(`${QUEUE}func main() { depthOf(ring{}); ring{}.Drain() }`)).toEqual([]);
  const pass = 'func main() { var q Queue = ring{}; depthOf(q); stop(q) }';
  expect(await go(`${QUEUE}func stop(d interface{ Drain() error }) {}\n${pass}`)).toEqual([]);
  expect(await go(`${QUEUE}type drainer interface{ Drain() error }\nfunc stop(d drainer) {}\n${pass}`)).toEqual([]);
});

test('Go: a call through one interface keeps nothing of another', async () => {
  const other = `type Pool interface {\n Size() int\n Drain() error\n}\ntype pond struct{}
func (pond) Size() int { return 0 }\nfunc (pond) Drain() error { return nil }
func main() { depthOf(ring{}); var p Pool = pond{}; p.Size(); p.Drain() }`;
  expect(await go(QUEUE + other)).toEqual(['main.go Queue.Drain', 'main.go reset', 'main.go ring.Drain']);
});

test('Go: methods stay that mark types, that a test of type asks for, or that outside code may call', async () => {
  const marked = `type Node interface {\n node()\n Span() int\n}\ntype leaf struct{}
func (leaf) node() {}\nfunc (leaf) Span() int { return 0 }\nfunc main() { var n Node = leaf{}; n.Span() }`;
  expect(await go(marked)).toEqual([]);
  for (const tested of [
    'if q, ok := v.(Queue); ok { depthOf(q) }',
    'switch q := v.(type) {\ncase Queue: depthOf(q)\n}',
  ])
    expect(await go(`${QUEUE}func main() { var v any = ring{}\n${tested}\n}`)).toEqual([]);
  const handed = `import "example.org/pump"\n${QUEUE}func main() { var q Queue = ring{}; depthOf(q); pump.Watch(q) }`;
  expect(await go(handed)).toEqual([]);
});

test('Rust: a trait method goes with its impls', async () => {
  const code = `trait Queue { fn depth(&self) -> u8; fn drain(&self); }
struct Ring;
impl Queue for Ring { fn depth(&self) -> u8 { 0 } fn drain(&self) {} }
fn main() { let q: &dyn Queue = &Ring; q.depth(); }`;
  expect(await rust(code)).toEqual(['src/main.rs Queue.drain', 'src/main.rs Ring.drain']);
  const inMacro =
    'macro_rules! queue { ($t:ty) => { impl Queue for $t { fn depth(&self) -> u8 { 1 } fn drain(&self) {} } } }';
  expect(await rust(`${code}\n${inMacro}\nqueue!(u8);`)).toEqual([]);
});

const MAIN = 'public class Main { public static void main(String[] args) { Queue q = new Ring(); q.depth(); } }';

test('Java: interface and abstract methods go with their overrides', async () => {
  const ring = '{ @Override public int depth() { return 0; } @Override public void drain() {} }';
  const found = ['src/main/java/Main.java Queue.drain', 'src/main/java/Main.java Ring.drain'];
  expect(
    await java(`interface Queue { int depth(); void drain(); }\nclass Ring implements Queue ${ring}\n${MAIN}`),
  ).toEqual(found);
  const base = 'abstract class Queue { abstract int depth(); abstract void drain(); }';
  expect(await java(`${base}\nclass Ring extends Queue ${ring}\n${MAIN}`)).toEqual(found);
});

test('Java: what a lambda or an anonymous class implements stays', async () => {
  const main = (body) => `public class Main { public static void main(String[] args) { ${body} } }`;
  const named = 'class Ring implements Step { public void take() {} public void undo() {} }';
  const step = `interface Step { void take(); void undo(); }\n${named}\n`;
  const once = 'interface Once extends Step { default void undo() {} }\n';
  expect(await java(step + once + main('Step s = new Ring(); s.undo(); Once o = () -> {};'))).toEqual([]);
  const anonymous = 'Step s = new Ring(); s = new Step() { public void take() {} public void undo() {} }; s.undo();';
  expect(await java(step + main(anonymous))).toEqual([]);
});

test('Java: a query that a library implements is in doubt, and a getter of a projection stays', async () => {
  const code = `import org.springframework.data.jpa.repository.*;
interface Row { String getCity(); String getStreet(); }
interface Depots extends JpaRepository<Row, Long> { Row findByCity(String c); Row findByStreet(String s); @Query("select 1") int probe(); }
public class Main { static Depots depots; public static void main(String[] args) { depots.findByCity(""); } }`;
  expect(await java(code)).toEqual([
    'src/main/java/Main.java Depots.findByStreet (medium)',
    'src/main/java/Main.java Depots.probe (medium)',
  ]);
});

test('Java: where overrides are marked, a method without a mark is no hook of an outside base', async () => {
  const hooks = (count) => Array.from({ length: count }, (_, at) => `@Override public void hook${at}() {}`).join('\n');
  const code = (count) => `public class Main extends org.quokka.Screen { ${hooks(count)}
public void oldLayout() {}\npublic static void main(String[] args) {} }`;
  expect(await java(code(10))).toEqual(['src/main/java/Main.java Main.oldLayout (medium)']);
  expect(await java(code(0))).toEqual([]);
});

test('TypeScript: a method stays if a literal may implement it, or no class does', async () => {
  const queue = 'interface Queue { depth(): number; drain(): void }\nconst use = (q: Queue) => q.depth();\n';
  const ring = 'class Ring implements Queue { depth() { return 0; } drain() {} }\nuse(new Ring());\n';
  expect(await typescript(queue + ring)).toEqual(['main.ts Queue.drain', 'main.ts Ring.drain']);
  expect(await typescript(`${queue + ring}use({ depth: () => 1, drain: console.log });`)).toEqual([]);
  expect(await typescript(`${queue}use(JSON.parse(''));`)).toEqual([]);
});

test('Python: an abstract method goes with its overrides, and an error under an outside base is in doubt', async () => {
  const code = `from abc import ABC, abstractmethod
from quokka import QuokkaError
class Late(QuokkaError):
    code = 1
class Queue(ABC):
    @abstractmethod
    def depth(self): ...
    @abstractmethod
    def drain(self): ...
class Ring(Queue):
    def depth(self): return 0
    def drain(self): pass
print(Ring().depth())
`;
  expect(await dead({ 'requirements.txt': 'quokka', 'main.py': code })).toEqual([
    'main.py Late (medium)',
    'main.py Queue.drain (medium)',
    'main.py Ring.drain (medium)',
  ]);
});
