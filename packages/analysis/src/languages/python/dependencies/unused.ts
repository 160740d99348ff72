// Runtime dependencies that no import, string, script or config accounts for.
import { memoize, once } from '../../../base/collections.ts';
import { isContent } from '../../../base/file-roles.ts';
import type { FileTree } from '../../../base/file-tree.ts';
import { baseName, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { Dependency } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import { stringsIn } from '../../../graph/mentioned-names.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, UnusedDependency } from '../../../graph/support.ts';
import { importNamesOf } from '../import-names.ts';
import type { PythonProject } from '../projects.ts';
import { normalName } from '../requirements.ts';
import { isStandardModule } from '../standard-names.ts';
import { COMMON_PARTS, isUsedUnseen } from './distributions.ts';
import { isNamespacePart, isNamespacePartUsed, modulesNamedIn } from './namespaces.ts';

/** Packages that are nearly always there for another one's sake: a list that pins them is a frozen environment. */
const TRANSITIVE = new Set(
  `asgiref sqlparse markupsafe idna charset-normalizer pycparser h11 sniffio annotated-types pydantic-core zipp
   soupsieve vine`.split(/\s+/),
);
export const LOCK_FILES = ['uv.lock', 'poetry.lock', 'pdm.lock'];
const LOCKED_NEED = /(?<=\{ name = ")[\w.-]+|^[\w.-]+(?= = ["{])|(?<=^ {4}")[\w.-]+/gm;
const PLAIN_WORD = /^[a-z]+$/i;
const SETTINGS_FILE = /(?:^|[/_])(?:settings|conf(?:ig|test)?|apps)(?:\.py$|[/_])/;
const LOADS_BY_NAME =
  /^(?:\w*_(?:APPS|BACKENDS?|PLUGINS|EXTENSIONS)|__import__|importlib|import_\w+|importorskip|lazy_import|subprocess|system|which)$/;
/** A string that picks an implementation, as in `read_excel(engine="calamine")`. */
const CHOICE =
  /(?:engine|backend|parser|driver|provider|serializer|compression|features)["']?\s*[:=(]\s*["']([a-z]+)["']/gi;

export function findUnusedDependencies(context: LanguageContext<PythonProject>, graph: Graph): UnusedDependency[] {
  return context.projects.flatMap((project) => {
    const isUnread = graph.unread.some(({ file }) => file.endsWith('.py') && isWithin(project.root, file));
    const isWholeEnvironment = memoize((file: string) => isFrozen(context.tree, project, file));
    const candidates = project.dependencies.filter((it) => mayBeChosenByHand(it) && !isWholeEnvironment(it.file));
    if (isUnread || candidates.length === 0) return [];
    const files = context.files.filter(({ path }) => isWithin(project.root, path));
    const words = wordsOf(files, graph);
    const modules = once(() => modulesNamedIn(files));
    const manifests = new Set(context.projects.flatMap((it) => it.manifests));
    const needed = neededByOthers(context.tree, project);
    const isUsed = ({ name }: Dependency) =>
      needed.has(normalName(name)) ||
      (isNamespacePart(name) ? isNamespacePartUsed(name, modules()) : spellingsOf(name).some((it) => words.has(it))) ||
      [name, ...importNamesOf(name)].some((it) => isInSettings(graph, it, manifests)) ||
      project.manifests.some((path) => context.tree.read(path)?.includes(`[tool.${normalName(name)}`));
    const reason = 'no import, string, script or config names it, but another package may load it if it is installed';
    return candidates.filter((it) => !isUsed(it)).map((dependency) => ({ dependency, confidence: 'medium', reason }));
  });
}

function mayBeChosenByHand({ name, scope }: Dependency): boolean {
  return scope === 'runtime' && !isUsedUnseen(normalName(name)) && !TRANSITIVE.has(normalName(name));
}

/** Whether a file lists a whole environment, and not only what the project asks for. */
export function isFrozen(tree: FileTree, project: PythonProject, file: string): boolean {
  if (!file.endsWith('.txt')) return false;
  const pinned = project.dependencies.filter((it) => it.file === file && TRANSITIVE.has(normalName(it.name)));
  return pinned.length >= 2 || /#\s+via\b|--hash=/.test(tree.read(file) ?? '');
}

/** What a lock file shows that other packages need. To list one of these is to pin it. */
export function neededByOthers(tree: FileTree, { manifest }: PythonProject): Set<string> {
  const locks = foldersAbove(manifest).flatMap((folder) => LOCK_FILES.map((name) => tree.read(joinPath(folder, name))));
  const entries = locks.flatMap((text) => text?.split('[[package]]') ?? []);
  const installed = entries.filter((entry) => !/^source = \{ (?:editable|virtual)/m.test(entry));
  return new Set(installed.flatMap((entry) => entry.match(LOCKED_NEED) ?? []).map(normalName));
}

/** The names under which it is imported, and the part of its own name that tells it from others. */
function spellingsOf(distribution: string): string[] {
  const parts = normalName(distribution).split('-');
  const telling = parts.filter((part) => !COMMON_PARTS.has(part));
  return [
    ...importNamesOf(distribution),
    telling.join('_'),
    telling.join(''),
    ...(parts.length > 1 ? telling.slice(0, 1) : []),
  ];
}

/** The words of a page or of data are not taken for packages, unless they are no plain words. */
function isInSettings({ texts }: Graph, name: string, manifests: ReadonlySet<string>): boolean {
  return texts.filesWith(name).some((path) => !manifests.has(path) && !(PLAIN_WORD.test(name) && isContent(path)));
}

/** In lower case: each part of an outside import's name, and the first part of each string that could load a module. */
function wordsOf(files: readonly SourceFile[], graph: Graph): Set<string> {
  const words = new Set<string>();
  for (const file of files) {
    const { imports, names } = file.facts;
    graph.importTargets(file).forEach(({ kind }, index) => {
      const { specifier, name } = imports[index]!;
      const parts = specifier.toLowerCase().split('.');
      // A part of the standard library, such as `email.parser`, is no distribution.
      const isOutside = kind === 'external' && !isStandardModule(specifier);
      for (const part of isOutside ? [...parts, name.toLowerCase()] : parts.slice(0, 1)) words.add(part);
      // Starlette's test client needs it, but does not install it.
      if (parts.includes('testclient')) words.add('httpx');
    });
    if (baseName(file.path) === 'setup.py') continue;
    const loadsByName = SETTINGS_FILE.test(file.path) || names.some((it) => LOADS_BY_NAME.test(it));
    const strings = stringsIn(file.facts).filter((it) => loadsByName || !PLAIN_WORD.test(it));
    const choices = [...graph.texts.read(file.path).matchAll(CHOICE)].map((it) => it[1]!);
    for (const text of [...strings, ...choices]) words.add(text.split(/[.:]/)[0]!.toLowerCase().replaceAll('-', '_'));
  }
  return words;
}
