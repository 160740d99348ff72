// An import is undeclared only if nothing that the repository shows could supply it.
import { describe, expect, test } from 'vitest';
import { findUndeclaredDependencies } from '../../src/findings/dependencies/undeclared-dependencies.ts';
import { selected, undeclared } from './kit.ts';

const check = async (_, files, found) => expect(await undeclared(files)).toEqual(found);
const manifest = (names, more = {}) =>
  JSON.stringify({ dependencies: Object.fromEntries(names.split(' ').map((it) => [it, '1'])), ...more });
const app = (names, code, files = {}) => ({ 'package.json': manifest(names), 'src/a.ts': code, ...files });

test('a finding names the nearest manifest, once for each file and package', async () => {
  const files = {
    'package.json': manifest('zod', { workspaces: ['*'] }),
    'web/package.json': manifest('ky'),
    'api/package.json': manifest('pg'),
    'web/a.js': "import 'zod';\nimport 'ky';\nimport 'pg';\nimport 'pg/lib';",
  };
  expect(findUndeclaredDependencies(await selected(files))).toEqual([
    { file: 'web/a.js', line: 3, name: 'pg', ecosystem: 'npm', manifest: 'web/package.json' },
  ]);
});

describe('npm', () => {
  test.each([
    [
      'built-in and virtual modules',
      app(
        'a',
        "import 'fs/promises'; import 'node:test'; import 'bun:sqlite'; import 'virtual:x'; import '$app/state'; import '#x'; import 'vscode'; import 'b';",
      ),
      ['b'],
    ],
    ['types alone', app('@types/a @types/b', "import type { A } from 'a';\nimport b from 'b';\nb();"), ['b']],
    ['what a framework brings', app('nuxt', "import 'vue'; import 'h3'; import 'pinia';"), ['pinia']],
    [
      'an optional module',
      app('a', "try {\n  require('b');\n} catch {}\nimport('c').catch(() => {});\nimport('d');"),
      ['d'],
    ],
    [
      'an alias that is computed',
      app('a', "import 'kit/x'; import 'b';", {
        'vite.config.js': 'export default { resolve: { alias: { kit: place() } } };',
      }),
      ['b'],
    ],
    [
      'a folder on the search path',
      app('a', "import 'parts/menu'; import 'redis';", { 'src/parts/menu.ts': '', 'src/redis.ts': '' }),
      ['redis'],
    ],
    [
      'an ambient module',
      app('a', "import 'made'; import 'b';", { 'env.d.ts': "declare module 'made' { export const a: 1 }" }),
      ['b'],
    ],
    ['another runtime', app('a', "import 'b';", { 'deno.json': '{}' }), []],
    ['a broken manifest', app('a', "import 'b';", { 'package.json': '{ "dependencies": ' }), []],
    ['no manifest', { 'a.js': "import 'b';" }, []],
  ])('%s', check);
});

describe('Python', () => {
  const service = (names, code, files = {}) => ({
    'requirements.txt': names.replaceAll(' ', '\n'),
    'main.py': code,
    ...files,
  });
  test.each([
    [
      'names that differ',
      service('PyYAML pillow python-slugify', 'import os, yaml, PIL, slugify, bs4, wombat'),
      ['beautifulsoup4', 'wombat'],
    ],
    ['a distribution whose module is not known', service('burrow-tools', 'import wombat, requests'), ['requests']],
    ['what a framework brings', service('fastapi', 'import fastapi, pydantic, starlette, redis'), ['redis']],
    [
      'optional imports',
      service(
        'rich',
        'import rich\ntry:\n    import numpy\nexcept ImportError:\n    import pandas\nif TYPE_CHECKING:\n    import torch',
      ),
      [],
    ],
    [
      'what an image installs',
      service('rich', 'import rich, numpy, pandas', { Dockerfile: 'FROM python\nRUN pip install numpy' }),
      ['pandas'],
    ],
    ['an included file', service('rich -rbase.txt', 'import rich, numpy', { 'base.txt': 'numpy' }), []],
    ['no list of dependencies', { 'pyproject.toml': '[tool.ruff]', 'main.py': 'import numpy' }, []],
  ])('%s', check);
});

describe('compiled languages', () => {
  const crate = (names, main) => ({
    'Cargo.toml': `[package]\nname = "a"\n[dependencies]\n${names} = "1"`,
    'src/main.rs': main,
  });
  test.each([
    [
      'Go',
      {
        'go.mod': 'module a\nrequire x.io/y v1.0.0 // indirect',
        'a.go': 'package main\nimport (\n_ "os"\n_ "x.io/y/z"\n_ "github.com/b/c/d"\n)',
      },
      ['github.com/b/c'],
    ],
    [
      'Rust',
      crate(
        'log',
        'use regex::Regex;\nmod own {}\n#[allow(clippy::all)]\nfn main() { log::info!(""); own::f(); rand::random(); u8::MAX; }',
      ),
      ['regex', 'rand'],
    ],
    ['a library with another name', crate('rust-ini', 'use ini::Ini;\nfn main() {}'), []],
    [
      'a name that a `use` in a block binds',
      crate(
        'log',
        'fn main() { use std::{mem, ptr::{self, NonNull}}; use log::schema::{post}; post::table(); mem::drop(ptr::null()); }',
      ),
      [],
    ],
    [
      'a module that an attribute makes',
      crate('log', '#[contract(ext_bank)]\ntrait Bank {}\nfn main() { log::f(); ext_bank::pay(); }'),
      [],
    ],
    ['a glob from outside', crate('log', 'use log::*;\nfn main() { kv::f(); }'), []],
  ])('%s', check);
});
