import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { queryGraph } from '../../src/index.ts';
import { SCHEMA } from '../../src/queries/cypher/code-graph.ts';
import { AGGREGATES } from '../../src/queries/cypher/engine/aggregates.ts';
import { FUNCTIONS } from '../../src/queries/cypher/engine/functions.ts';

const PAGE = fs.readFileSync(new URL('../../../../docs/query-graph.md', import.meta.url), 'utf8');
const SHOP = /^```(\n-- .*?)^```/ms.exec(PAGE)[1];
const EXAMPLES = [...PAGE.matchAll(/^```cypher\n(.*?)\n\/\/ (.*?)\n```/gms)];

const rowsOf = async (fixture, query) => (await queryGraph(tempFolder(fixture), { query })).rows;

test('the examples of the manual give what it says', async () => {
  const root = tempFolder(SHOP);
  expect(EXAMPLES).toHaveLength(PAGE.split('```cypher').length - 1);
  for (const [, query, rows] of EXAMPLES)
    expect((await queryGraph(root, { query })).rows, query).toEqual(JSON.parse(rows));
});

test('the manual names every label, type, property and function', () => {
  const named = [...SCHEMA.labels, ...SCHEMA.types].flatMap(([name, { properties }]) => [name, ...properties.keys()]);
  const all = [...named, ...Object.keys({ ...FUNCTIONS, ...AGGREGATES })];
  expect(all.filter((name) => !PAGE.includes(`\`${name}\``))).toEqual([]);
});

test('nodes have their properties, and the sites between two are one relationship', async () => {
  const fixture = `
    -- app/jobs.py --
    import os
    class Job:
        @staticmethod
        def run(times: int):
            """Runs it. Twice."""
            step()
            step(step())
    def step(*args): return os.sep
    Job.run(1)
  `;
  const query =
    'MATCH (f:File)-[:CONTAINS*2]->(m)-[r:CALLS]->() RETURN properties(f), m {.*}, labels(m), properties(r), r';
  const file = 'app/jobs.py';
  const shared = { file, folder: 'app', language: 'python', is_test: false };
  expect(await rowsOf(fixture, query)).toEqual([
    [
      { ...shared, path: file, name: 'jobs.py', kind: 'file', lines: 9, role: 'source', external_imports: ['os'] },
      {
        ...shared,
        name: 'run',
        qualified_name: 'Job.run',
        kind: 'method',
        line: 4,
        end_line: 7,
        lines: 5,
        signature: 'def run(times: int)',
        doc: 'Runs it.',
        visibility: 'public',
        decorators: ['staticmethod'],
      },
      ['Method', 'Symbol'],
      { certainty: 'exact', file, line: 6, lines: [6, 7], count: 3 },
      { from: 'Job.run', type: 'CALLS', to: 'step', certainty: 'exact', file, line: 6 },
    ],
  ]);
});

test('a match by name is followed only when its type is named', async () => {
  const from = (type) => `MATCH ({name: 'cancel'})-[r${type}]->(m) RETURN m.qualified_name ORDER BY m.line`;
  expect(await rowsOf(SHOP, from(''))).toEqual([]);
  expect(await rowsOf(SHOP, from(':MAY_USE'))).toEqual([['Store.save'], ['DiskStore.save']]);
});

test('a search for callers says when it passed over matches by name', async () => {
  const root = tempFolder(SHOP);
  const caveatOf = async (types, name) =>
    (await queryGraph(root, { query: `MATCH (a)-[:${types}]->({qualified_name: '${name}'}) RETURN a` })).caveat;
  expect(await caveatOf('CALLS', 'Store.save')).toContain('such as Store.save, may have more users');
  expect(await caveatOf('CALLS|MAY_USE', 'Store.save')).toBeUndefined();
  expect(await caveatOf('CALLS', 'write')).toBeUndefined();
});

test('an import has its kind', async () => {
  const query = "MATCH (a)-[r:IMPORTS]->({name: 'store.ts'}) RETURN a.name, r.kind";
  expect(await rowsOf(SHOP, query)).toEqual([
    ['main.ts', 'runtime'],
    ['orders.ts', 'type'],
  ]);
});

test.for([
  ['MATCH (n:Struct) RETURN n', 'unknown label Struct; the labels are File, Symbol, Function'],
  ["MATCH (n) WHERE 'Func' IN labels(n) RETURN n", 'unknown label Func'],
  ['MATCH ()-[:DEFINES]->() RETURN 1', 'unknown relationship type DEFINES; the types are CALLS'],
  ["MATCH ()-[r]->() WHERE type(r) = 'calls' RETURN 1", 'unknown relationship type calls'],
  ['MATCH (f:Function) WITH f AS g RETURN g.path', 'unknown property path; a Function has name'],
  ['MATCH p = ()-->() RETURN [n IN nodes(p) | n.nme]', 'unknown property nme'],
  ['MATCH ()-[r:CALLS {weight: 1}]->() RETURN r', 'unknown property weight; the relationship has certainty'],
  ["MATCH (n {kind: 'Function'}) RETURN n", "kind is never 'Function' here; it is one of file, function"],
  ["MATCH (n) WHERE n.language IN ['go', 'ts'] RETURN n", "language is never 'ts'"],
  ["MATCH (n) WHERE n.kind <> 'Method' RETURN n", "kind is never 'Method'"],
  ['MATCH (n:Symbol {dead: true}) RETURN n', 'dead is never true here; it is one of high, medium'],
  ["MATCH ()-[r:CALLS]->() WHERE r.certainty = 'name' RETURN r", "'name' belongs to MAY_USE"],
  ['MATCH (:Function)-[:IMPORTS]->(f) RETURN f', 'IMPORTS never starts at a Function; it starts at File'],
])('%s is an error, not an empty result', async ([query, message]) => {
  await expect(rowsOf(SHOP, query)).rejects.toThrow(message);
});

test('a subfolder holds its own files, and says what lay outside or was not resolved', async () => {
  const root = tempRepo(`${SHOP}-- src/lost.ts --\nimport './gone';\n`);
  const query = "MATCH (a)-[:CALLS]->({name: 'place'}) RETURN a.file";
  expect(await queryGraph(path.join(root, 'src'), { query })).toMatchObject({
    columns: ['a.file'],
    rows: [['main.ts']],
    incomplete: [
      { file: '../test/orders.test.ts', reason: 'outside the root, so its relationships were left out' },
      { file: 'lost.ts', reason: 'cannot resolve ./gone' },
    ],
  });
});
