import fs from 'node:fs';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { checkRepo, listFindings, updateBaseline } from '../../src/index.ts';
import { brief, edit, SHOP, summing } from './shop.ts';

const use = (root, name, file) =>
  edit(root, 'main.js', (it) => `import { ${name} } from './${file}';\n${it}${name}();\n`);

test('with nothing to compare with, every finding counts and the chosen kinds fail', async () => {
  const root = tempRepo(SHOP);
  const result = await checkRepo(root);
  expect(brief(result)).toEqual([
    'dead_code cart.js legacy',
    'dead_code stray.js stray',
    'unused_files stray.js',
    'circular pong.js',
    'unused_dependencies package.json left-pad',
    'duplicates cart.js cartTotal',
    'god_files steps.js',
  ]);
  expect(result.findings[4].line).toBe(5);
  expect(result.passed).toBe(false);
  expect((await checkRepo(root, { failOn: ['god-files'] })).failures).toEqual(['1 god_files finding']);
  expect((await checkRepo(root, { failOn: ['none'] })).passed).toBe(true);
  await expect(checkRepo(root, { failOn: ['smells'] })).rejects.toThrow(/"smells" is no kind.*dead_code/);
});

test('a doubtful finding fails only when asked to', async () => {
  const root = tempRepo({ 'main.js': "function maybe() {}\nconsole.log('maybe');\n" });
  expect(await checkRepo(root)).toMatchObject({ passed: true, findings: [{ confidence: 'medium', fails: false }] });
  expect((await checkRepo(root, { minConfidence: 'medium' })).passed).toBe(false);
});

test('a clone is placed at a copy that the filters let through', async () => {
  expect(brief(await checkRepo(tempRepo(SHOP), { paths: ['invoice.js'] }))).toContain(
    'duplicates invoice.js invoiceTotal',
  );
});

test('a score is a gate of its own', async () => {
  const root = tempRepo(SHOP);
  const { score, passed } = await checkRepo(root, { minScore: 0 });
  expect(passed).toBe(true);
  expect((await checkRepo(root, { minScore: score })).passed).toBe(true);
  expect((await checkRepo(root, { minScore: score + 0.01 })).failures).toEqual([expect.stringContaining('is under')]);
  await expect(checkRepo(root, { minScore: 101 })).rejects.toThrow('BAD_ARGUMENT');
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('a folder with no source does not pass', async () => {
  await expect(checkRepo(tempRepo({ 'a.rb': 'puts 1\n' }))).rejects.toThrow('NOTHING_ANALYSED');
});

describe.each(['a base', 'a baseline'])('against %s', (against) => {
  async function broughtBy(change, files = SHOP) {
    const root = tempRepo(files);
    if (against === 'a baseline') await updateBaseline(root);
    change(root);
    return checkRepo(root, against === 'a base' ? { base: 'HEAD' } : {});
  }

  test('moved lines, and edits inside findings, bring nothing', async () => {
    const result = await broughtBy((root) => {
      for (const file of ['cart.js', 'ping.js', 'steps.js', 'stray.js']) edit(root, file, (it) => `\n\n// note\n${it}`);
      edit(root, 'cart.js', (it) => it.replace("'empty'", "'none'").replace('.trim()', ''));
      edit(root, 'steps.js', (it) => it.replace(/function step23.*\n/, ''));
    });
    expect(result).toMatchObject({ passed: true, findings: [], known_findings: 7 });
  });

  test('a new finding of each kind is reported, where the change made it', async () => {
    const result = await broughtBy((root) => {
      edit(root, 'package.json', (it) => it.replace('"1"', '"1",\n"is-odd": "1"'));
      edit(root, 'pong.js', (it) => `import { pang } from './pang.js';\n${it}pang();\nfunction idle() {}\n`);
      writeFiles(root, {
        'pang.js': "import { ping } from './ping.js';\nexport const pang = () => ping();\n",
        'quote.js': summing('quoteTotal'),
      });
      use(root, 'quoteTotal', 'quote.js');
    });
    expect(brief(result)).toEqual([
      'dead_code pong.js idle',
      'circular pang.js',
      'unused_dependencies package.json is-odd',
      'duplicates quote.js quoteTotal',
    ]);
    expect(result.findings[1].message).toBe('Import cycle: pang.js → ping.js → pong.js → pang.js');
  });

  test('code that loses its last user is new, though its file is unchanged', async () => {
    const result = await broughtBy((root) => edit(root, 'main.js', (it) => it.replace('invoiceTotal, ', '')));
    expect(brief(result)).toEqual(['dead_code invoice.js invoiceTotal', 'unused_imports main.js invoiceTotal']);
  });

  test('a clone or a knot that shrank is old', async () => {
    const files = {
      ...SHOP,
      'main.js': `import './quote.js';\n${SHOP['main.js']}`,
      'quote.js': `import { ping } from './ping.js';\n${summing('quoteTotal').slice(7)}quoteTotal(ping);\n`,
      'pong.js': `import './quote.js';\n${SHOP['pong.js']}`,
    };
    const result = await broughtBy((root) => {
      fs.rmSync(`${root}/quote.js`);
      writeFiles(root, SHOP);
    }, files);
    expect(result).toMatchObject({ findings: [], known_findings: 7 });
  });

  test('a dead overload beside an old one is new', async () => {
    const app = (more) =>
      `class App {\n  public static void main(String[] args) {}\n  private void f(int a) {}\n${more}}\n`;
    const result = await broughtBy(
      (root) => writeFiles(root, { 'App.java': app('  private void f(long a, long b) {}\n') }),
      {
        'App.java': app(''),
      },
    );
    expect(result.findings).toMatchObject([{ symbol: 'f', line: 4 }]);
  });

  test('the members of a dead class were dead too', async () => {
    const files = { 'main.py': 'class Cart:\n    def total(self):\n        return 1\n' };
    const result = await broughtBy((root) => edit(root, 'main.py', (it) => `${it}\nCart()\n`), files);
    expect(result).toMatchObject({ findings: [], known_findings: 1 });
  });
});

test('fingerprints are distinct, and outlast moved lines', async () => {
  const root = tempRepo(SHOP);
  const fingerprints = async () => (await listFindings(root, {})).findings.map(({ fingerprint }) => fingerprint);
  const before = await fingerprints();
  for (const file of Object.keys(SHOP)) edit(root, file, (it) => `\n\n${it}`);
  expect(await fingerprints()).toEqual(before);
  expect(new Set(before).size).toBe(7);
});

test('a base follows renamed files and symbols', async () => {
  const root = tempRepo(SHOP);
  fs.mkdirSync(`${root}/app`);
  for (const file of Object.keys(SHOP).filter((it) => it !== 'reforge.toml')) git(root, 'mv', file, `app/${file}`);
  edit(root, 'app/cart.js', (it) => it.replace('legacy', 'outdated'));
  for (const file of ['app/cart.js', 'app/main.js'])
    edit(root, file, (it) => it.replaceAll('cartTotal', 'basketTotal'));
  expect(await checkRepo(root, { base: 'HEAD' })).toMatchObject({ findings: [], known_findings: 7 });
  expect(await checkRepo(`${root}/app`, { base: 'HEAD' })).toMatchObject({ findings: [], known_findings: 7 });
});

test('a copy pasted above its original is new', async () => {
  const root = tempRepo({ 'main.js': `${summing('cartTotal')}cartTotal();\n` });
  edit(root, 'main.js', (it) => `${summing('quoteTotal')}${it}quoteTotal();\n`);
  const { findings } = await checkRepo(root, { base: 'HEAD' });
  expect(findings.filter(({ kind }) => kind === 'duplicates')).toMatchObject([{ symbol: 'quoteTotal' }]);
});

test('splitting a god file makes no new one', async () => {
  const root = tempRepo(SHOP);
  const lines = SHOP['steps.js'].split(/(?<=\n)/);
  writeFiles(root, {
    'steps.js': `import { step12 } from './later.js';\n${lines.slice(0, 12).join('')}`,
    'later.js': `export ${lines.slice(12).join('')}`,
  });
  expect(await checkRepo(root, { base: 'HEAD' })).toMatchObject({ findings: [], known_findings: 8 });
});

test('a base blames a clone on the change that wrote a copy, not on one that made two functions a little more alike', async () => {
  const apart = summing('quoteTotal').replace(
    / {2}const tax.*\n.*\n/,
    '  if (rate) throw new Error(rate);\n  await save(total);\n  while (busy()) wait(1);\n',
  );
  const root = tempRepo({
    'main.js': `${summing('cartTotal')}${apart.replace('function', 'async function')}cartTotal(quoteTotal);\n`,
  });
  const clones = async (args) => (await checkRepo(root, args)).findings.filter(({ kind }) => kind === 'duplicates');
  writeFiles(root, { 'main.js': `${summing('cartTotal')}${summing('quoteTotal')}cartTotal(quoteTotal);\n` });
  expect(await clones({})).toHaveLength(1);
  expect(await clones({ base: 'HEAD' })).toEqual([]);
  edit(root, 'main.js', (it) => `${it}${summing('orderTotal')}orderTotal();\n`);
  expect(await clones({ base: 'HEAD' })).toMatchObject([{ symbol: 'orderTotal' }]);
});
