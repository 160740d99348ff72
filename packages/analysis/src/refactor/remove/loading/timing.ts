// Whether an import loads its module, and when.
import { type Import, Op, REFERENCE_SIZE, Use, Want } from '@reforge/parser';
import { append, derived, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { foldersAbove } from '../../../repository/paths.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import { spanAt } from '../../cuts/spans.ts';
import type { Excision } from '../excision.ts';

/** A `hoisted` import runs before all of its file's code, and one that runs `later` is no part of loading the file. */
export type Timing = 'hoisted' | 'in place' | 'conditional' | 'later';

export async function timingOf({ site }: Excision, file: SourceFile, { kind, start }: Import): Promise<Timing> {
  // Only a file that can load a module in mid-flow needs parsing.
  const isScript = file.family === 'javascript';
  if (isScript && kind !== 'lazy' && !file.facts.names.includes('require')) return 'hoisted';
  const page = await site.page(file);
  if (spanAt(page.execution.deferred, start)) return 'later';
  if (kind === 'lazy' || spanAt(page.execution.conditional, start)) return 'conditional';
  const statement = spanAt(page.lists[0]!.items, start);
  return isScript && statement && isDeclaration(page.slice(statement)) ? 'hoisted' : 'in place';
}

/** Whether the statement is an ES module's `import` or `export … from`. */
export function isDeclaration(statement: string): boolean {
  return /^(?:import\b(?!\s*[(.])|export\s*(?:type\b|[{*]))/.test(statement);
}

export function isLoading({ site }: Excision, file: SourceFile, index: number): boolean {
  const { graph } = site.view;
  const { kind, start } = file.facts.imports[index]!;
  if (file.language !== 'typescript') return kind !== 'type';
  if (/\.d\.[cm]?ts$/.test(file.path)) return false;
  if (!isVerbatim(graph)(file)) return kind !== 'type' && !erasedExports(graph)(file).has(index);
  const text = site.textOf(file);
  const keyword = Math.max(text.lastIndexOf('import ', start), text.lastIndexOf('export ', start));
  return kind !== 'type' || /^\w+ (?!type\b)/.test(text.slice(keyword, keyword + 12));
}

/** The imports that stay, and that TypeScript will drop from now on, since only types are left of their uses. */
export function newlyErased(excision: Excision, file: SourceFile): number[] {
  if (file.language !== 'typescript' || isVerbatim(excision.site.view.graph)(file)) return [];
  const { expressions, facts } = file;
  const { code } = excision.cuts.get(file)!.page;
  const values = new Map<string, number[]>();
  for (let row = 0; row < facts.references.length; row += REFERENCE_SIZE) {
    const [expr = 0, , offset = 0, use] = facts.references.subarray(row, row + REFERENCE_SIZE);
    const isValue = expressions.op(expr) === Op.Name && expressions.c(expr) !== Want.Type && use !== Use.Type;
    if (isValue && !code.endsWith('typeof ', offset)) append(values, expressions.name(expr), offset);
  }
  const isGone = (offset: number) => excision.isGone(file, offset);
  return facts.imports.flatMap(({ alias, kind, start }, index) =>
    kind === 'runtime' && !isGone(start) && values.get(alias)?.every(isGone) ? index : [],
  );
}

/** Re-exports of nothing but types. */
const erasedExports = derived((graph: Graph) =>
  memoize(
    (file: SourceFile) => new Set(graph.importEdges(file).flatMap((it) => (it.kind === 'type' ? it.imports : []))),
  ),
);

/** Whether a configuration above the file makes TypeScript keep every import that is not marked `import type`. */
const isVerbatim = derived(({ tree }: Graph) => {
  const isSetIn = memoize((folder: string) =>
    tree
      .filesIn(folder)
      .filter((it) => /(?:^|\/)tsconfig[^/]*\.json$/.test(it))
      .some((it) => /^[^/\n]*"verbatimModuleSyntax"\s*:\s*true/m.test(String(tree.peek(it)))),
  );
  return memoize(({ path }: SourceFile) => foldersAbove(path).some(isSetIn));
});
