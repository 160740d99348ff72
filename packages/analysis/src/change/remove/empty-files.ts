// Deletes the files in which a removal leaves nothing, with the imports that only pass them on.
import { FileFlag } from '@reforge/parser/internal';
import type { Excision } from '../../edit/remove/excision.ts';
import { bindingOf, type ImportAt } from '../../edit/remove/site.ts';
import { contains } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { sharesFolder } from './effects.ts';
import { neededImports } from './loading/needed-imports.ts';

export async function deleteEmptied(excision: Excision): Promise<void> {
  const { site, deleted } = excision;
  const held = new Set<SourceFile>();
  // Deleting a file may empty those that passed it on.
  for (let edited = [...excision.edited.keys()]; edited.length > 0; ) {
    const passedOn: ImportAt[] = [];
    const emptied = new Map<SourceFile, ImportAt[]>();
    for (const file of edited) {
      if (deleted.has(file) || held.has(file) || !isEmptied(excision, file) || isExpected(excision, file)) continue;
      // What is left of it may be the user's unfinished work: a note, an import.
      if (site.uncommitted.get(file.path)) continue;
      const imports = sharesFolder(file) ? [] : excision.importsOf(file);
      if (!imports.every((it) => isBindingless(excision, it))) continue;
      if (imports.length === 0) deleted.add(file);
      emptied.set(file, imports);
    }
    const needed = await neededImports(excision, [...emptied.values()].flat());
    for (const [file, imports] of emptied) {
      if (imports.some((it) => needed.has(it))) held.add(file);
      else {
        deleted.add(file);
        for (const it of imports) passedOn.push(it);
      }
    }
    for (const it of passedOn) await excision.take(it.file, bindingOf(it));
    const freed = [...emptied.keys()]
      .filter((it) => deleted.has(it))
      .flatMap((it) => site.view.graph.importEdges(it).map(({ to }) => to));
    edited = [...new Set([...passedOn.map(({ file }) => file), ...freed])].filter((it) => excision.edited.has(it));
  }
  for (const file of deleted.size > 0 ? site.view.graph.files : [])
    for (const it of supportOf(file.language).removal.brokenImports?.(excision, file) ?? [])
      await excision.take(file, it);
}

function isEmptied(excision: Excision, file: SourceFile): boolean {
  const { definitions, exports, imports, flags, gaps } = file.facts;
  const { preamble, isWantedAlone } = supportOf(file.language).removal;
  const { source, hasRewrites } = excision.edited.get(file)!;
  const stays = (offset: number) => !excision.isGone(file, offset);
  if (flags & FileFlag.RunsCode || gaps.length > 0 || hasRewrites) return false;
  if (definitions.some((it) => stays(it.nameStart) && !preamble.test(it.name))) return false;
  if (exports.some((it) => stays(it.start)) || imports.some((it) => stays(it.start) && isWantedAlone(it))) return false;
  return source.layout.lists[0]!.items.every(
    (item) =>
      !stays(item.start) || preamble.test(source.slice(item)) || imports.some(({ start }) => contains(item, start)),
  );
}

/** Whether something other than an import counts on the file's being there. */
function isExpected(excision: Excision, file: SourceFile): boolean {
  const { fileNames } = livenessOf(excision.site.view.graph);
  return !!fileNames.namer(file) || supportOf(file.language).removal.isExpected(excision, file);
}

function isBindingless({ site }: Excision, { file, index }: ImportAt): boolean {
  if (file.role !== 'source' && file.role !== 'test') return false;
  const binding = file.facts.imports[index]!;
  const text = site.textOf(file).slice(binding.start, binding.start + 20);
  return supportOf(file.language).removal.isBindingless(binding, text, file);
}
