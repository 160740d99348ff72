import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { scanRepo } from '../../src/index.ts';
import { dead } from '../check.ts';
import { program } from './kit.ts';

test('plainly dead code of every kind is high', async () => {
  const fixture = program(`import ("errors"; "sync")
type server struct{ sync.Mutex }
func (s *server) serve() {}
func (s *server) stop() {}
func (s *server) Restart() {}
type unused struct{}
func (unused) String() string { return "" }
func (unused) Close() {}
var errGone = errors.New("gone")
const limit = 1
func ping() { pong() }
func pong() { ping() }
func main() { new(server).serve() }
-- config.yaml --
ping: true
-- old/old.go --
package old
func init() {}
func Old() {}`);
  expect(await dead(fixture)).toEqual([
    ...['errGone', 'limit', 'ping', 'pong', 'server.Restart', 'server.stop', 'unused'].map((it) => `main.go ${it}`),
    'old/old.go Old',
    'old/old.go init',
    'file old/old.go',
  ]);
});

test('loading a package runs the initialisers of all its files', async () => {
  const fixture = program(`import _ "example.com/app/plugin"
func main() {}
-- plugin/a.go --
package plugin
func init() { first() }
func init() {}
func first() {}
-- plugin/b.go --
package plugin
var _ = second()
var done = third()
var _ runner = (*job)(nil)
type runner interface{ run() }
type job struct{}
func (*job) run() {}
func second() bool { return true }
func third() bool { return true }`);
  expect(await dead(fixture)).toEqual(['plugin/b.go done (medium)']);
});

test('an import that would be left unused goes with the code, and the last one of a driver is a doubt', async () => {
  const fixture = program(`import (
  "fmt"
  "os"
  "a.org/go-driver.v2"
)
func main() { fmt.Println() }
func quit() { fmt.Println(); os.Exit(1) }
func quote() { driver.Quote() }`);
  const { dead_code } = await scanRepo(tempFolder(fixture), { sections: ['dead_code'] });
  expect(dead_code.map(({ symbol, confidence, remove_with }) => [symbol, confidence, remove_with])).toEqual([
    ['quit', 'high', [{ symbol: 'os', kind: 'import', file: 'main.go', line: 4 }]],
    ['quote', 'medium', [{ symbol: 'driver', kind: 'import', file: 'main.go', line: 5 }]],
  ]);
});

test('names that share a declaration or an iota are not deleted one by one', async () => {
  const fixture = program(`const (low = iota; middle; high;)
var width, height = 1, 2
const (red = iota; green;)
const (first = "a"; second = "b";)
func main() { println(middle, width, first) }`);
  expect(await dead(fixture)).toEqual([
    'main.go green (medium)',
    'main.go height (medium)',
    'main.go high (medium)',
    'main.go red (medium)',
    'main.go second',
  ]);
});

test('a library offers what other modules can reach, and an application its documented, unimported packages', async () => {
  const library = `-- go.mod --
module a.org/lib
-- lib.go --
package lib
import "a.org/lib/internal/core"
type Engine = core.Engine
type client struct{}
func New() *client { return nil }
func (*client) Send() {}
func (*client) retry() {}
-- internal/core/core.go --
package core
type Engine struct{}
func (Engine) Start() {}
func Unused() {}`;
  expect(await dead(library)).toEqual(['internal/core/core.go Unused', 'lib.go client.retry']);
  expect(await dead(program('func main() {}\n-- sdk/doc.go --\npackage sdk\nfunc Call() {}'))).toEqual([]);
});

describe('exported methods', () => {
  const methods = 'type T struct{}\nfunc (T) Launch() {}\nfunc (T) hidden() {}';
  const unknown = ['main.go T.Launch (medium)', 'main.go T.hidden'];

  test.each([
    'func main() { dep.Register(&T{}) }',
    'func main() { dep.New().Add("t", T{}) }',
    'func main() { dep.Run(func(line *dep.Line) { line.Outgoing.Insert(T{}) }) }',
    'func main() { _ = dep.Options{Plugin: T{}} }',
    'func main() { _ = dep.Options{T{}} }',
    'func main() { _ = options{T{}} }\ntype options struct{ plugin dep.Plugin }',
    'func main() { logrus.AddHook(T{}) }',
    'func main() { _ = []dep.Plugin{T{}} }',
    'func main() { var all []dep.Plugin; all = append(all, T{}) }',
    'func main() { build() }\nfunc build() (dep.Plugin, error) { return T{}, nil }',
    'func main() { take(T{}) }\nfunc take(p plugin) {}\ntype plugin interface{ dep.Plugin }',
    'func main() {}\nvar _ dep.Plugin = (*outer)(nil)\ntype outer struct{ T }',
    'func main() { rpc.Register(new(T)) }',
    'func main() { reflect.ValueOf(T{}).MethodByName(os.Args[1]) }',
    'func main() { reflect.ValueOf(T{}).MethodByName("Launch") }',
    'func main() { reflect.ValueOf(T{}).MethodByName("La" + os.Args[1]) }',
    'func main() { template.New("").Parse("{{ .Launch }}"); _ = T{} }',
  ])('are in use after %s', async (code) => {
    const imports = 'import ("a.org/dep"; "github.com/sirupsen/logrus"; "net/rpc"; "os"; "reflect"; "text/template")';
    expect(await dead(program(`${imports}\n${code}\n${methods}`))).toEqual(['main.go T.hidden']);
  });

  test.each([
    'func main() { give(T{}) }\nfunc give(x any) { dep.Register(x) }',
    'func main() { dep.Register(outer{}) }\ntype outer struct{ Inner []T }',
    'func main() { dep.Open().Insert(&row{}) }\ntype row struct{ Tag T }',
    'func main() { dep.Register(root{}) }\ntype root struct{}\nfunc (root) Child() *T { return nil }',
    'func main() { dep.Handle(func(request *T) {}) }',
    'func main() { dep.Register(pair{T{}}) }\ntype pair struct{ Left any }',
    'func main() { var out io.Writer = T{}; dep.Use(out) }',
    'func main() { var all sync.Map; all.Store(1, T{}); it, _ := all.Load(1); dep.Use(it) }',
    'func main() { dep.Use(reflect.New(reflect.TypeOf(T{})).Interface()) }',
    'func main() { repo[T]{}.all() }\ntype repo[M any] struct{}\nfunc (repo[M]) all() { var rows []M; dep.Load(&rows) }',
    'func main() { _ = template.FuncMap{"t": func() T { return T{} }} }',
    'func main() { dep.Use(dep.Of[T]) }',
    'func main() { dep.Run(context.WithValue(nil, dep.Key, T{})) }',
    'func main() { mount(T{}) }\nfunc mount(x any) { for range reflect.TypeOf(x).Methods() {} }',
    'func main() { dep.Provide(func() T { return T{} }) }',
    'func main() { template.New("").Execute(nil, T{}) }',
  ])('are in doubt after %s', async (code) => {
    expect(
      await dead(
        program(`import ("a.org/dep"; "context"; "io"; "reflect"; "sync"; "text/template")\n${code}\n${methods}`),
      ),
    ).toEqual(unknown);
  });

  test('stay dead on a type that is only printed, compared or encoded', async () => {
    const code = `import ("fmt"; "github.com/stretchr/testify/assert"; "go.uber.org/zap"; "gopkg.in/yaml.v3")
type app struct{ log *zap.SugaredLogger }
func main() { fmt.Println(T{}); assert.NotNil(T{}); yaml.Marshal(T{}); app{}.log.With(1).Infow("", T{}) }`;
    expect(await dead(program(`${code}\n${methods}`))).toEqual(['main.go T.Launch', 'main.go T.hidden']);
  });

  test('satisfy a standard interface only on a type that is used as one', async () => {
    const fixture = program(`import "io"
type used struct{}
func (used) Read([]byte) (int, error) { return 0, nil }
type plain struct{}
func (plain) Read([]byte) (int, error) { return 0, nil }
func (plain) MarshalJSON() ([]byte, error) { return nil, nil }
func main() { io.ReadAll(used{}); _ = plain{} }`);
    expect(await dead(fixture)).toEqual(['main.go plain.Read (medium)']);
  });
});

test('a method that only marks a type for an interface is in use', async () => {
  const fixture = program(`type node interface{ isNode() }
type leaf struct{}
func (leaf) isNode() {}
func (leaf) isLeaf() {}
func main() { var n node = leaf{}; _ = n.(interface{ isLeaf() }) }`);
  expect(await dead(fixture)).toEqual([]);
});

test('a method declared on an alias belongs to the type behind it', async () => {
  const fixture = program(`type job struct{}
type task = job
type spare = job
func (task) run() {}
func main() { job{}.run() }`);
  expect(await dead(fixture)).toEqual(['main.go spare']);
});

test('go test runs tests, benchmarks, fuzz targets and examples', async () => {
  const names = ['Test', 'TestMain', 'Test_a', 'BenchmarkA', 'FuzzA', 'Example', 'ExampleT_m', 'Testify', 'helper'];
  const fixture = program(
    `func main() {}\n-- a_test.go --\npackage main\n${names.map((it) => `func ${it}() {}`).join('\n')}`,
  );
  expect(await dead(fixture)).toEqual(['a_test.go Testify', 'a_test.go helper']);
});

test('directives, assembly and generators use what they name', async () => {
  const fixture = program(`import "C"
import _ "example.com/app/clock"
//export callback
func callback() {}
//go:linkname now example.com/app/clock.now
func now()
//go:generate stringer -type=colour

type colour int
//nolint:unused
func kept() {}
//nolint:errcheck
//go:noinline
func plain() {}
//go:embed logo.png
var logo []byte
var version string
func add()
func fromGrammar() {}
type reply struct{}
// @Success 200 {object} reply
func main() {}
-- Makefile --
build: ; go build -ldflags "-X main.version=1"
-- add_amd64.s --
TEXT ·add(SB), $0
-- clock/clock.go --
package clock
func now() {}
-- parser.y --
expr: NUM { fromGrammar() }`);
  expect(await dead(fixture)).toEqual(['main.go logo', 'main.go plain', 'main.go version (medium)']);
});

test('programs and inputs that only a tool compiles are in use', async () => {
  const fixture = program(`func main() {}
func run() {}
-- gen.go --
//go:build ignore
package main
func main() { run() }
func run() {}
func spare() {}
-- magefile.go --
//go:build mage
package main
type Docs struct{}
func (Docs) Serve() {}
func Build() {}
-- greeter/greeter.go --
package main
func Greet() {}
-- wire.go --
//go:build wireinject
package main
func inject() {}`);
  expect(await dead(fixture)).toEqual(['gen.go spare', 'main.go run']);
});

test.each(['LogValue', 'Unwrap', 'UnmarshalYAML', 'Scan', 'Lock'])('%s may be called on any type', async (name) => {
  expect(await dead(program(`type T struct{}\nfunc (T) ${name}() {}\nfunc main() { _ = T{} }`))).toEqual([]);
});

test('a method is kept for an interface only if its type has all the others too', async () => {
  const code = `type job interface { run(); stop() }
type half struct{}
func (half) run() {}
type runner struct{}
func (runner) run() {}
type stopper struct{}
func (stopper) stop() {}
func main() { var j job = struct { runner; stopper }{}; j.run(); _ = half{} }`;
  expect(await dead(program(code))).toEqual(['main.go half.run']);
});

test('a go:generate line says nothing of the declaration below it', async () => {
  expect(await dead(program('//go:generate go run gen.go\nfunc old() {}\nfunc main() {}'))).toEqual(['main.go old']);
});
