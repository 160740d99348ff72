// What names mean in the syntax that the grammars read badly, and in a module augmentation.
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { traceDependents } from '../../src/index.ts';
import { dead, edges, users } from '../check.ts';
import { renamed } from '../rename/check.ts';

test('a rename reaches into JSX with keywords for attributes and ampersands in its text', async () => {
  const fixture = `
    -- a.jsx --
    export const «isOpen» = 1;
    export const A = (b) => <Fade in={«isOpen»} class={b>1&«isOpen»} default>isOpen && {«isOpen» && b} &</Fade>;
  `;
  expect(await renamed(fixture, 'isOpen', 'isShown')).toEqual([]);
});

test.each(['jsx', 'tsx'])('a tag can name a member of `this` in %s', async (extension) => {
  const fixture = `
    -- a.${extension} --
    export class Table {
      Row() {}
      render() { return <this.Row />; }
    }
  `;
  expect(await users(fixture, `a.${extension}#Table.Row`)).toEqual([`a.${extension}:3`]);
});

test("a tagged template's type arguments are types, and its substitutions are still code", async () => {
  const fixture = `
    -- a.ts --
    export interface «Props» { wide: boolean }
    export const «gap» = 1;
    export const A = styled.div<«Props»>\`margin: \${«gap»}\`;
    export const B = styled(A)<{ all: «Props»[] }>\`\${«gap»} \${css<«Props»>\`\${«gap»}\`}\`;
  `;
  expect(await renamed(fixture.replaceAll('«gap»', 'gap'), 'Props', 'Look')).toEqual([]);
  expect(await renamed(fixture.replaceAll('«Props»', 'Props'), 'gap', 'space')).toEqual([]);
});

test('a type that is imported in place keeps its members', async () => {
  const fixture = `
    -- cart.ts --
    export class Cart { total() {} }
    -- a.ts --
    // import('./gone').Cart[]
    export const totals = (carts: import('./cart').Cart[]) => carts[0].total();
  `;
  expect(await users(fixture, 'cart.ts#Cart.total')).toEqual(['a.ts:2']);
  expect(await edges(fixture)).toEqual(['a.ts -> cart.ts (type)']);
});

test("an augmentation sees its module's exports, and then its own file's names", async () => {
  const fixture = `
    -- bus.ts --
    export interface «Stamped» { at: number }
    export interface Topics {}
    -- topics.ts --
    declare module './bus.js' { interface Topics { paid: «Stamped» } }
    export {};
    -- server.ts --
    import type { «Stamped» } from './bus.js';
    declare module 'express' { interface Request { stamp: «Stamped» } }
  `;
  expect(await renamed(fixture, 'Stamped', 'Timed')).toEqual([]);
});

test('an interface is renamed together with its augmentation', async () => {
  const fixture = `
    -- bus.ts --
    export interface «Topics» {}
    -- topics.ts --
    export {};
    declare module './bus' { interface «Topics» { all: «Topics»[] } interface Added {} }
  `;
  expect(await renamed(fixture, 'Topics', 'Subjects', { file: 'bus.ts' })).toEqual([]);
});

test('a value in a namespace hides no type outside it, nor a type a value', async () => {
  const fixture = `
    -- a.ts --
    type Env = { mode: string };
    const limit = 1;
    declare global { var Env: Env }
    export namespace Inner { interface limit {} export const twice = limit * 2; }
  `;
  const root = tempFolder(fixture);
  const linesUsing = async (symbol, line) =>
    (await traceDependents(root, { path: 'a.ts', symbol, line, depth: 1 })).dependents.flatMap((it) => it.lines);
  expect([await linesUsing('Env', 1), await linesUsing('limit', 2)]).toEqual([[3], [4]]);
});

test('a Vue tag in lower case means a component, unless it is an element of HTML', async () => {
  const fixture = `
    -- a.vue --
    <script setup>
    const fadeIn = {}, modal = {}, button = {};
    </script>
    <template><fadeIn /><modal /><button /></template>
  `;
  const found = await Promise.all(['fadeIn', 'modal', 'button'].map((name) => users(fixture, `a.vue#${name}`)));
  expect(found).toEqual([['a.vue:4'], ['a.vue:4'], []]);
});

test('a name that keeps a key out of the rest of a pattern is in use', async () => {
  const fixture = `
    -- package.json --
    { "private": true, "main": "main.js" }
    -- main.js --
    import { row } from 'node:process';
    const { id, key: order = 0, ...rest } = row;
    const { kept, spare } = row;
    console.log(rest, kept);
  `;
  expect(await dead(fixture)).toEqual(['main.js spare']);
});
