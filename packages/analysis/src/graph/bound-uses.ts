// The references that are bound to a symbol.
import { type Mentions, type References, TOP_LEVEL } from '@reforge/parser/internal';
import { derived, groupBy, memoizeIn } from '../base/collections.ts';
import type { Certainty, Graph } from './graph.ts';
import { isOwn } from './nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';

export interface Site {
  file: SourceFile;
  offset: number;
  /** The definition in which the reference stands, or `NO_SYMBOL`. */
  owner: SymbolId;
  certainty: Certainty;
}

export function ownerAt(file: SourceFile, index: number): SymbolId {
  return index === TOP_LEVEL ? NO_SYMBOL : file.firstSymbol + index;
}

/** The file's references that are, or may be, bound to a symbol, in order. */
export function boundReferences(graph: Graph, file: SourceFile, kind: 'exact' | 'possible' = 'exact') {
  const [links, { references }] = [graph.links(file)[kind], file.facts];
  return links.references.map((row, at) => ({
    row,
    symbol: links.symbol(at),
    offset: references.offset(row),
    use: references.use(row),
    expr: references.expr(row),
  }));
}

/** The repository's own symbols to which the name at an offset is bound. */
export function symbolsAt(graph: Graph, file: SourceFile, offset: number): readonly SymbolId[] {
  return (
    boundByOffset(graph, file)
      .get(offset)
      ?.map(({ symbol }) => symbol) ?? []
  );
}

const boundByOffset = memoizeIn((graph: Graph, file: SourceFile) => {
  const own = boundReferences(graph, file).filter(({ symbol }) => isOwn(graph, symbol));
  return groupBy(own, ({ offset }) => offset);
});

export const usesBySymbol = derived((graph: Graph) => ({
  exact: new UseIndex(graph, 'exact'),
  possible: new UseIndex(graph, 'possible'),
}));

/** One kind of link, turned round: for each symbol, a chain of the references to it. */
class UseIndex {
  readonly #graph: Graph;
  readonly #first: Int32Array;
  /** Rows of three: file, reference, next row. */
  readonly #rows: Int32Array;

  constructor(graph: Graph, kind: 'exact' | 'possible') {
    const tables = graph.files.map((file) => graph.links(file)[kind]);
    const first = new Int32Array(graph.program.symbolCount).fill(-1);
    const rows = new Int32Array(tables.reduce((count, links) => count + links.count, 0) * 3);
    let row = 0;
    tables.forEach((links, file) => {
      for (let at = 0; at < links.count; at++, row += 3) {
        rows[row] = file;
        rows[row + 1] = links.reference(at);
        rows[row + 2] = first[links.symbol(at)]!;
        first[links.symbol(at)] = row;
      }
    });
    this.#graph = graph;
    this.#first = first;
    this.#rows = rows;
  }

  sitesOf(symbol: SymbolId, certainty: Certainty): Site[] {
    const sites: Site[] = [];
    this.forEachUse(symbol, (file, row) => sites.push(siteAt(file, file.facts.references, row, certainty)));
    return sites;
  }

  forEachUse(symbol: SymbolId, visit: (file: SourceFile, reference: number) => void): void {
    const rows = this.#rows;
    for (let row = this.#first[symbol]!; row >= 0; row = rows[row + 2]!)
      visit(this.#graph.files[rows[row]!]!, rows[row + 1]!);
  }
}

/** The places that surely use the symbol, or a base that it overrides or satisfies. */
export function findBoundUses(graph: Graph, symbol: SymbolId): Site[] {
  const { hierarchy } = graph;
  const { exact } = usesBySymbol(graph);
  const bases = [...hierarchy.overridden(symbol), ...hierarchy.satisfied(symbol)];
  return [...exact.sitesOf(symbol, 'exact'), ...bases.flatMap((it) => exact.sitesOf(it, 'dispatch'))];
}

export function siteAt(file: SourceFile, table: References | Mentions, row: number, certainty: Certainty): Site {
  return { file, offset: table.offset(row), owner: ownerAt(file, table.owner(row)), certainty };
}
