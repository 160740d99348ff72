// The files to which a path that is made at run time could lead.
import { append, closure, groupBy, memoize, once } from '../../base/collections.ts';
import { baseName, folderOf, joinPath } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, Roots } from '../../graph/support.ts';
import { COMPONENT, SCRIPT } from './extensions.ts';
import { doubtAll, importsAny } from './frameworks/finders/finder.ts';
import type { Package } from './manifests.ts';
import { packageName } from './module-locator.ts';
import { locatorOf } from './resolver.ts';

const WRITES_FILE = /^(?:(?:write|output|append)(?:Text)?File(?:Sync)?|createWriteStream|resolveId|onLoad|Bun)$/;
/** Each of these is a `require` by another name. */
const importsLoader = importsAny('import-{fresh,from,cwd,from-esm} importx bundle-require tsx/esm/api tsx/cjs/api');
const compilesOnLoad = importsAny('jiti importx bundle-require tsx ts-node vite');

export function doubtComputedLoads(context: LanguageContext<Package>, graph: Graph, roots: Roots): void {
  /** What has been searched for in which project. The first doubt stands, so a second search would add nothing. */
  const searched = new Set<string>();
  const writesFiles = memoize((project: Project | undefined) =>
    filesOf(project).some(({ role, facts }) => role === 'source' && facts.names.some((it) => WRITES_FILE.test(it))),
  );

  /** The projects that depend on each, by their manifest or by an import. */
  const directUsers = once(findDirectUsers);
  const usersOf = memoize((project: Project | undefined) => closure([project], (it) => directUsers().get(it) ?? []));
  const byName = groupBy(context.projects, ({ name }) => name);
  const byProject = groupBy(context.files, ({ project }) => project);

  /** A package that loads by a path may be handed one by any project that uses it. */
  function addLoads(loader: SourceFile): void {
    const doubt = `${baseName(loader.path)} loads modules by a computed path`;
    const patterns = loader.facts.imports.flatMap((_, index) => openPattern(loader, index) ?? []);
    for (const pattern of importsLoader(loader) ? ['*', ...patterns] : patterns) {
      const isRelative = pattern.startsWith('.') || pattern.startsWith('/');
      for (const project of isRelative ? [loader.project] : usersOf(loader.project)) {
        const mayBeTyped = project !== loader.project || loader.language === 'typescript' || compilesOnLoad(loader);
        doubtMatches(project, pattern, mayBeTyped, doubt);
      }
    }
  }

  /** Code that lists or serves a folder, or makes a path into it. */
  function addReads(reader: SourceFile): void {
    for (const glob of directivesOf(reader, 'reads ')) {
      const location = locatorOf(context).locate(glob, reader.path);
      for (const path of 'paths' in location ? location.paths : []) {
        const file = COMPONENT.test(path) ? undefined : graph.program.fileAt(path);
        if (file?.family === reader.family)
          roots.doubtIfUnloaded(file, `${baseName(reader.path)} reads files of its folder by a computed path`);
      }
    }
  }

  /** Where generated code will lie is not known, so its imports are matched by their ends. */
  function addWrites(writer: SourceFile): void {
    const specifiers = directivesOf(writer, 'writes ').filter((it) => /^(?:[./*]|[@~]\/|src\/)/.test(it));
    if (specifiers.length === 0 || COMPONENT.test(writer.path) || !writesFiles(writer.project)) return;
    const doubt = `${baseName(writer.path)} may write code that imports its file`;
    for (const specifier of specifiers) doubtMatches(writer.project, specifier, true, doubt);
  }

  /** The pattern of a computed import, if it may mean more than the files that it was resolved to. */
  function openPattern(loader: SourceFile, index: number): string | undefined {
    if (!isPattern(loader, index)) return undefined;
    const { specifier, start } = loader.facts.imports[index]!;
    if (graph.texts.read(loader.path).startsWith('import.meta.glob', start)) return undefined;
    const isOutside = (name: string) => name === packageName(specifier) && !byName.has(name);
    if (specifier.includes('node_modules/') || loader.project?.dependencies.some(({ name }) => isOutside(name)))
      return undefined;
    if (graph.importTargets(loader)[index]!.kind !== 'files') return specifier;
    // A computed part may have slashes in it.
    return specifier.startsWith('.') ? `/${joinPath(folderOf(loader.path), specifier)}` : undefined;
  }

  /** A path with no fixed part can lead to any file that Node can run, but not into a bundle. */
  function doubtMatches(project: Project | undefined, pattern: string, mayBeTyped: boolean, doubt: string): void {
    const key = `${project?.manifest} ${mayBeTyped} ${pattern}`;
    if (searched.has(key)) return;
    searched.add(key);
    const end = knownEnd(pattern);
    if (/[^*/.@~]/.test(end)) {
      const matches = filesOf(project).filter(({ path }) => endsAs(path, end));
      if (!end.includes('*') || pattern.startsWith('*')) doubtAll(graph, roots, matches, doubt);
      else for (const file of matches) roots.doubtIfUnloaded(file, doubt);
      return;
    }
    const loadable = mayBeTyped ? /\.[cm]?[jt]s$/ : /\.[cm]?js$/;
    for (const file of filesOf(project)) if (loadable.test(file.path)) roots.doubtIfUnloaded(file, doubt);
  }

  function filesOf(project: Project | undefined): SourceFile[] {
    return byProject.get(project) ?? [];
  }

  function findDirectUsers(): Map<Project | undefined, (Project | undefined)[]> {
    const users = new Map<Project | undefined, (Project | undefined)[]>();
    for (const [user, files] of byProject) {
      const declared = user?.dependencies.flatMap(({ name }) => byName.get(name) ?? []) ?? [];
      const imported = files.flatMap((file) => graph.importEdges(file).map(({ to }) => to.project));
      for (const used of new Set([...declared, ...imported])) append(users, used, user);
    }
    return users;
  }

  for (const file of context.files.filter(({ role }) => role === 'source')) {
    addLoads(file);
    addReads(file);
    addWrites(file);
  }
}

function directivesOf({ facts }: SourceFile, verb: string): string[] {
  return [...new Set(facts.directives)].filter((it) => it.startsWith(verb)).map((it) => it.slice(verb.length));
}

/** What a pattern says of a source file's path: no scheme, query, extension, alias, or folder of a build. */
function knownEnd(pattern: string): string {
  return pattern
    .replace(/\\+/g, '/')
    .replace(/^file:|\?.*/g, '')
    .replace(/^(?:.*\/)?(?:\.\.?|[@~]|dist|build|out)\/|^\*\/lib\//, '')
    .replace(/^\/+/, '')
    .replace(SCRIPT, '');
}

/** Whether the module, with or without its extension or its `index`, has a path that ends so. `*` is any text. */
function endsAs(path: string, end: string): boolean {
  const stem = `/${path.replace(SCRIPT, '')}`;
  const parts = (end.startsWith('*') ? end : `/${end}`).split('*');
  const last = parts.pop()!;
  return [`/${path}`, stem, stem.replace(/\/index$/, '')].some((text) => {
    let at = 0;
    for (const part of parts) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return text.slice(at).endsWith(last);
  });
}
