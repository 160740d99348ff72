// Maps that fill themselves, and totals.

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Computes once for each key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  return remembering(new Map<K, V>(), compute);
}

/** Computes when it is first asked. */
export function once<V>(compute: () => V): () => V {
  return memoize<void, V>(compute);
}

/** Computes once for each object, and forgets the result with the object. */
export function derived<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  return remembering(new WeakMap<K, V>(), compute);
}

/** Computes once for each key within an object, and forgets the results with the object. */
export function memoizeIn<O extends object, K, V>(compute: (owner: O, key: K) => V): (owner: O, key: K) => V {
  const cacheOf = derived((owner: O) => memoize((key: K) => compute(owner, key)));
  return (owner, key) => cacheOf(owner)(key);
}

function remembering<K, V>(
  known: Pick<Map<K, V>, 'get' | 'has'> & { set(key: K, value: V): unknown },
  compute: (key: K) => V,
): (key: K) => V {
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** For each node, those that lead to it. */
export function reversed<N>(nodes: Iterable<N>, next: (node: N) => Iterable<N>): Map<N, N[]> {
  const sources = new Map<N, N[]>();
  for (const node of nodes) for (const other of next(node)) append(sources, other, node);
  return sources;
}

/** The nodes, and all that they lead to, nearest first. It stops as soon as it has more than `limit`. */
export function closure<N>(start: Iterable<N>, next: (node: N) => Iterable<N>, limit = Infinity): Set<N> {
  const reached = new Set(start);
  for (const node of reached) for (const other of next(node)) if (reached.add(other).size > limit) return reached;
  return reached;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The first index below `count` that passes the test, which all later ones must pass too; else `count`. */
export function firstWhere(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function includesSorted(values: Int32Array, value: number): boolean {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return values[low] === value;
}
