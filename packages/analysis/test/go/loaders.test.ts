import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { program } from './kit.ts';

const STORE = `import "example.com/app/store"
func main() { store.Open() }
-- store/store.go --
package store
func Open() {}
func Spare() {}
func spare() {}`;
const unsure = (findings) => findings.flatMap((it) => /^store\/store.go (\w+) \(medium\)/.exec(it)?.[1] ?? []);
const sure = (findings) => findings.filter((it) => !it.endsWith('(medium)'));

test.each([
  ['nothing', '', []],
  ['a plain generator', '-- store/gen.go --\npackage store\n//go:generate stringer -type=kind', []],
  ['an unknown library', '-- log.go --\npackage main\nimport _ "a.org/log"', []],
  ['an unknown generator', '-- gen.go --\npackage main\n//go:generate go run a.org/cmd/weave@v1', ['Spare']],
  ['one in the package', '-- store/gen.go --\npackage store\n//go:generate weave', ['Spare', 'spare']],
  ['a list of tools', '-- tools.go --\n//go:build tools\npackage main\nimport _ "a.org/weave"', ['Spare']],
  ['its own reader of source', '-- gen/main.go --\npackage main\nimport _ "go/parser"\nfunc main() {}', ['Spare']],
  ['a directive', '-- store/api.go --\npackage store\n//weave:route\nfunc list() {}', ['Spare', 'spare']],
  ['a missing name', '-- store/init.go --\npackage store\nfunc init() { routes() }', ['Spare', 'spare']],
  ['a missing package', '-- init.go --\npackage main\nimport _ "example.com/app/routes"', ['Spare']],
  ['ignored output', '-- Makefile --\nall:\n\tweave\n-- .gitignore --\n*_woven.go', ['Spare', 'spare']],
  ['an input of an unknown sort', '-- store/page.woven --\n<b>{spare()}</b>', ['spare']],
])('what may be used by %s is in doubt', async (_, files, expected) => {
  const findings = await dead(program(`${STORE}\n${files}`));
  expect(findings.filter((it) => it.startsWith('store/store.go'))).toHaveLength(2);
  expect(unsure(findings)).toEqual(expected);
});

test('a tool of go.mod may read what is exported', async () => {
  const fixture = program(STORE).replace('-- main.go', 'tool a.org/weave/cmd/weave\n-- main.go');
  expect(unsure(await dead(fixture))).toEqual(['Spare']);
  expect(unsure(await dead(`${fixture}-- reforge.toml --\n[[frameworks]]\nname = "weave"\n`))).toEqual([]);
});

test('tests, and the functions of an internal package, are sealed whatever a script runs', async () => {
  const fixture = program(`${STORE.replaceAll('store/', 'internal/store/').replace('app/store', 'app/internal/store')}
type Row struct{}
-- internal/store/store_test.go --
package store
const Sample = 1
-- Makefile --
all:
\tweave`);
  expect(await dead(fixture)).toEqual([
    ...['Row (medium)', 'Spare', 'spare'].map((it) => `internal/store/store.go ${it}`),
    'internal/store/store_test.go Sample',
  ]);
});

test.each([
  ['the kit of a host', 'func main() {}', 'import "a.org/host"\nfunc init() { host.Serve(run) }\nfunc run() {}'],
  ['a handler', 'func main() {}', 'import "net/http"\nfunc Handle(w http.ResponseWriter, r *http.Request) {}'],
  ['an interpreter', 'import "a.org/interp"\nfunc main() { interp.LoadAll("hooks") }', 'func OnStart() {}'],
  ['a path', 'func main() { println("hooks/hook.go") }', 'func OnStart() {}'],
  [
    'an embedding',
    'import "embed"\n//go:embed hooks/*\nvar all embed.FS\nfunc main() { _ = all }',
    'func OnStart() {}',
  ],
  [
    'an unknown base',
    'import "example.com/app/hooks"\nfunc main() { hooks.Use() }',
    'import "a.org/mvc"\nfunc Use() {}\ntype Page struct{ *mvc.Controller }\nfunc (Page) Index() {}',
  ],
  [
    'an annotation',
    'import "example.com/app/hooks"\nfunc main() { hooks.Use() }',
    'func Use() {}\n// @Route("/")\nfunc index() {}',
  ],
])('nothing is high that a host may find by %s', async (_, main, hook) => {
  const findings = await dead(program(`${main}\n-- hooks/hook.go --\npackage hooks\n${hook}`));
  expect(findings).not.toEqual([]);
  expect(sure(findings)).toEqual([]);
});

test('a host takes the packages that its own package imports', async () => {
  const fixture = program(`func main() {}
-- a.go --
package main
-- b.go --
package main
-- hooks/hook.go --
package hooks
import ("a.org/host"; _ "example.com/app/driver")
func OnStart(*host.Event) {}
-- driver/driver.go --
package driver
func init() {}
-- old/old.go --
package old
func Old() {}`);
  expect(sure(await dead(fixture))).toEqual(['old/old.go Old', 'file old/old.go']);
});

test.each([
  ['a main package', '-- action.go --\npackage main\nfunc handle() {}'],
  ['internal packages', '-- internal/job/job.go --\npackage job\nfunc Run() { step() }\nfunc step() {}'],
])('a module of %s without main is open', async (_, files) => {
  const findings = await dead(`-- go.mod --\nmodule app\n${files}\n`);
  expect(findings).not.toEqual([]);
  expect(sure(findings)).toEqual([]);
});

test.each([
  ['a stub for main', 'func main() { panic("build this with the host") }'],
  ['its build mode', 'func main() {}\n-- Makefile --\nall:\n\tgo build -buildmode=plugin'],
])('a plugin, known by %s, keeps its exports from high', async (_, code) => {
  expect(await dead(program(`func Info() {}\nfunc old() {}\n${code}`))).toEqual([
    'main.go Info (medium)',
    'main.go old',
  ]);
});

test('a package in no module is hosted, even beside a program', async () => {
  const files = '-- tool/main.go --\npackage main\nfunc main() {}\n-- app/route.go --\npackage app\nfunc Proxy() {}\n';
  expect(await dead(files)).toEqual(['app/route.go Proxy (medium)']);
});
