// Which of the imports that could go must stay, for the sake of what loading their modules does.
import type { Import } from '@reforge/parser';
import type { Excision } from '../../../edit/remove/excision.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { goStarts } from './go-packages.ts';
import { Modules } from './modules.ts';
import { type Link, restoreLinks } from './order.ts';

export interface ImportAt {
  file: SourceFile;
  /** Into `facts.imports`. */
  index: number;
}

export function bindingOf({ file, index }: ImportAt): Import {
  return file.facts.imports[index]!;
}

/** The rest can go together: every program keeps its effects, in their order. */
export async function neededImports<T extends ImportAt>(excision: Excision, imports: readonly T[]): Promise<Set<T>> {
  const links = new Map<Import, Link>(
    imports.map((it) => [bindingOf(it), { isCut: true, isOfTest: it.file.role === 'test' }]),
  );
  const families = new Set(imports.map(({ file }) => file.family));
  if (families.has('go')) restoreLinks(goStarts(excision, links));
  if (families.has('javascript') || families.has('python')) restoreLinks(await new Modules(excision, links).starts());
  return new Set(imports.filter((it) => !links.get(bindingOf(it))!.isCut));
}
