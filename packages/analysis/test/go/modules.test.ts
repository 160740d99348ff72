import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { findSubprojects, scanRepo } from '../../src/index.ts';
import { dead, edges, users } from '../check.ts';
import { program } from './kit.ts';

describe('imports', () => {
  test('lead to the files whose symbols are used, or to all of a package that is only loaded', async () => {
    const fixture = program(`import (
  "context"
  _ "example.com/app/driver"
  . "example.com/app/text"
  "example.com/app/go-store"
)
func main() { store.Open(context.TODO(), Trim()) }
-- context/context.go --
package context
func TODO() {}
-- driver/a.go --
package driver
-- driver/a_test.go --
package driver
-- driver/b.go --
package driver
-- go-store/close.go --
package store
func Close() {}
-- go-store/gen.go --
//go:build ignore
package main
func Open() {}
-- go-store/open.go --
package store
func Open(a, b any) {}
-- text/trim.go --
package text
func Trim() string { return "" }`);
    expect(await edges(fixture)).toEqual([
      'main.go -> driver/a.go',
      'main.go -> driver/b.go',
      'main.go -> go-store/open.go',
      'main.go -> text/trim.go',
    ]);
  });

  test('give an edge even when the symbol is in a file that is not committed', async () => {
    const fixture = program(`import "example.com/app/api"
func main() { api.Generated() }
-- api/doc.go --
package api`);
    expect(await edges(fixture)).toEqual(['main.go -> api/doc.go']);
  });

  test('follow replacements and workspaces, but not a required module below the own path', async () => {
    const fixture = `-- go.work --
use (
  ./app // the command
  "./lib"
)
replace old.org/two => ./second
-- app/go.mod --
module "example.com/app"
require (
  example.com/app/v2 v2.0.0
  old.org/one v1.0.0
)
replace old.org/one v1.0.0 => ../first
-- app/main.go --
package main
import (
  _ "example.com/app/v2"
  _ "example.com/lib"
  _ "old.org/one/sub"
  _ "old.org/two"
)
-- app/v2/local.go --
package v2
-- copy/go.mod --
module example.com/lib
-- copy/lib.go --
package lib
-- first/sub/one.go --
package sub
-- lib/go.mod --
module example.com/lib
-- lib/lib.go --
package lib
-- second/two.go --
package two`;
    expect(await edges(fixture)).toEqual([
      'app/main.go -> first/sub/one.go',
      'app/main.go -> lib/lib.go',
      'app/main.go -> second/two.go',
    ]);
  });

  test('are found by their ending where there is no go.mod', async () => {
    const fixture = `-- main.go --
package main
import ("log"; "github.com/me/tool/store")
func main() { log.Print(store.Open()) }
-- log/log.go --
package log
-- store/store.go --
package store
func Open() int { return 0 }
func Close() {}`;
    expect(await edges(fixture)).toEqual(['main.go -> store/store.go']);
    expect(await dead(fixture)).toEqual(['store/store.go Close']);
  });

  test('of a missing package of the module are a blind spot', async () => {
    const { incomplete } = await scanRepo(tempFolder(program('import _ "example.com/app/gone"')));
    expect(incomplete).toEqual([{ file: 'main.go', reason: 'cannot resolve example.com/app/gone' }]);
  });

  test('make cycles between packages, and never through tests', async () => {
    const cycles = async (name) => {
      const fixture = `-- go.mod --
module m.org/m
-- a/one.go --
package a
import "m.org/m/b"
var A = b.B
-- a/two.go --
package a
var Two = 2
-- b/b.go --
package b
var B = 1
-- b/${name} --
package b
import "m.org/m/a"
var c = a.Two`;
      return (await scanRepo(tempFolder(fixture), { sections: ['dep_graph'] })).dep_graph.circular.length;
    };
    expect([await cycles('c.go'), await cycles('c_test.go')]).toEqual([1, 0]);
  });
});

describe('build variants', () => {
  const fixture = program(`func main() { open() }
-- by_tag.go --
//go:build darwin || (freebsd && !cgo)

package main
var _ = open
-- old.go --
// +build !linux,!darwin,!unix

package main
var _ = open
-- open_other.go --
//go:build unix

package main
func open() {}
-- open_windows.go --
package main
func open() {}
-- use_windows_amd64_test.go --
package main
var _ = open`);

  test('are used by the files that can be built with them', async () => {
    expect(await users(fixture, 'open_other.go#open')).toEqual(['by_tag.go:4', 'main.go:2']);
    expect(await users(fixture, 'open_windows.go#open')).toEqual([
      'main.go:2',
      'old.go:4',
      'use_windows_amd64_test.go:2',
    ]);
  });
});

test('an external test package sees what the internal tests export', async () => {
  const fixture = `-- go.mod --
module m.org/m
-- export_test.go --
package m
func Hook() {}
-- m.go --
package m
-- m_test.go --
package m_test
import "m.org/m"
func TestHook() { m.Hook() }`;
  expect(await users(fixture, 'export_test.go#Hook')).toEqual(['m_test.go:3']);
});

test.each([
  [
    'a.org/m',
    { 'run.go': 'package main', 'run_test.go': '' },
    'application',
    'the package at its root is a command',
    'go test ./...',
  ],
  [
    'a.org/m',
    { 'gen.go': '//go:build ignore\npackage main', 'm.go': '/*\npackage main\n*/\npackage m' },
    'library',
    'other modules can import its root package, m',
    null,
  ],
  [
    'a.org/m',
    { 'cmd/convert/main.go': '', 'pkg/x/x.go': '' },
    'library',
    'other modules can import packages such as pkg/x',
    null,
  ],
  [
    'm',
    { 'cmd/m/main.go': '', 'pkg/x/x.go': '' },
    'application',
    'it has a command, and a module path that cannot be downloaded',
    null,
  ],
  [
    'a.org/m',
    { 'cmd/m/main.go': '', 'internal/x/x.go': '', 'testdata/x_test.go': '' },
    'application',
    'it has only commands and internal packages',
    null,
  ],
])('module %s with %j is a %s', async (name, files, kind, evidence, command) => {
  expect(await findSubprojects(tempFolder({ 'go.mod': `module ${name}\r\n`, ...files }))).toEqual([
    { root: '.', language: 'go', kind, kind_evidence: evidence, test_command: command },
  ]);
});

test('a requirement is unused unless it is imported, a tool, indirect or run by a script', async () => {
  const fixture = `-- go.mod --
module example.com/app
require (
  a.org/db v1.0.0
  a.org/db/extra v1.0.0
  a.org/gen v1.0.0
  a.org/lint v1.0.0
  a.org/mock v1.0.0
  a.org/pinned v1.0.0
  a.org/under v1.0.0 // indirect
)
tool a.org/gen/cmd/gen
-- Makefile --
lint: ; go run a.org/lint/cmd/lint
-- main.go --
package main
import _ "a.org/db/extra/driver"
//go:generate go run a.org/mock/gen@latest
func main() {}
-- tools.go --
//go:build tools
package tools
import _ "a.org/pinned/cmd"`;
  expect(await dead(fixture)).toEqual(['dependency a.org/db (medium)']);
  expect(await dead(program('func main() {}', 'a.org/only'))).toEqual(['dependency a.org/only']);
});
