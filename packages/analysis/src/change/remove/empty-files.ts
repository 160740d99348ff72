// Deletes the files in which a removal leaves nothing, with the imports that only pass them on.
import { FileFlag } from '@reforge/parser';
import type { Excision } from '../../edit/remove/excision.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { packagesOf } from '../../languages/go/packages.ts';
import { nodeOf } from '../../liveness/edges.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import { bindingOf, type ImportAt, neededImports } from './loading/needed-imports.ts';

/** What may be left in a file that is empty all the same. Imports are judged by their facts. */
const PREAMBLE =
  /^(?:package\b|from __future__\b|['"]use \w+['"]|[ru]?(?:"""|''')|module\.exports\s*=\s*\{|__all__\b|#!\[)/;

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
      const imports = importsNeeding(excision, file);
      if (!imports.every((it) => isBindingless(excision, it.file, it.index))) continue;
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
  // A wildcard import of a package that is no more does not compile.
  const { graph } = site.view;
  for (const file of deleted.size > 0 ? graph.files.filter(({ family }) => family === 'jvm') : []) {
    for (const [index, target] of graph.importTargets(file).entries()) {
      const files = target.kind === 'package' ? target.files : [];
      if (files.length > 0 && files.every((it) => deleted.has(it)))
        await excision.take(file, file.facts.imports[index]!);
    }
  }
}

function isEmptied(excision: Excision, file: SourceFile): boolean {
  const { definitions, exports, imports, flags, gaps } = file.facts;
  const deletions = excision.edited.get(file)!;
  const stays = (offset: number) => !excision.isGone(file, offset);
  if (
    flags & FileFlag.RunsCode ||
    gaps.length > 0 ||
    deletions.hasRewrites ||
    /\.(?:vue|svelte|astro)$/.test(file.path)
  )
    return false;
  if (definitions.some((it) => it.name !== '__all__' && stays(it.nameStart)) || exports.some((it) => stays(it.start)))
    return false;
  const isWanted = ({ alias, visibility, kind }: (typeof imports)[number]) =>
    file.language === 'python'
      ? kind === 'runtime'
      : alias === '_' || !!visibility || (file.family === 'javascript' && !alias);
  if (imports.some((it) => stays(it.start) && isWanted(it))) return false;
  const { source } = deletions;
  return source.layout.lists[0]!.items.every(
    (item) =>
      !stays(item.start) ||
      PREAMBLE.test(source.slice(item)) ||
      imports.some(({ start }) => item.start <= start && start < item.end),
  );
}

/** Whether something other than an import counts on the file's being there. */
function isExpected(excision: Excision, file: SourceFile): boolean {
  const { site, deleted } = excision;
  const { graph } = site.view;
  const { roots, fileNames } = livenessOf(graph);
  const node = nodeOf(graph, file);
  if (/(?:^|\/)__init__\.pyi?$/.test(file.path) || fileNames.namer(file)) return true;
  if (file.family === 'jvm') return false;
  if (file.language === 'rust')
    return !site.importsOf(file).some((it) => it.file.facts.imports[it.index]!.specifier.startsWith('mod '));
  // Without a manifest, every file is taken to run, which says nothing of this one.
  const isEntry = !!file.project && Object.values(roots.tiers).some((it) => it.has(node));
  if (file.language !== 'go') return isEntry || roots.doubts.has(node);
  const isImported = () => site.importsOf(file).some((it) => !excision.isGone(it.file, bindingOf(it).start));
  const { text } = excision.edited.get(file)!.source;
  const hasFellow = packagesOf(graph.program)
    .of(file)
    .built.findLast((it) => it !== file && !deleted.has(it));
  return hasFellow
    ? /^\/\/go:generate|^(?:\/\/|\/\*)\s*Package /m.test(text)
    : isImported() || /^\/\/go:generate/m.test(text);
}

/** The imports that stay and would lead nowhere. Those of a package do not need any one of its files. */
function importsNeeding(excision: Excision, file: SourceFile): ImportAt[] {
  if (file.language === 'go' || file.family === 'jvm') return [];
  return excision.site.importsOf(file).filter((it) => !excision.isGone(it.file, bindingOf(it).start));
}

/** `export *`, a glob, or a `mod` that is no public API: with nothing behind it, nothing can be using it. */
function isBindingless({ site }: Excision, file: SourceFile, index: number): boolean {
  const { name, specifier, start } = file.facts.imports[index]!;
  if (file.role !== 'source' && file.role !== 'test') return false;
  const text = site.textOf(file).slice(start, start + 20);
  if (specifier.startsWith('mod ')) return !text.startsWith('pub mod') || file.project?.kind !== 'library';
  return file.family === 'javascript' ? /^export\s+(?:type\s+)?\*\s+from/.test(text) : name === '*';
}
