// What Go's compiler, its toolchain and its standard library use by convention.
import { words } from '../../graph/framework-rule.ts';
import { type GoRule, methods } from './rule.ts';

export const BUILTINS: readonly GoRule[] = [
  {
    name: 'the compiler',
    covers: words('go gofmt go1.* go.work go.env export line'),
    // What an embedded type's package may call is decided by where the value goes.
    inertBases: ['*'],
    inertDecorators: words('iota alias embed fix build debug no{inline,split,escape,race,checkptr} uintptr* @*'),
  },
  {
    name: 'go test',
    entries: [{ files: ['**/*_test.go'], kinds: ['function'], names: ['{Test,Benchmark,Fuzz,Example}{,[^a-z]*}'] }],
  },
  { name: 'go vet', callbacks: methods('Lock Unlock') },
  { name: 'fmt or log/slog', callbacks: methods('String GoString Format LogValue') },
  { name: 'the errors package', callbacks: methods('Error Unwrap Is As Timeout Temporary') },
  { name: 'an encoder', callbacks: methods('Marshal* Unmarshal* GobEncode GobDecode AppendText AppendBinary IsZero') },
  { name: 'database/sql', callbacks: methods('Scan Value') },
];
