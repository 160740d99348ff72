import { describe, expect, test } from 'vitest';
import { runQuery } from '../../src/queries/cypher/engine/run-query.ts';
import { memoryGraph } from './memory-graph.ts';

const GRAPH = memoryGraph(`
  (a:X {name: 'a', size: 1}), (b:X:Y {name: 'b', size: 2}), (c:Y {name: 'c', size: 2}), (d {name: 'd'}), (e {name: 'e'}),
  (a)-[:T {w: 1}]->(b)-[:T {w: 1}]->(c)-[:T {w: 1}]->(a), (a)-[:T {w: 2}]->(c), (c)-[:U]->(d)-[:U]->(d)
`);

const rowsOf = (query, graph = GRAPH) => runQuery(query, graph).rows;
/** Cells parted by spaces, and rows by commas. */
const textOf = (query) =>
  rowsOf(query)
    .map((row) => row.map((cell) => (typeof cell === 'string' ? cell : JSON.stringify(cell))).join(' '))
    .join(', ');

test.for([
  ['7 / 2, 7 / 2.0, -7 % 4, 2 ^ 3, 1 + 2 * 3, 1 = 1.0, 1 < 2 < 2', '3 3.5 -3 8 7 true false'],
  [
    'null = null, null AND false, null OR true, null OR false, NOT null, true XOR null',
    'null false true null null null',
  ],
  ["1 IN [1, null], 2 IN [1, null], null IN [], [1, null] = [2, null], 1 < 'a'", 'true null false false null'],
  [
    "'ab' =~ 'a', 'ab' =~ 'a|ab', 'AB' =~ '(?i)ab', 'a1.go' =~ '\\w\\d\\.go', 1 CONTAINS '1'",
    'false true true true null',
  ],
  ["'a' + 1 + 1.0, [1] + 2 + [3], [1, 2, 3][-1], [1, 2, 3][1..], {k: {j: 1}}.k['j']", 'a11.0 [1,2,3] 3 [2,3] 1'],
  ["CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END, CASE WHEN null THEN 1 END, coalesce(null, 2)", 'b null 2'],
  ['[x IN range(1, 5) WHERE x % 2 = 1 | x * x], reduce(t = 0, x IN [1, 2] | t + x)', '[1,9,25] 3'],
  [
    'all(x IN [1, null] WHERE x > 0), any(x IN [1, null] WHERE x > 0), single(x IN [1, 1] WHERE x = 1)',
    'null true false',
  ],
  [
    "TOLOWER('A'), split('a/b', '/')[0], replace('a', 'a', '$&'), right('abc', 2), size('😀'), size(null)",
    'a a $& bc 1 null',
  ],
  [
    "toInteger('4.7'), toInteger('x'), round(2.345, 1), 9007199254740993, 1 / 0.0",
    '4 null 2.3 9007199254740993 Infinity',
  ],
])('RETURN %s', ([items, expected]) => {
  expect(textOf(`RETURN ${items}`)).toBe(expected);
});

test.for([
  ['MATCH (n:X:Y) RETURN n.name', 'b'],
  ['match (n:X|Y {size: 2}) where not n:X return n.name; // comment', 'c'],
  ["MATCH ({name: 'c'})<-[r:T]-(n) RETURN n.name, r.w", 'b 1, a 2'],
  ["MATCH ({name: 'd'})--(n) RETURN n.name", 'd, c'],
  ["MATCH ({name: 'b'})--()--(n {name: 'b'}) RETURN n.name", ''],
  ["MATCH ({name: 'b'})--(m) MATCH (m)--(n {name: 'b'}) RETURN count(*)", '2'],
  ["MATCH ({name: 'a'})-[:T*0..2]->(n) RETURN n.name ORDER BY n.name", 'a, a, b, c, c'],
  ["MATCH p = (:X)-[:T*2 {w: 1}]->({name: 'c'}) RETURN [n IN nodes(p) | n.name], length(p)", '["a","b","c"] 2'],
  ["MATCH p = shortestPath(({name: 'a'})-[*]->({name: 'd'})) RETURN length(p)", '2'],
  ["MATCH p = shortestPath(({name: 'a'})-[rs*]->({name: 'c'})) WHERE all(r IN rs WHERE r.w = 1) RETURN length(p)", '2'],
  ["MATCH p = allShortestPaths(({name: 'a'})-[*]-({name: 'd'})) RETURN length(p)", '2, 2'],
  ['MATCH (n:Y) OPTIONAL MATCH (n)-->(m) WHERE m.size IS NULL RETURN n.name, m.name', 'b null, c d'],
  ['OPTIONAL MATCH (n {size: 9}) MATCH (n)-->(m) RETURN m', ''],
  ['MATCH (n) WHERE NOT (n)--() RETURN n', '{"name":"e"}'],
  ['MATCH (n) WHERE EXISTS { MATCH (n)-->(m) WITH count(m) AS k WHERE k > 1 } RETURN n.name', 'a, c'],
  ['MATCH (n:X) RETURN COUNT { (n)-->() }, size((n)<--()), [(n)-->(m) | m.name]', '2 1 ["b","c"], 1 1 ["c"]'],
  ['MATCH (n), (m) WHERE n.size = m.size AND n <> m RETURN n.name, m.name', 'b c, c b'],
  ['MATCH (n) RETURN n.size, count(*), count(n.size) ORDER BY n.size DESC', 'null 2 0, 2 2 2, 1 1 1'],
  ['MATCH (n) RETURN sum(n.size), avg(DISTINCT n.size), min(n.name), collect(n.size)', '5 1.5 a [1,2,2]'],
  ['MATCH (n {size: 9}) RETURN count(n), sum(n.size), max(n.size), collect(n)', '0 0 null []'],
  ['MATCH (n {size: 9}) RETURN n.name, count(n)', ''],
  ['MATCH (n) RETURN DISTINCT n.size SKIP 1', '2, null'],
  ['MATCH (n) WITH n.name AS n ORDER BY n DESC LIMIT 3 WHERE n < "e" RETURN *', 'd, c'],
  ["UNWIND [null, 1.5, 'a', true, [1], 1] AS x RETURN x ORDER BY x", '[1], a, true, 1, 1.5, null'],
  ['UNWIND range(1, 5000) AS x RETURN x ORDER BY x % 10 DESC SKIP 1 LIMIT 2', '19, 29'],
  ['MATCH (n) RETURN DISTINCT n.size ORDER BY COUNT { (m) WHERE m.size = n.size } DESC', '2, 1, null'],
  ['MATCH (n:X) RETURN n.name UNION MATCH (n:Y) RETURN n.name', 'a, b, c'],
])('%s', ([query, expected]) => {
  expect(textOf(query)).toBe(expected);
});

test.for([
  ['MATCH (n) DETACH DELETE n', 'UNSUPPORTED_QUERY: DETACH is not supported; the graph is read-only'],
  ['CALL db.labels()', 'CALL is not supported'],
  ['MATCH (n {name: $name}) RETURN n', 'the parameter $name is not supported'],
  ['MATCH (n)-->{1,3}(m) RETURN n', 'a quantifier after a relationship is not supported'],
  ['MATCH p = shortestPath((a)-[*]->(b)) WHERE length(p) > 1 RETURN p', 'this condition on a shortest path'],
  ['MATCH (n)\nWHERE RETURN n', 'BAD_QUERY: unexpected RETURN at line 2, column 7; expected an expression'],
  ["RETURN 'a", 'the quote at line 1, column 8 is never closed'],
  ['MATCH (n)', 'the query returns nothing'],
  ['RETURN apoc.text.join([])', 'unknown function apoc.text.join(); the functions are count'],
  ['RETURN constructor(1)', 'unknown function constructor()'],
  ['MATCH (n)-->(m) WITH n RETURN m', 'unknown variable m'],
  ['MATCH (n) WHERE count(n) > 1 RETURN n', 'the aggregate count() cannot stand here'],
  ['MATCH ()-[r*]->() RETURN r.w', '.w is asked of a list'],
  ['MATCH (n) WHERE (n)-->(m) RETURN n', 'cannot bring in m'],
  ['MATCH (n) WHERE n.name RETURN n', 'a condition was given a string'],
  ["RETURN 'a' =~ '('", 'BAD_REGEX'],
  ['RETURN 1 / 0', 'divided by zero'],
  ['RETURN 1 LIMIT -1', 'LIMIT was given -1'],
])('%s is refused', ([query, message]) => {
  expect(() => rowsOf(query)).toThrow(message);
});

/** Nodes named 0 and up, with a relationship wherever `typeOf` gives a type. */
function numbered(size, typeOf) {
  const ids = [...Array(size).keys()];
  const pairs = ids.flatMap((a) => ids.map((b) => [a, typeOf(), b])).filter(([, type]) => type);
  const nodes = ids.map((id) => `(n${id}:N {name: ${id}})`);
  return memoryGraph(
    [...nodes, '(n0)-[:T]->(n1)-[:U]->(n2)', ...pairs.map(([a, t, b]) => `(n${a})-[:${t}]->(n${b})`)].join(),
  );
}

test('the short cuts find what listing every trail finds', () => {
  let seed = 7;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed % 9;
  };
  for (let round = 0; round < 8; round++) {
    const graph = numbered(5, () => ['T', 'U'][random()]);
    const ask = (query) => rowsOf(`${query} ORDER BY a.name, b.name`, graph);
    for (const hop of [
      '-[*]->',
      '<-[:T*0..2]-',
      '-[:T*]-',
      '-[:T*0..]-',
      '-[*2..4]->',
      '-[:U]->()-[:T*]->',
      '-->()-[*..3]->',
    ]) {
      const every = `MATCH p = (a)${hop}(b) WITH *`;
      expect(ask(`MATCH (a)${hop}(b) RETURN DISTINCT a, b`), hop).toEqual(ask(`${every} RETURN DISTINCT a, b`));
      expect(ask(`MATCH (a {name: 0})${hop}(b) WHERE b.name > 2 RETURN a, b`), hop).toEqual(
        ask(`${every} WHERE a.name = 0 AND b.name > 2 RETURN a, b`),
      );
      expect(ask(`MATCH (a)${hop}(a) RETURN a, a AS b`), hop).toEqual(ask(`${every} WHERE a = b RETURN a, b`));
    }
    expect(ask('MATCH p = shortestPath((a)-[*]->(b)) RETURN a, b, length(p)')).toEqual(
      ask('MATCH p = (a)-[*]->(b) RETURN a, b, min(length(p))'),
    );
  }
});

describe('limits', () => {
  const dense = numbered(12, () => 'T');

  test.for(['MATCH ()-[*]->() RETURN count(*)', `RETURN '${'a'.repeat(60)}' =~ '(a+)+b'`])('%s is stopped', (query) => {
    expect(() => runQuery(query, dense, 50)).toThrow('TIME_LIMIT');
  });

  test.for([
    ['a long list', 'RETURN size(range(1, 1000000000))'],
    ['a doubling text', "RETURN size(reduce(t = 'a', x IN range(1, 99) | t + t))"],
    ['deep nesting', `RETURN ${'('.repeat(9000)}1${')'.repeat(9000)}`],
    ['a long query', `RETURN '${'a'.repeat(20_000)}'`],
  ])('%s is too large', ([, query]) => {
    expect(() => rowsOf(query)).toThrow('TOO_LARGE');
  });

  test('DISTINCT and LIMIT spare the listing of every trail', () => {
    expect(rowsOf('MATCH ({name: 0})-[*]->(n) RETURN count(DISTINCT n)', dense)).toEqual([[12]]);
    expect(rowsOf('MATCH p = ()-[*]->() RETURN p LIMIT 3', dense)).toHaveLength(3);
  });
});
