import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { explainSymbol, getOutline } from '../../src/index.ts';

describe('an outline', () => {
  test('has imports, signatures, decorators, docs and spans', async () => {
    const root = tempFolder(`
      -- cart.ts --
      import { price, tax } from './money';
      import 'polyfill';
      /** What is being bought. It is never empty. */
      @Entity({ name: 'a)' })
      export class Cart {
        items = 1 << 2;
        total(
          rate: number, // per cent
        ): number {
          return price() * tax(rate);
        }
      }
      -- money.ts --
      export const price = () => 1, tax = (n) => n;
    `);
    expect(await getOutline(root, { file: 'cart.ts' })).toEqual({
      root,
      file: 'cart.ts',
      language: 'typescript',
      total_lines: 12,
      imports: [{ module: './money', names: ['price', 'tax'], path: 'money.ts' }, { module: 'polyfill' }],
      symbols: [
        {
          name: 'Cart',
          kind: 'class',
          line: 4,
          end_line: 12,
          signature: 'export class Cart',
          decorators: ['Entity'],
          doc: 'What is being bought.',
          fields: ['items = 1 << 2'],
        },
        {
          name: 'total',
          parent: 'Cart',
          kind: 'method',
          line: 7,
          end_line: 11,
          signature: 'total(rate: number): number',
        },
      ],
    });
  });

  test.each([
    ['a.py', '@cache\ndef add(a,\n        b="#") -> int:\n    """Sums up."""\n', 'def add(a, b="#") -> int'],
    ['b.py', '@interface.implementer(Sum)\ndef add():\n    """Sums up."""\n', 'def add()'],
    ['a.go', 'package a\n// Sums up.\nfunc add(a int) int { return a }\n', 'func add(a int) int'],
    ['a.rs', '/// Sums up.\n#[inline]\npub fn add(a: u8) -> u8 { a }\n', 'pub fn add(a: u8) -> u8'],
    [
      'A.java',
      'class A {\n/** Sums up.\n * @param a one */\n@Deprecated int add(int a) { return a; }\n}\n',
      'int add(int a)',
    ],
    ['a.kt', '/** Sums up. */\nfun add(a: Int): Int = a\n', 'fun add(a: Int): Int'],
  ])('of %s leaves out bodies and marks', async (file, text, signature) => {
    const { symbols } = await getOutline(tempFolder({ [file]: text }), { file });
    expect(symbols.at(-1)).toMatchObject({ name: 'add', signature, doc: 'Sums up.' });
  });
});

test('an outline shows the start of a value, and in a long file only names what functions hold', async () => {
  const root = tempFolder({
    'a.ts': `type Point = {\n  /** ${'far '.repeat(80)} */\n  x: number\n  y: number\n}\nclass A { run = (n: number) => n; }\nconst big = [${'1, '.repeat(50)}];\n`,
    'b.py': Array.from({ length: 31 }, (_, n) => `def outer${n}():\n  def inner(): pass\n`).join(''),
  });
  expect((await getOutline(root, { file: 'a.ts' })).symbols.map(({ signature }) => signature)).toEqual([
    'type Point = { x: number; y: number }',
    'class A',
    'run = (n: number)',
    expect.stringMatching(/^const big = \[1, .{40,60}…$/),
  ]);
  expect((await getOutline(root, { file: 'b.py' })).symbols.map(({ nested }) => nested)).toEqual(
    Array(31).fill(['inner']),
  );
});

describe('an explanation', () => {
  const root = tempFolder(`
    -- package.json --
    {"private": true, "bin": "main.ts"}
    -- main.ts --
    import { Job, long, start } from './jobs';
    long();
    start(new Job(), JSON.parse(''));
    -- jobs.ts --
    interface Runner { run(): void }
    export class Job implements Runner { run() { work(); } hidden() {} }
    export function long() { longer(); }
    function longer() { longest(); }
    function longest() { shared(); }
    export function start(runner: Runner, other) { runner.run(); other.hidden(); shared(); }
    /** Is used twice. */
    function shared(): void { work(); }
    function work() {}
    function unused() {}
    export function checked() {}
    -- jobs.test.ts --
    import { checked } from './jobs';
    checked();
    class Fake { hidden() {} }
    new Fake().hidden();
  `);
  const why = async (symbol) => {
    const { why_live } = await explainSymbol(root, { symbol });
    return why_live && [why_live.root, ...why_live.path.map((it) => `${it.type} ${it.to} ${it.certainty}`)];
  };

  test('has the declaration, its neighbours and its place', async () => {
    expect(await explainSymbol(root, { symbol: 'shared' })).toMatchObject({
      signature: 'function shared(): void',
      doc: 'Is used twice.',
      edge_counts: { in: { calls: { exact: 2 } }, out: { calls: { exact: 1 } } },
      edges_in: [
        { symbol: 'longest', type: 'calls', file: 'jobs.ts', line: 5, certainty: 'exact' },
        { symbol: 'start', type: 'calls', file: 'jobs.ts', line: 6, certainty: 'exact' },
      ],
      edges_out: [{ symbol: 'work', type: 'calls', line: 9 }],
      community: { id: 1, name: 'jobs, main' },
      centrality: { in_degree: 2, out_degree: 1 },
    });
  });

  test('gives the shortest chain from a root, with the certainty of each step', async () => {
    expect(await why('shared')).toEqual(['main.ts', 'calls start exact', 'calls shared exact']);
    expect(await why('Job.run')).toEqual([
      'main.ts',
      'calls start exact',
      'calls Runner.run exact',
      'dispatches_to Job.run dispatch',
    ]);
    expect(await why('Job.hidden')).toEqual(['main.ts', 'calls start exact', 'calls Job.hidden name']);
    expect(await why('checked')).toEqual(['jobs.test.ts', 'calls checked exact']);
    expect(await why('Fake.hidden')).toEqual(['jobs.test.ts', 'calls Fake.hidden exact']);
    expect(await why('unused')).toBeNull();
  });
});
