// What a second try at a move does to keep programs loading what they did, in the same order.

import { closure } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Difference } from '../loading/steps.ts';
import type { ImportBook } from '../text/import-book.ts';
import { contains } from '../text/spans.ts';
import type { Move } from './move.ts';

export class Precautions {
  /** The old file must load the new one, though it may use nothing of it. */
  readonly loadsMoved: boolean;
  readonly #graph: Graph;
  /** Where the old file imports libraries that nothing would load any more. */
  readonly libraries: readonly number[];
  readonly #disturbed = new Set<string>();

  /** From the first try. */
  constructor(move: Move, differences: readonly Difference[]) {
    const isLostMoved = ({ kind, part }: Difference) =>
      kind === 'lost' && part.file === move.from && [...part.footprint.declares].some((it) => move.symbols.has(it));
    this.#graph = move.graph;
    this.libraries = differences.flatMap(({ part }) =>
      part.library && part.file === move.from ? part.span.start : [],
    );
    this.loadsMoved = differences.some(isLostMoved);
    for (const it of differences.filter((difference) => !isLostMoved(difference))) {
      this.#disturbed.add(move.oldPath(it.part.file.path));
      if (it.kind === 'swapped') this.#disturbed.add(move.oldPath(it.other.file.path));
    }
  }

  /** Whether an import of the file must stay, though no name is taken from it any more. */
  mustLoad(file: SourceFile): boolean {
    const loaded = closure([file], (it) =>
      this.#graph.importEdges(it).flatMap(({ to, kind }) => (kind === 'runtime' ? to : [])),
    );
    return [...loaded].some(({ path }) => this.#disturbed.has(path));
  }
}

/** Leaves an import that binds nothing in place of each one that has lost all its names, but must stay. */
export function keepLoading(move: Move, file: SourceFile, book: ImportBook, bare: (statement: string) => string): void {
  const { graph, precautions } = move;
  for (const statement of precautions ? book.statements.filter(({ text }) => text === '') : []) {
    const isInside = (at: number) =>
      file.facts.imports[at]!.kind === 'runtime' && contains(statement.span, file.facts.imports[at]!.start);
    const edges = graph
      .importEdges(file)
      .filter(({ to, imports }) => imports.some(isInside) && !move.deleted.has(to.path));
    const kept = edges.find(({ to }) => precautions!.mustLoad(to));
    const original = book.file.slice(statement.span);
    const isLibrary = file === move.from && precautions!.libraries.some((it) => contains(statement.span, it));
    if (kept || isLibrary) statement.text = bare(original);
    if (kept) move.keptLoading(file.path, kept.to.path);
  }
}
