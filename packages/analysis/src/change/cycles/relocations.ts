// Chooses the code to move so that a file no longer needs another: to the importer, or to a new file.
import { memoize } from '../../base/collections.ts';
import { listed } from '../../base/words.ts';
import { usesOf } from '../../edit/references.ts';
import { cheapestCuts } from '../../findings/cycles/cuts.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { namesTaken, type Piece, pieceOf } from './needs.ts';
import { type Edge, isEditable, type Link, type Tangle } from './tangle.ts';

export interface Relocation {
  importer: SourceFile;
  home: SourceFile;
  /** What the importer takes. */
  asked: readonly string[];
  piece: Piece;
  isToImporter: boolean;
  /** The same for the same move, on any graph. */
  key: string;
}

/** An import as it would be with every rewiring made. */
interface Need extends Edge {
  alias: string;
  names: string[] | undefined;
}

interface Option extends Relocation, Edge {
  cost: number;
  /** The files that would be in a knot afterwards. */
  tied: number;
  /** The import is gone, and no other takes its place. */
  isClean: boolean;
}

/** More than this is a new design, and no longer a helper in the wrong place. */
const MAX_LINES = { toImporter: 80, toNewFile: 300, merged: 20 };
/** In lines. A file of its own is dearer than a place beside the only user, and cheaper than one beside any user. */
const [NEW_FILE_COST, SHARED_COST] = [20, 60];
/** Two files become one only if nothing else will do, and if they are the whole knot. */
const MERGE_COST = 200;
const [CUT_COST, NO_WAY] = [100, 1e6];

export class Relocations {
  readonly #tangle: Tangle;
  readonly #needs: readonly Need[];
  readonly #tied: number;

  constructor(tangle: Tangle) {
    this.#tangle = tangle;
    const needs = tangle.links.flatMap((link) => this.#needOf(link) ?? []);
    const knotOf = new Map(tangle.knotsOf(needs).flatMap((files, knot) => files.map((it) => [it, knot] as const)));
    this.#needs = needs.filter(({ from, to }) => knotOf.has(from) && knotOf.get(from) === knotOf.get(to));
    this.#tied = knotOf.size;
  }

  /** The move that frees the most files. If none frees any alone: the first of at most `allowance` that do together. */
  next(isOpen: (it: Relocation) => boolean, allowance: number): Relocation | undefined {
    const groups = this.#tangle.parallel(this.#needs);
    const options = groups.map((needs) => this.#optionsFor(needs).filter(isOpen));
    const [best] = options.flat().sort((a, b) => a.tied - b.tied || a.cost - b.cost);
    if (!best || best.tied < this.#tied) return best;
    const arcs = groups.map((needs, at) => {
      const [option] = options[at]!.filter(({ isClean }) => isClean).sort((a, b) => a.cost - b.cost);
      return { from: needs[0]!.from, to: needs[0]!.to, option, cost: option ? CUT_COST + option.cost : NO_WAY };
    });
    const cuts = new Set(cheapestCuts(this.#tangle.files.length, arcs).filter(({ option }) => option));
    const tied = () => this.#tangle.tiedBy(arcs.filter((it) => !cuts.has(it)));
    const least = tied();
    // Put back all that is not needed for the best result, or, while that takes too many moves, for any result.
    for (const limit of [least, this.#tied - 1]) {
      for (const it of [...cuts].sort((a, b) => b.cost - a.cost)) {
        cuts.delete(it);
        if (tied() > limit) cuts.add(it);
      }
      if (least < this.#tied && cuts.size <= allowance) return [...cuts][0]?.option;
    }
    return undefined;
  }

  /** Whether the one file would still load the other in a loop, with every rewiring made. */
  isStillNeeded(importer: string, home: string): boolean {
    const { files } = this.#tangle;
    return this.#needs.some(({ from, to }) => files[from]!.path === importer && files[to]!.path === home);
  }

  /** The imports that are left in a loop, each with the moves that might cut it, or with why none can. */
  survey(): (Edge & { names: string[]; options: Relocation[]; obstacle: string })[] {
    return this.#tangle.parallel(this.#needs).map((needs) => ({
      from: needs[0]!.from,
      to: needs[0]!.to,
      names: namesOf(needs),
      options: this.#optionsFor(needs).filter((it) => it.isClean || it.tied < this.#tied),
      obstacle: this.#obstacleTo(needs) ?? this.#whyStillTied(needs),
    }));
  }

  #needOf({ from, index, nextTo }: Link): Need | undefined {
    const { graph, files } = this.#tangle;
    if (nextTo === undefined) return undefined;
    const { alias } = files[from]!.facts.imports[index]!;
    return { from, to: nextTo, alias, names: namesTaken(graph, files[from]!, index, files[nextTo]!) };
  }

  #obstacleTo(needs: readonly Need[]): string | undefined {
    const { graph, files } = this.#tangle;
    const [importer, home] = [files[needs[0]!.from]!, files[needs[0]!.to]!];
    if (!isEditable(importer) || !isEditable(home)) return 'one of the two is generated, or was read only in part';
    if (needs.some(({ names }) => !names))
      return 'it takes the module as a whole, passes it on, or loads it for its effects';
    const piece = pieceOf(graph, home, namesOf(needs));
    const pinned = [...piece.names].find(supportOf(home.language).rewiring!.isPinned);
    if (pinned) return `tools look for ${pinned} in its file`;
    return piece.lines > MAX_LINES.toNewFile ? `${piece.lines} lines would have to move` : undefined;
  }

  #whyStillTied(needs: readonly Need[]): string {
    const { graph, files } = this.#tangle;
    const { to } = needs[0]!;
    const { uses, lines } = pieceOf(graph, files[to]!, namesOf(needs));
    const back = this.#needs.filter((it) => it.from === to && uses.has(it.alias)).map(({ alias }) => alias);
    return back.length > 0
      ? `that code (${lines} lines) in turn needs ${listed(back)}, from inside the cycle`
      : 'nothing would be left of its file';
  }

  #optionsFor(needs: readonly Need[]): Option[] {
    if (this.#obstacleTo(needs)) return [];
    const { graph, files } = this.#tangle;
    const { from, to } = needs[0]!;
    const [importer, home, asked] = [files[from]!, files[to]!, namesOf(needs)];
    const piece = pieceOf(graph, home, asked);
    const users = [...piece.names]
      .flatMap((name) => graph.program.topLevel(home, name))
      .flatMap((it) => usesOf(graph, it));
    const hasOthers = users.some(({ file }) => file !== importer && file !== home && file.role !== 'test');
    const isShared = hasOthers || [...piece.names].some((it) => piece.restUses.has(it));
    const needsImporter = this.#needs.some((it) => it.from === to && it.to === from && piece.uses.has(it.alias));
    // What many files use does not belong in just any one of them.
    const fitsImporter =
      (!hasOthers || (needsImporter && !piece.isAll)) &&
      (piece.isAll ? files.length === 2 && piece.lines <= MAX_LINES.merged : piece.lines <= MAX_LINES.toImporter) &&
      importer.facts.definitions.length > 0 &&
      importer.project === home.project &&
      importer.role === home.role;
    return [...(fitsImporter ? [true] : []), ...(piece.isAll ? [] : [false])].map((isToImporter) => {
      const edges = this.#edgesAfter(to, piece, isToImporter ? from : files.length);
      const cost =
        piece.lines + (!isToImporter ? NEW_FILE_COST : piece.isAll ? MERGE_COST : isShared ? SHARED_COST : 0);
      const key = [home.path, isToImporter ? importer.path : '', ...[...piece.names].sort()].join('\0');
      const isClean = edges.every((it) =>
        isToImporter
          ? it.from === it.to || (this.#successorsOf(it.from).has(it.to) && !(it.from === from && it.to === to))
          : it.from !== files.length,
      );
      const tied = this.#tangle.tiedBy(edges);
      return { from, to, importer, home, asked, piece, isToImporter, key, cost, isClean, tied };
    });
  }

  readonly #successorsOf = memoize(
    (file: number) => new Set(this.#needs.flatMap(({ from, to }) => (from === file ? to : []))),
  );

  #edgesAfter(home: number, { names, uses, restUses }: Piece, place: number): Edge[] {
    const edges: Edge[] = [...names].some((it) => restUses.has(it)) ? [{ from: home, to: place }] : [];
    for (const need of this.#needs) {
      const { from, to, alias } = need;
      const goesAlong = from === home && uses.has(alias);
      const follows = to === home && need.names?.some((it) => names.has(it));
      if (goesAlong) edges.push({ from: place, to });
      if (follows) edges.push({ from, to: place });
      const isGone = goesAlong ? !restUses.has(alias) : follows && need.names!.every((it) => names.has(it));
      if (!isGone) edges.push(need);
    }
    return edges;
  }
}

function namesOf(needs: readonly Need[]): string[] {
  return [...new Set(needs.flatMap(({ names }) => names ?? []))];
}
