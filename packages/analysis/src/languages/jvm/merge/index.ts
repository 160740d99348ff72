// Merging copies of a Java or Kotlin function. The one function stays with one of the copies.
import { TOP_LEVEL } from '@reforge/parser/internal';
import { folderOf } from '../../../base/paths.ts';
import type { Copy } from '../../../edit/merge/copy.ts';
import { insertCode, workspaceFor } from '../../../edit/merge/links.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { Homes, Merging } from '../../contract/merging.ts';
import { JvmImports } from '../move/imports.ts';
import { isJava, reading, writing } from './functions.ts';

const homes: Homes = {
  sharesFolder: true,
  looksUp: false,
  /** In Java, the member of the outermost class that holds the copy. */
  anchorOf(copy) {
    const { definitions } = copy.page.file.facts;
    const isOutermost = (parent: number) => (isJava(copy) ? definitions[parent]?.parent : parent) === TOP_LEVEL;
    return definitions.find((it) => isOutermost(it.parent) && contains(it, copy.form.start)) ?? copy.form.declaration;
  },
  modulesFor: () => [],
  foldersFor: () => [],
  misfit(home, lead) {
    if (home !== lead.page.file.path) return 'holds none of the copies';
    const outer = outermostOf(lead);
    return isJava(lead) && outer?.kind !== 'class' && lead.holder !== lead.page.file.firstSymbol
      ? 'is no plain class'
      : undefined;
  },
  obstacle(home, { file }, lead) {
    const sourceSet = (path: string) => /^.*?src\/[^/]+\//.exec(path)?.[0];
    if (sourceSet(home) !== sourceSet(file.path)) return 'it is in another source set';
    if (file.language !== lead.page.file.language) return 'they are in different languages';
    const isClosed = isJava(lead) && outermostOf(lead)?.visibility !== 'public';
    return isClosed && folderOf(home) !== folderOf(file.path) ? 'its class is not public' : undefined;
  },
  spell: (home, { file }, name, lead) =>
    isJava(lead) && file.path !== home ? `${outermostOf(lead)!.name}.${name}` : name,
  async link(view, links) {
    const { home, lead, users } = links;
    const move = workspaceFor(/\.(?:java|kt)$/, view, links);
    const { packageName } = lead.page.file.facts;
    insertCode(await move.open(home), links);
    for (const [path, names] of users) {
      const file = view.graph.program.fileAt(path)!;
      const imports = new JvmImports(file, await move.open(path));
      for (const { name } of file.facts.packageName === packageName ? [] : names)
        imports.add(`${packageName}.${isJava(lead) ? outermostOf(lead)!.name : name}`);
      imports.close();
    }
    move.close();
    return move.draft;
  },
};

function outermostOf({ page, form }: Copy) {
  return page.file.facts.definitions.find((it) => it.parent === TOP_LEVEL && contains(it, form.start));
}

export const merging: Merging = { reading, writing, homes };
