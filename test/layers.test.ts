import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SUPPORTS } from '../packages/analysis/src/languages/index.ts';
import { LANGUAGES } from '../packages/parser/src/dialects.ts';
import { TOOLCHAINS } from '../packages/patch/src/languages/index.ts';
import { loadConfig } from '../packages/state/src/index.ts';
import { CHECKOUT } from './bins.ts';
import { importsOf, PUBLISHED, read, sourcesOf, withoutComments } from './sources.ts';

const LAYERS = loadConfig(CHECKOUT).config.layers.flatMap(({ paths }) => paths);

const LANGUAGE_NAME =
  /[tT]ype_?[sS]cript|[jJ]ava|[pP]ython|[kK]otlin|[jJ]vm|[gG]olang|\brust(?![a-z])|Rust(?![a-z])|(?<![A-Z])(?:TYPESCRIPT|JAVA|PYTHON|KOTLIN|JVM|RUST|GO_)|\bGo\b|(?<!may)Go[A-Z]|\bgo(?!Back)[A-Z:]|['"`./|(]go['"`./|)$\\-]/;
const OWN_FOLDER = /\/src\/languages\/(?!contract\/)([^/]+)\//;
const REGISTRY = /\/src\/(?:languages\/index|dialects)\.ts$/;
/** What these say of a language does not depend on whether Reforge analyses it. */
const EXCUSED = [
  // Any program's log is shortened, and any file may hold a secret.
  'packages/compress/src/logs/',
  'packages/compress/src/detect.ts',
  'packages/host/src/secrets/',
  // It names the dialect of regular expressions.
  'packages/host/src/time-limit.ts',
  // The descriptions that clients read. Listing the tools must not load the analysis.
  'packages/tools/src/tools/',
];

/** Each import within a package, as the two files' paths from its src/. */
function innerImports(folder) {
  const inSource = (file) => posix.relative(`${folder}/src`, file);
  return sourcesOf(folder).flatMap((file) =>
    importsOf(file)
      .filter((name) => name.startsWith('.'))
      .map((name) => [inSource(file), inSource(posix.join(posix.dirname(file), name))]),
  );
}

/** The folders, at any depth, from which imports lead out to their neighbours and back. */
function foldersInLoops(imports) {
  const next = new Map();
  for (const paths of imports) {
    const [from, to] = paths.map((it) => it.split('/'));
    const depth = from.findIndex((part, at) => part !== to[at]) + 1;
    const [a, b] = [from, to].map((it) => it.slice(0, depth).join('/'));
    next.set(a, new Set(next.get(a)).add(b));
  }
  return [...next.keys()].filter((start) => {
    const reached = new Set(next.get(start));
    for (const it of reached) for (const other of next.get(it) ?? []) reached.add(other);
    return !start.endsWith('.ts') && reached.has(start);
  });
}

test('a loop is found through a file beside the folders, and at any depth', () => {
  const loop = [
    ['x/a/1.ts', 'x/b.ts'],
    ['x/b.ts', 'x/c/2.ts'],
    ['x/c/3.ts', 'x/a/4.ts'],
  ];
  expect([foldersInLoops(loop), foldersInLoops(loop.slice(1))]).toEqual([['x/a', 'x/c'], []]);
});

test('each language that the parser reads is in the other two registries, once', () => {
  for (const registry of [SUPPORTS, TOOLCHAINS])
    expect(registry.flatMap(({ languages }) => languages).sort()).toEqual(LANGUAGES.toSorted());
});

describe.each(PUBLISHED)('%s', (folder) => {
  const imports = innerImports(folder);

  test('has each of its folders among the layers of reforge.toml', () => {
    const folders = new Set(sourcesOf(folder).flatMap((it) => /^.*?\/src\/[^/]+(?=\/)/.exec(it)?.[0] ?? []));
    expect(LAYERS.filter((it) => it.startsWith(`${folder}/`)).sort()).toEqual([...folders].sort());
  });

  test('has no loop between folders', () => {
    expect(foldersInLoops(imports)).toEqual([]);
  });

  test("imports a language's folder only from itself and the registry", () => {
    const languageOf = (file) => OWN_FOLDER.exec(`/src/${file}`)?.[1];
    // The parser's frontends for Kotlin and Java share a folder.
    const isShared = (from, to) => languageOf(to) === 'jvm' && ['java', 'kotlin'].includes(languageOf(from));
    const crossing = imports.filter(([from, to]) => languageOf(to) && languageOf(to) !== languageOf(from));
    expect(crossing.filter(([from, to]) => !REGISTRY.test(`/src/${from}`) && !isShared(from, to))).toEqual([]);
  });

  test('names a language only in its own folder and the registry', () => {
    const shared = sourcesOf(folder).filter(
      (file) => !OWN_FOLDER.test(file) && !REGISTRY.test(file) && !EXCUSED.some((it) => file.startsWith(it)),
    );
    const lines = shared.flatMap((file) => [file, ...withoutComments(read(file)).split('\n')].map((it) => [file, it]));
    expect(lines.filter(([, line]) => LANGUAGE_NAME.test(line))).toEqual([]);
  });
});
