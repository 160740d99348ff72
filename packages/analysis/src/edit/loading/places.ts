// What the names in a file stand for, and where a symbol is declared and used.

import { Op, type Span, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { append, derived, memoizeIn } from '../../base/collections.ts';
import { boundReferences } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { beginningIn } from '../text/spans.ts';

/** By the offsets of names. */
interface Places {
  /** The repository's own, without those of the preludes. */
  symbols: ReadonlyMap<number, SymbolId[]>;
  /** No local binds these. */
  free: ReadonlySet<number>;
  /** In lists of exports. */
  listed: ReadonlySet<number>;
}

export const placesIn = memoizeIn((graph: Graph, file: SourceFile): Places => {
  const { references } = file.facts;
  const symbols = new Map<number, SymbolId[]>();
  for (const { symbol, offset } of boundReferences(graph, file))
    if (graph.program.fileOf(symbol).role !== 'prelude') append(symbols, offset, symbol);
  const [free, listed] = [new Set<number>(), new Set<number>()];
  for (let at = 0; at < references.count; at++) {
    const op = file.expressions.op(references.expr(at));
    if (op === Op.Name || op === Op.Import) free.add(references.offset(at));
    if (references.use(at) === Use.Export) listed.add(references.offset(at));
  }
  return { symbols, free, listed };
});

/** The index of the import that binds the name. */
export function importBinding(file: SourceFile, name: string): number | undefined {
  return name ? aliasesOf(file).get(name) : undefined;
}

const aliasesOf = derived(({ facts }: SourceFile) => new Map(facts.imports.map(({ alias }, at) => [alias, at])));

/** The top-level symbols whose names stand in the span. */
export function declaredIn(file: SourceFile, span: Span): SymbolId[] {
  return beginningIn(namesOf(file), span).map(({ symbol }) => symbol);
}

const namesOf = derived(({ facts, firstSymbol }: SourceFile) =>
  facts.definitions
    .flatMap((it, at) => (it.parent === TOP_LEVEL ? { start: it.nameStart, symbol: firstSymbol + at } : []))
    .sort((a, b) => a.start - b.start),
);

/** The text of a declaration, in two parts. The `modifiers` are what stands before its name. */
export function sourceOf({ program, texts }: Graph, symbol: SymbolId) {
  const { start, nameStart, signatureEnd, end } = program.definition(symbol);
  const text = texts.read(program.fileOf(symbol).path);
  const modifiers = text.slice(start, nameStart);
  return { modifiers, signature: text.slice(start, signatureEnd), body: text.slice(signatureEnd, end) };
}
