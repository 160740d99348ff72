import { tempFolder } from '@reforge/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cheapestCuts } from '../src/findings/cycles/cuts.ts';
import { components, shortestLoop } from '../src/findings/cycles/knots.ts';
import { scanRepo } from '../src/index.ts';

async function cycles(fixture, options = {}) {
  const { circular, cuts } = (await scanRepo(tempFolder(fixture), options)).dep_graph;
  return { circular, cuts };
}

describe('import cycles', () => {
  it('cuts the import that carries the fewest names', async () => {
    const found = await cycles(`
      -- a.js --
      import {
        one,
        two,
      } from './b.js';
      export const start = () => one + two;
      -- b.js --
      export const one = 1;
      import { start } from './a.js';
      export const two = () => start();
    `);
    expect(found).toEqual({
      circular: [['a.js', 'b.js', 'a.js']],
      cuts: [{ from: 'b.js', to: 'a.js', line: 2, names: ['start'], knot: 0 }],
    });
  });

  it('gives one loop for a knot, and the one import that all its loops share', async () => {
    const found = await cycles(`
      -- a.js --
      import { b } from './b.js';
      import { c } from './c.js';
      export const a = () => b + c, z = 1;
      -- b.js --
      import { c } from './c.js';
      export const b = () => c;
      -- c.js --
      import * as all from './a.js';
      export const c = () => all.a + all.z;
    `);
    expect(found).toEqual({
      circular: [['a.js', 'c.js', 'a.js']],
      cuts: [{ from: 'c.js', to: 'a.js', line: 1, names: ['a', 'z'], knot: 0 }],
    });
  });

  it('spares a list of re-exports', async () => {
    const { cuts } = await cycles(`
      -- index.js --
      export { a } from './a.js';
      export { b, c } from './b.js';
      -- a.js --
      import { b, c } from './index.js';
      export const a = () => b + c;
      -- b.js --
      export const b = 1, c = 2;
    `);
    expect(cuts).toEqual([{ from: 'a.js', to: 'index.js', line: 1, names: ['b', 'c'], knot: 0 }]);
  });

  it('takes no type or lazy import for part of a loop', async () => {
    const found = await cycles(`
      -- a.ts --
      import { b } from './b';
      export interface A {}
      export const a = b;
      -- b.ts --
      import type { A } from './a';
      export const b = (_: A) => import('./a');
    `);
    expect(found).toEqual({ circular: [], cuts: [] });
  });

  const packages = (name) => `
    -- go.mod --
    module shop
    -- cart/cart.go --
    package cart
    import "shop/price"
    func Total() int { return price.Of() + price.Tax }
    -- price/price.go --
    package price
    const Tax = 1
    func Of() int { return 1 }
    -- price/${name} --
    package price
    import "shop/cart"
    var total = cart.Total()
  `;

  it('finds a loop between packages whose files make none', async () => {
    expect(await cycles(packages('total.go'))).toEqual({
      circular: [['cart', 'price', 'cart']],
      cuts: [{ from: 'price/total.go', to: 'cart/cart.go', line: 2, names: ['Total'], knot: 0 }],
    });
  });

  it('lets no test tie packages together', async () => {
    expect(await cycles(packages('total_test.go'))).toEqual({ circular: [], cuts: [] });
  });
});

describe('knots of any graph', () => {
  const SIZE = 9;
  const nodes = [...Array(SIZE).keys()];
  const node = fc.integer({ min: 0, max: SIZE - 1 });
  const graphs = fc
    .uniqueArray(fc.record({ from: node, to: node, cost: fc.integer({ min: 1, max: 5 }) }), {
      maxLength: 30,
      size: 'max',
      selector: ({ from, to }) => from * SIZE + to,
    })
    .map((arcs) => arcs.filter(({ from, to }) => from !== to))
    .filter(({ length }) => length > 0);
  const successorsOf = (arcs) => nodes.map((at) => arcs.filter(({ from }) => from === at).map(({ to }) => to));
  const holds = (check) => fc.assert(fc.property(graphs, check), { seed: 1, numRuns: 300 });

  /** By Floyd and Warshall. The distance from a node to itself is the length of its shortest loop. */
  function distances(arcs) {
    const table = nodes.map(() => nodes.map(() => Infinity));
    for (const { from, to } of arcs) table[from][to] = 1;
    for (const via of nodes)
      for (const a of nodes) for (const b of nodes) table[a][b] = Math.min(table[a][b], table[a][via] + table[via][b]);
    return table;
  }
  const girth = (arcs) => Math.min(...distances(arcs).map((row, at) => row[at]));

  it('groups the nodes that reach each other', () => {
    holds((arcs) => {
      const table = distances(arcs);
      for (const component of components(successorsOf(arcs))) {
        const [first] = component;
        expect(component).toEqual(nodes.filter((at) => at === first || table[first][at] + table[at][first] < Infinity));
      }
    });
  });

  it('finds a shortest loop', () => {
    holds((arcs) => {
      const successors = successorsOf(arcs);
      const loop = shortestLoop(successors);
      expect(loop.length || Infinity).toBe(girth(arcs));
      for (const [index, at] of loop.entries()) expect(successors[at]).toContain(loop[(index + 1) % loop.length]);
    });
  });

  it('cuts every loop, and nothing that could be put back', () => {
    holds((arcs) => {
      const cuts = cheapestCuts(SIZE, arcs);
      const kept = arcs.filter((arc) => !cuts.includes(arc));
      expect(girth(kept)).toBe(Infinity);
      for (const cut of cuts) expect(girth([...kept, cut])).toBeLessThan(Infinity);
    });
  });

  it('opens a ring of 30,000 nodes at its cheapest edge', () => {
    const ring = Array.from({ length: 30_000 }, (_, from) => ({
      from,
      to: (from + 1) % 30_000,
      cost: from === 777 ? 1 : 2,
    }));
    const successors = ring.map(({ to }) => [to]);
    expect(components(successors)).toHaveLength(1);
    expect(shortestLoop(successors)).toHaveLength(ring.length);
    expect(cheapestCuts(ring.length, ring)).toEqual([ring[777]]);
  });
});

it('names the default package in a JVM cycle', async () => {
  const files = {
    'Main.kt': 'import shop.sell\nfun main() = sell()\nfun log() {}',
    'src/Shop.kt': 'package shop\nimport log\nfun sell() = log()',
  };
  const { dep_graph } = await scanRepo(tempFolder(files));
  expect(dep_graph.circular).toEqual([['(default package)', 'shop', '(default package)']]);
});

it('lists the first cuts of a large knot of JVM packages, the oddest first, and says how many more it needs', async () => {
  const files = {};
  const tie = (from, to, count) => {
    for (let at = 0; at < count; at++)
      files[`${from}/Use${to}${at}.java`] = `package ${from};\nimport ${to}.Api;\nclass Use${to}${at} { Api api; }`;
  };
  for (const name of ['app', 'db', 'util']) files[`${name}/Api.java`] = `package ${name};\npublic class Api {}`;
  tie('app', 'db', 20);
  tie('db', 'app', 14);
  tie('app', 'util', 20);
  tie('util', 'app', 1);
  const { circular, cuts, more_cuts } = (await scanRepo(tempFolder(files))).dep_graph;
  expect([circular.length, cuts.length, cuts[0].from]).toEqual([1, 10, 'util/Useapp0.java']);
  expect(more_cuts).toEqual([{ knot: 0, count: 5 }]);
});
