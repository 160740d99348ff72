import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { rankByChurn } from '../src/findings/complexity/churn.ts';
import { findComplexFunctions } from '../src/findings/complexity/index.ts';
import { select } from '../src/findings/selection.ts';
import { openView } from '../src/workspace/open.ts';

const repeat = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');
const nested = (depth) => `{\n${'if (a) {\n'.repeat(depth)}${'}'.repeat(depth)}\n}`;
const find = async (files) => findComplexFunctions(select(await openView(tempFolder(files), {})));
const symbols = async (files) => (await find(files)).map(({ symbol }) => symbol);

describe('complex functions', () => {
  it('lists those over the limit, worst first, and none in tests', async () => {
    const found = await find({
      'a.js': `export function fair(a) ${nested(6)}\nexport function bad(a) ${nested(7)}\n`,
      'b.js': `export class Shop { worst(a) ${nested(300)} }\n`,
      'a.test.js': `function check(a) ${nested(9)}\n`,
      'c.rs': `#[cfg(test)]\nmod tests { fn check() ${nested(9)} }\n`,
    });
    expect(found).toEqual([
      { symbol: 'Shop.worst', file: 'b.js', line: 1, end_line: 303, lines: 303, complexity: 45150 },
      { symbol: 'bad', file: 'a.js', line: 10, end_line: 19, lines: 10, complexity: 28 },
    ]);
  });

  it('takes its limits from reforge.toml', async () => {
    const files = {
      'a.js': `function deep(a) ${nested(2)}\nfunction long(a) {\n${repeat(9, () => 'a.step();')}}\n`,
      'reforge.toml': '[scan]\nfunction_complexity = 2\nfunction_lines = 10\n',
    };
    expect(await symbols(files)).toEqual(['deep', 'long']);
  });

  it('lists long logic, but no long data, markup, list of routes or module', async () => {
    const method = (at) =>
      `const n${at} = start();\nconst m${at} = n${at};\nfunction f${at}() {\n${repeat(5, () => 'go();')}}`;
    const files = {
      'logic.js': `function logic(a) {\n${repeat(160, (at) => `a = step(a, a.n${at});`)}}\n`,
      'data.js': `function data() { return [\n${repeat(300, (at) => `{ id: ${at} },`)}]; }\n`,
      'page.jsx': `function Page() { return <ul>\n${repeat(300, (at) => `<li>${at}</li>`)}</ul>; }\n`,
      'routes.js': `function routes(app) {\n${repeat(300, (at) => `app.get('/${at}', show);`)}}\n`,
      'module.js': `(function () {\n${repeat(80, method)}})();\n`,
    };
    expect(await symbols(files)).toEqual(['logic']);
  });

  it('names what one would look for', async () => {
    const text = `export const Page = memo(() => ${nested(11)});
      export function useCart() { const add = (a) => ${nested(10)}; }
      app.post('/pay', (a) => ${nested(9)});
      class Form { private submit = (a) => ${nested(8)}; }`;
    expect(await symbols({ 'a.ts': text })).toEqual(['Page', 'useCart > add', "app.post('/pay')", 'Form.submit']);
  });
});

describe('churn', () => {
  const files = { 'still.js': `function still(a) ${nested(8)}\n`, 'busy.js': `function busy(a) ${nested(7)}\n` };
  const ranked = async (root) => {
    const view = await openView(root, {});
    const found = await rankByChurn(view, findComplexFunctions(select(view)));
    return found.map(({ symbol, changes }) => [symbol, changes]);
  };

  it('leaves the order as it is without git', async () => {
    expect(await ranked(tempFolder(files))).toEqual([
      ['still', undefined],
      ['busy', undefined],
    ]);
  });

  it('puts the function whose file changes first', async () => {
    const repo = tempRepo(files);
    for (const version of [1, 2, 3, 4, 5, 6]) {
      writeFiles(repo, { 'busy.js': `${files['busy.js']}// ${version}\n` });
      git(repo, 'commit', '--all', '--message', 'change');
    }
    expect(await ranked(repo)).toEqual([
      ['busy', 7],
      ['still', 1],
    ]);
  });
});
