import { expect, test } from 'vitest';
import { moved, reviews } from './check.ts';

const NEXT = `
  -- package.json --
  { "name": "site", "private": true, "dependencies": { "next": "15" } }
  -- tsconfig.json --
  { "compilerOptions": { "paths": { "@/*": ["src/*"] } } }
  -- src/app/blog/page.tsx --
  export const metadata = {};
  export default function Page() {}
  -- src/card.tsx --
  'use client';
  export const Badge = () => <b />;
  Badge.displayName = 'Badge';
  export default function Card() {}
  -- src/list.tsx --
  export const card = lazy(() => import('@/card'));
  -- src/text.tsx --
  export const text = 1;
`;

test('what a framework finds by its path is reviewed, and a path mapping is not', async () => {
  expect(await reviews(NEXT, 'src/app/blog/page.tsx', 'src/app/news/')).toEqual([
    'review src/app/blog/page.tsx:1: its path may matter: Next.js loads its file',
  ]);
  expect(await reviews(NEXT, 'src/app/blog/page.tsx', 'src/about.ts', ['metadata'])).toEqual([
    'review src/app/blog/page.tsx:1: metadata may not be found in src/about.ts: Next.js loads its file',
  ]);
  expect(await reviews(NEXT, 'src/card.tsx', 'src/ui/')).toEqual([]);
});

test('a module that is handed on keeps its exports, and a directive must match', async () => {
  expect(await moved(NEXT, 'src/card.tsx', 'src/big.tsx', ['Card'])).toContain("export { default } from '@/big';");
  expect(await reviews(NEXT, 'src/card.tsx', 'src/text.tsx', ['Badge'])).toEqual([
    "review src/text.tsx:1: only one of src/card.tsx and src/text.tsx says 'use client'",
  ]);
});

test('code that registers itself must still be loaded', async () => {
  const fixture = `
    -- requirements.txt --
    flask
    -- core.py --
    from flask import Flask
    app = Flask("shop")
    -- views.py --
    from core import app
    TITLE = "Shop"
    @app.route("/")
    def index(): ...
    -- main.py --
    from views import TITLE
    print(TITLE)
  `;
  expect(await moved(fixture, 'views.py', 'home.py', ['index'])).toContain('import home  # noqa: F401\n');
  expect(await moved(fixture, 'views.py', 'texts.py', ['TITLE'])).toContain(
    '-- main.py --\nimport views  # noqa: F401\nfrom texts import TITLE\n',
  );
  expect(await moved(fixture, 'core.py', 'json.py')).toContain('would hide the standard module json');
});

test('a test and its fixtures are not parted in silence', async () => {
  const fixture = { 'test_a.py': 'import pytest\n@pytest.fixture\ndef db(): ...\ndef test_a(db): ...\n' };
  expect(await reviews(fixture, 'test_a.py', 'test_b.py', ['db'])).toContain(
    'review test_a.py:3: pytest may not find db in test_b.py',
  );
  expect(await reviews(fixture, 'test_a.py', 'test_b.py', ['test_a'])).toContain(
    'review test_a.py:3: the moved tests would not have db',
  );
});

test('an import in a file that is not parsed is reviewed', async () => {
  const fixture = `${NEXT.trimEnd()}\n  -- post.mdx --\n  import { text } from '@/text'\n`;
  expect(await reviews(fixture, 'src/text.tsx', 'src/ui/')).toEqual([
    'review post.mdx:1: this imports src/text.tsx, and was not parsed',
    'review src/text.tsx:1: its path may matter: post.mdx has the path of its file',
  ]);
});

test("a script's imports of its neighbours are reviewed when either leaves the folder", async () => {
  const fixture = { 'bin/run.py': 'import helper\nhelper.go()\n', 'bin/helper.py': 'def go(): ...\n', 'lib/a.py': '' };
  expect(await reviews(fixture, 'bin/run.py', 'bin/old/')).toEqual([
    'review bin/run.py:1: helper is found beside the file, which leaves it',
  ]);
  expect(await reviews(fixture, 'bin/helper.py', 'lib/')).toEqual([
    'review bin/helper.py:1: lib would have to be on sys.path wherever bin is',
  ]);
});

test('a program is not made into a module in silence', async () => {
  const fixture = { 'a.py': 'def stem(): ...\n', 'b.py': 'from a import stem\nstem()\n', 'run.py': 'print(1)\n' };
  expect(await reviews(fixture, 'a.py', 'run.py', ['stem'])).toEqual([
    'review run.py:1: this would now run when b.py is loaded',
  ]);
});

test('a test that mocha would no longer find is reviewed', async () => {
  const moving = (script, to, more = {}) => {
    const manifest = JSON.stringify({ scripts: { test: script } });
    const files = { 'package.json': manifest, 'test/a.js': "it('a', () => {});\n", 'test/web/b.js': '', ...more };
    return reviews(files, 'test/a.js', to);
  };
  const lost = ['review package.json:1: mocha would not look for tests in test/unit'];
  expect(await moving('mocha', 'test/unit/')).toEqual(lost);
  expect(await moving('nyc mocha --reporter spec test/ test/web/', 'test/unit/')).toEqual(lost);
  expect(await moving('mocha test/ test/web/', 'test/web/')).toEqual([]);
  expect(await moving('mocha --recursive', 'test/unit/')).toEqual([]);
  expect(await moving('mocha', 'test/unit/', { '.mocharc.yml': 'recursive: true\n' })).toEqual([]);
});

test("code that keeps its module's name is reviewed, unless any name will do", async () => {
  const moving = (value) => reviews({ 'a.py': `import lib\napp = ${value}\nrest = app\n` }, 'a.py', 'b.py', ['app']);
  expect(await moving('lib.Flask(__name__)')).toEqual(['review a.py:2: __name__ would be that of another module']);
  expect(await moving('lib.Blueprint("shop", __name__)')).toEqual([]);
  expect(await moving('[lib.getLogger(__name__), lib.Flask.__name__]')).toEqual([]);
});

test('a pattern in exports offers modules, and not their tests', async () => {
  const fixture = {
    'package.json': JSON.stringify({ name: 'kit', exports: { './utils/*': './src/utils/*.ts' } }),
    'src/utils/text.ts': 'export const text = 1;\n',
    'src/utils/text.test.ts': "import { text } from './text';\ntest('text', () => text);\n",
  };
  expect(await reviews(fixture, 'src/utils/text.ts', 'src/utils/words.ts')).toHaveLength(1);
  expect(await reviews(fixture, 'src/utils/text.test.ts', 'src/utils/words.test.ts')).toEqual([]);
});

test("a test file's constant is checked by the compiler wherever it is", async () => {
  const fixture = {
    'a.test.ts': "const size = 1;\ntest('a', () => size);\nexport {};\n",
    'b.test.ts': "test('b', () => {});\nexport {};\n",
  };
  expect(await reviews(fixture, 'a.test.ts', 'sizes.test.ts', ['size'])).toEqual([]);
});
