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
