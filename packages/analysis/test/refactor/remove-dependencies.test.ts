import { tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRemoval } from '../../src/index.ts';
import { check } from './check-removal.ts';

const MEDIUM = { minConfidence: 'medium' };
const names = ({ removed_dependencies }) => removed_dependencies.map(({ name }) => name);
const reasons = ({ kept }) => kept.map(({ symbol, reason }) => `${symbol}: ${reason}`);

function lockOf(packages) {
  const entries = Object.entries(packages).map(([name, it]) => [`node_modules/${name}`, { version: '1.0.0', ...it }]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, 2);
}

function app(dependencies, packages, more = {}) {
  const manifest = { private: true, type: 'module', scripts: { start: 'node main.js' }, dependencies };
  return {
    'package.json': JSON.stringify(manifest, null, 2),
    'package-lock.json': lockOf(packages),
    'main.js': 'console.log(1);\n',
    ...more,
  };
}

describe('npm', () => {
  test('a dependency goes after its last user, and then the peer that only it needed', async () => {
    const plan = await check(`
-- package.json --
{
	"private": true, "scripts": { "start": "tsx main.ts" },
	"dependencies": {
⊖		"date-fns": "1",
⊖		"clsx": "1",
⊖		"react-day-picker": "1"
⊕		"clsx": "1"
	}
}
-- package-lock.json --
${lockOf({ clsx: {}, 'date-fns': {}, 'react-day-picker': { peerDependencies: { 'date-fns': '1' } } })}
-- main.ts --
import clsx from 'clsx';
console.log(clsx());
-- ⊖calendar.ts --
export { DayPicker } from 'react-day-picker';
`);
    expect(plan.removed_dependencies).toEqual([
      { name: 'date-fns', file: 'package.json', line: 4 },
      { name: 'react-day-picker', file: 'package.json', line: 6 },
    ]);
    expect(plan.locks).toEqual([{ file: 'package-lock.json', dependencies: ['react-day-picker', 'date-fns'] }]);
    expect(plan.batches.at(-1)).toEqual({ files: ['package.json'], isLast: true });
  });

  test('one stays that brings what the code imports without declaring it, however unsure a finding may be', async () => {
    const packages = {
      express: { dependencies: { 'body-parser': '1' } },
      'body-parser': { dependencies: { qs: '1' } },
      qs: {},
    };
    const root = tempFolder(app({ express: '1' }, packages, { 'main.js': "import qs from 'qs';\nconsole.log(qs);\n" }));
    expect(await planRemoval(root)).toMatchObject({ edits: [], kept: [] });
    expect(reasons(await planRemoval(root, MEDIUM))).toEqual([
      'express: nothing uses it, but it brings qs, which main.js uses and no manifest declares',
    ]);
  });

  test("a second manager's lock file counts, unless it was out of step already", async () => {
    const locksWith = async (bun) => {
      const files = app({ clsx: '1', zod: '1' }, { clsx: {}, zod: {} }, { 'bun.lockb': `\0${bun}` });
      return (await planRemoval(tempFolder(files))).locks.map(({ file }) => file);
    };
    expect(await locksWith('clsxzod')).toEqual(['package-lock.json', 'bun.lockb']);
    expect(await locksWith('clsx')).toEqual(['package-lock.json']);
  });

  test('its types go with it, if they are seen to declare nothing global', async () => {
    const removedWith = async (types) => {
      const files = app(
        { uuid: '1' },
        { uuid: {}, '@types/uuid': {} },
        { 'node_modules/@types/uuid/index.d.ts': types },
      );
      const manifest = { ...JSON.parse(files['package.json']), devDependencies: { '@types/uuid': '1' } };
      return names(await planRemoval(tempFolder({ ...files, 'package.json': JSON.stringify(manifest, null, 2) })));
    };
    expect(await removedWith('export const v4: () => string;\n')).toEqual(['uuid', '@types/uuid']);
    expect(await removedWith('export const v4: () => string;\nexport as namespace uuid;\n')).toEqual(['uuid']);
  });

  test('one that was just added is work in progress', async () => {
    const root = tempRepo(app({ clsx: '1' }, { clsx: {} }));
    writeFiles(root, app({ clsx: '1', zod: '1' }, { clsx: {}, zod: {} }));
    const plan = await planRemoval(root);
    expect([names(plan), reasons(plan)]).toEqual([['clsx'], [expect.stringMatching(/^zod: it is not committed/)]]);
  });
});

test('Cargo.toml: a key, dotted keys and a table, each with its own comment', async () => {
  await check(`
-- Cargo.toml --
[package]
name = "app"

[dependencies]
# Parsing.
⊖regex = "1"
semver = "1"
⊖# Dates.
⊖chrono.version = "0.4"
⊖chrono.default-features = false

⊖[dependencies.itertools]
⊖version = "0.13"
⊖
[dev-dependencies]
semver = "1"
⊖hex = "0.4"
-- src/main.rs --
fn main() {
    semver::Version::new(1, 0, 0);
}
`);
});

test('go.mod, where tidying has the last word', async () => {
  const plan = await check(`
-- go.mod --
module app

require (
⊖	example.com/old v1.0.0
	example.com/used v1.0.0
)
-- main.go --
package main

import "example.com/used"

func main() { used.Run() }
`);
  expect(plan.locks).toEqual([{ file: 'go.mod', dependencies: ['example.com/old'] }]);
});

test("Python's manifests and the JVM's, only if less sure findings are asked for", async () => {
  const fixture = `
-- a/pyproject.toml --
[project]
name = "a"
dependencies = [
    "requests",
⊖    "arrow>=1",  # dates
]
-- a/main.py --
import requests
print(requests)
-- b/pyproject.toml --
[project]
name = "b"
⊖dependencies = ["arrow", "requests", "humanize"]
⊕dependencies = ["requests"]
-- b/main.py --
import requests
print(requests)
-- c/requirements.txt --
# Runtime.
⊖arrow==1.3.0
requests==2.0
-- c/main.py --
import requests
print(requests)
-- d/pom.xml --
<project>
  <dependencyManagement>
    <dependencies>
      <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId></dependency>
    </dependencies>
  </dependencyManagement>
  <dependencies>
⊖    <dependency>
⊖      <groupId>com.google.guava</groupId>
⊖      <artifactId>guava</artifactId>
⊖    </dependency>
  </dependencies>
</project>
-- d/src/main/java/Main.java --
public class Main {
  public static void main(String[] args) {}
}
-- e/build.gradle --
dependencies {
⊖    implementation 'com.google.guava:guava:33.0'
}
-- e/src/main/java/App.java --
public class App {
  public static void main(String[] args) {}
}
`;
  await check(fixture, MEDIUM);
  await check(fixture.replace(/^⊕.*\n|⊖/gm, ''));
});

test.each(['package.json', 'Cargo.toml'])(
  '%s keeps its CRLF, its BOM and its lack of a final newline',
  async (file) => {
    const [before, after] =
      file === 'Cargo.toml'
        ? ['[package]\nname = "é"\n[dependencies]\nhex = "1"', '[package]\nname = "é"\n[dependencies]']
        : [
            '{\n"private": true, "main": "main.js",\n"dependencies": {\n"zod": "1"\n}}',
            '{\n"private": true, "main": "main.js",\n"dependencies": {}}',
          ];
    const written = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const code = file === 'Cargo.toml' ? { 'src/main.rs': 'fn main() {}\n' } : app({}, { zod: {} });
    const { edits } = await planRemoval(tempFolder({ ...code, [file]: written(before) }));
    expect(edits.map((it) => it.after.toString())).toEqual([written(after)]);
  },
);
