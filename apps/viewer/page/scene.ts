// What is drawn at one time: the contents of one item, or one knot of imports, with all edges between them added up.
import type { PortablePicture } from '@reforge/workflows/internal';
import { everythingIn, type Item, lineageOf, MAX_CHILDREN, newItem, type Tree } from './tree.ts';

export interface Scene {
  inside: Item[];
  /** The neighbours elsewhere that use the inside most, and that it uses most. */
  above: Item[];
  below: Item[];
  arrows: Arrow[];
}

export interface Arrow {
  from: Item;
  to: Item;
  /** How many imports and uses it stands for. */
  weight: number;
  /** One of them must go to undo a cycle. */
  isCut: boolean;
}

export type Cycle = PortablePicture['cycles'][number];

const MAX_NEIGHBOURS = 4;

export function sceneInside(picture: PortablePicture, tree: Tree, opened: Item): Scene {
  // Whatever lies elsewhere is shown as the largest item that does not hold the opened one.
  const lineage = lineageOf(opened);
  const boxOf: (Item | undefined)[] = new Array(tree.byId.length);
  for (const box of lineage.flatMap(({ children }) => children).filter((it) => !lineage.includes(it)))
    for (const { id } of everythingIn(box)) if (id !== undefined) boxOf[id] = box;

  const arrows = new Map<Item, Map<Item, Arrow>>();
  const join = (from: Item | undefined, to: Item | undefined) => {
    if (!from || !to || from === to || (from.parent !== opened && to.parent !== opened)) return undefined;
    const leaving = arrows.get(from) ?? arrows.set(from, new Map()).get(from)!;
    return leaving.get(to) ?? leaving.set(to, { from, to, weight: 0, isCut: false }).get(to)!;
  };
  for (const [from, to] of [...picture.imports, ...picture.uses]) {
    const arrow = join(boxOf[from], boxOf[to]);
    if (arrow) arrow.weight++;
  }
  const boxAt = (path: string) => boxOf[tree.byPath.get(path)?.id ?? -1];
  for (const { from, to } of picture.cycles.flatMap(({ cuts }) => cuts)) {
    const arrow = join(boxAt(from), boxAt(to));
    if (arrow) arrow.isCut = true;
  }
  const all = [...arrows.values()].flatMap((leaving) => [...leaving.values()]);
  const { above, below } = neighboursOf(opened, all);
  const shown = new Set([...opened.children, ...above, ...below]);
  return { inside: opened.children, above, below, arrows: all.filter((it) => shown.has(it.from) && shown.has(it.to)) };
}

/** Of a large knot, only its shortest loop and the ends of its first cuts. */
export function sceneOfCycle({ byPath }: Tree, { units, loop, imports, cuts }: Cycle): Scene {
  const items = units.map((unit) => byPath.get(unit) ?? newItem('folder', unit));
  const wanted = [...loop.map((unit) => units.indexOf(unit)), ...cuts.flatMap((it) => it.import), ...units.keys()];
  const shown = [...new Set(wanted)].slice(0, MAX_CHILDREN);
  const cut = new Set(cuts.map((it) => String(it.import)));
  const arrows = imports
    .filter((pair) => pair.every((unit) => shown.includes(unit)))
    .map((pair) => ({ from: items[pair[0]]!, to: items[pair[1]]!, weight: 1, isCut: cut.has(String(pair)) }));
  return { inside: shown.map((unit) => items[unit]!), above: [], below: [], arrows };
}

/** What uses an item from outside it, and what it uses there: symbols for a symbol, else files. Heaviest first. */
export function relationsOf({ imports, uses }: PortablePicture, { byId }: Tree, item: Item) {
  const inside = new Set(everythingIn(item).map(({ id }) => id));
  const [dependents, dependencies] = [new Map<Item, number>(), new Map<Item, number>()];
  for (const [from, to] of [...imports, ...uses]) {
    if (inside.has(from) === inside.has(to) || !byId[from] || !byId[to]) continue;
    const [weights, end] = inside.has(to) ? [dependents, byId[from]] : [dependencies, byId[to]];
    const other = item.symbol ? end : lineageOf(end).find(({ kind }) => kind === 'file')!;
    weights.set(other, (weights.get(other) ?? 0) + 1);
  }
  return { dependents: heaviestFirst(dependents), dependencies: heaviestFirst(dependencies) };
}

function neighboursOf(opened: Item, arrows: readonly Arrow[]): Pick<Scene, 'above' | 'below'> {
  const [given, taken] = [new Map<Item, number>(), new Map<Item, number>()];
  for (const { from, to, weight } of arrows) {
    if (from.parent !== opened) taken.set(from, (taken.get(from) ?? 0) + weight);
    if (to.parent !== opened) given.set(to, (given.get(to) ?? 0) + weight);
  }
  const isUser = (item: Item) => (taken.get(item) ?? 0) > (given.get(item) ?? 0);
  return {
    above: heaviestFirst(taken).filter(isUser).slice(0, MAX_NEIGHBOURS),
    below: heaviestFirst(given)
      .filter((item) => !isUser(item))
      .slice(0, MAX_NEIGHBOURS),
  };
}

function heaviestFirst(weights: ReadonlyMap<Item, number>): Item[] {
  return [...weights].sort((a, b) => b[1] - a[1]).map(([item]) => item);
}
