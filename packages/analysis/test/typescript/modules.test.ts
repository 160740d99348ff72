import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { findSubprojects, scanRepo } from '../../src/index.ts';
import { edges, users } from '../check.ts';

test('relative imports find sources, folders, declarations and platform variants', async () => {
  expect(
    await edges(`
      -- main.ts --
      import './a.js';
      import './b';
      import './c';
      import './d';
      import './e.mjs?worker';
      import './style.css';
      -- a.ts --
      -- b/index.tsx --
      -- c.d.ts --
      -- c.js --
      -- d.ios.ts --
      -- d.android.ts --
      -- e.mts --
    `),
  ).toEqual(
    ['a.ts', 'b/index.tsx', 'c.d.ts', 'c.js', 'd.android.ts', 'd.ios.ts', 'e.mts'].map((to) => `main.ts -> ${to}`),
  );
});

test('an edge is lazy or erased as the compiler would have it', async () => {
  expect(
    await edges(`
      -- main.ts --
      import { Shape } from './only-type';
      import { size } from './only-typeof';
      import { both } from './value';
      export { Kind } from './reexported-type';
      export type * from './star';
      const shape: Shape | typeof size | import('./inline').Inline[] = both;
      const later = () => [require('./required'), import('./imported'), new URL('./worker.ts', import.meta.url)];
      -- only-type.ts --
      export class Shape {}
      -- only-typeof.ts --
      export const size = 1;
      -- value.ts --
      export const both = 1;
      -- reexported-type.ts --
      export type Kind = 1;
      -- star.ts --
      -- inline.ts --
      -- required.ts --
      -- imported.ts --
      -- worker.ts --
    `),
  ).toEqual([
    'main.ts -> imported.ts (lazy)',
    'main.ts -> inline.ts (type)',
    'main.ts -> only-type.ts (type)',
    'main.ts -> only-typeof.ts (type)',
    'main.ts -> reexported-type.ts (type)',
    'main.ts -> required.ts (lazy)',
    'main.ts -> star.ts (type)',
    'main.ts -> value.ts',
    'main.ts -> worker.ts (lazy)',
  ]);
});

test('paths and baseUrl come through extends, a workspace package and project references', async () => {
  expect(
    await edges(`
      -- package.json --
      { "private": true, "workspaces": ["packages/*"] }
      -- packages/config/package.json --
      { "name": "@acme/config" }
      -- packages/config/base.json --
      { "compilerOptions": { "paths": { "#own/*": ["\${configDir}/src/*"] } } } // shared
      -- packages/app/package.json --
      { "name": "app" }
      -- packages/app/tsconfig.json --
      { "references": [{ "path": "./tsconfig.app.json" }, { "path": "./tsconfig.tools.json" }] }
      -- packages/app/tsconfig.app.json --
      { "extends": "@acme/config/base.json", "include": ["src"] }
      -- packages/app/tsconfig.tools.json --
      { "compilerOptions": { "baseUrl": "tools" }, "include": ["tools"] }
      -- packages/app/src/main.ts --
      import '#own/view';
      -- packages/app/src/view.ts --
      -- packages/app/tools/run.ts --
      import 'steps/build';
      -- packages/app/tools/steps/build.ts --
    `),
  ).toEqual([
    'packages/app/src/main.ts -> packages/app/src/view.ts',
    'packages/app/tools/run.ts -> packages/app/tools/steps/build.ts',
  ]);
});

test("exports and imports maps lead from build output back to source, and a registry's copy is not the local one", async () => {
  expect(
    await edges(`
      -- package.json --
      { "private": true, "workspaces": { "packages": ["libs/*"] }, "imports": { "#db": { "node": "./src/db.js" } },
        "dependencies": { "kit": "*", "stray": "^1.0.0" } }
      -- src/main.js --
      import 'kit';
      import 'kit/icons/star';
      import 'stray';
      import '#db';
      -- src/db.js --
      -- libs/kit/package.json --
      { "name": "kit", "exports": { ".": "./dist/esm/kit.min.js", "./icons/*": { "import": "./build/icons/*.mjs" } } }
      -- libs/kit/src/index.ts --
      -- libs/kit/src/icons/star.ts --
      -- old/stray/package.json --
      { "name": "stray" }
      -- old/stray/index.js --
    `),
  ).toEqual([
    'src/main.js -> libs/kit/src/icons/star.ts',
    'src/main.js -> libs/kit/src/index.ts',
    'src/main.js -> src/db.js',
  ]);
});

test("a bundler's aliases are read from its config, which is never run", async () => {
  expect(
    await edges(`
      -- package.json --
      { "private": true }
      -- vite.config.js --
      process.exit(1);
      export default { resolve: { alias: {
        '@ui': path.resolve(__dirname, 'client/ui'),
      } } };
      -- src/main.js --
      import '@ui/button';
      import '@/store';
      -- src/store.js --
      -- client/ui/button.js --
    `),
  ).toEqual([
    'src/main.js -> client/ui/button.js',

    'src/main.js -> src/store.js',
  ]);
});

test('a glob or a computed path makes no edge, and is a match by name', async () => {
  const files = { 'a.js': "import.meta.glob('./pages/*.js');\nimport(`./pages/${name}.js`);", 'pages/home.js': '' };
  expect(await edges(files)).toEqual([]);
  expect(await users(files, 'pages/home.js')).toEqual(['a.js:1,2 (name)']);
});

test('an import that leads nowhere, and a broken config, are counted and named', async () => {
  const scan = await scanRepo(
    tempFolder({
      'tsconfig.json': '{ "compilerOptions": ',
      'a.ts': "import './gone';\nimport 'react';\nimport './b';",
      'b.ts': '',
    }),
  );
  expect(scan.dep_graph).toMatchObject({ resolved_imports: 1, external_imports: 1, unresolved_relative_imports: 1 });
  expect(scan.incomplete).toEqual([
    { file: 'tsconfig.json', reason: expect.stringContaining('not valid JSON at line 1') },
    { file: 'a.ts', reason: 'cannot resolve ./gone' },
  ]);
});

test('a package has the test command that it really has', async () => {
  const root = tempFolder(`
    -- package.json --
    { "private": true, "scripts": { "test": "vitest run" } }
    -- pnpm-lock.yaml --
    -- fresh/package.json --
    { "name": "fresh", "main": "index.js", "scripts": { "test": "echo \\"Error: no test specified\\" && exit 1" } }
    -- jested/package.json --
    { "name": "jested", "scripts": { "start": "node ." }, "devDependencies": { "jest": "30" } }
    -- jested/tsconfig.json --
  `);
  expect(
    (await findSubprojects(root)).map(({ root, language, test_command, kind }) => [root, language, test_command, kind]),
  ).toEqual([
    ['.', 'javascript', 'pnpm test', 'application'],
    ['fresh', 'javascript', null, 'library'],
    ['jested', 'typescript', 'npx jest', 'application'],
  ]);
});

test('an import without its extension finds an Astro component', async () => {
  expect(await edges({ 'main.js': "import './Card';", 'Card.astro': '<p>card</p>' })).toEqual([
    'main.js -> Card.astro',
  ]);
});
