// What Go's tools and frameworks run by convention.
import type { FrameworkRule } from '../framework-rule.ts';
import { PROTOCOLS } from './protocols.ts';

const EXPORTED = ['[A-Z]*'];

export const FRAMEWORKS: readonly FrameworkRule[] = [
  {
    name: 'the compiler',
    // What an embedded type's package may call is decided by where the value goes.
    inertBases: ['*'],
    inertDecorators: [
      'iota',
      'alias',
      'embed',
      'fix',
      'build',
      'debug',
      'no{inline,split,escape,race,checkptr}',
      'uintptr*',
    ],
  },
  { name: 'a linter', inertDecorators: ['ignore', 'file-ignore', 'disable*', 'enable*', 'enforce'] },
  {
    name: 'go test',
    entries: [{ files: ['**/*_test.go'], kinds: ['function'], names: ['{Test,Benchmark,Fuzz,Example}{,[^a-z]*}'] }],
  },
  { name: 'go-fuzz', entries: [{ files: ['**/*fuzz*.go', '**/*fuzz*/*.go'], kinds: ['function'], names: ['Fuzz*'] }] },
  {
    name: 'ent',
    enabledBy: { packages: ['entgo.io/ent'] },
    entries: [
      { kinds: ['class'], supertypes: ['Schema', 'View'] },
      { kinds: ['method'], names: EXPORTED, holder: { supertypes: ['Schema', 'View'] } },
    ],
  },
  {
    name: 'graphql-go',
    enabledBy: { packages: ['github.com/graph-gophers/graphql-go'] },
    callbacks: [{ kinds: ['method'], names: EXPORTED, holder: { names: ['*{Resolver,resolver}'] } }],
  },
  ...PROTOCOLS,
];
