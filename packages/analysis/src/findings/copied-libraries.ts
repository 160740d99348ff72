// Other people's code that was copied into the repository. It is analysed like the rest, but nobody there would rework it.
import { derived, memoize } from '../base/collections.ts';
import { settingMatcher } from '../base/file-roles.ts';
import { folderOf, foldersAbove, groupWithin, isWithin } from '../base/paths.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/resolve/program.ts';

const LICENCE = /(?:^|\/)(?:licen[cs]e|copying)(?:[._-]\w+)?(?:\.(?:txt|md))?$/i;
/** A larger part of a project, under a licence of its own, is more likely an edition of it. */
const MAX_LICENSED_SHARE = 0.25;

/** `[scan] include` claims a file as the user's own. */
export const isCopiedLibrary = derived((graph: Graph): ((file: SourceFile) => boolean) => {
  const isClaimed = settingMatcher(graph.settings.scan.include, graph.settings.base);
  const isLicensedApart = licensedApart(graph);
  return memoize(
    (file: SourceFile) =>
      file.role === 'source' &&
      (isLicensedApart(file) || (graph.supportOf(file.language).isCopied?.(graph, file) ?? false)) &&
      !isClaimed(file.path),
  );
});

/** A folder inside a project that has a licence but no manifest, and imports nothing of the rest. */
function licensedApart(graph: Graph): (file: SourceFile) => boolean {
  const licensed = new Set(graph.tree.paths.filter((path) => LICENCE.test(path)).map(folderOf));
  licensed.delete('');
  for (const { root } of graph.projects) for (const folder of foldersAbove(`${root}/.`)) licensed.delete(folder);
  if (licensed.size === 0) return () => false;
  const sources = graph.files.filter(({ role }) => role === 'source');
  const within = groupWithin(sources, ({ path }) => path);
  const isLibrary = memoize((folder: string) => {
    const files = within.get(folder)!;
    const { project } = files[0]!;
    return (
      project !== undefined &&
      files.length <= MAX_LICENSED_SHARE * (within.get(project.root)?.length ?? 0) &&
      files.every((file) => graph.importEdges(file).every(({ to }) => isWithin(folder, to.path)))
    );
  });
  return ({ path }) => foldersAbove(path).some((folder) => licensed.has(folder) && isLibrary(folder));
}
