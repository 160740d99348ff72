// Which of the imports that could go must stay, for the sake of what loading their modules does.

import type { Import } from '@reforge/parser/internal';
import { type Link, restoreLinks } from '../../../edit/loading/links.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { bindingOf, type ImportAt } from '../../../edit/remove/site.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { supportOf } from '../../../languages/index.ts';
import { Modules } from './modules.ts';

/** The imports that stay for their types alone, and that the compiler will drop from now on. */
export function newlyErased(excision: Excision, file: SourceFile): number[] {
  const { loading } = supportOf(file.language);
  const { uncommented: code } = excision.sourceOf(file);
  const isGone = excision.isGone.bind(excision);
  return loading.unit === 'module' ? loading.newlyErased(excision.site.view.graph, file, code, isGone) : [];
}

/** The rest can go together: every program keeps its effects, in their order. */
export async function neededImports<T extends ImportAt>(excision: Excision, imports: readonly T[]): Promise<Set<T>> {
  const links = new Map<Import, Link>(
    imports.map((it) => [bindingOf(it), { isCut: true, isOfTest: it.file.role === 'test' }]),
  );
  const isGone = excision.isGone.bind(excision);
  for (const loading of new Set(imports.map(({ file }) => supportOf(file.language).loading))) {
    if (loading.unit === 'package') restoreLinks(loading.starts(excision.site.view.graph, isGone, links));
    if (loading.unit === 'module') restoreLinks(await new Modules(loading, excision, links).starts());
  }
  return new Set(imports.filter((it) => !links.get(bindingOf(it))!.isCut));
}
