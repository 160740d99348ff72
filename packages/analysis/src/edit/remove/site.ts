// What every version of one removal shares: the files' texts, what is uncommitted, and who refers to what.

import { dialectOf, type Import, readLayout, type Span } from '@reforge/parser/internal';
import { append, derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { Draft } from '../draft.ts';
import { type SymbolUse, usesOf } from '../references.ts';
import { Deletions } from '../text/deletions.ts';
import { SourceText } from '../text/source-text.ts';
import { beginningIn, firstIndex } from '../text/spans.ts';
import type { EditSyntax } from '../text/syntax.ts';

export interface ImportAt {
  file: SourceFile;
  /** Into `facts.imports`. */
  index: number;
}

export function bindingOf({ file, index }: ImportAt): Import {
  return file.facts.imports[index]!;
}

/** By path, the committed text of each file that differs from it; empty for a new file. */
export type Uncommitted = ReadonlyMap<string, string>;

export class Site {
  readonly view: View;
  readonly uncommitted: Uncommitted;
  /** As it is on disk. */
  readonly textOf = (file: SourceFile) => this.view.graph.texts.read(file.path);
  readonly #syntax: (file: SourceFile) => EditSyntax;
  readonly #reader: Draft;

  constructor(view: View, uncommitted: Uncommitted, syntax: (file: SourceFile) => EditSyntax) {
    this.view = view;
    this.uncommitted = uncommitted;
    this.#syntax = syntax;
    this.#reader = new Draft(view);
  }

  readonly source = memoize(async ({ path }: SourceFile) => {
    const text = this.#reader.textOf(path);
    return new SourceText(path, text, await readLayout({ dialect: dialectOf(path)!, text }));
  });

  async startDeleting(file: SourceFile): Promise<Deletions> {
    return new Deletions(this.view.graph.tree, await this.source(file), this.#syntax(file));
  }

  /** The symbols whose declarations lie wholly in the span. */
  symbolsWithin(file: SourceFile, span: Span): SymbolId[] {
    return beginningIn(declarationsOf(file), span).flatMap((it) => (it.end <= span.end ? it.symbol : []));
  }

  /** The symbols whose declarations hold the offset. */
  symbolsAround(file: SourceFile, offset: number): SymbolId[] {
    const declarations = declarationsOf(file);
    const symbols: SymbolId[] = [];
    for (let it = declarations[firstIndex(declarations, ({ start }) => start > offset) - 1]; it; it = it.outer)
      if (offset < it.end) symbols.push(it.symbol);
    return symbols;
  }

  /** In the order of the files. */
  readonly referrers = memoize((symbol: SymbolId): readonly SymbolUse[] => usesOf(this.view.graph, symbol).reverse());

  /** Each import that leads to the file. */
  importsOf(file: SourceFile): readonly ImportAt[] {
    return importsOf(this.view.graph, file);
  }
}

export function importsOf(graph: Graph, file: SourceFile): readonly ImportAt[] {
  return importersIn(graph).get(file) ?? [];
}

const importersIn = derived((graph: Graph) => {
  const importers = new Map<SourceFile, ImportAt[]>();
  for (const file of graph.files)
    for (const { to, imports } of graph.importEdges(file))
      for (const index of imports) append(importers, to, { file, index });
  return importers;
});

interface Declaration extends Span {
  symbol: SymbolId;
  /** The nearest earlier one that had not ended where this begins. */
  outer?: Declaration | undefined;
}

/** In the order of their starts. */
const declarationsOf = derived(({ facts, firstSymbol }: SourceFile) => {
  const all: Declaration[] = facts.definitions.map(({ start, end }, at) => ({ start, end, symbol: firstSymbol + at }));
  for (const [at, it] of all.sort((a, b) => a.start - b.start).entries()) {
    it.outer = all[at - 1];
    while (it.outer && it.outer.end <= it.start) it.outer = it.outer.outer;
  }
  return all;
});
