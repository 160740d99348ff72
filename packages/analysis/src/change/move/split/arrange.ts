// Decides which groups leave a file, takes out what they share, and orders them so that no move makes a cycle.
import { closure, groupBy } from '../../../base/collections.ts';
import { components } from '../../../findings/cycles/knots.ts';
import { isNamedFor } from '../../../findings/god-files/names.ts';
import type { Sizes } from './groups.ts';
import { linesOf, type Piece } from './pieces.ts';

export interface NewModule {
  pieces: Piece[];
  /** It holds what several of the others need. */
  isShared: boolean;
}

const [REST, SHARED] = [0, 1];
const MIN_SHARED_LINES = 12;

/** The new files, in the order in which they can be made. */
export function arrange(path: string, groups: readonly Piece[][], sizes: Sizes): NewModule[] {
  const layout = new Layout(groups, stayingGroups(path, groups, sizes));
  layout.untangle(sizes);
  // A group may have lost most of itself to the shared file or to the old one.
  for (let scrap = layout.scrap(sizes); scrap !== undefined; scrap = layout.scrap(sizes)) {
    layout.join(scrap, REST);
    layout.untangle(sizes);
  }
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
    this.#count = groups.length + 2;
    for (const [at, group] of groups.entries())
      for (const piece of group) this.#homes.set(piece, piece.isPinned || staying.includes(group) ? REST : at + 2);
  }

  join(file: number, host: number): void {
    for (const piece of this.#piecesIn(file)) this.#homes.set(piece, host);
  }

  scrap({ least }: Sizes): number | undefined {
    return [...new Set(this.#homes.values())].find((it) => it > SHARED && linesOf(this.#piecesIn(it)) < least);
  }

  /** Each step shares more or has fewer pieces leave, so it ends. */
  untangle({ most }: Sizes): void {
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
    if (linesOf(this.#piecesIn(SHARED)) >= MIN_SHARED_LINES) return;
    const imports = this.#imports();
    const users = [...imports.keys()].filter((it) => imports[it]!.includes(SHARED));
    const isLowest = (file: number) =>
      users.every((it) => it === file || !closure([file], (to) => imports[to]!).has(it));
    const host = users.toReversed().find(isLowest);
    if (host !== undefined) this.join(SHARED, host);
  }

  /** What the old file needs leaves from the bottom up, and what needs the old file from the top down. */
  inOrder(): NewModule[] {
    const imports = this.#imports();
    const bottomUp = components(imports).flat();
    const isAbove = (file: number) => closure([file], (it) => imports[it]!).has(REST);
    return [...bottomUp.filter((it) => !isAbove(it)), ...bottomUp.filter(isAbove).reverse()]
      .map((file) => ({ pieces: file === REST ? [] : this.#piecesIn(file), isShared: file === SHARED }))
      .filter(({ pieces }) => pieces.length > 0);
  }

  /** The old file takes back what it is tangled with, or else two new files become one. */
  #retreat(knot: readonly number[]): void {
    if (!knot.includes(REST)) {
      const [smallest] = knot.toSorted((a, b) => linesOf(this.#piecesIn(a)) - linesOf(this.#piecesIn(b)));
      this.join(smallest!, this.#imports()[smallest!]!.find((it) => knot.includes(it))!);
      return;
    }
    const needed = this.#neededBy(REST).filter((it) => knot.includes(this.#homes.get(it)!));
    const needsRest = (piece: Piece) =>
      [...closure([piece], (it) => it.needs)].some((it) => this.#homes.get(it) === REST);
    const tangled = needed.filter(needsRest);
    for (const piece of tangled.length > 0 ? tangled : needed) this.#homes.set(piece, REST);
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
