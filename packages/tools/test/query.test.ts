import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { SCHEMA } from '../../analysis/src/queries/cypher/code-graph.ts';
import { Toolbox } from '../src/index.ts';

const toolbox = new Toolbox({ root: tempFolder({ 'a.ts': 'export function f() {}\nexport function g() { f(); }\n' }) });
const { description, inputSchema } = toolbox.list().find(({ name }) => name === 'query_graph');

test('the description names every label and type, and only properties that exist', () => {
  const words = description.match(/\w+/g);
  expect([...SCHEMA.labels.keys(), ...SCHEMA.types.keys()].filter((it) => !words.includes(it))).toEqual([]);
  const shapes = [SCHEMA.labels.get('File'), SCHEMA.labels.get('Symbol'), SCHEMA.types.get('CALLS')];
  const listed = description.match(/(?<=\{).*?(?=\})/g).map((list) => list.match(/(?<=^|, )\w+/g));
  expect(listed.map((keys, at) => keys.filter((key) => !shapes[at].properties.has(key)))).toEqual([[], [], []]);
});

test('the example in the schema runs', async () => {
  const [query] = /MATCH.*/.exec(inputSchema.properties.query.description);
  expect(await toolbox.call('query_graph', { query })).toMatchObject({
    result: { columns: ['a.name', 'a.file'], rows: [['g', 'a.ts']] },
  });
});

test('a query that writes is a failed call', async () => {
  expect(await toolbox.call('query_graph', { query: 'CREATE (n)' })).toEqual({
    error: expect.stringContaining('UNSUPPORTED_QUERY: CREATE is not supported'),
  });
});
