// The methods that the standard library and well-known dependencies call without the repository naming them.
import type { FrameworkRule } from '../framework-rule.ts';

const words = (text: string) => text.trim().split(/\s+/);

/** The methods of the standard library's interfaces. They count only on a type that is used as an interface. */
export const STANDARD_METHODS: ReadonlySet<string> = new Set(
  words(`
  Read ReadAt ReadByte ReadFrom ReadRune UnreadByte UnreadRune Write WriteAt WriteByte WriteString WriteTo Seek Close Flush
  Peek Reset Len Less Swap Push Pop Get Set Put IsBoolFlag Deadline Done Err AfterFunc Signal Generate Equal Clone Bytes
  Open Stat Lstat ReadDir Readdir ReadFile ReadLink Glob Sub Info Name Size Mode ModTime IsDir Sys Type Gname Uname
  Accept Addr Network LocalAddr RemoteAddr SetDeadline SetReadDeadline SetWriteDeadline CloseRead CloseWrite SyscallConn
  Control ServeHTTP RoundTrip Header WriteHeader Hijack CloseNotify FlushError EnableFullDuplex Cookies SetCookies
  PublicSuffix CancelRequest CloseIdleConnections ConnectionState BaseContext Start Next
  ReadRequestHeader ReadRequestBody ReadResponseHeader ReadResponseBody WriteRequest WriteResponse
  Sum Sum32 Sum64 BlockSize Encrypt Decrypt CryptBlocks XORKeyStream Seal NonceSize Overhead NewGCM NewCTR NewCBCEncrypter
  NewCBCDecrypter Public PublicKey Sign SignMessage HashFunc Encapsulate Encapsulator Decapsulate ECDH Curve Params
  IsOnCurve Add Double ScalarMult ScalarBaseMult Int63 Seed
  Uint16 Uint32 Uint64 PutUint16 PutUint32 PutUint64 AppendUint16 AppendUint32 AppendUint64 Token Flag Width Precision SkipSpace
  Begin BeginTx Commit Rollback Prepare PrepareContext Exec ExecContext Query QueryContext Ping Connect OpenConnector Driver
  NumInput Columns HasNextResultSet NextResultSet LastInsertId RowsAffected IsValid ResetSession CheckNamedValue
  ColumnConverter ConvertValue ColumnTypeDatabaseTypeName ColumnTypeLength ColumnTypeNullable ColumnTypePrecisionScale
  ColumnTypeScanType Compose Decompose Enabled Handle Level WithAttrs WithGroup
  At Bounds ColorModel ColorIndexAt RGBA RGBA64At SetRGBA64 Opaque Convert Draw Quantize
  Visit Pos End Import ImportFrom Underlying Alignof Offsetsof Sizeof Common Basic Raw RuntimeError
  Helper Log Logf Errorf Fail FailNow Failed Fatal Fatalf Skip Skipf SkipNow Skipped Cleanup Setenv TempDir Chdir Context`),
);

/** A rule for methods that count on any type in use, since they are found by reflection at any depth of a value. */
function calls(name: string, packages: string[] | undefined, methods: string): FrameworkRule {
  const enabledBy = packages && { packages: packages.flatMap((it) => [it, `${it}/**`]) };
  return { name, ...(enabledBy && { enabledBy }), callbacks: [{ kinds: ['method'], names: words(methods) }] };
}

export const PROTOCOLS: readonly FrameworkRule[] = [
  calls('fmt or log/slog', undefined, 'String GoString Format LogValue'),
  calls('the errors package', undefined, 'Error Unwrap Is As Timeout Temporary'),
  calls('an encoder', undefined, 'Marshal* Unmarshal* GobEncode GobDecode AppendText AppendBinary IsZero'),
  calls('database/sql', undefined, 'Scan Value'),
  calls('go vet', undefined, 'Lock Unlock'),
  calls(
    'an error library',
    [
      'github.com/pkg/errors',
      'golang.org/x/xerrors',
      'github.com/cockroachdb/errors',
      'go.uber.org/multierr',
      'go.uber.org/zap',
    ],
    'Cause StackTrace FormatError SafeFormat* Errors',
  ),
  calls('gRPC', ['google.golang.org/grpc'], 'GRPCStatus'),
  calls('protobuf', ['google.golang.org/protobuf', 'github.com/{golang,gogo}/protobuf'], 'Proto* XXX_* Reset Size'),
  calls('go-cmp', ['github.com/google/go-cmp'], 'Equal'),
  calls('MessagePack', ['github.com/vmihailenco/msgpack'], '{En,De}codeMsgpack'),
  calls(
    'GORM',
    ['gorm.io/gorm', 'github.com/jinzhu/gorm'],
    'TableName Gorm* {Before,After}{Save,Create,Update,Delete} AfterFind {Create,Query,Update,Delete}Clauses',
  ),
  calls(
    'XORM',
    ['xorm.io/xorm'],
    'TableName TableIndices {From,To}DB {Before,After}{Insert,Update,Delete,Set} AfterLoad',
  ),
  calls(
    'Bun',
    ['github.com/uptrace/bun'],
    '{Before,After}{AppendModel,ScanRow,Select,Insert,Update,Delete,CreateTable,DropTable} AppendQuery',
  ),
  calls(
    'Kong',
    ['github.com/alecthomas/kong'],
    'Run Validate Help Decode Provide* Before{Reset,Resolve,Apply} After{Apply,Run}',
  ),
  calls('go-flags', ['github.com/jessevdk/go-flags'], 'Execute Usage Complete IsValidValue'),
  calls('urfave/cli', ['github.com/urfave/cli'], 'ExitCode'),
  calls(
    'envconfig',
    ['github.com/kelseyhightower/envconfig', 'github.com/sethvargo/go-envconfig'],
    'Decode EnvDecode Set',
  ),
  calls('ozzo-validation', ['github.com/go-ozzo/ozzo-validation'], 'Validate ValidateWithContext'),
  calls('jsonschema', ['github.com/{invopop,alecthomas,karimkhaleel}/jsonschema'], 'JSONSchema*'),
  calls('Kubernetes', ['k8s.io/apimachinery'], 'DeepCopy* GetObjectKind OpenAPI* SwaggerDoc Hub Convert{To,From}'),
];
