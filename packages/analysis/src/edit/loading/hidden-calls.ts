// The repository's code that runs, or is named, where no call of it is written.
import type { Span } from '@reforge/parser';
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { distinct, spanAt } from '../text/spans.ts';
import { placesIn } from './places.ts';
import { emitsMetadata } from './settings.ts';

const LIFE_CYCLE = /^(?:constructor|__(?:init|new|post_init|set_name|del)__)$/;

/** Whether it runs because an instance of its class is made. */
export function isConstructing({ program }: Graph, member: SymbolId): boolean {
  const { kind, name } = program.definition(member);
  return kind === 'constructor' || LIFE_CYCLE.test(name);
}

/** The constructors and fields of a class and of those above it. */
export function constructionOf(graph: Graph, type: SymbolId): SymbolId[] {
  const { program, hierarchy } = graph;
  return [type, ...hierarchy.ancestors(type)]
    .filter((it) => program.fileOf(it).role !== 'prelude')
    .flatMap((it) => program.children(it))
    .filter((it) => isConstructing(graph, it) || program.definition(it).kind === 'field');
}

export function isGetter(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const { kind, decorators, start, nameStart } = program.definition(symbol);
  if (!isCallableKind(kind)) return false;
  if (decorators.some((it) => it.endsWith('property'))) return true;
  return /\bget\s+$/.test(graph.texts.read(program.fileOf(symbol).path).slice(start, nameStart));
}

/** The classes that a compiler names in the metadata of decorated ones, in order. They are read with the decorators. */
export function metadataIn(graph: Graph, file: SourceFile): readonly { start: number; symbol: SymbolId }[] {
  return metadataOf(graph)(file);
}

const metadataOf = derived((graph: Graph) =>
  memoize((file: SourceFile) => {
    const { definitions } = file.facts;
    const decorated = new Set(definitions.flatMap((it, at) => (it.decorators.length > 0 ? [at, it.parent] : [])));
    if (decorated.size === 0 || !emitsMetadata(graph, file)) return [];
    const signatures = distinct(
      definitions.flatMap(({ kind, parent, decorators, nameStart, signatureEnd, end }): Span[] => {
        const hasMetadata = kind === 'constructor' ? decorated.has(parent) : kind !== 'class' && decorators.length > 0;
        return hasMetadata ? [{ start: nameStart + 1, end: kind === 'field' ? end : signatureEnd }] : [];
      }),
    );
    return [...placesIn(graph, file).symbols]
      .flatMap(([start, symbols]) => (spanAt(signatures, start) ? symbols.map((symbol) => ({ start, symbol })) : []))
      .filter(({ symbol }) => graph.program.definition(symbol).kind === 'class')
      .sort((a, b) => a.start - b.start);
  }),
);
