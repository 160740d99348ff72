// Which imports TypeScript drops, and which it keeps for the metadata of classes.
import { Op, type Span, Use, Want } from '@reforge/parser/internal';
import { append, memoizeIn } from '../../../base/collections.ts';
import { placesIn } from '../../../edit/loading/places.ts';
import { distinct, spanAt } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import type { IsGone } from '../../contract/loading.ts';
import { DECLARATION } from '../extensions.ts';
import { emitsMetadata, isVerbatim } from './settings.ts';

/** At any time. TypeScript drops an import of types, unless it is told not to or the metadata of a class needs it. */
export function isLoading(graph: Graph, file: SourceFile, index: number): boolean {
  const { kind, alias, start } = file.facts.imports[index]!;
  if (file.language !== 'typescript') return kind !== 'type';
  if (DECLARATION.test(file.path)) return false;
  const keepsAll = isVerbatim(graph, file);
  if (kind !== 'type') return keepsAll || !erasedExports(graph, file).has(index);
  const named = namedInMetadata(graph, file);
  if (!keepsAll && (!alias || named.size === 0)) return false;
  const text = graph.texts.read(file.path);
  const keyword = Math.max(text.lastIndexOf('import ', start), text.lastIndexOf('export ', start));
  if (!/^\w+ (?!type\b)/.test(text.slice(keyword, keyword + 12))) return false;
  if (keepsAll) return true;
  const isMarked = /\btype\s+[\w$]*$/.test(text.slice(keyword, start + 6));
  return !isMarked && symbolsOf(graph.importValue(file, index)).some((it) => named.has(it));
}

/** Re-exports of nothing but types. */
const erasedExports = memoizeIn(
  (graph: Graph, file: SourceFile) =>
    new Set(graph.importEdges(file).flatMap((it) => (it.kind === 'type' ? it.imports : []))),
);

const namedInMetadata = memoizeIn(
  (graph: Graph, file: SourceFile) => new Set(metadataIn(graph, file).map(({ symbol }) => symbol)),
);

/** The imports that stay, and that TypeScript will drop from now on, since only types are left of their uses. */
export function newlyErased(graph: Graph, file: SourceFile, code: string, isGone: IsGone): number[] {
  if (file.language !== 'typescript' || isVerbatim(graph, file)) return [];
  const { expressions, facts } = file;
  const values = new Map<string, number[]>();
  for (let row = 0; row < facts.references.count; row++) {
    const [expr, offset, use] = [facts.references.expr(row), facts.references.offset(row), facts.references.use(row)];
    const isValue = expressions.op(expr) === Op.Name && expressions.want(expr) !== Want.Type && use !== Use.Type;
    if (isValue && !code.endsWith('typeof ', offset)) append(values, expressions.name(expr), offset);
  }
  return facts.imports.flatMap(({ alias, kind, start }, index) =>
    kind === 'runtime' && !isGone(file, start) && values.get(alias)?.every((it) => isGone(file, it)) ? index : [],
  );
}

/** The classes that a compiler names in the metadata of decorated ones, in order. They are read with the decorators. */
export const metadataIn = memoizeIn((graph: Graph, file: SourceFile) => {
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
});
