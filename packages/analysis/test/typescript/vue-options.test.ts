import { expect, test } from 'vitest';
import { dead, users } from '../check.ts';
import { renamed } from '../rename/check.ts';

const APP = `
  -- package.json --
  { "private": true, "scripts": { "dev": "vite" }, "dependencies": { "vue": "3" }, "devDependencies": { "vite": "6" } }
  -- src/main.ts --
  import { createApp } from 'vue';
  import App from './App.vue';
  createApp(App);
`;
const PARENT = `<script setup>import CartRow from './CartRow.vue';</script><template><cart-row /></template>`;

function app(options, template = '<b />', parent = PARENT) {
  return `${APP}
  -- src/App.vue --
  ${parent}
  -- src/CartRow.vue --
  <script>import { defineComponent } from 'vue'; export default ${options};</script>
  <template>${template}</template>
`;
}

test.each([
  '{ methods: { save() {}, old() {} }, computed: { stale: { get() {}, set() {} } }, mounted() {} }',
  'defineComponent({ methods: { save() {}, old: () => 1 }, computed: { stale() {} }, setup() {} })',
])('what neither the template nor the code uses is dead: %s', async (options) => {
  expect(await dead(app(options, '<b @click="save" />'))).toEqual([
    'src/CartRow.vue computed.stale',
    'src/CartRow.vue methods.old',
  ]);
});

test.each([
  ['a hook', 'mounted() { this.total(); }', '<b />'],
  ['a pattern', 'mounted() { const { total } = this; }', '<b />'],
  ['an inner function', 'mounted() { const vm = this; setTimeout(function () { vm.total(); }); }', '<b />'],
  ['a watcher', 'watch: { size: { handler() { this.total(); } } }', '<b />'],
  ["a watcher's key", 'watch: { total() {} }', '<b />'],
  ["a watcher's path", 'watch: { "total.net"() {} }', '<b />'],
  ["a watcher's string", 'watch: { size: "total" }', '<b />'],
  ['a computed key', 'mounted() { this[this.$attrs.run](); }', '<b />'],
  ['a mixin', 'mixins: [window.shared]', '<b />'],
  ['an interpolation', 'name: "Row"', '{{ total() }}'],
  ['an attribute without quotes', 'name: "Row"', '<b @click=total />'],
  ['a shorthand', 'name: "Row"', '<b :total />'],
])('a method is used by %s', async (_, option, template) => {
  expect(await dead(app(`{ methods: { total() {} }, ${option} }`, template))).toEqual([]);
});

test.each([
  ['a template ref', PARENT.replace('<cart-row', '<cart-row ref="row" @click="$refs.row.total()"')],
  [
    'a component that extends it',
    `<script>import Row from './CartRow.vue'; export default { extends: Row };</script><template>{{ total() }}</template>`,
  ],
])('a method is used through %s', async (_, parent) => {
  expect(await dead(app('{ methods: { total() {} } }', '<b />', parent))).toEqual([]);
});

test("another component's own method of that name keeps nothing alive", async () => {
  const parent = `<script>import CartRow from './CartRow.vue';
  export default { components: { CartRow }, methods: { save() {} }, mounted() { this.save(); } };</script>
  <template><CartRow @click="save" /></template>`;
  const fixture = app('{ methods: { save() {} } }', '<b />', parent);
  expect(await users(fixture, 'src/CartRow.vue#methods.save')).toEqual([]);
  expect(await dead(fixture)).toEqual(['src/CartRow.vue methods.save (medium)']);
});

test.each([
  ['is given to other code', `<script setup>import Row from './CartRow.vue'; window.grid({ cell: Row });</script>`],
  ['is looked into', PARENT.replace('<cart-row', '<cart-row ref="row" @click="$refs.row[$event.key]()"')],
])('a method is in doubt if its component %s', async (_, parent) => {
  expect(await dead(app('{ methods: { refresh() {} } }', '<b />', parent))).toEqual([
    'src/CartRow.vue methods.refresh (medium)',
  ]);
});

test('a method is renamed in the template, and so is a watched property', async () => {
  const method = app('{ methods: { «save»() {} }, mounted() { this.«save»(); } }', '<b @click="«save»" />');
  expect(await renamed(method, 'methods.save', 'store')).toEqual([]);
  const watched = app('{ computed: { «total»() {} }, watch: { «total»() {}, "«total».net"() {} } }', '{{ «total» }}');
  expect(await renamed(watched, 'computed.total', 'sum')).toEqual([]);
});

test('a new name that the instance may have needs review', async () => {
  const fixture = app('{ props: ["sum"], computed: { «total»() {} } }', '{{ «total» }}');
  expect(await renamed(fixture, 'computed.total', 'sum', { isOneWay: true })).toEqual(['src/CartRow.vue:1']);
});

test("a store's actions and getters have their users", async () => {
  const fixture = `${APP}
  -- src/cart.ts --
  import { defineStore } from 'pinia';
  export const useCart = defineStore('cart', {
    state: () => ({ items: [] }),
    getters: { total: (state) => state.count, count: () => 1, stale: () => 2 },
    actions: { add() { this.log(); }, log() {}, mapped() {}, old() {} },
  });
  -- src/App.vue --
  <script setup>
  import { mapActions, storeToRefs } from 'pinia';
  import { useCart } from './cart';
  const cart = useCart();
  const { total } = storeToRefs(cart);
  defineExpose(mapActions(useCart, ['mapped']));
  </script>
  <template><b @click="cart.add()">{{ total }}</b></template>
`;
  expect(await users(fixture, 'src/cart.ts#actions.add')).toEqual(['src/App.vue:8']);
  expect(await dead(fixture)).toEqual(['src/cart.ts actions.old (medium)', 'src/cart.ts getters.stale (medium)']);
});
