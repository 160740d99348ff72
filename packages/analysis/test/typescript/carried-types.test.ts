import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { traceDependents } from '../../src/internal.ts';
import { users } from '../check.ts';

const SHOP = `
  -- shop.ts --
  export class Cart { total() { return 1; } }
  export class Other { total() { return 2; } }
`;
const fixture = (code, more = '') => `${SHOP}${more}\n  -- main.tsx --\n  import { Cart } from './shop';\n  ${code}\n`;
const from = (specifier, names, code) => `import { ${names} } from '${specifier}'; ${code}`;

async function expectOnlyCart(text) {
  expect(await users(text, 'shop.ts#Cart.total')).toEqual(['main.tsx:2']);
  expect(await users(text, 'shop.ts#Other.total')).toEqual([]);
}

test.each([
  ['react', 'createContext, useContext', 'const C = createContext<Cart | null>(null); useContext(C)!.total();'],
  ['react', 'createContext as make, use', 'const C = make<{ cart: Cart }>(null!); use(C).cart.total();'],
  ['react', 'default as R', 'declare const C: R.Context<Cart>; R.useContext(C).total();'],
  ['react', 'useRef', 'useRef<Cart>(null).current?.total();'],
  ['react', 'useState', 'function f() { const [cart] = useState<Cart>(); cart.total(); }'],
  ['react', 'useMemo', 'useMemo(() => new Cart(), []).total();'],
  ['react', 'type FC', 'const Row: FC<{ cart: Cart }> = ({ cart }) => cart.total();'],
  ['react', 'Component', 'class Row extends Component<{ cart: Cart }> { f() { this.props.cart.total(); } }'],
  ['vue', 'ref', 'const cart = ref<Cart>(); cart.value.total();'],
  ['vue', 'computed', 'computed(() => new Cart()).value.total();'],
  ['vue', 'inject, type InjectionKey', 'const KEY = Symbol() as InjectionKey<Cart>; inject(KEY).total();'],
  ['svelte/store', 'get, writable', 'get(writable<Cart>()).total();'],
  ['@angular/core', 'inject', 'class Row { cart = inject(Cart); f() { this.cart.total(); } }'],
  ['zustand', 'create', 'const useShop = create<{ cart: Cart }>()(make); useShop((it) => it.cart).total();'],
  ['zustand', 'create', 'const useShop = create(() => ({ cart: new Cart() })); useShop.getState().cart.total();'],
  ['jotai', 'atom, useAtomValue', 'useAtomValue(atom<Cart>(null)).total();'],
])('%s carries a type through %s', (specifier, names, code) => expectOnlyCart(fixture(from(specifier, names, code))));

test.each([
  ['react', 'createContext, useContext', 'useContext(createContext(new Cart())).total();'],
  ['react', 'useState', 'useState(() => new Cart())[0].total();'],
  ['pinia', 'defineStore', 'defineStore("shop", () => ({ cart: new Cart() }))().cart.total();'],
])('what %s is not told the type of may come to be anything: %s', async (specifier, names, code) => {
  const text = fixture(from(specifier, names, code));
  expect(await users(text, 'shop.ts#Cart.total')).toEqual(['main.tsx:2']);
  expect(await users(text, 'shop.ts#Other.total')).toEqual(['main.tsx:2 (name)']);
});

test("another package's function of the same name carries nothing", async () => {
  const text = fixture(from('other', 'useMemo', 'useMemo(() => new Cart()).total();'));
  expect(await users(text, 'shop.ts#Cart.total')).toEqual(['main.tsx:2 (name)']);
});

const GLOBALS = `
  -- globals.ts --
  import type { Cart } from './shop';
  declare global {
    interface Window { shop: { cart: InstanceType<typeof Cart> } }
    interface Document { cart: Cart }
    var lastCart: Cart;
    namespace NodeJS { interface ProcessEnv { SHOP: string } }
  }
`;

test.each([
  'window.shop.cart.total();',
  'const { shop } = globalThis; shop.cart.total();',
  'function f(frame: Window) { frame.shop.cart.total(); }',
  'globalThis.lastCart.total();',
  'document.cart.total();',
])('a declared global gives its type: %s', (code) => expectOnlyCart(fixture(code, GLOBALS)));

test("a use of the platform's own members does not depend on the file that adds others", async () => {
  const root = tempFolder(fixture('function f(frame: Window, timer: NodeJS.Timeout) { frame.close(); }', GLOBALS));
  expect((await traceDependents(root, { path: 'globals.ts' })).dependents).toEqual([]);
  expect((await traceDependents(root, { path: 'globals.ts', symbol: 'Window' })).dependents).toEqual([]);
});
