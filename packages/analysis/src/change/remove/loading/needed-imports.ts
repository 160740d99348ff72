// Which of the imports that could go must stay, for the sake of what loading their modules does.

import type { Import } from '@reforge/parser/internal';
import { type Link, restoreLinks } from '../../../edit/loading/links.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { bindingOf, type ImportAt } from '../../../edit/remove/site.ts';
import { supportOf } from '../../../languages/index.ts';
import { Modules } from './modules.ts';

/** The others can go together: every program keeps its effects, in their order. */
export async function neededImports<T extends ImportAt>(excision: Excision, imports: readonly T[]): Promise<Set<T>> {
  const links = new Map<Import, Link>(
    imports.map((it) => [bindingOf(it), { isCut: true, isOfTest: it.file.role === 'test' }]),
  );
  for (const loading of new Set(imports.map(({ file }) => supportOf(file.language).loading))) {
    if (loading.unit === 'package') restoreLinks(loading.starts(excision.site.view.graph, excision.isGone, links));
    if (loading.unit === 'module') restoreLinks(await new Modules(loading, excision, links).starts());
  }
  return new Set(imports.filter((it) => !links.get(bindingOf(it))!.isCut));
}
