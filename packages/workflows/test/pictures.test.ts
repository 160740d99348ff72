import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import {
  diagramOf,
  fitsMermaid,
  pictureRepo,
  surveyRepo,
  toArchitectureReport,
  toDot,
  toMermaid,
  writeOutput,
} from '../src/internal.ts';

const SHOP = `
  -- package.json --
  { "private": true, "main": "app/main.js" }
  -- app/main.js --
  import { Cart } from '../lib/cart.js';
  console.log(new Cart().total());
  -- lib/cart.js --
  import { tax } from './tax.js';
  /** Holds things. */
  export class Cart {
    size = 1;
    total() { return tax(this); }
  }
  -- lib/tax.js --
  import { Cart } from './cart.js';
  export function tax() { return new Cart().size; }
  -- lib/lonely.js --
  function forgotten() {}
  -- test/tax.test.js --
  import { tax } from '../lib/tax.js';
  tax();
`;
const shop = tempRepo(SHOP);

test('a picture has files, symbols without fields, their uses, and cycles with cuts', async () => {
  const { files, symbols, uses, cycles, findings } = await pictureRepo(shop, {});
  const names = [...files.map((it) => it.path), ...symbols.map((it) => it.name)];
  expect(symbols.map(({ name, parent }) => `${names[parent]} > ${name}`)).toEqual([
    'lib/cart.js > Cart',
    'Cart > Cart.total',
    'lib/lonely.js > forgotten',
    'lib/tax.js > tax',
  ]);
  expect(symbols[0]).toMatchObject({ kind: 'class', line: 3, end_line: 6, doc: 'Holds things.' });
  expect(uses.map((pair) => pair.map((id) => names[id]).join(' > '))).toEqual([
    'app/main.js > Cart',
    'app/main.js > Cart.total',
    'test/tax.test.js > tax',
    'Cart.total > tax',
    'tax > Cart',
  ]);
  const [{ units, cuts }] = cycles;
  expect(cuts.map((cut) => cut.import.map((unit) => units[unit]))).toEqual([[cuts[0].from, cuts[0].to]]);
  expect(findings).toContainEqual(expect.objectContaining({ kind: 'dead_code', symbol: 'forgotten' }));
});

test('a least degree leaves out files, with their symbols and edges', async () => {
  const picture = await pictureRepo(shop, { minDegree: 2 });
  expect(picture.files.map((it) => it.path)).toEqual(['lib/cart.js', 'lib/tax.js']);
  expect(picture.hidden_files).toBe(3);
  expect(picture.imports.map(String)).toEqual(['0,1', '1,0']);
  await expect(pictureRepo(shop, { minDegree: -1 })).rejects.toMatchObject({ code: 'BAD_ARGUMENT' });
});

test('a diagram has the product alone, by file or by folder', async () => {
  const picture = await pictureRepo(shop, {});
  const byFile = diagramOf(picture, 'file');
  expect(byFile.boxes.map(({ label }) => label)).toEqual(['main.js', 'cart.js', 'lonely.js', 'tax.js']);
  expect(toDot(byFile).filter((line) => line.includes('"cut"'))).toHaveLength(1);
  expect(toMermaid(diagramOf(picture, 'folder')).slice(2)).toEqual(['  n0["app"]', '  n1["lib"]', '  n0 --> n1']);
  expect(fitsMermaid(byFile)).toBe(true);
  expect(fitsMermaid({ ...byFile, arrows: Array(501).fill({ from: 0, to: 1 }) })).toBe(false);
});

test('the trend has only the saved scores that compare, whatever else the state holds', async () => {
  const timestamp = '2025-01-02T03:04:05.000Z';
  const good = { timestamp, score: 50, formula: 'reforge-2' };
  const health_history = [null, 7, { ...good, formula: 'reforge-1' }, { ...good, timestamp: '<b>' }, good];
  const root = tempRepo(SHOP);
  writeFiles(root, { 'reforge-state.json': JSON.stringify({ health_history }) });
  const survey = await surveyRepo(root, {});
  expect(survey.health.history).toEqual([{ timestamp, score: 50 }]);
  expect(toArchitectureReport(survey)).toContain('| 2025-01-02 03:04 | 50 |');
});

test('a report has layers, communities, hotspots and findings, with or without git', async () => {
  const report = toArchitectureReport(await surveyRepo(shop, {}));
  const headings = ['Health', 'Layers', 'Communities', 'Hotspots', 'Findings'].map((it) => `## ${it}`);
  expect(report.filter((line) => line.startsWith('## '))).toEqual(headings);
  expect(report).toContainEqual(expect.stringMatching(/^\| 1 \| `app` \| 1 \| \d \| `lib\//));
  expect(report).toContain('### Most changed files');
  expect(report.join('\n')).toContain('Dead function forgotten');
  expect(toArchitectureReport(await surveyRepo(tempFolder(SHOP), {}))).not.toContain('### Most changed files');
  expect(toArchitectureReport(await surveyRepo(tempFolder(), {})).slice(-3)).toEqual(['## Findings', '', 'None.']);
});

test.skipIf(process.platform === 'win32')('in a report, names stay text', async () => {
  const odd = 'a|b `<img> [x](y) @me *c*\n```\n# d';
  const root = tempRepo({
    'lib/log.js': 'console.log(1);\n',
    [`${odd}/${odd}.js`]: "import '../lib/log.js';\nfunction _odd_() {}\n",
  });
  const tokens = marked.lexer(toArchitectureReport(await surveyRepo(root, {})).join('\n'));
  const html = marked.parser(tokens);
  const tags = 'code h1 h2 h3 li p pre strong table tbody td th thead tr ul';
  expect([...new Set(html.match(/(?<=<)\w+/g))].sort().join(' ')).toBe(tags);
  expect(html.match(/<h1>|<pre>/g)).toHaveLength(2);
  expect(html.replace(/<code.*?<\/code>/gs, '')).not.toMatch(/@me|img|\|/);
});

test('in DOT and Mermaid, names stay in their labels', () => {
  const label = '"];x\\N&lt;<b>`__a__` #35; fa:fa-x direction TB\n%%{www.a.b';
  const diagram = { boxes: [{ label, group: label }], arrows: [] };
  const dot = String.raw`"\"];x\\N&amp;lt;<b>${'`__a__`'} #35; fa:fa-x direction TB\\u000a%%{www.a.b"`;
  expect(toDot(diagram).filter((line) => line.includes(`label=${dot}`))).toHaveLength(2);
  const labels = toMermaid(diagram).flatMap((line) => /^ *(?:subgraph g|n)0\["(.*)"\]$/.exec(line)?.[1] ?? []);
  expect(labels).toHaveLength(2);
  for (const text of labels) {
    expect(text.replace(/#\d+;/g, '~')).not.toMatch(/[^a-z\d~ .-]|direction |www\./i);
    expect(text.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code))).toBe(label.replace('\n', '\\u000a'));
  }
});

test("an output replaces Reforge's own file, and nothing else", () => {
  const folder = tempFolder({ 'mine.md': '# Mine\n', 'old.md': '<!-- reforge report -->\n' });
  for (const name of ['old.md', 'new/new.md'])
    expect(fs.readFileSync(writeOutput(path.join(folder, name), 'new'), 'utf8')).toBe('new');
  for (const name of ['mine.md', 'new', 'mine.md/below'])
    expect(() => writeOutput(path.join(folder, name), 'new')).toThrow(/cannot write/);
  expect(fs.readFileSync(path.join(folder, 'mine.md'), 'utf8')).toBe('# Mine\n');
});
