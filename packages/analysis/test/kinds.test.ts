import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { findSubprojects, scanRepo } from '../src/index.ts';
import { dead } from './check.ts';

const IMAGE = { Dockerfile: 'FROM alpine\nENTRYPOINT ["/notes"]' };

/** Each project as `root kind`, where `mixed` is an application that may have outside users. */
async function kinds(files) {
  const projects = await findSubprojects(tempFolder(files));
  return projects.map(({ root, kind, kind_doubt }) => `${root} ${kind_doubt ? 'mixed' : kind}`);
}

describe('Go', () => {
  const SERVER = { 'go.mod': 'module acme.org/notes/v2', 'cmd/notes/main.go': '', 'store/store.go': '' };
  test.each([
    ['a deployed command', IMAGE, 'application'],
    ['a command with a service file', { 'deploy/notes.service': '' }, 'application'],
    ['a command alone', {}, 'mixed'],
    ['an image to build in', { Dockerfile: 'FROM golang\nCMD ["/bin/bash"]' }, 'mixed'],
    ['an image of an example', { 'examples/web/Dockerfile': IMAGE.Dockerfile }, 'mixed'],
    ['a deployed command beside pkg', { ...IMAGE, 'pkg/client/client.go': '' }, 'mixed'],
    ['a deployed command with a root package', { ...IMAGE, 'notes.go': 'package notes' }, 'mixed'],
    ['a deployed command with a reference', { ...IMAGE, 'README.md': 'pkg.go.dev/acme.org/notes' }, 'mixed'],
    ['a README that installs the command', { ...IMAGE, README: 'go get acme.org/notes/cmd/notes' }, 'application'],
    ['a command with a reference', { 'README.md': 'https://pkg.go.dev/acme.org/notes/v2' }, 'library'],
    ['a command with a root package', { 'notes.go': 'package notes' }, 'library'],
    ['a README that imports it', { ...IMAGE, 'README.md': 'import (\r\n\t"acme.org/notes/v2/store"\r\n)' }, 'library'],
    ['examples for its users', { ...IMAGE, 'store/example_test.go': '' }, 'library'],
  ])('%s', async (_, files, kind) => {
    expect(await kinds({ ...SERVER, ...files })).toEqual([`. ${kind}`]);
  });

  test('an example or a generator is not what a module is for', async () => {
    const files = { 'go.mod': 'module acme.org/notes', 'store/store.go': '', ...IMAGE };
    expect(await kinds({ ...files, 'examples/notes/main.go': '', 'cmd/notesgen/main.go': '' })).toEqual(['. library']);
  });
});

describe('Python', () => {
  const COMMAND = '\n[project.scripts]\nnotes = "notes.cli:main"';
  const SERVER = '\ndependencies = ["flask"]';
  const project = (rest, classifier = 'Programming Language :: Python') => ({
    'pyproject.toml': `[build-system]\n[project]\nname = "notes"\nclassifiers = ["${classifier}"]${rest}`,
    'notes/__init__.py': '',
  });
  const DEVELOPERS = 'Intended Audience :: Developers';
  const TYPED = { 'notes/py.typed': '' };
  test.each([
    ['classifiers alone', project(''), 'library'],
    ['an extension of a server', project(SERVER), 'library'],
    ['a deployed server', { ...project(SERVER, DEVELOPERS), ...IMAGE }, 'mixed'],
    ['a typed program for a terminal', { ...project(COMMAND, 'Environment :: Console'), ...TYPED }, 'mixed'],
    ['a package in a menu', { ...project(''), 'data/notes.desktop.in': '' }, 'mixed'],
    ['a web application', project('', 'Topic :: Internet :: WWW/HTTP :: WSGI :: Application'), 'mixed'],
    ['a command', project(COMMAND), 'mixed'],
    ['a command for developers, in an image', { ...project(COMMAND, DEVELOPERS), ...IMAGE }, 'library'],
    [
      'a command whose package gathers names',
      { ...project(COMMAND), 'notes/__init__.py': 'from ._text import *' },
      'library',
    ],
    ['a typed package with a command', { ...project(COMMAND), ...TYPED }, 'library'],
    ['a typed package with a window', { ...project(COMMAND.replace('scripts', 'gui-scripts')), ...TYPED }, 'mixed'],
    ['a typed package in a menu', { ...project(COMMAND), ...TYPED, 'assets/notes.desktop': '' }, 'mixed'],
    ['a reference made from the source', { ...project(COMMAND), 'docs/conf.py': '"sphinx.ext.autodoc"' }, 'library'],
    ['a README that imports it', { ...project(SERVER), ...IMAGE, 'README.rst': '  >>> import notes' }, 'library'],
    ['a README that imports another', { ...project(COMMAND), 'README.md': 'from os import path' }, 'mixed'],
    [
      'a library by its topic',
      { ...project(SERVER, 'Topic :: Software Development :: Libraries'), ...IMAGE },
      'library',
    ],
  ])('%s', async (_, files, kind) => {
    expect(await kinds(files)).toEqual([`. ${kind}`]);
  });
});

describe('Rust', () => {
  const DESCRIBED = 'description = "Stores notes"';
  const workspace = (store = '') => ({
    'Cargo.toml': '[workspace]\n[package]\nname = "notes"\n[dependencies]\nstore = { path = "store" }',
    'src/main.rs': '',
    'store/Cargo.toml': `[package]\nname = "store"\n${store}`,
    'store/src/lib.rs': '',
  });
  const SDK = {
    'sdk/Cargo.toml': '[package]\nname = "sdk"\n[dependencies]\nstore = { path = "../store" }',
    'sdk/src/lib.rs': '',
  };
  test.each([
    ['it cannot go to crates.io, and its program is deployed', { ...workspace(), ...IMAGE }, 'application'],
    ['its program is a Tauri application', { ...workspace(), 'tauri.conf.json': '{}' }, 'application'],
    ['it only serves a program', workspace(), 'mixed'],
    ['it could go to crates.io', { ...workspace(DESCRIBED), ...IMAGE }, 'mixed'],
    ['it serves a library too', { ...workspace(), ...SDK }, 'library'],
    ['it serves a library and a deployed program', { ...workspace(), ...SDK, ...IMAGE }, 'mixed'],
    ['it has a README', { ...workspace(DESCRIBED), ...IMAGE, 'store/README.md': 'Stores notes' }, 'library'],
    ['it has keywords', { ...workspace(`${DESCRIBED}\nkeywords = ["notes"]`), ...IMAGE }, 'library'],
    [
      'it has a README, and a dependency that crates.io would refuse',
      {
        ...workspace(`${DESCRIBED}\n[dependencies]\nlog = { path = "../log" }`),
        ...IMAGE,
        'store/README.md': 'Notes',
        'log/Cargo.toml': '[package]\nname = "log"',
        'log/src/lib.rs': '',
      },
      'mixed',
    ],
    ['it has examples', { ...workspace(), ...IMAGE, 'store/examples/open.rs': '' }, 'library'],
  ])('a crate of a workspace: %s', async (_, files, kind) => {
    expect(await kinds(files)).toContain(`store ${kind}`);
  });

  const BOTH = { 'Cargo.toml': `[package]\nname = "notes"\n${DESCRIBED}`, 'src/lib.rs': '', 'src/main.rs': '' };
  test.each([
    [{ 'tauri.conf.json': '{}' }, 'application'],
    [{ 'README.md': 'cargo install notes' }, 'mixed'],
    [{ 'README.md': 'use notes::Store;' }, 'library'],
  ])('a library target beside a program, with %j', async (files, kind) => {
    expect(await kinds({ ...BOTH, ...files })).toEqual([`. ${kind}`]);
  });
});

test("what nothing uses in a Tauri application's library target is dead", async () => {
  const fixture = `-- Cargo.toml --
[package]
name = "notes"
[lib]
crate-type = ["staticlib", "cdylib", "rlib"]
[dependencies]
quokka = "1"
-- tauri.conf.json --
{}
-- src/main.rs --
fn main() { notes::run(); }
-- src/lib.rs --
pub fn run() { quokka::start(); }
pub fn old_menu() {}`;
  expect(await dead(fixture)).toEqual(['src/lib.rs old_menu']);
});

describe('npm', () => {
  const workspace = (kit = {}, user = 'apps/web') => ({
    'package.json': '{"private":true,"workspaces":["apps/*","examples/*","packages/*"]}',
    [`${user}/package.json`]: '{"private":true,"scripts":{"dev":"vite"},"dependencies":{"kit":"*"}}',
    'packages/kit/package.json': JSON.stringify({ name: 'kit', exports: './index.ts', ...kit }),
  });
  test.each([
    ['an application uses it', workspace(), 'mixed'],
    ['only an example uses it', workspace({}, 'examples/web'), 'library'],
    ['it lists the files to publish', workspace({ files: ['dist'] }), 'library'],
    ['it builds before it is packed', workspace({ scripts: { prepack: 'tsc' } }), 'library'],
    ['a pipeline publishes', { ...workspace(), '.github/workflows/release.yml': 'run: pnpm -r publish' }, 'library'],
    [
      'a library uses it too',
      { ...workspace(), 'packages/sdk/package.json': '{"name":"sdk","types":"a.ts","dependencies":{"kit":"*"}}' },
      'library',
    ],
  ])('a package of a workspace: %s', async (_, files, kind) => {
    expect(await kinds(files)).toContain(`packages/kit ${kind}`);
  });
});

describe('Kotlin and Java', () => {
  test("an application's Android library is part of it, though another module is published", async () => {
    const library = 'plugins { id("com.android.library") }\n';
    expect(
      await kinds({
        'settings.gradle.kts': '',
        'app/build.gradle.kts': 'plugins { id("com.android.application") }\nproject(":ui")\nproject(":sdk")',
        'ui/build.gradle.kts': library,
        'sdk/build.gradle.kts': `${library}apply(plugin = "maven-publish")\nproject(":wire")`,
        'wire/build.gradle.kts': library,
      }),
    ).toEqual(['app application', 'sdk library', 'ui application', 'wire library']);
  });

  const pom = (name, rest = '') => `<project><artifactId>${name}</artifactId>${rest}</project>`;
  const uses = (name) => `<dependency><groupId>acme</groupId><artifactId>${name}</artifactId></dependency>`;
  const BUILD = {
    'pom.xml': pom('notes', '<modules><module>server</module></modules><distributionManagement/>'),
    'server/pom.xml': pom(
      'server',
      `<mainClass>Main</mainClass><dependencies>${uses('core')}${uses('api')}</dependencies>`,
    ),
    'api/pom.xml': pom('api'),
    'core/pom.xml': pom('core'),
  };
  test.each([
    [{}, 'library'],
    [IMAGE, 'mixed'],
    [{ 'server/src/main/resources/plugin.yml': '' }, 'mixed'],
  ])('a module that its parent publishes, with %j', async (files, kind) => {
    expect(await kinds({ ...BUILD, ...files })).toEqual([
      '. library',
      'api library',
      `core ${kind}`,
      'server application',
    ]);
  });
});

describe('mixed evidence', () => {
  const GO = `-- go.mod --
module acme.org/notes
-- cmd/notes/main.go --
package main
import "acme.org/notes/store"
func main() { store.Open() }
-- store/store.go --
package store
func Open() {}
func OldLookup() { scan() }
func scan() {}
func stray() {}
`;
  const configured = (line) => `${GO}-- reforge.toml --\n[scan]\n${line}\n`;

  test.each([
    ['Go', GO, ['store/store.go OldLookup (medium)', 'store/store.go scan (medium)', 'store/store.go stray']],
    [
      'Python',
      `-- pyproject.toml --
[build-system]
[project]
name = "notes"
scripts = { notes = "notes.cli:main" }
-- notes/__init__.py --
-- notes/cli.py --
class Store:
    def purge(self): ...
def main(): Store()
def _stray(): ...
-- notes/old.py --
def lookup(): ...`,
      [
        'notes/cli.py Store.purge (medium)',
        'notes/cli.py _stray',
        'notes/old.py lookup (medium)',
        'file notes/old.py (medium)',
      ],
    ],
    [
      'Rust',
      `-- Cargo.toml --
[package]
name = "notes"
-- src/main.rs --
fn main() { notes::open(); }
-- src/lib.rs --
pub fn open() {}
pub fn old_lookup() {}
pub(crate) fn stray() {}`,
      ['src/lib.rs old_lookup (medium)', 'src/lib.rs stray'],
    ],
    [
      'TypeScript',
      `-- package.json --
{"private":true,"workspaces":["web","kit"]}
-- web/package.json --
{"private":true,"scripts":{"start":"tsx main.ts"},"dependencies":{"kit":"*"}}
-- web/main.ts --
import { open } from 'kit';
open();
-- kit/package.json --
{"name":"kit","exports":"./index.ts"}
-- kit/index.ts --
export function open() {}
export function oldLookup() {}
function stray() {}`,
      ['kit/index.ts oldLookup (medium)', 'kit/index.ts stray'],
    ],
    [
      'Java',
      `-- pom.xml --
<project><artifactId>notes</artifactId><mainClass>Main</mainClass><distributionManagement/></project>
-- Procfile --
web: java -jar target/notes.jar
-- src/main/java/Main.java --
public class Main {
  public static void main(String[] args) {}
  public static void oldLookup() {}
  private static void stray() {}
}`,
      ['src/main/java/Main.java Main.oldLookup (medium)', 'src/main/java/Main.java Main.stray'],
    ],
  ])('%s: what outside code could import is never high', async (_, fixture, expected) => {
    expect(await dead(fixture)).toEqual(expected);
  });

  test('the reason gives the evidence and the setting, also for what the public name uses', async () => {
    const { dead_code } = await scanRepo(tempFolder(GO), { sections: ['dead_code'] });
    const doubt =
      'but outside code may import it: go.mod is taken for an application because it has a command, cmd/notes, and no sign of users, ' +
      'though other modules can import packages such as store; reforge.toml can say: [scan] applications = ["."], or libraries = ["."]';
    expect(dead_code.filter((it) => it.confidence === 'medium').map((it) => it.reason)).toEqual([
      `nothing uses it, ${doubt}`,
      `only dead code uses it (OldLookup), ${doubt}`,
    ]);
  });

  test('either setting settles it', async () => {
    const all = ['store/store.go OldLookup', 'store/store.go scan', 'store/store.go stray'];
    expect(await dead(configured('applications = ["."]'))).toEqual(all);
    expect(await dead(configured('kind = "application"\nlibraries = ["."]'))).toEqual(['store/store.go stray']);
  });

  test("globs, and a subproject's own file, set the kinds of single projects", async () => {
    const crate = (root) => ({ [`${root}/Cargo.toml`]: '[package]\nname = "a"', [`${root}/src/lib.rs`]: '' });
    expect(
      await kinds({
        'reforge.toml': '[scan]\napplications = ["./crates/*"]',
        'crates/own/reforge.toml': '[scan]\nkind = "library"',
        ...crate('crates/core'),
        ...crate('crates/own'),
        ...crate('sdk'),
      }),
    ).toEqual(['crates/core application', 'crates/own library', 'sdk library']);
  });

  test('a scan counts what the choice of a library hides', async () => {
    const root = tempFolder(configured('libraries = ["."]'));
    const { summary, dead_code } = await scanRepo(root, { minConfidence: 'low' });
    expect([(await scanRepo(root)).summary.hidden.public_api, summary.hidden.public_api]).toEqual([2, 0]);
    expect(dead_code.filter((it) => it.confidence === 'low').map((it) => it.symbol)).toEqual(['OldLookup', 'scan']);
  });
});
