// Other people's code that was copied into the repository. It is analysed like the rest, but nobody there would rework it.
import { derived, groupBy, memoize, once } from '../base/collections.ts';
import { settingMatcher } from '../base/file-roles.ts';
import { folderOf, foldersAbove, groupWithin, isWithin } from '../base/paths.ts';
import { wordsIn } from '../base/words.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/resolve/program.ts';

const LICENCE = /(?:^|\/)(?:licen[cs]e|copying)(?:[._-]\w+)?(?:\.(?:txt|md))?$/i;
/** A larger part of a project, under a licence of its own, is more likely an edition of it. */
const MAX_LICENSED_SHARE = 0.25;
const MIN_SHELF = 3;
/** The part of a package's name that says whose it is: `org.example`, `io.github.ann`. */
const NAMESPACE = /^\w{2,3}\.git(?:hub|lab)\.\w+|^\w+\.\w+/;
const HOLDER = /\bcopyright\W+(?:c\W+)?\d{4}[\d\s,-]*([^\n<(.,]+)/i;
const HEADER_LENGTH = 1000;
const SAMPLED_HEADERS = 20;

/** `[scan] include` claims a file as the user's own. */
export const isCopiedLibrary = derived((graph: Graph): ((file: SourceFile) => boolean) => {
  const isClaimed = settingMatcher(graph.settings.scan.include, graph.settings.base);
  const isLicensedApart = licensedApart(graph);
  const isForeign = inForeignPackage(graph);
  return memoize(
    (file: SourceFile) =>
      file.role === 'source' &&
      (isLicensedApart(file) || isForeign(file) || (graph.supportOf(file.language).isCopied?.(graph, file) ?? false)) &&
      !isClaimed(file.path),
  );
});

/** A folder inside a project that has a licence but no manifest, and imports only from others like it. */
function licensedApart(graph: Graph): (file: SourceFile) => boolean {
  const licensed = new Set(graph.tree.paths.filter((path) => LICENCE.test(path)).map(folderOf));
  licensed.delete('');
  for (const { root } of graph.projects) for (const folder of foldersAbove(`${root}/.`)) licensed.delete(folder);
  if (licensed.size === 0) return () => false;
  const sources = graph.files.filter(({ role }) => role === 'source');
  const within = groupWithin(sources, ({ path }) => path);
  const isLicensed = ({ path }: SourceFile) => foldersAbove(path).some((it) => licensed.has(it));
  const shelves = groupBy(licensed, folderOf);
  // In a folder of libraries, one may have lost its licence.
  const isNeighbour = (folder: string, { path }: SourceFile) =>
    folderOf(folder) !== '' && shelves.get(folderOf(folder))!.length >= MIN_SHELF && isWithin(folderOf(folder), path);
  const isLibrary = memoize((folder: string) => {
    const files = within.get(folder)!;
    const { project } = files[0]!;
    return (
      project !== undefined &&
      files.length <= MAX_LICENSED_SHARE * (within.get(project.root)?.length ?? 0) &&
      files.every((file) => graph.importEdges(file).every(({ to }) => isLicensed(to) || isNeighbour(folder, to)))
    );
  });
  return ({ path }) => foldersAbove(path).some((folder) => licensed.has(folder) && isLibrary(folder));
}

/** A file outside the repository's namespace, under the copyright of someone whom its licence and own files do not name. */
function inForeignPackage({ files, texts, tree }: Graph): (file: SourceFile) => boolean {
  const namespaceOf = ({ facts }: SourceFile) => NAMESPACE.exec(facts.packageName)?.[0];
  const packaged = files.filter((file) => file.role === 'source' && namespaceOf(file));
  const namespaces = groupBy(packaged, namespaceOf);
  const isSmall = (some: readonly SourceFile[]) => some.length <= MAX_LICENSED_SHARE * packaged.length;
  const own = [...namespaces.values()].filter((some) => !isSmall(some)).flat();
  const headerOf = (path: string) => texts.read(path).slice(0, HEADER_LENGTH);
  const credits = once(() => {
    const step = Math.ceil(own.length / SAMPLED_HEADERS);
    const sample = own.filter((_, at) => at % step === 0).map(({ path }) => headerOf(path));
    const licences = tree.paths.filter((path) => folderOf(path) === '' && LICENCE.test(path));
    return wordsIn([...sample, ...licences.map((path) => tree.read(path) ?? '')].join(' ')).join(' ');
  });
  return (file) => {
    const namesakes = namespaces.get(namespaceOf(file));
    if (own.length === 0 || !namesakes || !isSmall(namesakes)) return false;
    const holder = HOLDER.exec(headerOf(file.path))?.[1];
    return holder !== undefined && !credits().includes(wordsIn(holder).join(' '));
  };
}
