// The files in which a shared function could live, best first, and what rules one out.
import { dialectOf } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, stemOf, withoutExtension } from '../../base/paths.ts';
import { wordsIn } from '../../base/words.ts';
import type { Copy } from '../../edit/merge/copy.ts';
import { usesOf } from '../../edit/references.ts';
import { importsOf } from '../../edit/remove/site.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Family } from './family.ts';
import { rulesOf } from './pages.ts';

const UTILITY =
  /(?:^|[/_.-]|(?<=[a-z])(?=[A-Z]))(?:[uU]til(?:s|ity|ities)?|[hH]elpers?|lib|[sS]hared|[cC]ommon|[bB]ase)(?:[/_.-]|$)/;
/** Files that stand side by side, each for one page or route. */
const SCREEN = /(?:^|\/)(?:pages|routes|routers|controllers|screens|commands)\/|[._](?:route|controller)s?\.\w+$/;
const LOADS_BY_NAME = /(?:import\w*|require|load_?[mM]odule|_location)\(\s*(?:[^'"\s]|['"][^'"]*['"]\s*[+%.])/;
/** Such a folder may be shipped without the code beside it. */
const SCRIPTS = /^(?:.*\/)?(?:scripts|bin)(?=\/|$)/;
/** Each folder in one of these is deployed, or run, by itself. */
const FUNCTIONS = /^(?:.*\/)?(?:supabase\/functions|lambdas?|cloud-?functions|examples?|samples?)\/(?!_)[^/]+(?=\/)/;
const DEPLOYS = /^(?:Dockerfile|deno\.jsonc?|serverless\.ya?ml|function\.json|Procfile|requirements\.txt)$/;
/** A step of history must go on doing what it did, whatever becomes of the rest. */
const HISTORY = /(?:^|\/)(?:migrations?|alembic\/versions)\/[^/]*\d{3}/;

/** Equal for the files that are built and shipped together. */
export function unitOf({ tree }: Graph, { path, project }: Pick<SourceFile, 'path' | 'project'>): string {
  if (HISTORY.test(path)) return path;
  const root = project?.root ?? '';
  const inner = foldersAbove(path).filter((it) => it !== root && isWithin(root, it));
  const deployed = inner.find((folder) => tree.filesIn(folder).some((it) => DEPLOYS.test(baseName(it))));
  const byPlace = FUNCTIONS.exec(path)?.[0];
  return deployed ?? (byPlace && isWithin(root, byPlace) ? byPlace : root);
}

export function homesFor(graph: Graph, { copies, level, added }: Family, topic: string): string[] {
  const files = [...new Set(copies.map(({ page }) => page.file))];
  if (level !== 'top' || files.length === 1) return files.slice(0, 1).map(({ path }) => path);
  const [lead] = copies as [Copy];
  const { homes } = rulesOf(lead.page);
  const common = foldersAbove(files[0]!.path).find((folder) => files.every(({ path }) => isWithin(folder, path)))!;
  const claim = memoize((copy: Copy) => claimOf(graph, copy, files, added.length === 0));
  const ranked = copies.toSorted((a, b) => claim(b) - claim(a));
  const pathsOf = (some: readonly Copy[]) => some.map(({ page }) => page.file.path);
  const isOneFolder = homes.sharesFolder && files.every(({ path }) => folderOf(path) === common);
  const owners = pathsOf(ranked.filter((it) => isOneFolder || claim(it) >= GOOD_CLAIM));
  const root = SCRIPTS.exec(common)?.[0] ?? unitOf(graph, files[0]!);
  const above = foldersAbove(`${common}/x`.replace(/^\//, '')).filter((it) => isWithin(root, it));
  const open = above.filter((it) => !isScanned(graph, it, files));
  const kept = open
    .slice(0, homes.looksUp ? undefined : 1)
    .flatMap((folder) => homes.foldersFor(lead).map((it) => joinPath(folder, it)));
  const isKeeping = homes.foldersFor(lead).includes(baseName(common));
  const folders = [...(isKeeping ? [common] : []), ...kept.filter((it) => graph.tree.hasFolder(it))];
  const general = open.slice(0, 2).flatMap((it) => homes.modulesFor(lead, it, undefined));
  const own = folders.slice(0, 2).flatMap((it) => homes.modulesFor(lead, it, wordsIn(topic)));
  const exists = (path: string) => graph.program.fileAt(path) !== undefined;
  const isNear = (path: string) => folderOf(path) === common;
  return [
    ...new Set([
      ...owners,
      ...general.filter((it) => exists(it) && isNear(it)),
      ...own,
      ...open
        .slice(0, 2)
        .flatMap((it) => [
          ...homes.modulesFor(lead, it, undefined).slice(0, 1),
          ...homes.modulesFor(lead, it, wordsIn(topic)),
        ]),
      // What the code needs may lie in a copy's own file, or the language may have no modules to spare.
      ...pathsOf(ranked.filter((it) => claim(it) >= 0)),
    ]),
  ];
}

const GOOD_CLAIM = 1;

/** How naturally the other files would take the function from this copy's. Below zero, they must not. */
function claimOf(
  graph: Graph,
  { page: { file, tokens }, symbol, place, name }: Copy,
  files: readonly SourceFile[],
  isUnchanged: boolean,
): number {
  const others = files.filter((it) => it !== file);
  const importers = new Set(importsOf(graph, file).map((it) => it.file));
  if (isEntry(graph, file) || (file.role !== 'source' && others.some(({ role }) => role === 'source'))) return -1;
  const uses = symbol === NO_SYMBOL || place !== 'top' ? [] : usesOf(graph, symbol);
  const users = new Set(uses.map((it) => it.file).filter((it) => it !== file)).size;
  const isNamedAfter =
    isUnchanged &&
    !/(?:Page|Screen|Route)$/.test(name) &&
    place === 'top' &&
    wordsIn(stemOf(file.path)).join() === wordsIn(name).join();
  const isUtility = UTILITY.test(file.path.split('/').slice(-2).join('/'));
  if (!isNamedAfter && !isUtility && (SCREEN.test(file.path) || tokens.some(({ isMarkup }) => isMarkup))) return -1;
  const isOffered = isUnchanged && users > 0 && !rulesOf({ file }).homes.sharesFolder;
  const reasons = [others.every((it) => importers.has(it)), isNamedAfter, isUtility && place === 'top'];
  return Math.max(2 * reasons.filter(Boolean).length, Number(isOffered)) * GOOD_CLAIM + users / (users + 1);
}

export function whyUnfit({ tree, program }: Graph, home: string): string | undefined {
  const file = program.fileAt(home);
  if (file)
    return file.role === 'generated' || file.facts.gaps.length > 0 ? 'is generated, or cannot be read' : undefined;
  const stem = withoutExtension(home);
  const isRival = (path: string) =>
    path === home || (!!dialectOf(path) && withoutExtension(path).toLowerCase() === stem.toLowerCase());
  return tree.hasFolder(stem) || tree.filesIn(folderOf(home)).some(isRival)
    ? 'would hide a file or a folder of its name'
    : undefined;
}

/** A framework or a command loads it by its path, and may read all that it exports. */
export function isEntry(graph: Graph, file: SourceFile): boolean {
  // Without a manifest every file is taken to run, which says nothing.
  if (!file.project && importsOf(graph, file).length > 0) return false;
  return (
    supportOf(file.language).loading.unit === 'module' && livenessOf(graph).roots.tiers.entry.has(fileNode(graph, file))
  );
}

/** Whether code may load every file in the folder: it is a folder of routes that nothing imports, or something lists it. */
function isScanned(graph: Graph, folder: string, files: readonly SourceFile[]): boolean {
  const lister = supportOf(files[0]!.language).moving?.folderScans?.lister;
  const isLoose = (it: SourceFile) =>
    it.role === 'source' && importsOf(graph, it).every(({ file }) => file.role === 'test');
  if (!lister) return false;
  if (SCREEN.test(`${folder}/`) && files.some(isLoose)) return true;
  const lists = ({ facts, path }: SourceFile) => {
    const text = graph.texts.read(path);
    if (!facts.names.some((it) => lister.test(it)) || !LOADS_BY_NAME.test(text)) return false;
    const named = [...text.matchAll(/(?<=["'/])[\w-]+(?=["'/])/g)].map(([word]) => word);
    // One that names no folder beside it lists its own.
    const listsOwn = !named.some((it) => graph.tree.hasFolder(joinPath(folderOf(path), it)));
    return folderOf(path) === folder ? listsOwn : named.includes(baseName(folder));
  };
  return graph.files.some((it) => it.family === files[0]!.family && lists(it));
}
