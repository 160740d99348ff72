// The edges between files.
import type { ImportKind } from '@reforge/parser/internal';
import type { FileLinks } from './links.ts';
import type { SourceFile } from './resolve/program.ts';
import type { Evaluation, ImportTarget } from './resolve/resolver.ts';

export interface ImportEdge {
  to: SourceFile;
  /** The strongest kind among the imports behind it. */
  kind: ImportKind;
  /** Indexes into the importer's `facts.imports`. */
  imports: number[];
}

const STRENGTH: Record<ImportKind, number> = { type: 0, lazy: 1, runtime: 2 };

/** One edge for each file that `file` imports, in path order. `links` is asked only for an import of a package. */
export function importEdges(
  evaluation: Evaluation,
  file: SourceFile,
  targets: readonly ImportTarget[],
  links: () => FileLinks,
): ImportEdge[] {
  const edges = new Map<SourceFile, ImportEdge>();
  const resolver = evaluation.resolverOf(file);
  let used: Set<SourceFile> | undefined;
  targets.forEach((target, index) => {
    if (target.kind !== 'files' && target.kind !== 'package') return;
    if (isPattern(file, index)) return;
    if (target.kind === 'package') used ??= usedFiles(evaluation, links());
    const kind = target.isLazy ? 'lazy' : (resolver.importKind?.(file, index) ?? file.facts.imports[index]!.kind);
    for (const to of target.files) {
      if (to === file || (target.kind === 'package' && !used?.has(to))) continue;
      const edge = edges.get(to) ?? { to, kind, imports: [] };
      if (STRENGTH[kind] > STRENGTH[edge.kind]) edge.kind = kind;
      edge.imports.push(index);
      edges.set(to, edge);
    }
  });
  return [...edges.values()].sort((a, b) => a.to.id - b.to.id);
}

/** An import by a glob or a computed path keeps all that it matches in use, but need not load any one of them. */
export function isPattern({ facts }: SourceFile, index: number): boolean {
  return facts.imports[index]!.specifier.includes('*');
}

function usedFiles({ program }: Evaluation, { exact }: FileLinks): Set<SourceFile> {
  const used = new Set<SourceFile>();
  for (const symbol of exact.symbols) used.add(program.fileOf(symbol));
  return used;
}
