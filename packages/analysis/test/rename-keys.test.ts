import { ReforgeError } from '@reforge/host/internal';
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planRename } from '../src/index.ts';

async function renamed(files, symbol = 'Status.Active', newName = 'Open') {
  try {
    const { edits, needs_review } = await planRename(tempFolder(files), { symbol, newName });
    return [
      '\n',
      ...edits.map(({ file, after }) => `-- ${file} --\n${after}`),
      ...needs_review.map(({ file, line, reason }) => `review ${file}:${line}: ${reason}\n`),
    ].join('');
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw error;
  }
}

const STATUS = 'export const Status = { Active: 1, Done: 2 } as const;\n';
const withUse = (use) => ({ 'status.ts': STATUS, 'user.ts': `import { Status } from './status';\n${use}\n` });

test('a key is renamed wherever its object is read by name', async () => {
  const fixture = `
    -- status.ts --
    /** Work begins as Status.Active. */
    export const Status = Object.freeze({ Active: 'Active', Done: 'done' } as const);
    export type Status = (typeof Status)[keyof typeof Status];
    -- user.ts --
    import * as all from './status';
    import { Status as S } from './status';

    const { Active, Done: done } = S;
    const other = { Active: 0 };
    type Start = typeof S.Active | (typeof S)['Active'];
    export const list: Start[] = [S.Active, S?.['Active'], all.Status.Active, Active, done, other.Active];
    export const has = 'Active' in S && Object.values(S);
  `;
  expect(await renamed(fixture)).toMatchInlineSnapshot(`
    "
    -- status.ts --
    /** Work begins as Status.Open. */
    export const Status = Object.freeze({ Open: 'Active', Done: 'done' } as const);
    export type Status = (typeof Status)[keyof typeof Status];
    -- user.ts --
    import * as all from './status';
    import { Status as S } from './status';

    const { Open: Active, Done: done } = S;
    const other = { Active: 0 };
    type Start = typeof S.Open | (typeof S)['Open'];
    export const list: Start[] = [S.Open, S?.['Open'], all.Status.Open, Active, done, other.Active];
    export const has = 'Open' in S && Object.values(S);
    "
  `);
});

test('a key of an inner object is renamed in CommonJS, and a shorthand keeps its variable', async () => {
  const fixture = `
    -- routes.js --
    const list = '/users';
    const ROUTES = { users: { list, all() { return this.list; } }, list: '/' };
    module.exports = { ROUTES };
    -- main.js --
    const { ROUTES } = require('./routes');
    console.log(ROUTES.users.list, ROUTES.list, require('./routes').ROUTES.users.list);
  `;
  expect(await renamed(fixture, 'ROUTES.users.list', 'index')).toMatchInlineSnapshot(`
    "
    -- main.js --
    const { ROUTES } = require('./routes');
    console.log(ROUTES.users.index, ROUTES.list, require('./routes').ROUTES.users.index);
    -- routes.js --
    const list = '/users';
    const ROUTES = { users: { index: list, all() { return this.list; } }, list: '/' };
    module.exports = { ROUTES };
    review routes.js:2: this may be the key of ROUTES.users
    "
  `);
});

test.each([
  ['Object.keys(Status);', 'this goes through the keys of Status'],
  ['for (const it in Status) console.log(it);', 'this goes through the keys of Status'],
  ['export const of = (it) => Status[it];', 'a computed key may be this one of Status'],
  ['JSON.stringify(Status);', 'this stores or sends the keys of Status'],
  ['export const copy = { ...Status };', 'this passes on the whole of Status'],
  ['const { Done, ...rest } = Status;', 'this passes on the whole of Status'],
  ["export const first: keyof typeof Status = 'Active';", 'this may be the key of Status'],
  ['export const of = (it: typeof Status) => it.Active;', undefined],
  ["jest.mock('./status', () => ({ Status: { Active: 3 } }));", 'this may be the key of Status'],
])('%s is renamed or reviewed', async (use, reason) => {
  expect(await renamed(withUse(use))).toContain(reason ? `review user.ts:2: ${reason}` : 'it.Open');
});

test('a taken name, a bad name and a key that a type asks for are refused', async () => {
  expect(await renamed(withUse(''), 'Active', 'Done')).toMatch(/^NAME_COLLISION/);
  expect(await renamed(withUse(''), 'Status.Active', 'a b')).toMatch(/^INVALID_NAME/);
  expect(await renamed(withUse(''), 'Status.Gone')).toMatch(/^SYMBOL_NOT_FOUND/);
  const typed = (type) => ({ 'a.ts': `type Kind = 'Active';\nexport const Status: ${type} = { Active: 1 };\n` });
  expect(await renamed(typed('Record<Kind, number>'))).toMatch(/^CANNOT_RENAME/);
  expect(await renamed(typed('Record<string, number>'))).toContain('{ Open: 1 }');
});
