// Finds what lies in a stretch of a file, without going through all that the file has.
import { type Span, TOP_LEVEL } from '@reforge/parser';
import { derived } from '../../../collections.ts';
import type { SourceFile, SymbolId } from '../../../resolve/program.ts';

/** `items` are in the order of their starts. */
export function startingIn<T extends { start: number }>(items: readonly T[], { start, end }: Span): T[] {
  const firstFrom = (offset: number) => {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (items[middle]!.start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return items.slice(firstFrom(start), firstFrom(end));
}

/** The symbols outside every other whose names stand in the span. */
export function declaredIn(file: SourceFile, span: Span): SymbolId[] {
  return startingIn(namesOf(file), span).map(({ symbol }) => symbol);
}

const namesOf = derived(({ facts, firstSymbol }: SourceFile) =>
  facts.definitions
    .flatMap(({ parent, nameStart }, at) =>
      parent === TOP_LEVEL ? { start: nameStart, symbol: firstSymbol + at } : [],
    )
    .sort((a, b) => a.start - b.start),
);
