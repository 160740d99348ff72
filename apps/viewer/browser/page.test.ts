// The page that the bundled command writes, opened from disk in Chromium. It needs a browser, so it has its own command.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { reforge } from '../../../test/bins.ts';

const MARKUP = '</script><img src=x onerror=document.title=1><!--';
const ODD_FILE = '<img src=x onerror=document.title=1>"&amp;\u202e.js';

const shop = pageOf({
  'package.json': '{ "private": true, "main": "app/main.js" }',
  'app/main.js': "import { total } from '../lib/cart.js';\nconsole.log(total());\n",
  'lib/cart.js': `import { tax } from './tax.js';\n/** Adds ${MARKUP} */\nexport function total() { return tax(); }\nexport const rate = 1;\n`,
  'lib/tax.js': "import { rate } from './cart.js';\nexport function tax() { return rate; }\nfunction forgotten() {}\n",
  'test/cart.test.js': "import { total } from '../lib/cart.js';\nfunction checkTotal() { total(); }\ncheckTotal();\n",
  [`odd/${ODD_FILE}`]: 'console.log(1);\n',
  'reforge-state.json': JSON.stringify({
    health_history: [12, 34].map((score) => ({ timestamp: '2025-01-01T00:00:00Z', score, formula: 'reforge-2' })),
  }),
});

const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
afterAll(() => browser.close());

test('the keyboard goes from folders to files to symbols, and back', async () => {
  const { page, press, drawn, trail } = await open(shop);
  expect(await drawn()).toEqual({ boxes: ['app/', 'lib/', 'odd/'], arrows: ['app/ > lib/'] });
  await press('ArrowDown', 'ArrowUp');
  expect(await page.getByRole('status').textContent()).toMatch(/^app, 1 file/);
  await press('ArrowDown', 'Enter');
  expect((await drawn()).boxes).toEqual(['app/', 'cart.js', 'tax.js']);
  await press('ArrowDown', 'Enter');
  expect(await trail()).toEqual(['lib', 'cart.js']);
  expect((await drawn()).arrows).toEqual(['app/ > total', 'tax.js > rate', 'total > tax.js']);
  await press('Backspace', 'Backspace');
  expect(await trail()).toEqual([]);
});

test('the pointer chooses and opens, and communities hold the same files', async () => {
  const { page, drawn, trail } = await open(shop);
  const position = await page.evaluate(() =>
    document.querySelector('.canvas')._cyreg.cy.$('[label="lib/"]').renderedPosition(),
  );
  await page.locator('.canvas').click({ position });
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  expect(await trail()).toEqual(['lib']);
  await page.getByRole('button', { name: 'Communities' }).click();
  await page.getByRole('button', { name: /cart/ }).first().click();
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  expect((await drawn()).boxes).toEqual(expect.arrayContaining(['cart.js', 'tax.js']));
});

test('search shows a symbol with its dependents, and turns tests on to show one of theirs', async () => {
  const { page, find, trail } = await open(shop);
  const dependents = () => page.getByRole('region', { name: 'Used by' }).locator('.name').allTextContents();
  await find('total');
  expect(await trail()).toEqual(['lib', 'cart.js']);
  expect(await dependents()).toEqual(['main.js']);
  await find('checkTotal');
  await find('total');
  expect(await dependents()).toEqual(['main.js', 'checkTotal']);
});

test('a cycle is drawn with its cut, a finding leads to its symbol, and the trend has the saved scores', async () => {
  const { page, press, drawn } = await open(shop);
  await page.getByRole('tab', { name: 'Findings' }).click();
  const finding = page.getByRole('button', { name: /forgotten/ });
  expect(await finding.getByRole('img').getAttribute('aria-label')).toBe('Unused code');
  await finding.click();
  expect(await page.getByRole('status').textContent()).toBe('forgotten, function, 1 finding');
  await page.getByRole('tab', { name: 'Findings' }).press('ArrowRight');
  await press('Tab', 'Enter');
  const { boxes, arrows } = await drawn();
  expect([boxes, arrows.length]).toEqual([['cart.js', 'tax.js'], 2]);
  const [, from] = /Cut lib\/(\w+\.js):1/.exec(await page.getByRole('tabpanel').textContent());
  expect(arrows.filter((it) => it.endsWith('cut'))).toEqual([expect.stringMatching(`^${from}`)]);
  await page.getByRole('tab', { name: 'Health' }).click();
  expect(await page.locator('.trend').getAttribute('aria-label')).toMatch(/from 12 to [\d.]+ in 3 scores/);
});

test('names and doc text stay text', async () => {
  const { page, find } = await open(shop);
  await find('total');
  expect(await page.getByRole('tabpanel').textContent()).toContain(`Adds ${MARKUP}`);
  await find('onerror');
  expect(await page.locator('h2').textContent()).toBe(`odd/${ODD_FILE.replace('\u202e', '\\u202e')}`);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.title()).toMatch(/ · Reforge$/);
});

test('its policy refuses to load even the file beside it', async () => {
  const { page, problems } = await open(shop);
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        Object.assign(new Image(), { onerror: () => setTimeout(resolve, 5000), src: 'beside.png' });
      }),
  );
  expect(refused).toBe('img-src');
  await page.close();
  problems.length = 0;
});

test('the canvas follows the dark setting of the system, and the button', async () => {
  const { page } = await open(shop, { colorScheme: 'dark' });
  const inkOf = () => page.evaluate(() => document.querySelector('.canvas')._cyreg.cy.nodes()[0].numericStyle('color'));
  expect(Math.min(...(await inkOf()))).toBeGreaterThan(200);
  await page.getByRole('button', { name: 'Dark' }).click();
  expect(Math.max(...(await inkOf()))).toBeLessThan(60);
});

test('a crowded folder draws few boxes, and every file can still be reached', async () => {
  const files = Array.from({ length: 400 }, (_, n) => [`f${n}.js`, n ? `import './f${n >> 1}.js';\n` : '']);
  const { page, drawn, find } = await open(pageOf(Object.fromEntries(files)));
  expect((await drawn()).boxes).toHaveLength(30);
  await find('f399.js');
  expect(await page.locator('h2').textContent()).toBe('f399.js');
  expect((await drawn()).boxes).toContain('f399.js');
  expect((await drawn()).boxes.length).toBeLessThanOrEqual(38);
});

test('a repository without source gives an empty page that works', async () => {
  const { page, press, drawn } = await open(pageOf({ 'notes.txt': '' }));
  await press('ArrowDown', 'Enter', 'Backspace');
  await page.getByRole('tab', { name: 'Health' }).click();
  expect(await page.getByRole('tabpanel').textContent()).toContain('no score');
  expect(await drawn()).toEqual({ boxes: [], arrows: [] });
});

function pageOf(files) {
  const cwd = tempFolder();
  expect(reforge(['graph', tempRepo(files)], { cwd })).toMatchObject({ status: 0, stderr: '' });
  return pathToFileURL(path.join(cwd, 'reforge-graph.html')).href;
}

/** Fails the test on any error, refusal by the policy, or request for more than the page. */
async function open(url, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (request) => request.url() === url || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const find = async (query) => {
    await press('/');
    await page.keyboard.insertText(query);
    await press('Enter');
  };
  const drawn = () =>
    page.evaluate(() => {
      const { cy } = document.querySelector('.canvas')._cyreg;
      const labelOf = (node) => node.data('label');
      const show = (it) => `${labelOf(it.source())} > ${labelOf(it.target())}${it.hasClass('cut') ? ' cut' : ''}`;
      return { boxes: cy.nodes().map(labelOf).sort(), arrows: cy.edges().map(show).sort() };
    });
  const trail = async () => (await page.locator('nav button').allTextContents()).slice(1);
  return { page, problems, press, find, drawn, trail };
}

function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM || onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error('No Chromium is on PATH. Install it, or set CHROMIUM to the path of Chrome or Chromium.');
  return found;
}
