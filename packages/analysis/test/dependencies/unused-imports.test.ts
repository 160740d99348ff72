// An unused import can be deleted unread, so one that may serve anything is not reported.
import { describe, expect, test } from 'vitest';
import { findUnusedImports } from '../../src/findings/dependencies/unused-imports.ts';
import { selected, unusedImports } from './kit.ts';

const check = async (_, files, found) => expect(await unusedImports(files)).toEqual(found);

test('a finding has the line of the name, and the module', async () => {
  const files = { 'a.ts': "import {\n  join,\n  sep as slash,\n} from 'node:path';\njoin();" };
  expect(findUnusedImports(await selected(files))).toEqual([
    { file: 'a.ts', line: 3, name: 'slash', from: 'node:path' },
  ]);
});

describe('scripts', () => {
  const widget = { 'w.js': "customElements.define('x-w', class {});\nexport const tag = 1, size = 2;" };
  test.each([
    ['a local of the same name', { 'a.ts': "import { a, b } from 'm';\nexport const f = (a) => a + b;" }, ['a']],
    [
      'a type under a name that a local has too',
      { 'a.ts': "import type A from 'm';\nimport type B from 'n';\nexport function f(A, B) { let x: A.b.C = B.c; }" },
      ['B'],
    ],
    ['a comment', { 'a.ts': "import { a } from 'm';\n// a();\nexport {};" }, ['a']],
    [
      'types, decorators and exports',
      { 'a.ts': "import { A, B, c, d } from 'm';\n@c class X implements A { y!: B }\nexport { d };" },
      [],
    ],
    ['React beside tags', { 'a.jsx': "import React from 'react';\nexport default <p />;" }, []],
    ['React without tags', { 'a.jsx': "import React from 'react';\nexport default 1;" }, ['React']],
    ['a pragma', { 'a.jsx': "/* @jsx make */\nimport { make, other } from 'm';\nexport default <p />;" }, ['other']],
    [
      "a config's factory",
      {
        'tsconfig.json': '{"compilerOptions":{"jsxFactory":"m.el"}}',
        'a.tsx': "import m from 'm';\nexport default <p />;",
      },
      [],
    ],
    [
      'doc links and types',
      { 'a.js': "import { A, B, C } from 'm';\n/** C is like {@link A}.\n * @type {B} */\nexport let x;" },
      ['C'],
    ],
    [
      "a linter's mark",
      {
        'a.ts':
          "// eslint-disable-next-line no-unused-vars\nimport { a } from 'm';\nimport { b } from 'n'; // reforge-ignore\nimport { c } from 'o';",
      },
      ['c'],
    ],
    [
      'a Vue template',
      {
        'a.vue':
          "<script setup>\nimport { MyTab, vFocus, tone, idle } from 'm';\n</script>\n<template><my-tab v-focus /></template>\n<style>p { color: v-bind(tone) }</style>",
      },
      ['idle'],
    ],
    [
      'Svelte',
      {
        'a.svelte': `<script lang="ts" generics="T extends Row">\nimport { count, fade, idle, type Row } from 'm';\nconst n = $count;\n</script>\n<p in:fade>{n}</p>`,
      },
      ['idle'],
    ],
    ['Astro', { 'a.astro': "---\nimport { Card, Idle } from 'm';\n---\n<Card />" }, ['Idle']],
    ['a module with an effect', { ...widget, 'a.js': "import { tag } from './w.js';" }, []],
    ['one that stays loaded', { ...widget, 'a.js': "import { tag, size } from './w.js';\nshow(size);" }, ['tag']],
    ['one that TypeScript drops', { ...widget, 'a.ts': "import { tag } from './w.js';" }, ['tag']],
    [
      'whole packages',
      { 'a.js': "const fs = require('fs');\nconst patch = require('wombat');\nimport s from './a.css';" },
      ['fs'],
    ],
  ])('%s', check);
});

describe('Python', () => {
  const run = '\nprint(1)\n';
  test.each([
    ['plain ones', { 'a.py': `import os, sys\nfrom typing import List as L\nsys.exit()` }, ['os', 'L']],
    [
      're-exports',
      { 'p/__init__.py': `import os${run}`, 'a.py': `import re as re\nimport os, io\n__all__ = ["os"]${run}` },
      ['io'],
    ],
    [
      'marks',
      { 'a.py': `import os  # noqa\nimport io  # noqa: E501\nfrom re import (  # noqa: F401\n  sub,\n)${run}` },
      ['io'],
    ],
    ['what Python itself reads', { 'a.py': `import encodings.idna\nfrom io import __all__${run}` }, []],
    ['a probe', { 'a.py': `try:\n    import json\nexcept ImportError:\n    pass${run}` }, []],
    [
      'quoted types',
      { 'a.py': `from m import A, B, C, D\nx: "list[A]" = cast("B", 1)\ny = []  # type: C${run}` },
      ['D'],
    ],
    [
      'names that others take',
      {
        'a.py': `import os, io, re, sys, abc${run}`,
        'b.py': 'from a import os\nimport a\nos.x(a.io)\npatch("a.re")',
        'c.py': 'from a import *\nsys.exit()',
      },
      ['abc'],
    ],
    [
      'fixtures',
      {
        'kit.py': 'import pytest\n@pytest.fixture\ndef db(): ...\ndef idle(): ...',
        'test_a.py': 'from kit import db\ndef test_a(db): ...',
      },
      [],
    ],
    [
      'modules that register',
      {
        'views.py': '@route\ndef home(): ...',
        'plain.py': 'def f(): ...',
        'a.py': `import views, plain, readline, wombat${run}`,
      },
      ['plain'],
    ],
  ])('%s', check);
});

describe('compiled languages', () => {
  const crate = (main, files = {}) => ({
    'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nwombat = "1"',
    'src/main.rs': main,
    ...files,
  });
  test.each([
    [
      'Java',
      {
        'A.java':
          'import java.util.List;\nimport java.util.Map;\nimport java.util.Set;\nimport static x.Y.go;\nimport x.*;\n/** {@link Map} */\nclass A {\n  // Set<A> s;\n  List<A> l;\n}',
      },
      ['Set', 'go'],
    ],
    [
      'Kotlin',
      {
        'A.kt':
          'import x.getValue\nimport x.plus\nimport x.dp\nimport x.Doc\nimport x.Idle\n/** [Doc] */\nval a by lazy { 1.dp + 2 }',
      },
      ['Idle'],
    ],
    [
      'Go',
      {
        'go.mod': 'module a',
        'a.go': 'package main\nimport (\n"fmt"\n"os"\n_ "embed"\n"x.io/go-y"\n)\nfunc main() { fmt.Println(y.Z) }',
      },
      ['os'],
    ],
    [
      'Rust types and functions',
      crate(
        'use std::collections::{HashMap, HashSet};\nuse wombat::dig;\npub use std::fs::File;\nfn main() { HashMap::new(); }',
      ),
      ['HashSet', 'dig'],
    ],
    ['Rust traits', crate('use std::io::{Seek, Write};\nuse wombat::Digs;\nfn main() { writeln!(out()); }'), ['Seek']],
    [
      'Rust macros',
      crate(
        'use std::fs::File;\nuse std::rc::Rc;\nmacro_rules! open { () => { File::open("") } }\nfn main() { open!(); }',
      ),
      ['Rc'],
    ],
    ['an outside macro', crate('use std::rc::Rc;\nfn main() { wombat::burrow!(); }'), []],
    [
      'a child module',
      crate('mod b;\nuse std::fs::File;\nuse std::rc::Rc;\nfn main() {}', {
        'src/b.rs': 'use super::*;\nfn f(_: File) {}',
      }),
      ['Rc'],
    ],
  ])('%s', check);
});
