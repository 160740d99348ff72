// Decides which groups leave a file, takes out what they share, and orders them so that no move makes a cycle.
import { closure, groupBy } from '../../../base/collections.ts';
import { components } from '../../../findings/cycles/knots.ts';
import { isNamedFor } from '../../../findings/god-files/names.ts';
import type { Sizes } from './groups.ts';
import { linesOf, type Piece } from './pieces.ts';

export interface NewModule {
  pieces: Piece[];
  /** It has no subject of its own: it holds what others need. */
  isShared: boolean;
}

const [REST, SHARED, LEFTOVERS, FIRST_GROUP] = [0, 1, 2, 3];
const MIN_SHARED_LINES = 12;

/** The new files, in the order in which they can be made. */
export function arrange(path: string, groups: readonly Piece[][], sizes: Sizes): NewModule[] {
  const layout = new Layout(groups, stayingGroups(path, groups, sizes));
  layout.shareCommon(sizes);
  layout.settle(sizes);
  layout.takeLeftovers(sizes);
  layout.settle(sizes);
  layout.returnUnshared();
  layout.lodgeShared();
  return layout.inOrder();
}

/** Those around what is pinned, or else the one that the file is known for, as far as the file has room. */
function stayingGroups(path: string, groups: readonly Piece[][], { least, most }: Sizes): Piece[][] {
  const pinnedIn = (group: readonly Piece[]) => linesOf(group.filter((it) => it.isPinned));
  const claim = (group: Piece[]) =>
    Number(
      isNamedFor(
        path,
        group.flatMap((it) => it.names),
      ),
    ) +
    linesOf(group) / linesOf(groups.flat());
  const staying: Piece[][] = [];
  let lines = pinnedIn(groups.flat());
  for (const group of groups.toSorted((a, b) => pinnedIn(b) - pinnedIn(a) || claim(b) - claim(a))) {
    const free = linesOf(group) - pinnedIn(group);
    const hasClaim = lines < least || pinnedIn(group) >= Math.min(least, free);
    if (!hasClaim || (lines + free > most && lines >= least)) continue;
    staying.push(group);
    lines += free;
  }
  return staying;
}

/** Which file each piece is in. Files are numbered. */
class Layout {
  readonly #homes = new Map<Piece, number>();
  readonly #count: number;

  constructor(groups: readonly Piece[][], staying: readonly Piece[][]) {
    this.#count = groups.length + FIRST_GROUP;
    for (const [at, group] of groups.entries())
      for (const piece of group)
        this.#homes.set(piece, piece.isPinned || piece.isSetUp || staying.includes(group) ? REST : at + FIRST_GROUP);
  }

  /** Leaves no loop, and no group that has lost so much to the shared file or the old one that it is no file. */
  settle(sizes: Sizes): void {
    const isScrap = (file: number) => file > SHARED && linesOf(this.#piecesIn(file)) < sizes.least;
    for (;;) {
      this.#untangle(sizes);
      const scrap = [...new Set(this.#homes.values())].find(isScrap);
      if (scrap === undefined) return;
      this.#join(scrap, REST);
    }
  }

  /** A small helper that several other files need is part of no one's subject. */
  shareCommon({ least }: Sizes): void {
    const needs = [...new Set(this.#homes.values())].flatMap((file) => this.#neededBy(file));
    for (const [piece, { length }] of groupBy(needs, (it) => it)) {
      const all = [...closure([piece], (it) => it.needs)].filter((it) => this.#homes.get(it) !== SHARED);
      const isCommon = length > 1 && this.#homes.get(piece) !== REST && !piece.isLoadedByRest;
      if (isCommon && linesOf(all) < least && !all.some((it) => it.isPinned))
        for (const it of all) this.#homes.set(it, SHARED);
    }
  }

  /** While the old file is too long, even what has no subject in common is worth moving. */
  takeLeftovers({ most }: Sizes): void {
    if (linesOf(this.#piecesIn(REST)) <= most) return;
    for (const piece of this.#piecesIn(REST)) {
      const needed = [...closure([piece], (it) => it.needs)].filter((it) => this.#homes.get(it) === REST);
      const fits = linesOf([...needed, ...this.#piecesIn(LEFTOVERS)]) <= most;
      if (fits && !needed.some((it) => it.isPinned || it.isSetUp))
        for (const it of needed) this.#homes.set(it, LEFTOVERS);
    }
  }

  /** Each step shares more or has fewer pieces leave, so it ends. */
  #untangle({ most }: Sizes): void {
    for (;;) {
      const knot = components(this.#imports()).find((it) => it.length > 1);
      if (!knot) return;
      // The shared file imports none of the others, so an import of it is in no loop.
      const cuts = knot
        .flatMap((from) => [...groupBy(this.#neededBy(from), (it) => this.#homes.get(it)!)])
        .filter(([to]) => knot.includes(to))
        .map(([, needed]) => [...closure(needed, (it) => it.needs)].filter((it) => this.#homes.get(it) !== SHARED))
        .filter((cut) => !cut.some((it) => it.isPinned) && linesOf([...cut, ...this.#piecesIn(SHARED)]) <= most);
      const [cheapest] = cuts.sort((a, b) => linesOf(a) - linesOf(b));
      if (cheapest) for (const piece of cheapest) this.#homes.set(piece, SHARED);
      else this.#retreat(knot);
    }
  }

  /** What one file alone needs, in the end, is better off there. */
  returnUnshared(): void {
    const needers = new Map<Piece, Set<number>>();
    for (const file of new Set(this.#homes.values())) {
      const needed = file === SHARED ? [] : this.#neededBy(file).filter((it) => this.#homes.get(it) === SHARED);
      for (const piece of closure(needed, (it) => it.needs))
        needers.set(piece, new Set([...(needers.get(piece) ?? []), file]));
    }
    for (const piece of this.#piecesIn(SHARED)) {
      const [only = REST, other] = needers.get(piece) ?? [];
      if (other === undefined) this.#homes.set(piece, only);
    }
  }

  /** A few shared lines are no file. They go to one that needs them, if that can be imported by all the others. */
  lodgeShared(): void {
    const shared = this.#piecesIn(SHARED);
    // A router or a client among the code of one of its users would be hard to find.
    if (linesOf(shared) >= MIN_SHARED_LINES || shared.some(({ kind }) => kind === 'state')) return;
    const imports = this.#imports();
    const users = [...imports.keys()].filter((it) => imports[it]!.includes(SHARED));
    const isLowest = (file: number) =>
      users.every((it) => it === file || !closure([file], (to) => imports[to]!).has(it));
    const host = users.toReversed().find(isLowest);
    if (host !== undefined) this.#join(SHARED, host);
  }

  /** What the old file needs leaves from the bottom up, and what needs the old file from the top down. */
  inOrder(): NewModule[] {
    const imports = this.#imports();
    const bottomUp = components(imports).flat();
    const isAbove = (file: number) => closure([file], (it) => imports[it]!).has(REST);
    return [...bottomUp.filter((it) => !isAbove(it)), ...bottomUp.filter(isAbove).reverse()]
      .map((file) => ({ pieces: file === REST ? [] : this.#piecesIn(file), isShared: file < FIRST_GROUP }))
      .filter(({ pieces }) => pieces.length > 0);
  }

  /** The old file takes back what it is tangled with, or else two new files become one. */
  #retreat(knot: readonly number[]): void {
    if (!knot.includes(REST)) {
      const [smallest] = knot.toSorted((a, b) => linesOf(this.#piecesIn(a)) - linesOf(this.#piecesIn(b)));
      this.#join(smallest!, this.#imports()[smallest!]!.find((it) => knot.includes(it))!);
      return;
    }
    const needed = this.#neededBy(REST).filter((it) => knot.includes(this.#homes.get(it)!));
    const needsRest = (piece: Piece) =>
      [...closure([piece], (it) => it.needs)].some((it) => this.#homes.get(it) === REST);
    const tangled = needed.filter(needsRest);
    for (const piece of tangled.length > 0 ? tangled : needed) this.#homes.set(piece, REST);
  }

  #join(file: number, host: number): void {
    for (const piece of this.#piecesIn(file)) this.#homes.set(piece, host);
  }

  #piecesIn(file: number): Piece[] {
    return [...this.#homes].flatMap(([piece, home]) => (home === file ? piece : []));
  }

  /** Of other files. */
  #neededBy(file: number): Piece[] {
    const loaded = file === REST ? [...this.#homes.keys()].filter((it) => it.isLoadedByRest) : [];
    const needed = new Set([...this.#piecesIn(file).flatMap(({ needs }) => [...needs]), ...loaded]);
    return [...needed].filter((it) => this.#homes.get(it) !== file);
  }

  #imports(): number[][] {
    return Array.from({ length: this.#count }, (_, file) => [
      ...new Set(this.#neededBy(file).map((it) => this.#homes.get(it)!)),
    ]);
  }
}
