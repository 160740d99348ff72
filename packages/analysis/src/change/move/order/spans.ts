// Finds what is declared in a stretch of a file, without going through all that the file has.
import { type Span, TOP_LEVEL } from '@reforge/parser';
import { derived } from '../../../base/collections.ts';
import { beginningIn } from '../../../edit/text/spans.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';

/** The symbols outside every other whose names stand in the span. */
export function declaredIn(file: SourceFile, span: Span): SymbolId[] {
  return beginningIn(namesOf(file), span).map(({ symbol }) => symbol);
}

const namesOf = derived(({ facts, firstSymbol }: SourceFile) =>
  facts.definitions
    .flatMap(({ parent, nameStart }, at) =>
      parent === TOP_LEVEL ? { start: nameStart, symbol: firstSymbol + at } : [],
    )
    .sort((a, b) => a.start - b.start),
);
