import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planMerge, scanRepo } from '../../src/internal.ts';
import { merged, outcome } from './check.ts';

const APP = `
  -- package.json --
  { "private": true, "scripts": { "start": "tsx src/main.ts" } }`;
const NEXT = `
  -- package.json --
  { "private": true, "dependencies": { "next": "15.0.0", "react": "19.0.0" } }
  -- tsconfig.json --
  { "compilerOptions": { "jsx": "preserve", "paths": { "@/*": ["./*"] } } }`;

test('a copy gives way to the one that a utility module exports, and its users follow', async () => {
  const fixture = `${APP}
    -- src/utils/money.ts --
    export function formatPrice(cents: number): string {
      const whole = Math.floor(cents / 100);
      return whole + '.' + (cents % 100);
    }
    -- src/cart.ts --
    export function showPrice(amount: number): string {
      const units = Math.floor(amount / 100);
      return units + '.' + (amount % 100);
    }

    export const total = () => ({ showPrice });
    -- src/main.ts --
    import { showPrice as show, total } from './cart';

    console.log(show(1), total());
  `;
  expect(await merged(fixture, 'src/utils/money.ts:1 src/cart.ts:1')).toMatchInlineSnapshot(`
    "Merge showPrice and formatPrice into formatPrice in src/utils/money.ts
    -- src/cart.ts --
    import { formatPrice } from './utils/money';

    export const total = () => ({ showPrice: formatPrice });
    -- src/main.ts --
    import { total } from './cart';
    import { formatPrice } from './utils/money';

    console.log(formatPrice(1), total());
    "
  `);
});

test('copies in pages go to a module of their own, with their imports and their equal helpers', async () => {
  const page = (name) => `
    -- app/${name}/page.tsx --
    'use client';

    import { format } from 'date-fns';

    const PATTERN = 'yyyy';

    export default function Page() {
      // In the user's zone.
      const formatYear = (date: Date) => {
        const text = format(date, PATTERN);
        return text.trim();
      };

      return <p title={${name === 'a' ? 'PATTERN' : "''"}}>{formatYear(new Date())}</p>;
    }`;
  const fixture = `${NEXT}${page('a')}${page('b')}
    -- lib/db.ts --
    export const db = 1;
  `;
  expect(await merged(fixture, 'app/a/page.tsx:9 app/b/page.tsx:9')).toMatchInlineSnapshot(`
    "Merge 2 copies of formatYear in lib/format-year.ts
    -- app/a/page.tsx --
    'use client';

    import { PATTERN, formatYear } from '../../lib/format-year';

    export default function Page() {
      return <p title={PATTERN}>{formatYear(new Date())}</p>;
    }
    -- app/b/page.tsx --
    'use client';

    import { formatYear } from '../../lib/format-year';

    export default function Page() {
      return <p title={''}>{formatYear(new Date())}</p>;
    }
    -- lib/format-year.ts --
    import { format } from 'date-fns';

    export const PATTERN = 'yyyy';

    // In the user's zone.
    export const formatYear = (date: Date) => {
      const text = format(date, PATTERN);
      return text.trim();
    };
    warning: Also in lib/format-year.ts, since each copy had the same: PATTERN.
    "
  `);
});

test('components that differ in text become one with props', async () => {
  const card = (name) => `
    -- components/${name}Card.tsx --
    export function ${name}Card({ count }: { count: number }) {
      const text = count.toFixed();
      return (
        <section data-kind="${name.toLowerCase()}">
          <h2>
            ${name} total
          </h2>
          <p>{text}</p>
        </section>
      );
    }`;
  const places = 'components/UserCard.tsx:1 components/TeamCard.tsx:1';
  expect(await merged(`${NEXT}${card('User')}${card('Team')}\n`, places)).toMatchInlineSnapshot(`
    "Merge TeamCard and UserCard into TeamOrUserCard
    -- components/TeamCard.tsx --
    import { TeamOrUserCard } from "./TeamOrUserCard";

    export function TeamCard(props: { count: number }) {
      return <TeamOrUserCard {...props} dataKind="team" label="Team" />;
    }
    -- components/TeamOrUserCard.tsx --
    export function TeamOrUserCard({
      count,
      dataKind,
      label,
    }: { count: number } & {
      dataKind: "team" | "user";
      label: string;
    }) {
      const text = count.toFixed();
      return (
        <section data-kind={dataKind}>
          <h2>
            {label} total
          </h2>
          <p>{text}</p>
        </section>
      );
    }
    -- components/UserCard.tsx --
    import { TeamOrUserCard } from "./TeamOrUserCard";

    export function UserCard(props: { count: number }) {
      return <TeamOrUserCard {...props} dataKind="user" label="User" />;
    }
    "
  `);
});

test('route handlers stay where the framework finds them', async () => {
  const route = (name) => `
    -- app/api/${name}/route.ts --
    export async function GET(request: Request) {
      const url = new URL(request.url);
      if (!url.search) return new Response('No query', { status: 400 });
      const found = await fetch(\`/${name}/\${url.search}\`);
      const body = await found.json();
      return Response.json(body);
    }`;
  const places = 'app/api/users/route.ts:1 app/api/teams/route.ts:1';
  expect(await merged(`${NEXT}${route('users')}${route('teams')}\n`, places)).toMatchInlineSnapshot(`
    "Merge 2 copies into handleGet in app/api/utils.ts
    -- app/api/teams/route.ts --
    import { handleGet } from '../utils';

    export async function GET(request: Request) {
      return handleGet(request, 'teams');
    }
    -- app/api/users/route.ts --
    import { handleGet } from '../utils';

    export async function GET(request: Request) {
      return handleGet(request, 'users');
    }
    -- app/api/utils.ts --
    export async function handleGet(request: Request, name: string) {
      const url = new URL(request.url);
      if (!url.search) return new Response('No query', { status: 400 });
      const found = await fetch(\`/\${name}/\${url.search}\`);
      const body = await found.json();
      return Response.json(body);
    }
    "
  `);
});

test('methods of one class share a new one, and those of two classes a function that takes the field', async () => {
  const method = (name, word) => `
      ${name}(id: number, retries = 2): string {
        const parts = [this.base, '${word}', id];
        if (retries > 0) parts.push(retries);
        parts.reverse();
        return parts.join('/');
      }`;
  const fixture = `${APP}
    -- src/main.ts --
    export class Client {
      private readonly base: string = '';
      ${method('getUser', 'users')}
      ${method('getTeam', 'teams')}
    }

    export class Admin {
      constructor(private readonly base: string) {}
      ${method('getUser', 'users')}
    }
  `.replace(/ +$/gm, '');
  expect(await merged(fixture, 'src/main.ts:4 src/main.ts:11')).toMatchInlineSnapshot(`
    "Merge getUser and getTeam into getUserOrTeam in src/main.ts
    -- src/main.ts --
    export class Client {
      private readonly base: string = '';

      private getUserOrTeam(
        id: number,
        name: 'users' | 'teams',
        retries = 2,
      ): string {
        const parts = [this.base, name, id];
        if (retries > 0) parts.push(retries);
        parts.reverse();
        return parts.join('/');
      }

      getUser(id: number, retries = 2): string {
        return this.getUserOrTeam(id, 'users', retries);
      }

      getTeam(id: number, retries = 2): string {
        return this.getUserOrTeam(id, 'teams', retries);
      }
    }

    export class Admin {
      constructor(private readonly base: string) {}

      getUser(id: number, retries = 2): string {
        const parts = [this.base, 'users', id];
        if (retries > 0) parts.push(retries);
        parts.reverse();
        return parts.join('/');
      }
    }
    "
  `);
  expect(await merged(fixture, 'src/main.ts:4 src/main.ts:22')).toMatchInlineSnapshot(
    `
    "Merge 2 copies of getUser in src/main.ts
    -- src/main.ts --
    function getUser(id: number, base: string, retries = 2): string {
      const parts = [base, 'users', id];
      if (retries > 0) parts.push(retries);
      parts.reverse();
      return parts.join('/');
    }

    export class Client {
      private readonly base: string = '';

      getUser(id: number, retries = 2): string {
        return getUser(id, this.base, retries);
      }

      getTeam(id: number, retries = 2): string {
        const parts = [this.base, 'teams', id];
        if (retries > 0) parts.push(retries);
        parts.reverse();
        return parts.join('/');
      }
    }

    export class Admin {
      constructor(private readonly base: string) {}

      getUser(id: number, retries = 2): string {
        return getUser(id, this.base, retries);
      }
    }
    "
  `,
  );
});

const pair = (first, second = first, head = ['', '']) => `${APP}
  -- src/a.ts --
  ${head[0]}
  function work(x: number) { const y = x * 2; ${first} }
  export const a = work(1);
  -- src/b.ts --
  ${head[1]}
  function work(x: number) { const y = x * 2; ${second} }
  export const b = work(2);
`;

test.each([
  ['an operator', pair('return y + 1;', 'return y - 1;'), /not the same code: src\/a.ts:2 has .*y \+ 1.*y - 1/],
  ['which variable is used', pair('return y;', 'return x;'), /not the same code/],
  ['a key', pair('return { a: y };', 'return { b: y };'), /differ in a \| b at src\/a.ts:2, which is a type, a key/],
  ['a shorthand', pair('return { y };', 'return { x };'), /not the same code/],
  ['state', pair('return y + n++;', undefined, ['let n = 0;', 'let n = 0;']), /each have their own n .* may change/],
  ['a cache', pair('return c.get(y);', undefined, Array(2).fill('const c = new Map();')), /c at .* not known/],
  ['an import', pair('return f(y);', undefined, ["import f from 'p';", "import f from 'q';"]), /f at .* not known/],
  [
    'a global that may not exist',
    pair('return typeof window && localStorage;', 'return typeof window && sessionStorage;'),
    /cannot be passed/,
  ],
  ['its own arguments', pair('return arguments[y];'), /uses arguments/],
])('copies that differ in %s are refused', async (_, fixture, refusal) => {
  expect(await merged(fixture, 'src/a.ts:2 src/b.ts:2')).toMatch(refusal);
});

test('packages are never joined, and the copies within one still are', async () => {
  const copy = `
    export function slugOf(title: string, limit: number) {
      const words = title.toLowerCase().split(/\\W+/);
      const kept = words.filter((word) => word.length > 2);
      return kept.slice(0, limit).join('-');
    }`;
  const root = tempFolder(`
    -- web/package.json --
    { "private": true }
    -- web/a.ts --${copy}
    -- web/utils.ts --${copy}
    -- api/package.json --
    { "private": true }
    -- api/a.ts --${copy}
  `);
  const [{ hash }] = (await scanRepo(root)).duplicates;
  expect(await outcome(planMerge(root, { hash }))).toMatchInlineSnapshot(`
    "Merge 2 copies of slugOf in web/utils.ts
    -- web/a.ts is gone --
    warning: Left as they are: api/a.ts:1. With them, api/a.ts and web/a.ts are built, deployed or published apart.
    "
  `);
  expect(await outcome(planMerge(root, { hash, to: 'other.ts' }))).toMatch(/published apart/);
  expect(await outcome(planMerge(root, { hash: '1' }))).toMatch(/^BAD_ARGUMENT: no duplicate has the hash 1/);
});

test('a home that would make a cycle is refused, and `to` and `name` are obeyed', async () => {
  const fixture = `${pair('return y;')}
  -- src/utils.ts --
  import { a } from './a';
  export const twice = () => a * 2;
  `;
  expect(await merged(fixture, 'src/a.ts:2 src/b.ts:2', { to: 'src/utils.ts' })).toMatchInlineSnapshot(
    `"CANNOT_MERGE: src/a.ts would import src/utils.ts, which imports it; name another file as to"`,
  );
  expect(await merged(fixture, 'src/a.ts:2 src/b.ts:2', { to: 'src/math.ts', name: 'double' })).toMatchInlineSnapshot(`
    "Merge 2 copies into double in src/math.ts
    -- src/a.ts --
    import { double } from './math';

    export const a = double(1);
    -- src/b.ts --
    import { double } from './math';

    export const b = double(2);
    -- src/math.ts --
    export function double(x: number) { const y = x * 2; return y; }
    "
  `);
});

test('line ends, a byte order mark and a missing last line end change nothing else', async () => {
  const text = (name) => `function work(x) {\n\tconst y = \`é\n\${x}\`;\n\treturn y;\n}\n\nexports.${name} = work(1);`;
  const plan = async (dress) => {
    const files = { 'package.json': '{"private":true}', 'a.js': dress(text('a')), 'b.js': dress(text('b')) };
    const locations = ['a.js', 'b.js'].map((file) => ({ file, line: 1 }));
    return (await planMerge(tempFolder(files), { locations })).edits.map(({ after }) => `${after}`);
  };
  const dress = (it) => `\ufeff${it.replaceAll('\n', '\r\n')}`;
  const clean = await plan((it) => it);
  expect(clean).toMatchInlineSnapshot(`
    [
      "const { work } = require('./utils.js');

    exports.a = work(1);",
      "const { work } = require('./utils.js');

    exports.b = work(1);",
      "function work(x) {
    	const y = \`é
    \${x}\`;
    	return y;
    }

    exports.work = work;
    ",
    ]
  `);
  expect((await plan(dress)).slice(0, 2)).toEqual(clean.slice(0, 2).map(dress));
});

test('a getter does not become the one function', async () => {
  const body = '{ const twice = this.size * 2; return twice + 1; }';
  const fixture = `
    -- main.js --
    export class Box {
      get width() ${body}
      height() ${body}
    }
  `
    .replaceAll('; ', ';\n        ')
    .replaceAll('{ const', '{\n        const')
    .replaceAll('\n        }', '\n      }');
  expect(await merged(fixture, 'main.js:2 main.js:6')).toMatchInlineSnapshot(`
    "Merge width and height into sharedWidth in main.js
    -- main.js --
    export class Box {
      sharedWidth() {
        const twice = this.size * 2;
        return twice + 1;
      }

      get width() {
        return this.sharedWidth();
      }
      height() {
        return this.sharedWidth();
      }
    }
    "
  `);
});

test('a server action stays where clients take it from', async () => {
  const actions = (name) => `
    -- app/${name}/actions.ts --
    'use server';

    export async function who() {
      const session = await fetch('/session');
      return session.json();
    }`;
  const fixture = `${NEXT}${actions('a')}${actions('b')}
    -- app/page.tsx --
    'use client';
    import { who } from './a/actions';
    import { who as other } from './b/actions';
    export default () => <a onClick={() => who() ?? other()} />;
  `;
  const result = await merged(fixture, 'app/a/actions.ts:3 app/b/actions.ts:3');
  expect(result).toContain(
    "'use server';\n\nimport { sharedWho } from '../utils';\n\nexport async function who() {\n  return sharedWho();",
  );
  expect(result).not.toContain('page.tsx');
});

test('a closure that is hoisted has its value before the code that runs it', async () => {
  const outer = (name) => `
    function ${name}() {
      const twice = (n) => {
        const sum = n + n;
        return sum;
      };
      return twice(1);
    }`;
  const result = await merged(
    `\n    -- main.js --\n    console.log(a(), b());\n${outer('a')}${outer('b')}\n`,
    'main.js:4 main.js:11',
  );
  expect(result).toMatch(/^.*\n-- main.js --\nconst twice = [^;]*;[^;]*;\n\};\n\nconsole.log/);
});

test('a constant that is kept moves above the code that runs a copy of it', async () => {
  const twice = 'const twice = (n) => {\n  const sum = n + n;\n  return sum;\n};\n';
  const text = `console.log(a());\n\n${twice}\nfunction a() {\n${twice}return twice(1);\n}\nconsole.log(twice(2));\n`;
  const result = await merged({ 'main.js': text }, 'main.js:3 main.js:9');
  expect(result).toMatch(/^.*\n-- main.js --\nconst twice = [^;]*;[^;]*;\n\};\n\nconsole.log\(a/);
});

test('a component that leaves its parent is reviewed, since it would keep its state', async () => {
  const page = (name) =>
    `export function ${name}() {\n  const Row = ({ text }) => {\n    const id = text.trim();\n    return <input id={id} />;\n  };\n  return <Row text="a" />;\n}\n`;
  const result = await merged({ 'pages.jsx': page('A') + page('B') }, 'pages.jsx:2 pages.jsx:9');
  expect(result).toContain('review pages.jsx:2: Row is mounted afresh whenever its parent renders');
});

test('a utility module is passed over if its importers would load a library for it', async () => {
  const fixture = `${pair('return read(y);', undefined, Array(2).fill("import { read } from 'disk';"))}
  -- src/utils.ts --
  export const same = 1;
  -- src/widget.ts --
  export { same } from './utils';
  `;
  expect(await merged(fixture, 'src/a.ts:2 src/b.ts:2')).toMatch(/^Merge 2 copies of work in src\/(?!utils)/);
});

test('an entry of a constant table is passed whole, with the type of the parameter that takes it', async () => {
  const check = (name) => `
    export async function can${name}(user: string) {
      const role = await Promise.resolve(user);
      if (!role) return false;
      const trimmed = role.trim();
      return allows(trimmed, RIGHTS.${name.toLowerCase()});
    }`;
  const fixture = `
    -- main.ts --
    const RIGHTS = { edit: 'e', view: 'v' } as const;
    const allows = (role: string, right: string) => role === right;${check('Edit')}${check('View')}
  `;
  const result = await merged(fixture, 'main.ts:3 main.ts:9');
  expect(result).toContain('async function canEditOrView(user: string, right: string) {');
  expect(result).toContain('return canEditOrView(user, RIGHTS.view);');
});
