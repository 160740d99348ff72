// The functions and types of well-known packages that hand back what was put into them: contexts, cells and stores.
// All but a base class are aliases, so that a member which is left out is still matched by its name.
import { type Expr, Op } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** A cell holds the type that it is told, or else its first value and whatever is put in later. */
const CELL = 'T = D | any, D = any';

const OUTLINES: [specifiers: RegExp, outline: string][] = [
  [
    /^(?:react|preact(?:\/hooks|\/compat)?|solid-js)$/,
    `type Context<T> = { $provided: T };
    type RefObject<T> = { current: T };
    type MutableRefObject<T> = RefObject<T>;
    type FC<P> = (props: P) => any;
    type FunctionComponent<P> = FC<P>;
    type PropsWithChildren<P> = P | { children: any };
    type ContextType<C> = C['$provided'];
    class Component<P, S> { constructor(...args: any[]); props: P; state: S }
    class PureComponent<P, S> { constructor(...args: any[]); props: P; state: S }
    function createContext<${CELL}>(first: D): Context<T>;
    function useContext<T>(context: Context<T>): T;
    function use<T>(source: Context<T> | Promise<T>): T;
    function createRef<T>(): RefObject<T>;
    function useRef<${CELL}>(first: D): RefObject<T>;
    function useState<${CELL}>(first: (() => D) | D): [T, any];
    function createSignal<${CELL}>(first: D): [() => T, any];
    function useMemo<T>(make: () => T): T;
    function useCallback<F>(callback: F): F;
    function useSyncExternalStore<T>(subscribe: any, read: () => T): T;`,
  ],
  [
    // Bundlers put these in scope unasked, and a compiler supplies the macros.
    /^(?:vue|pinia|#imports|)$/,
    `type Ref<T> = { value: T };
    type ShallowRef<T> = Ref<T>;
    type ComputedRef<T> = Ref<T>;
    type InjectionKey<T> = { $provided: T };
    function ref<${CELL}>(first: D): Ref<T>;
    function shallowRef<${CELL}>(first: D): Ref<T>;
    function useTemplateRef<T>(): Ref<T>;
    function computed<T>(read: () => T): Ref<T>;
    function reactive<T>(value: T): T;
    function shallowReactive<T>(value: T): T;
    function readonly<T>(value: T): T;
    function markRaw<T>(value: T): T;
    function toRaw<T>(value: T): T;
    function inject<T>(key: InjectionKey<T>): T;
    function defineProps<T>(): T;
    function withDefaults<T>(props: T): T;
    function defineStore<T>(id: any, setup: () => T): () => T | any;
    function $state<${CELL}>(first: D): T;
    function $derived<T>(value: T): T;`,
  ],
  [
    /^svelte(?:\/store)?$/,
    `type Readable<T> = { subscribe(run: (value: T) => any): any; update(change: (value: T) => any): any };
    type Writable<T> = Readable<T>;
    function writable<${CELL}>(first: D): Readable<T>;
    function readable<${CELL}>(first: D): Readable<T>;
    function get<T>(store: Readable<T>): T;
    function getContext<T>(): T;`,
  ],
  [
    /^@angular\/core$/,
    `type Signal<T> = () => T;
    type WritableSignal<T> = Signal<T>;
    function inject<T>(token: new () => T): T;
    function signal<${CELL}>(first: D): Signal<T>;
    function computed<T>(read: () => T): Signal<T>;`,
  ],
  [
    /^zustand(?:\/vanilla)?$/,
    `type StoreApi<S> = { (): S; <R>(select: (state: S) => R): R; getState(): S };
    type StateCreator<S> = (set: any, get: () => S) => S;
    const create: { <S>(make: StateCreator<S>): StoreApi<S>; <S>(): (make: StateCreator<S>) => StoreApi<S> };
    const createStore: typeof create;
    const useStore: { <S>(store: StoreApi<S>): S; <S, R>(store: StoreApi<S>, select: (state: S) => R): R };`,
  ],
  [
    /^jotai$/,
    `type Atom<T> = { $provided: T };
    function atom<${CELL}>(first: (() => D) | D): Atom<T>;
    function useAtom<T>(atom: Atom<T>): [T, any];
    function useAtomValue<T>(atom: Atom<T>): T;`,
  ],
];

/** Each outline is a namespace whose name no code can mean. */
const namespaceOf = (index: number) => `$package${index}`;

export const PACKAGE_OUTLINES = OUTLINES.map(
  ([, outline], index) => `declare namespace ${namespaceOf(index)} {\n${outline}\n}\n`,
).join('');

/** The prelude's namespace and the name in it, for an outside name such as `useRef` or `React.useRef`. */
export function outlinedAs(
  { expressions, facts }: SourceFile,
  expr: Expr,
  importOf: (alias: string) => number | undefined,
): { namespace: string; name: string } | undefined {
  const isMember = expressions.op(expr) === Op.Member;
  const head = isMember ? expressions.object(expr) : expr;
  if (expressions.op(head) !== Op.Name) return undefined;
  const alias = expressions.name(head);
  const binding = facts.imports[importOf(alias) ?? -1];
  // React's types need no import.
  const specifier = binding?.specifier ?? (isMember ? alias.toLowerCase() : '');
  const isWhole = !binding || binding.name === '' || binding.name === 'default';
  const index = isMember && !isWhole ? -1 : OUTLINES.findIndex(([specifiers]) => specifiers.test(specifier));
  const name = isMember || isWhole ? expressions.name(expr) : binding.name;
  return index < 0 ? undefined : { namespace: namespaceOf(index), name };
}
