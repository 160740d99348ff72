// Libraries that are copied into a project: scripts that its pages load, and the components that shadcn's command writes.
import { derived } from '../../base/collections.ts';
import { parseJson } from '../../base/json.ts';
import { asText, valueAt } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

const SERVED = /^(?:static|staticfiles|public|assets|www|wwwroot|htdocs|webapp|webroot|resources|media)$/i;
/** The others may also be the name of a whole site, and hold its manifest. */
const ONLY_SERVED = /^(?:static|public)$/i;
const LIBRARIES = /^(?:libs|libraries|vendors|externals?|3rd-?party|dist)$/i;
/** A project's own modules are often built from these, so `lib` says nothing in them. */
const BUILT_FROM = /^(?:assets|resources)$/i;
/** As in `jquery-3.7.1.js` and `select2-4.0/`. */
const VERSIONED_NAME = /(?:^|[a-z][-_.@])v?\d+\.\d+/i;
/** The comments with which a file opens, perhaps inside the function that wraps it. */
const BANNER = /^(?:[^\n/]{0,80}\n){0,3}[^\n/]{0,80}((?:\s*(?:\/\*[\s\S]*?(?:\*\/|$)|\/\/.*))+)/;
const BANNER_LENGTH = 3000;
const CREDITED = /\bcopyright\b|\(c\)|©|\blicen[cs]e|https?:/i;
const KEPT_BY_MINIFIERS = /\/\*!|@(?:license|licstart|preserve)\b/;
const LICENCE_VERSION = /\b(?:licen[cs]e|[al]?gpl|apache|mpl|epl|eupl|by(?:-\w\w)*)\b[^\n]*/gi;
const VERSION = /(?:\bv|\bversion:?\s+)\d+\.\d+|\s\d{1,2}\.\d{1,2}\.\d{1,3}(?![\d.])/i;
const NOT_TO_BE_EDITED = /\bdo not (?:edit|modify) this file\b/i;
const UNCHECKED = [/\beslint-disable\s*\*\//, /@ts-nocheck\b/, /\bcopyright\b/i];
const BUNDLED =
  /\bwebpack(?:Jsonp|Bootstrap|Chunk|Universal)|__webpack_|\btypeof define ===? ?.function. ?&& ?define\.amd/;
/** Outside the folders that are served, a shorter file with a version in its banner is more often the project's own. */
const LONG_SCRIPT = 300;
/** They name no library, and any banner may have them. */
const GENERIC_NAME =
  /^(?:main|code|project|source|client|server|site|core|docs|frontend|backend|scripts?|styles?|admin|index|common|custom|themes?|pages?)$/;

export function isCopied(graph: Graph, file: SourceFile): boolean {
  return (
    isCopiedScript(graph, file) || isUnchecked(graph, file) || kitsIn(graph).some((kit) => isOfKit(graph, kit, file))
  );
}

/** A long file under someone's copyright, with no relative import, for which both linter and compiler are turned off. */
function isUnchecked(graph: Graph, { path, facts }: SourceFile): boolean {
  if (facts.lineStarts.length < LONG_SCRIPT || facts.imports.some(({ specifier }) => specifier.startsWith('.')))
    return false;
  const banner = BANNER.exec(graph.texts.read(path).slice(0, BANNER_LENGTH))?.[1] ?? '';
  return UNCHECKED.every((mark) => mark.test(banner)) && !namesOwner(graph, path, banner);
}

export function isCopiedScript(graph: Graph, file: SourceFile): boolean {
  if (!/\.m?js$/.test(file.path)) return false;
  // What imports the code around it was written for that code.
  const staysIn = (folder: string) => graph.importEdges(file).every(({ to }) => isWithin(folder, to.path));
  const folders = foldersAbove(file.path).reverse();
  const isAboveProject = (folder: string) => isWithin(folder, file.project?.root ?? '');
  const served = folders.findIndex((it) => (isAboveProject(it) ? ONLY_SERVED : SERVED).test(baseName(it)));
  if (served < 0)
    return file.facts.lineStarts.length >= LONG_SCRIPT && hasBanner(graph, file, false) && staysIn(file.path);
  const isBuiltFrom = !folders.some((it) => SERVED.test(baseName(it)) && !BUILT_FROM.test(baseName(it)));
  const library = folders.slice(served + 1).find((folder) => {
    const name = baseName(folder);
    return (
      LIBRARIES.test(name) ||
      (name === 'lib' && !isBuiltFrom) ||
      VERSIONED_NAME.test(name) ||
      releasesIn(graph).has(folder)
    );
  });
  if (library !== undefined) return staysIn(library);
  return (VERSIONED_NAME.test(baseName(file.path)) || hasBanner(graph, file, true)) && staysIn(folderOf(file.path));
}

/** The folders into which a release was unpacked: `katex/` holds `katex.min.js`. */
const releasesIn = derived((graph: Graph) => {
  const holders = (path: string) =>
    foldersAbove(path).filter((folder) => {
      const name = squeezed(baseName(folder));
      return isTelling(name) && squeezed(baseName(path)).startsWith(name) && !namesOwner(graph, path, name);
    });
  return new Set(graph.tree.paths.filter((path) => path.endsWith('.min.js')).flatMap(holders));
});

/** A licence alone is no sign, since many projects put theirs on every file. */
function hasBanner(graph: Graph, { path }: SourceFile, isServed: boolean): boolean {
  const head = graph.texts.read(path).slice(0, BANNER_LENGTH);
  const banner = BANNER.exec(head)?.[1] ?? '';
  if (isServed && (NOT_TO_BE_EDITED.test(banner) || BUNDLED.test(head))) return true;
  const hasVersion = VERSION.test(banner.replace(LICENCE_VERSION, ''));
  const isReleased = hasVersion || KEPT_BY_MINIFIERS.test(banner) || graph.tree.has(path.replace(/\.m?js$/, '.min$&'));
  return (isServed ? isReleased : hasVersion) && CREDITED.test(banner) && !namesOwner(graph, path, banner);
}

/** Whether a text names a project that holds the path. */
function namesOwner({ projects }: Graph, path: string, text: string): boolean {
  const names = projects.filter(({ root }) => isWithin(root, path)).map(({ name }) => squeezed(baseName(name)));
  return names.some((name) => isTelling(name) && squeezed(text).includes(name));
}

function squeezed(text: string): string {
  return text.toLowerCase().replace(/[^a-z0-9]/g, '');
}

function isTelling(name: string): boolean {
  return name.length > 3 && !GENERIC_NAME.test(name);
}

const SOURCE_FOLDERS = ['src', '', 'app', 'resources/js', 'client/src'];

/** Where `components.json` has its command put the components, and the helpers that come with those. */
interface Kit {
  folder: string;
  helpers: string[];
}

const kitsIn = derived(({ tree }: Graph): Kit[] =>
  tree.named('components.json').flatMap((path) => {
    if (!tree.read(path)?.includes('"aliases"')) return [];
    const aliases = valueAt(tree.parse(path, parseJson), 'aliases');
    const alias = (name: string) => asText(valueAt(aliases, name));
    const written = alias('ui') || (alias('components') && `${alias('components')}/ui`);
    if (!written) return [];
    // An alias starts with a mark for the source folder, as in `@/ui`, or with a marked folder, as in `$lib/ui`.
    const parts = written.replace(/^[$#@~](?=\w)/, '').split('/');
    const tails = parts.map((_, at) => parts.slice(at).join('/'));
    const places = tails.flatMap((tail) => SOURCE_FOLDERS.map((it) => joinPath(folderOf(path), it, tail)));
    const folder = places.find((it) => tree.hasFolder(it));
    const helpers = ['utils', 'hooks', 'lib'].map((name) => baseName(alias(name) || name).replace(/\.\w+$/, ''));
    return folder === undefined ? [] : { folder, helpers };
  }),
);

/** The registry's names are in lower case, and its components know nothing of the application. */
function isOfKit(graph: Graph, { folder, helpers }: Kit, file: SourceFile): boolean {
  if (!isWithin(folder, file.path) || !/^[a-z][a-z\d-]*[./]/.test(relativeTo(folder, file.path))) return false;
  const isHelper = (path: string) =>
    [path.replace(/\.\w+$/, ''), ...foldersAbove(path).slice(0, 2)].some((it) => helpers.includes(baseName(it)));
  return graph.importEdges(file).every(({ to }) => isWithin(folder, to.path) || isHelper(to.path));
}
