import fs from 'node:fs';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { scanRepo, scoreHealth, scoreRisk } from '../src/index.ts';

const MANIFEST = { 'package.json': '{ "private": true, "main": "main.js" }' };
const busy = (lines) => 'console.log(1);\n'.repeat(lines);
const DEAD = 'function unused() {}\nexport {};\n';

describe('scoreHealth', () => {
  it('gives clean code full marks, and saves nothing', async () => {
    const root = tempFolder({ ...MANIFEST, 'main.js': busy(3) });
    expect(await scoreHealth(root)).toEqual({
      root,
      score: 100,
      formula: 'reforge-2',
      coverage: 1,
      breakdown: {
        dead_code_ratio: 0,
        duplicate_ratio: 0,
        complex_function_count: 0,
        god_file_count: 0,
        circular_count: 0,
      },
      deductions: { dead_code: 0, duplicates: 0, complex_functions: 0, god_files: 0, circular: 0 },
      fixes: [],
      scan_summary: expect.objectContaining({ total_files: 1, total_lines: 3 }),
    });
    expect(fs.readdirSync(root)).toEqual(['main.js', 'package.json']);
  });

  it('charges for a fault by its share of the code', async () => {
    const scoreWith = async (lines) =>
      (await scoreHealth(tempFolder({ ...MANIFEST, 'main.js': DEAD + busy(lines) }))).score;
    expect([await scoreWith(8), await scoreWith(398)]).toEqual([87.5, 99.39]);
  });

  it('takes less than the most that a fault can cost', async () => {
    const { score, deductions } = await scoreHealth(
      tempFolder({ ...MANIFEST, 'main.js': "import './b.js';\n", 'b.js': "import './main.js';\n" }),
    );
    expect({ score, deductions }).toEqual({
      score: 86.96,
      deductions: { dead_code: 0, duplicates: 0, complex_functions: 0, god_files: 0, circular: 13.04 },
    });
  });

  it('charges for a deeply nested function, even on one line, and less for each level that goes', async () => {
    const scoreWith = async (depth) => {
      const text = `function deep(a) { ${'if (a) { '.repeat(depth)}${'}'.repeat(depth)} }\ndeep(1);\n`;
      return (await scoreHealth(tempFolder({ ...MANIFEST, 'main.js': text + busy(400) }))).score;
    };
    expect([await scoreWith(300), await scoreWith(30), await scoreWith(6)]).toEqual([80.52, 88.15, 100]);
  });

  it('charges little for a knot of JVM packages', async () => {
    const user = (own, other) => `package ${own};\nimport ${other}.Api;\npublic class Api { ${other}.Api api; }`;
    const { deductions } = await scoreHealth(
      tempFolder({ 'a/Api.java': user('a', 'b'), 'b/Api.java': user('b', 'a') }),
    );
    expect(deductions.circular).toBe(1.76);
  });

  it("does not charge a folder for its siblings' copies", async () => {
    const copy = `function total(lines, rate) {
      let sum = 0;
      for (const line of lines) if (line.count > 0) sum += line.price * line.count;
      const tax = Math.round(sum * rate);
      ledger.record({ net: sum, tax });
      return sum + tax;
    }\ntotal([], 1);\n`;
    const root = tempFolder({ ...MANIFEST, 'a/one.js': copy, 'b/one.js': copy, 'b/two.js': copy });
    const fixesIn = async (folder) =>
      (await scanRepo(root, { paths: [folder] })).health.fixes.filter(({ deduction }) => deduction === 'duplicates');
    expect((await scoreHealth(`${root}/a`)).deductions.duplicates).toBe(0);
    expect(await fixesIn('a')).toEqual([]);
    expect(await fixesIn('b')).toMatchObject([{ file: 'b/one.js', fix: 'merge 7 lines with b/two.js:1' }]);
  });

  it('names the fixes that gain most, with what making one gains, in a scan too', async () => {
    const deep = (name, depth) =>
      `function ${name}(a) { ${'if (a) { '.repeat(depth)}${'}'.repeat(depth)} }\n${name}();\n`;
    const files = (depth) => ({
      ...MANIFEST,
      'main.js': `import './b.js';\n${deep('worst', depth)}${deep('bad', 7)}${DEAD}${busy(300)}`,
      'b.js': "import './main.js';\n",
    });
    const root = tempFolder(files(12));
    const { score, formula, deductions, fixes } = await scoreHealth(root);
    expect(fixes.map(({ deduction, fix }) => `${deduction}: ${fix}`)).toEqual([
      'circular: cut the import of b.js',
      'complex_functions: break up worst (complexity 78, 1 line)',
      'dead_code: remove unused (1 line)',
      'complex_functions: break up bad (complexity 28, 1 line)',
    ]);
    expect((await scoreHealth(tempFolder(files(1)))).score - score).toBeCloseTo(fixes[1].score_gain, 1);
    expect((await scanRepo(root)).health).toEqual({ score, formula, deductions, fixes });
  });

  it('counts faults in tests, but does not score them', async () => {
    const { score, scan_summary } = await scoreHealth(
      tempFolder({ ...MANIFEST, 'main.js': busy(1), 'a.test.js': DEAD }),
    );
    expect([score, scan_summary.counts.dead_code]).toEqual([100, 1]);
  });

  it('has no score when nothing was analysed, and says what it could not see', async () => {
    expect(await scoreHealth(tempFolder({ 'a.rb': 'puts 1\n' }))).toMatchObject({
      score: null,
      coverage: 0,
      caveat: 'No source file was analysed, so there is no score. Source files not analysed: 1 of 1 (.rb).',
      incomplete: [{ file: 'a.rb' }],
    });
  });
});

describe('scoreRisk', () => {
  const user = (name) => `import { ${name} } from './a.js';\n${name}();\n`;
  const source = { 'a.js': 'function inner() {}\nexport function outer() { inner(); }\n', 'a.test.js': user('outer') };

  it('calls a small, tested symbol safe', async () => {
    const root = tempFolder({ ...source, 'b.js': user('outer') });
    expect(await scoreRisk(root, { file: 'a.js', symbol: 'outer' })).toEqual({
      root,
      score: 8,
      breakdown: { inbound_refs: 8, has_tests: 0, lines_changed: 0, is_circular: 0 },
      basis: { using_files: 1, possible_files: 0, tested: 'direct', lines: 1, in_cycle: false },
      referenced_by: ['a.test.js', 'b.js'],
      recommendation: 'safe to fix',
    });
  });

  it('gives half credit for a test of a caller', async () => {
    const { breakdown, basis } = await scoreRisk(tempFolder(source), { file: 'a.js', symbol: 'inner' });
    expect([breakdown.has_tests, basis.tested]).toEqual([10, 'indirect']);
  });

  it('gives 100 to a long, untested, much used symbol in a cycle', async () => {
    const users = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`u${at}.js`, user('core')]));
    const root = tempFolder({ ...users, 'a.js': `import './u0.js';\nexport function core() {\n${busy(200)}}\n` });
    expect(await scoreRisk(root, { file: 'a.js', symbol: 'core' })).toMatchObject({
      score: 100,
      breakdown: { inbound_refs: 30, has_tests: 20, lines_changed: 25, is_circular: 25 },
      recommendation: 'manual review recommended',
    });
  });

  it('refuses to score a symbol that is not there', async () => {
    await expect(scoreRisk(tempFolder(source), { file: 'a.js', symbol: 'outr' })).rejects.toThrow(
      /SYMBOL_NOT_FOUND.*outer/,
    );
  });
});
