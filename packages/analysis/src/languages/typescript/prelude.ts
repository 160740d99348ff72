// The parts of JavaScript's standard library that hand back what was put into them,
// and the platform's types whose members are easily taken for a repository's own.
// An index signature is what iterating gives, and `$awaited` what awaiting gives.
import { PACKAGE_OUTLINES } from './package-outlines.ts';

/** The type whose methods give text, on whichever outside value they are called. */
export const TEXT = 'OutsideText';

export const PRELUDE = `
interface Promise<T> {
  $awaited: T;
  then<R>(onValue: (value: T) => R): Promise<Awaited<R>>;
  catch(onError: any): Promise<T>;
  finally(onSettled: any): Promise<T>;
  resolve<V>(value: V): Promise<Awaited<V>>;
  all<V>(values: Iterable<V>): Promise<Awaited<V>[]>;
  race<V>(values: Iterable<V>): Promise<Awaited<V>>;
}
interface Iterable<T> {
  [index: number]: T;
  next(): { value: T };
}
interface Array<T> extends Iterable<T> {
  from<V>(values: Iterable<V>): V[];
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  slice(): T[];
  splice(): T[];
  concat(): T[];
  reverse(): T[];
  toReversed(): T[];
  flat(): T[];
  values(): T[];
  entries(): [number, T][];
  sort(compare: (a: T, b: T) => number): T[];
  toSorted(compare: (a: T, b: T) => number): T[];
  filter(test: (item: T) => boolean): T[];
  find(test: (item: T) => boolean): T;
  findLast(test: (item: T) => boolean): T;
  findIndex(test: (item: T) => boolean): number;
  some(test: (item: T) => boolean): boolean;
  every(test: (item: T) => boolean): boolean;
  forEach(visit: (item: T) => void): void;
  map<R>(change: (item: T) => R): R[];
  flatMap<R>(change: (item: T) => R[] | R): R[];
  reduce<R>(fold: (sum: R, item: T) => R, first: R): R;
}
class Set<T> extends Iterable<T> {
  constructor(items: Iterable<T>);
  values(): T[];
  keys(): T[];
  forEach(visit: (item: T) => void): void;
}
class Map<K, V> extends Iterable<[K, V]> {
  constructor(entries: Iterable<[K, V]>);
  get(key: K): V;
  set(key: K, value: V): this;
  keys(): K[];
  values(): V[];
  entries(): [K, V][];
  forEach(visit: (value: V, key: K) => void): void;
}
class WeakMap<K, V> extends Map<K, V> {}
class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}
class Proxy<T> extends T {
  constructor(target: T);
}
interface Object {
  freeze<T>(value: T): T;
  assign<A, B>(target: A, source: B): A | B;
  create<T>(prototype: T): T;
  values<T>(table: { [key: string]: T }): T[];
  entries<T>(table: { [key: string]: T }): [string, T][];
}
interface ${TEXT} {
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
  toString(): string;
  substring(): string;
  replaceAll(): string;
  split(): string[];
}
interface Body {
  headers: Headers;
  clone(): this;
  json(): Promise<any>;
  formData(): Promise<Headers>;
}
class Request extends Body {}
class Response extends Body {}
class Headers {}
class URLSearchParams {}
class URL {
  searchParams: URLSearchParams;
}
declare function fetch(): Promise<Response>;
type Record<K, V> = { [key: string]: V };
type PromiseLike<T> = Promise<T>;
type ReadonlyArray<T> = T[];
type ArrayLike<T> = T[];
type ReadonlySet<T> = Set<T>;
type ReadonlyMap<K, V> = Map<K, V>;
type Iterator<T> = Iterable<T>;
type IterableIterator<T> = Iterable<T>;
type AsyncIterable<T> = Iterable<T>;
type AsyncIterableIterator<T> = Iterable<T>;
type Generator<T> = Iterable<T>;
type AsyncGenerator<T> = Iterable<T>;
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;
${PACKAGE_OUTLINES}`;
