// Tells which modules could supply a name through star imports, without a walk over them all for each name.
import { append, firstWhere } from '../../base/collections.ts';

/** Among a module's names: it may supply any, by rules of its own. */
export const ANY_NAME = '*';

/** Pairs of a first and a last number, sorted and apart. */
type Ranges = [number, number][];

/** Modules are numbered as a depth-first walk leaves them, so all that one reaches lies in few ranges of numbers. */
export class StarImports<M> {
  readonly #numbers = new Map<M, number>();
  readonly #reached = new Map<M, Ranges>();
  readonly #declaring = new Map<string, M[]>();
  /** Those whose star leads back round. What reaches one has incomplete ranges. */
  readonly #looping: M[] = [];

  constructor(modules: Iterable<M>, sourcesOf: (module: M) => readonly M[], namesOf: (module: M) => Iterable<string>) {
    const sources = new Map([...modules].map((it) => [it, sourcesOf(it)]));
    const starred = new Set([...sources.values()].flat());
    const tops = [...sources.keys()].filter((it) => !starred.has(it) && sources.get(it)!.length > 0);
    // Importers that nothing passes on come last, or their numbers would break up the ranges of a deep chain.
    const inner = new Set([...starred].flatMap((it) => sources.get(it) ?? []));
    const seen = new Set<M>();
    for (const top of [...[...starred].filter((it) => !inner.has(it)), ...inner, ...tops]) {
      const path = seen.has(top) ? [] : [{ module: top, next: 0 }];
      seen.add(top);
      while (path.length > 0) {
        const step = path.at(-1)!;
        const all = sources.get(step.module) ?? [];
        const source = all[step.next++];
        if (source === undefined) this.#leave(path.pop()!.module, all, namesOf);
        else if (!seen.has(source)) path.push({ module: source, next: 0 });
        if (source !== undefined) seen.add(source);
      }
    }
  }

  /** The modules behind this one's stars, at any depth, that declare the name. Undefined if only a walk can tell. */
  declaring(module: M, name: string): M[] | undefined {
    const ranges = this.#reached.get(module);
    if (!ranges || this.#within(this.#looping, ranges).length > 0) return undefined;
    return this.#within(this.#declaring.get(name) ?? [], ranges).filter((it) => it !== module);
  }

  #leave(module: M, sources: readonly M[], namesOf: (module: M) => Iterable<string>): void {
    const number = this.#numbers.size;
    if (sources.some((it) => !this.#numbers.has(it))) this.#looping.push(module);
    this.#numbers.set(module, number);
    for (const name of new Set(namesOf(module))) append(this.#declaring, name, module);
    const merged: Ranges = [];
    const parts = sources.flatMap((it) => this.#reached.get(it) ?? []).sort((a, b) => a[0] - b[0]);
    for (const [first, last] of [...parts, [number, number] as const]) {
      const previous = merged.at(-1);
      if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
      else merged.push([first, last]);
    }
    this.#reached.set(module, merged);
  }

  /** `modules` are sorted by number. The shorter list is walked, and the longer one searched. */
  #within(modules: readonly M[], ranges: Ranges): M[] {
    const numberAt = (at: number) => this.#numbers.get(modules[at]!)!;
    if (modules.length <= ranges.length) {
      const rangeFrom = (number: number) => ranges[firstWhere(ranges.length, (at) => ranges[at]![1] >= number)];
      return modules.filter((_, at) => (rangeFrom(numberAt(at))?.[0] ?? Number.POSITIVE_INFINITY) <= numberAt(at));
    }
    const from = (number: number) => firstWhere(modules.length, (at) => numberAt(at) >= number);
    return ranges.flatMap(([first, last]) => modules.slice(from(first), from(last + 1)));
  }
}
