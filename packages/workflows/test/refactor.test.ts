import fs from 'node:fs';
import path from 'node:path';
import { findAffected } from '@reforge/analysis/internal';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { refactor } from '../src/refactor/carry-out.ts';

const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');

/** Each script fails if `lib.js` has the word that it is given. */
const project = (scripts) => ({
  'package.json': JSON.stringify({ name: 'lib', main: 'lib.js', scripts }),
  'lib.js': 'exports.word = "old";\n',
  'check.js':
    'require("./lib.js");\nif (require("fs").readFileSync(__dirname + "/lib.js", "utf8").includes(process.argv[2])) throw "found it";\n',
});

const planner = async (root) => {
  const before = Buffer.from(read(root, 'lib.js'));
  const edits = [{ file: 'lib.js', before, after: Buffer.from(before.toString().replace('old', 'new')) }];
  return { root, edits, needs_review: [], warnings: [], message: 'refactor: renew' };
};

const buildsOf = async (root, file) => (await findAffected(root, [{ file, before: null, after: null }])).builds;

test('plans under read-only, and refuses to apply', async () => {
  const root = tempRepo(project({}));
  const planned = await refactor(root, planner, {}, { readOnly: true });
  expect(planned).toMatchObject({ success: true, applied: false, diff: expect.stringContaining('+exports.word') });
  expect((await refactor(root, planner, { apply: true }, { readOnly: true })).error).toMatch(/^READ_ONLY/);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('builds, tests and commits', async () => {
  const root = tempRepo(project({ typecheck: 'node check.js none', test: 'node check.js none' }));
  const result = await refactor(root, planner, { apply: true, commit: true });
  expect(result).toMatchObject({ success: true, verified: true, commit: { files_committed: ['lib.js'] } });
  expect(result.checks.map(({ command }) => command)).toEqual(['npm run typecheck', 'npm test']);
});

test('goes on, unverified, where a command that gives only a status fails either way', async () => {
  const root = tempRepo(project({ test: 'node check.js word' }));
  expect(await refactor(root, planner, { apply: true })).toMatchObject({
    applied: true,
    verified: false,
    failing_before: [{ check: 'npm test', message: 'it fails' }],
  });
});

test("the caller's command does not stand in for the compiler", async () => {
  const root = tempRepo(project({ typecheck: 'node check.js new', test: 'node check.js none' }));
  const result = await refactor(root, planner, { apply: true, testCommand: 'npm test' });
  expect(result).toMatchObject({ rolled_back: true, checks: [{ command: 'npm run typecheck', result: 'failed' }] });
});

test('a place left for review stops the change until it is accepted', async () => {
  const root = tempRepo(project({}));
  const needs_review = [{ file: 'check.js', line: 1, reason: 'it may name the word' }];
  const unsure = async (root) => ({ ...(await planner(root)), needs_review });
  expect(await refactor(root, unsure, { apply: true })).toMatchObject({
    success: false,
    error: expect.stringMatching(/^NEEDS_REVIEW: 1 place .*check\.js:1/),
    needs_review,
  });
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  expect(await refactor(root, unsure, { apply: true, acceptReview: true })).toMatchObject({
    applied: true,
    needs_review,
  });
});

test("undoes a change that breaks a dependent subproject's build", async () => {
  const root = tempRepo({
    ...project({}),
    'app/package.json': JSON.stringify({ scripts: { typecheck: 'node ../check.js new' } }),
    'app/index.js': 'require("../lib.js");\n',
  });
  const result = await refactor(root, planner, { apply: true });
  expect(result).toMatchObject({ rolled_back: true, checks: [{ folder: 'app', result: 'failed' }] });
  expect(read(root, 'lib.js')).toContain('old');
});

test("says that a change is unverified, and commits no file with the user's changes", async () => {
  const root = tempRepo(project({}));
  writeFiles(root, { 'lib.js': 'exports.word = "old"; // mine\n' });
  const result = await refactor(root, planner, { apply: true, commit: true });
  expect(result).toMatchObject({ applied: true, verified: false, commit: { success: false } });
  expect(result.warnings).toEqual([
    expect.stringMatching(/is unverified/),
    expect.stringMatching(/UNCOMMITTED_CHANGES/),
  ]);
  expect(git(root, 'log', '--format=%s')).toBe('start');
});

test.each([
  [{ 'go.mod': 'module a', 'a.go': 'package a' }, 'a.go', ['go vet -asmdecl ./...']],
  [{ 'Cargo.toml': '[package]\nname="a"', 'src/lib.rs': '' }, 'src/lib.rs', ['cargo check --bins --tests --examples']],
  [{ 'pom.xml': '<project/>', 'A.java': 'class A {}' }, 'A.java', ['mvn -B test-compile']],
  [{ 'build.gradle': '', 'src/main/kotlin/A.kt': 'class A' }, 'src/main/kotlin/A.kt', ['gradle testClasses']],
  [{ 'tsconfig.json': '{}', 'a.ts': '' }, 'a.ts', ['tsc --noEmit']],
  [
    { 'tsconfig.json': '{"files":[],"references":[{"path":"./app.json"}]}', 'app.json': '{}', 'a.ts': '' },
    'a.ts',
    ['tsc --noEmit -p "app.json"'],
  ],
])('the build of %j', async (files, file, commands) => {
  const builds = await buildsOf(tempRepo(files), file);
  expect(builds.map(({ command }) => command)).toEqual(commands);
});

test.each([
  ['', undefined],
  ['<useIncrementalCompilation>false</useIncrementalCompilation>', true],
  ['<artifactId>kotlin-maven-plugin</artifactId>', true],
])('a Maven build that keeps old classes is told apart: %j', async (plugin, keepsOldOutput) => {
  const root = tempRepo({
    'pom.xml': `<project><build><plugins><plugin>${plugin}</plugin></plugins></build></project>`,
    'src/main/java/A.java': 'class A {}',
  });
  expect(await buildsOf(root, 'src/main/java/A.java')).toEqual([
    { command: 'mvn -B test-compile', folder: '.', keepsOldOutput },
  ]);
});
