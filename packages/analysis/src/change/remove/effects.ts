// Drops the imports that are no longer needed, but for those whose loading does something.
import type { Span } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Excision, Leaving } from '../../edit/remove/excision.ts';
import { bindingOf } from '../../edit/remove/site.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { spanAt } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { neededImports } from './loading/needed-imports.ts';

/** Returns the files that cannot be deleted after all, since a needed import stands in them or leads to them. */
export async function dropImports(
  excision: Excision,
  unwanted: readonly Leaving[],
  isFirst: boolean,
): Promise<SourceFile[]> {
  const leaving = [...unwanted, ...(isFirst ? unloading(excision, unwanted) : [])];
  const needed = await neededImports(excision, leaving);
  const spared = [...needed].flatMap(({ file, index }) => {
    const target = excision.site.view.graph.importTargets(file)[index]!;
    return [file, ...(target.kind === 'files' && !sharesFolder(file) ? target.files : [])].filter((it) =>
      excision.deleted.has(it),
    );
  });
  if (spared.length > 0) return spared;
  for (const it of leaving) {
    if (needed.has(it)) continue;
    if (it.why === 'erased') excision.erased.add(bindingOf(it));
    else await excision.take(it.file, bindingOf(it));
  }
  // One that was unused before stays as its author wrote it.
  const freed = [...needed].filter((it) => it.why !== 'idle');
  for (const [file, own] of groupBy(freed, (it) => it.file)) {
    const deletions = await excision.deletionsIn(file);
    for (const [statement, all] of groupBy(own, (it) => statementOf(deletions.source, bindingOf(it)))) {
      supportOf(file.language).removal.keepLoading!(deletions, statement, all);
      const reason = 'nothing here uses this import now, but loading it here may have an effect';
      excision.kept.push({ symbol: bindingOf(all[0]!).specifier, file: excision.site.view.show(file.path), reason });
    }
  }
  return [];
}

/** The imports that stop loading although no edit names them. */
function unloading(excision: Excision, unwanted: readonly Leaving[]): Leaving[] {
  const { graph } = excision.site.view;
  const known = new Set(unwanted.map(bindingOf));
  const erased = [...excision.edited].flatMap(([file, { source }]) => {
    const { loading } = supportOf(file.language);
    const indexes =
      loading.unit === 'module' ? loading.newlyErased(graph, file, source.uncommented, excision.isGone) : [];
    return indexes.map((index): Leaving => ({ file, index, why: 'erased' }));
  });
  const deleted = [...excision.deleted]
    .filter((file) => sharesFolder(file) || livenessOf(graph).isLoaded(file))
    .flatMap((file) => file.facts.imports.map((_, index): Leaving => ({ file, index, why: 'deleted' })));
  return [...erased, ...deleted].filter((it) => !known.has(bindingOf(it)));
}

function statementOf(source: SourceText, binding: Span): Span {
  const list = source.listAround(binding);
  const body = [list, ...source.listsAbove(list)].find((it) => !it.hasCommas)!;
  return spanAt(body.items, binding.start) ?? binding;
}

/** Such a file is loaded with its package, and no import needs that one file. */
export function sharesFolder({ language }: SourceFile): boolean {
  return !!supportOf(language).imports.sharesFolder;
}
