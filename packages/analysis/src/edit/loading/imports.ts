// Whether an import loads its module, and which files that runs.
import type { Span } from '@reforge/parser';
import { derived, memoize } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { spanAt } from '../text/spans.ts';
import { metadataIn } from './hidden-calls.ts';
import { isVerbatim } from './settings.ts';

/** At any time. TypeScript drops an import of types, unless it is told not to or the metadata of a class needs it. */
export function isLoading(graph: Graph, file: SourceFile, index: number): boolean {
  const { kind, alias, start } = file.facts.imports[index]!;
  if (file.language !== 'typescript') return kind !== 'type';
  if (/\.d\.[cm]?ts$/.test(file.path)) return false;
  const keepsAll = isVerbatim(graph, file);
  if (kind !== 'type') return keepsAll || !erasedExports(graph)(file).has(index);
  const named = namedInMetadata(graph)(file);
  if (!keepsAll && (!alias || named.size === 0)) return false;
  const text = graph.texts.read(file.path);
  const keyword = Math.max(text.lastIndexOf('import ', start), text.lastIndexOf('export ', start));
  if (!/^\w+ (?!type\b)/.test(text.slice(keyword, keyword + 12))) return false;
  if (keepsAll) return true;
  const isMarked = /\btype\s+[\w$]*$/.test(text.slice(keyword, start + 6));
  return !isMarked && symbolsOf(graph.evaluator.resolverOf(file).importValue(file, index)).some((it) => named.has(it));
}

/** Re-exports of nothing but types. */
const erasedExports = derived((graph: Graph) =>
  memoize(
    (file: SourceFile) => new Set(graph.importEdges(file).flatMap((it) => (it.kind === 'type' ? it.imports : []))),
  ),
);

const namedInMetadata = derived((graph: Graph) =>
  memoize((file: SourceFile) => new Set(metadataIn(graph, file).map(({ symbol }) => symbol))),
);

/** Whether the statement is an ES module's `import` or `export … from`. */
export function isDeclaration(statement: string): boolean {
  return /^(?:import\b(?!\s*[(.])|export\s*(?:type\b|[{*]))/.test(statement);
}

/** Whether the file needs no parsing to tell that declarations make all the imports which are not lazy. */
export function hasOnlyDeclarations({ family, facts }: SourceFile): boolean {
  return family === 'javascript' && !namesRequire(facts);
}

const namesRequire = derived(({ names }: SourceFile['facts']) => names.includes('require'));

/** Whether a declaration makes the import at the offset. `statements` are those of the file's top level. */
export function isDeclared(graph: Graph, file: SourceFile, statements: readonly Span[], offset: number): boolean {
  const statement = file.family === 'javascript' ? spanAt(statements, offset) : undefined;
  return statement !== undefined && isDeclaration(graph.texts.read(file.path).slice(statement.start, statement.end));
}

/** In order. In Python, the packages above a module load before it, and a star loads what `__all__` lists after it. */
export function filesLoadedWith(graph: Graph, file: SourceFile, isStar = false): readonly SourceFile[] {
  const { plain, starred } = companionsOf(graph)(file);
  return isStar ? starred : plain;
}

const companionsOf = derived((graph: Graph) =>
  memoize((file: SourceFile) => {
    const others = graph.evaluator.resolverOf(file).alsoLoads?.(file) ?? [];
    const parents = others.filter(
      (it) => baseName(it.path) === '__init__.py' && it.path.split('/').length <= file.path.split('/').length,
    );
    const plain = [...parents.toReversed(), file];
    return { plain, starred: [...plain, ...others.filter((it) => !parents.includes(it))] };
  }),
);
