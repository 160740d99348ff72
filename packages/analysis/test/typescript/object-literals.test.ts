import { expect, test } from 'vitest';
import { dead, users } from '../check.ts';
import { refusal, renamed } from '../rename/check.ts';
import { faults } from '../validate/check.ts';

const APP = `
  -- package.json --
  { "private": true, "type": "module", "scripts": { "start": "tsx src/main.ts" } }
`;
const ORDERS = 'export const orders = { place() { return 1; }, cancelAll: () => 2 };';

function app(main, module = ORDERS) {
  return `${APP}\n  -- src/orders.ts --\n  ${module}\n  -- src/main.ts --\n  import { orders } from './orders';\n  ${main}\n`;
}

test.each([
  ['a call', 'orders.place();'],
  ['destructuring', 'const { place } = orders; place();'],
  ['a spread', 'const all = { ...orders }; all.place();'],
  ['a result', 'const get = () => orders; get().place();'],
  ['a module', 'import * as all from "./orders"; all.orders.place();'],
])('a method is used by %s', async (_, main) => {
  expect(await users(app(main), 'src/orders.ts#orders.place')).toContain('src/main.ts:2');
});

test("a declared type's callers are those of the literal's method", async () => {
  const module = 'interface Orders { place(): void }\n  export const orders: Orders = { place() {} };';
  expect(await users(app('orders.place();', module), 'src/orders.ts#orders.place')).toContain(
    'src/main.ts:2 (dispatch)',
  );
});

test('an untyped receiver is not an object that is never handed on', async () => {
  const main = 'orders.place(); export function stop(job) { job.cancelAll(); } stop(0);';
  expect(await users(app(main), 'src/orders.ts#orders.cancelAll')).toEqual([]);
  expect(await dead(app(main))).toEqual(['src/orders.ts orders.cancelAll']);
});

test.each([
  ['a frozen object', 'export const orders = Object.freeze({ place() {}, old() {} });', ['orders.old']],
  ['a constant', 'export const orders = { place() {}, old: function () {} } as const;', ['orders.old']],
  ['an inner object', 'export const orders = { place() {}, past: { old() {} } };', ['past.old']],
  ['`this`', 'export const orders = { place() { this.log(); }, log() {}, old() {} };', ['orders.old']],
  [
    'a helper',
    'function help() {}\n  export const orders = { place() {}, old() { help(); } };',
    ['help', 'orders.old'],
  ],
  ['a borrowed function', 'function place() { this.log(); }\n  export const orders = { place, log() {} };', []],
  ['a spread', 'export const orders = { ...JSON.parse(""), place() {}, old() {} };', ['orders.old (medium)']],
])('dead methods with %s', async (_, module, names) => {
  expect(await dead(app('orders.place();', module))).toEqual(names.map((it) => `src/orders.ts ${it}`));
});

test.each([
  ['an argument', 'import { run } from "node:test"; run(orders);'],
  ['a computed key', 'orders[process.argv[2]]();'],
  ['a constant key', 'import { SIGINT } from "node:os"; orders[SIGINT]();'],
  ['a computed pattern', 'const { [process.title]: run } = orders; run();'],
  ['a spread', 'console.log({ ...orders });'],
  ['a loop', 'for (const it of Object.values(orders)) it();'],
  ['its module', 'import * as all from "./orders"; console.log(all);'],
])('an object that is handed on by %s keeps its methods', async (_, main) => {
  expect(await dead(app(main))).toEqual([]);
});

test.each([
  ['hands itself on', 'export const orders = { place() { addEventListener("x", this); }, old() {} };'],
  ['looks into itself', 'export const orders = { place(key) { this[key](); }, old() {} };'],
  ['has a declared type', 'export const orders: ProxyHandler<object> = { place() {}, old() {} };'],
  ['satisfies a type', 'export const orders = { place() {}, old() {} } satisfies ProxyHandler<object>;'],
])('an object that %s keeps its methods', async (_, module) => {
  expect(await dead(app('orders.place();', module))).toEqual([]);
});

test("what a tool reads keeps its methods, and so does a component's options", async () => {
  const fixture = `
    -- package.json --
    { "private": true, "scripts": { "dev": "vite" }, "dependencies": { "vue": "3" }, "devDependencies": { "vite": "6" } }
    -- vite.config.ts --
    export default { build: { rollupOptions: { onwarn() {} } } };
    -- src/main.ts --
    import { createApp } from 'vue';
    import App from './App.vue';
    createApp(App);
    -- src/App.vue --
    <script>export default { mounted() {}, methods: { save() {} } };</script>
    <template><b @click="save" /></template>
  `;
  expect(await dead(fixture)).toEqual([]);
});

test('a field that holds a wrapped function is a method', async () => {
  const module = `import { debounce } from 'lodash';
  class Orders { place = debounce(() => 1); old = debounce(() => 2); timer = setInterval(() => 3); }
  export const orders = new Orders();`;
  expect(await users(app('orders.place();', module), 'src/orders.ts#Orders.place')).toEqual(['src/main.ts:2']);
  expect(await dead(app('orders.place();', module))).toContain('src/orders.ts Orders.old');
});

test('a method is renamed with its callers, and no namesake is', async () => {
  const module = 'export const orders = { «place»() {}, again() { this.«place»(); } };';
  const main =
    'const other = { place() {} }; other.place(); orders.«place»(); const { «place|submit: place» } = orders;';
  expect(await renamed(app(main, module), 'orders.place', 'submit')).toEqual([]);
});

test("a type's member is renamed in the literals that have the type", async () => {
  const module = 'interface Orders { «place»(): void }\n  export const orders: Orders = { «place»() {} };';
  expect(await renamed(app('orders.«place»();', module), 'Orders.place', 'submit')).toEqual([]);
});

test.each([
  ['handed on', 'import { run } from "node:test"; run(orders);'],
  ['looked into', 'orders[process.title]();'],
  ['mocked', 'vi.mock("./orders", () => ({ orders: { place: vi.fn() } }));'],
  ['compared with a stand-in', 'const fake: typeof orders = JSON.parse("");'],
])('a rename needs review where the object is %s', async (_, main) => {
  const module = 'export const orders = { «place»() {} };';
  expect(await renamed(app(main, module), 'orders.place', 'submit', { isOneWay: true })).toEqual(['src/main.ts:2']);
});

test.each([
  ['export const orders = { place() {}, submit: 1 };', 'NAME_COLLISION'],
  ['export const orders = { place() {}, submit() {} };', 'NAME_COLLISION'],
  ['export const orders: Lib.Hooks = { place() {} };', 'CANNOT_RENAME'],
])('a rename in `%s` is refused', async (module, code) => {
  expect(await refusal(app('', module), 'orders.place', 'submit')).toBe(code);
});

test.each([
  ['is removed', ['place(id: string) { return Math.place; },', ''], 'STOP'],
  ['is renamed', ['place(id', 'submit(id'], 'STOP'],
  ['needs one more argument', ['id: string', 'id: string, count: number'], 'STOP'],
  ['becomes an arrow function', ['place(id: string) {', 'place: (id: string) => {'], 'GO'],
  [
    'moves out of the literal',
    [
      'export const orders = { place(id: string) { return Math.place; },',
      'function place(id: string) {}\nexport const orders = { place,',
    ],
    'GO',
  ],
])('a change in which a called method %s', async (_, edit, verdict) => {
  const module = 'export const orders = { place(id: string) { return Math.place; }, size: 1 };';
  const [found] = await faults(app('orders.place("a");', module), { 'src/orders.ts': edit });
  expect(found).toBe(verdict);
});
