import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compressText, countTokens } from '../src/index.ts';

const times = (length, make) => Array.from({ length }, (_, n) => make(n));

describe('JSON', () => {
  const orders = times(400, (n) => ({ id: n, shop: 'north', status: 'ok', ms: 20 + (n % 49), buyer: `buyer${n}` }));
  Object.assign(orders[100], { status: 'failed' });
  Object.assign(orders[150], { error: { code: 7 } });
  Object.assign(orders[200], { ms: 9000 });
  Object.assign(orders[250], { status: 'queued' });
  const tableOf = async (text, query) => JSON.parse((await compressText(text, { query })).text);

  test('becomes a table of its ends, errors, outliers and matches, with counts of every row', async () => {
    const { page, orders: table } = await tableOf(JSON.stringify({ page: 1, orders }, null, 2), 'buyer333');
    expect(page).toBe(1);
    expect(table.$rows.map(([at]) => at)).toEqual([0, 1, 2, 100, 150, 200, 250, 333, 399]);
    expect(table).toMatchObject({
      $total: 400,
      $same: { shop: 'north' },
      $counts: { status: { ok: 398, failed: 1, queued: 1 } },
      $ranges: { ms: [20, 9000] },
      $columns: ['#', 'id', 'status', 'ms', 'buyer', 'error'],
    });
    expect(table.$rows[4]).toEqual([150, 150, 'ok', 23, 'buyer150', { code: 7 }]);
  });

  test('may be a stream of values, or a map', async () => {
    const table = await tableOf(JSON.stringify(orders));
    expect(await tableOf(orders.map((it) => JSON.stringify(it)).join('\r\n'))).toEqual(table);
    expect(await tableOf(orders.map((it) => JSON.stringify(it, null, 2)).join('\n'))).toEqual(table);
    const map = await tableOf(JSON.stringify(Object.fromEntries(orders.map((it) => [`order${it.id}`, it]))), 'order77');
    expect(map.$rows.map(([key]) => key)).toContain('order77');
  });

  test('lists rows as they are where each has fields of its own', async () => {
    const rows = Array.from({ length: 90 }, (_, id) => ({ [`key${id}`]: 'x'.repeat(30), ok: id % 3 > 0 }));
    const table = await tableOf(JSON.stringify(rows, null, 2));
    expect(table.$columns).toBeUndefined();
    expect(table.$rows).toContainEqual([60, rows[60]]);
  });

  test('keeps a number that a double would round', async () => {
    const { text } = await compressText(`{"id": 12345678901234567891, "orders": ${JSON.stringify(orders)}}`);
    expect(text).toMatch(/^\{"id":12345678901234567891,"orders":\{/);
  });
});

describe('code', () => {
  const body = (indent, word) => times(12, (n) => `${indent}${word}(${n});`).join('\n');

  test('keeps signatures and docs, and the bodies that match', async () => {
    const pay = `  pay(\n    amount: number,\n  ): void {\n${body('    ', 'charge')}\n  }`;
    const code = `/** A cart. */\nexport class Cart {\n${pay}\n\n  /** Undoes it. */\n  undo() {\n${body('    ', 'refund')}\n  }\n}\n`;
    expect(await compressText(code, { query: 'charge' })).toMatchObject({
      kind: 'code',
      text: `/** A cart. */\nexport class Cart {\n${pay}\n  /** Undoes it. */\n  undo() {\n    [… L22-33]\n  }\n}`,
    });
  });

  test('keeps a docstring', async () => {
    const head = 'class Cart:\n    def pay(self):\n        """Pays.\n        Once.\n        """';
    const { text } = await compressText(`${head}\n${body('        ', 'charge_the_card_again')}\n`, {
      fileName: 'a.py',
    });
    expect(text).toBe(`${head}\n        [… L6-17]`);
  });
});

test('a diff keeps its changes, and only counts those of a lock file', async () => {
  const file = (name, lines) =>
    `diff --git a/${name} b/${name}\nindex 1..2 100644\n--- a/${name}\n+++ b/${name}\n${lines}`;
  const lock = file('pnpm-lock.yaml', `@@ -1,0 +1,50 @@\n${times(50, (n) => `+  pkg${n}: 1.0.0\n`).join('')}`);
  expect(
    await compressText(lock + file('a.sql', '@@ -1,5 +1,5 @@\n one\n two\n--- old\n+-- new\n three\n four\n')),
  ).toMatchObject({
    kind: 'diff',
    text: '=== pnpm-lock.yaml +50 -0 [… L5-55]\n=== a.sql +1 -1\n@@ -1,5 +1,5 @@\n two\n--- old\n+-- new\n three',
  });
});

test('matches are grouped by file, and only counted in a lock file', async () => {
  const lines = [...times(30, (n) => `yarn.lock:${n + 1}:pay@${n}`), 'src/a.ts:3:  pay();', 'src/a.ts:9:    pay();'];
  expect(await compressText(lines.join('\n'))).toMatchObject({
    kind: 'search',
    text: 'yarn.lock (30)\nsrc/a.ts (2)\n 3,9: pay();',
  });
});

test('prose keeps its headings, its leads and the paragraphs that match', async () => {
  const more = ' It goes on about the matter at some length.'.repeat(6);
  const { kind, text } = await compressText(`# Shop\n\nOrders ship daily.${more}\n\nRefunds take a week.${more}\n`, {
    query: 'refunds',
  });
  expect([kind, text]).toEqual(['text', `# Shop\nOrders ship daily. [… L3]\nRefunds take a week.${more}`]);
});

test('no text comes back longer, or over its budget', async () => {
  const unit = fc.constantFrom(
    ...'a|  |\n|\r|{|}|"|😀|Error: x|@@ |+|--- FAIL: T|a.ts:1:| FAIL  |"""|(|E   '.split('|'),
  );
  const text = fc.oneof(fc.string({ unit, maxLength: 600, size: 'max' }), fc.json({ size: 'large' }));
  const hint = fc.constantFrom(undefined, 'logs', 'json', 'code', 'diff', 'search', 'text');
  const property = fc.asyncProperty(text, hint, fc.integer({ min: 60, max: 600 }), async (text, hint, maxTokens) => {
    const result = await compressText(text, { hint, maxTokens, query: 'error' });
    expect(result.text.length).toBeLessThanOrEqual(text.length);
    expect(result.tokens_after).toBeLessThanOrEqual(Math.min(result.tokens_before, maxTokens));
    expect([result.tokens_before, result.tokens_after]).toEqual([
      await countTokens(text),
      await countTokens(result.text),
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('every failing row of a nested list is kept while the budget allows', async () => {
  const cases = (status) => Array.from({ length: 50 }, (_, n) => ({ title: `case ${n}.`, status }));
  const suites = Array.from({ length: 30 }, (_, n) => ({
    name: `suite ${n}`,
    cases: cases(n === 9 ? 'failed' : 'ok'),
  }));
  const { text } = await compressText(JSON.stringify(suites), { maxTokens: 8000 });
  expect(cases('failed').filter(({ title }) => !text.includes(title))).toEqual([]);
  expect(text).not.toContain('suite 20');
});

test('more errors than the budget holds still give JSON, which counts those left out', async () => {
  const word = (n) => [...String(n)].map((digit) => 'abcdefghij'[digit]).join('');
  const rows = Array.from({ length: 900 }, (_, n) => ({ id: n, error: `no ${word(n)} in stock` }));
  const table = JSON.parse((await compressText(JSON.stringify(rows), { maxTokens: 600 })).text);
  expect(table.$rows.length).toBeGreaterThan(20);
  expect(table.$rows.length + table.$more_errors).toBe(900);
});
