// The methods that the standard library calls without the repository naming them.
import { words } from '../../graph/framework-rule.ts';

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
