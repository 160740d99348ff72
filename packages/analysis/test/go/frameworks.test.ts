import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { program } from './kit.ts';

test.each([
  ['github.com/pkg/errors', 'Cause'],
  ['google.golang.org/grpc/status', 'GRPCStatus'],
  ['github.com/gogo/protobuf/proto', 'ProtoMessage'],
  ['github.com/vmihailenco/msgpack/v5', 'EncodeMsgpack'],
  ['gorm.io/gorm', 'BeforeCreate'],
  ['xorm.io/xorm', 'AfterSet'],
  ['github.com/uptrace/bun', 'BeforeAppendModel'],
  ['github.com/alecthomas/kong', 'Run'],
  ['github.com/jessevdk/go-flags', 'Execute'],
  ['github.com/urfave/cli/v2', 'ExitCode'],
  ['github.com/kelseyhightower/envconfig', 'Decode'],
  ['github.com/go-ozzo/ozzo-validation/v4', 'Validate'],
  ['github.com/invopop/jsonschema', 'JSONSchemaExtend'],
  ['k8s.io/apimachinery/pkg/runtime', 'DeepCopyObject'],
  ['github.com/graph-gophers/graphql-go', 'Title'],
])('%s calls %s', async (path, name) => {
  const code = `type shelf struct{ Books []bookResolver }
type bookResolver struct{}
func (bookResolver) ${name}() {}
func main() { lib.Take(&shelf{}) }`;
  expect(await dead(program(`import lib "${path}"\n${code}`))).toEqual([]);
  expect(await dead(program(`import "a.org/lib"\n${code}`))).toEqual([`main.go bookResolver.${name} (medium)`]);
});

test.each([
  ['go-cmp', 'github.com/google/go-cmp/cmp', 'cmp.Diff(User{}, nil)', 'Equal'],
  ['GORM', 'gorm.io/gorm', 'var db *gorm.DB; db.Where("1").First(&User{})', 'TableName'],
])('%s calls nothing of a value but its hooks', async (_, path, call, hook) => {
  const code = `type User struct{ ID int }\nfunc (User) ${hook}() {}\nfunc (User) Greet() {}\nfunc main() { ${call} }`;
  expect(await dead(program(`import "${path}"\n${code}`))).toEqual(['main.go User.Greet']);
});

test.each([
  [
    'ent',
    `-- schema/user.go --
package schema
import "entgo.io/ent"
type User struct{ ent.Schema }
func (User) Fields() {}`,
  ],
  ['go-fuzz', '-- fuzz.go --\npackage main\nfunc Fuzz(data []byte) int { return 0 }'],
  ['go-fuzz, by its tag,', '-- corpus.go --\n//go:build gofuzz\npackage main\nfunc seed() {}'],
  ['Mage', '-- magefiles/build.go --\npackage main\nfunc Build() {}'],
  ['Ruleguard', '-- rules/rules.go --\n//go:build ruleguard\npackage gorules\nfunc noPrint() {}'],
  ['templ', '-- page.go --\npackage main\nfunc title() {}\n-- page.templ --\ntempl page() { <h1>{ title() }</h1> }'],
  ["a linter's directive", '-- a.go --\npackage main\n//lint:ignore U1000 kept\nfunc kept() {}'],
])('%s reads what no code uses', async (_, files) => {
  expect(await dead(program(`func main() {}\nfunc old() {}\n${files}`))).toEqual(['main.go old']);
});

test.each([
  [
    'Wails',
    `import "github.com/wailsapp/wails/v2/pkg/options"
type App struct{}
func (*App) Greet() {}
func main() { _ = options.App{Bind: []interface{}{&App{}}} }
-- wails.json --
{}`,
  ],
  [
    'Wire',
    'func main() {}\nfunc newStore() {}\n-- wire.go --\n//go:build wireinject\npackage main\nfunc inject() { newStore() }',
  ],
  [
    'gqlgen',
    `import ("example.com/app/graph"; _ "github.com/99designs/gqlgen/graphql")
func main() { graph.NewExecutableSchema(); _ = graph.Resolver{} }
-- gqlgen.yml --
autobind: [example.com/app/model]
-- graph/schema.graphqls --
scalar Colour
type Book { page_count: Int }
-- graph/resolver.go --
package graph
type Resolver struct{}
-- model/book.go --
package model
type Book struct{}
func (Book) PageCount() int { return 1 }
func MarshalColour() {}`,
  ],
  [
    'Encore',
    `func main() {}
-- encore.app --
{}
-- shop/shop.go --
package shop
import "example.com/app/forms"
//encore:service
type Till struct{}
func initTill() (*Till, error) { return nil, nil }
func (*Till) Shutdown() {}
//encore:api public
func Buy(order *forms.Order) {}
-- forms/forms.go --
package forms
type Order struct{}
func (*Order) Validate() error { return nil }
-- mail/mail.go --
package mail
import "encore.dev/pubsub"
var _ = pubsub.NewSubscription(send)
func send() {}`,
  ],
  [
    'Cloud Functions',
    `func main() {}
-- hello/hello.go --
package hello
import "github.com/GoogleCloudPlatform/functions-framework-go/functions"
func init() { functions.HTTP("Hello", hello) }
func hello() {}`,
  ],
  [
    'controller-gen',
    `import _ "sigs.k8s.io/controller-runtime"
func main() {}
-- api/types.go --
package api
// +kubebuilder:object:root=true
type Job struct{}
func SetDefaults_Job(*Job) {}`,
  ],
  [
    'gomobile',
    `func main() {}
-- Makefile --
android:
\tgomobile bind -target=android ./mobile
-- mobile/mobile.go --
package mobile
type Node struct{}
func (*Node) Start() {}`,
  ],
  [
    'sqlc',
    `import "example.com/app/db"
func main() { db.New() }
-- sqlc.yaml --
overrides: [{ db_type: money, go_type: example.com/app/money.Amount }]
-- money/money.go --
package money
type Amount int`,
  ],
])('the rule for %s says what is used, and what is not', async (_, code) => {
  expect(await dead(program(`${code}\n-- old.go --\npackage main\nfunc old() {}`))).toEqual(['old.go old']);
});
