// What a change touches: the subprojects that it can break, and which checks can speak for each changed file.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, TOP_LEVEL } from '@reforge/parser/internal';
import { groupBy, memoize } from '../../base/collections.ts';
import { isUnsupportedSource } from '../../base/file-roles.ts';
import { baseName, compareText, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { FileEdit } from '../../edit/draft.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Build } from '../../languages/contract/builds.ts';
import type { ReportedTest } from '../../languages/contract/testing.ts';
import { SUPPORTS, supportOf } from '../../languages/index.ts';
import { holdsTests } from '../../queries/gates/test-files.ts';
import { testsReaching } from '../../queries/gates/tests-reaching.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { viewAfter } from '../../workspace/overlay.ts';
import { type Compilation, isCheckedBy } from './compiled-files.ts';
import { loadedBy, loadersOf, usersOf, withImporters } from './loading.ts';
import { filesOfTest } from './reported-tests.ts';

/** Ask before the edits are written. */
export async function findAffected(
  root: string,
  edits: readonly FileEdit[],
  options: AnalysisOptions = {},
): Promise<Affected> {
  const view = await openView(root, options).catch((error) => {
    if (error instanceof ReforgeError && error.code === 'TOO_LARGE') return undefined;
    throw error;
  });
  if (!view) return unknown(edits);
  const after = await viewAfter(view, edits, options);
  return new AffectedFiles(view, after.graph, edits);
}

export type Affected = Pick<AffectedFiles, keyof AffectedFiles>;

/** All paths are from the root. Subprojects outside it are left out. */
export class AffectedFiles {
  /** The changed files that are program source, in a language that is analysed or not. */
  readonly sources: string[];
  readonly builds: Build[];
  /** One file of each other subproject that uses the changed files, directly or not. */
  readonly dependents: string[];
  /** A changed file is a test, or supports tests. */
  readonly changesTests: boolean;
  /** A file outside the root uses a changed one, directly or not. */
  isUsedOutside = false;
  readonly #view: View;
  readonly #before: Graph;
  readonly #after: Graph;
  /** Locating a path asks the disk, so each is asked once. */
  readonly #locate = memoize((file: string) => this.#view.locate(file));

  constructor(view: View, after: Graph, edits: readonly FileEdit[]) {
    this.#view = view;
    this.#before = view.graph;
    this.#after = after;
    this.sources = sourcesIn(edits);
    this.changesTests = [view.graph, after].some((graph) => this.#changedIn(graph).some(({ role }) => role === 'test'));
    const data = edits
      .map(({ file }) => this.#locate(file))
      .filter((it) => !dialectOf(it) && !/\.(?:mdx?|rst)$/.test(it));
    const builds = new Map<string, Build>();
    const dependents = new Map<string | undefined, string>();
    for (const graph of [this.#before, after]) {
      const changed = this.#changedIn(graph);
      const owners = new Set(changed.map(({ project }) => project));
      for (const file of withImporters(graph, [...changed, ...readersOf(graph, data)])) {
        this.isUsedOutside ||= !view.includes(file.path);
        if (!view.includes(file.path)) continue;
        if (file.project && !owners.has(file.project)) dependents.set(file.project.manifest, view.show(file.path));
        const own = file.project ? supportOf(file.language).builds.commandsFor(file.project, graph, file.path) : [];
        for (const build of own.filter(({ folder }) => view.includes(folder)))
          builds.set(`${build.folder}\0${build.command}`, { ...build, folder: view.show(build.folder) });
      }
    }
    this.builds = [...builds].sort(([a], [b]) => compareText(a, b)).map(([, build]) => build);
    this.dependents = [...dependents.values()];
  }

  /** The test files in a folder that are nearest to the change and there on both sides of it, and their share of all. */
  nearestTests(folder: string): { files: string[]; share: number } {
    const isThere = ({ path }: SourceFile) => isWithin(this.#locate(folder), path) && this.#after.tree.has(path);
    const nearest = testsReaching(this.#before, { files: this.#changedIn(this.#before) })
      .map(({ file }) => file)
      .filter((it) => holdsTests(it) && isThere(it));
    const all = this.#before.files.filter((it) => holdsTests(it) && isThere(it));
    return { files: nearest.map(({ path }) => this.#view.show(path)), share: nearest.length / all.length };
  }

  /** The changed files, and those that use one on either side of the change. */
  withUsers(): string[] {
    const users = [this.#before, this.#after].flatMap((graph) =>
      this.#changedIn(graph).flatMap((file) => [...usersOf(graph, file)]),
    );
    return [...new Set([...this.sources, ...users.map(({ path }) => this.#view.show(path))])];
  }

  /** Every test file that loads a changed one, on either side of the change. */
  loadingTests(): string[] {
    const tests = [this.#before, this.#after].flatMap((graph) => [...loadersOf(graph, this.#changedIn(graph))]);
    return [...new Set(tests.filter(holdsTests).map(({ path }) => this.#view.show(path)))];
  }

  /** The folders of the packages that hold these changed files, and that a bundler could build. */
  packagesOf(files: readonly string[]): string[] {
    const folders = files.flatMap((file) => {
      const path = this.#locate(file);
      const project = (this.#after.program.fileAt(path) ?? this.#before.program.fileAt(path))?.project;
      return project && supportOf(project.language).builds.bundlerEntries ? project.root : [];
    });
    return [...new Set(folders)].filter((it) => this.#view.includes(it)).map((it) => this.#view.show(it));
  }

  /** The files that hold a test which a runner in `folder` reported. */
  filesOf(test: ReportedTest, folder: string): string[] {
    return filesOfTest(this.#view, this.#after, test, folder).map(({ path }) => this.#view.show(path));
  }

  /** The changed files that some passed test loads. A deleted file counts if such a test loaded it before. */
  testedBy(tests: readonly (ReportedTest & { status: string })[], folder: string): Set<string> {
    const loaded = [this.#before, this.#after].map((graph) => {
      const outcomes = tests.flatMap((test) =>
        filesOfTest(this.#view, graph, test, folder).map((file) => ({ file, hasPassed: test.status === 'passed' })),
      );
      const entries = [...groupBy(outcomes, ({ file }) => file)]
        .filter(([, own]) => own.some(({ hasPassed }) => hasPassed))
        .map(([file, own]) => ({ file, ranWhole: own.every(({ hasPassed }) => hasPassed) }));
      return loadedBy(graph, entries, this.#changedIn(graph));
    });
    return this.#sourcesWhere((file) => loaded.some((it) => it.has(file)));
  }

  /** The changed files whose types a compiler checked. */
  checkedBy(compilations: readonly Compilation[]): Set<string> {
    return this.#sourcesWhere(isCheckedBy(this.#view, this.#after, compilations));
  }

  /** The changed files that a compiler checked, along with every file that uses them or did. */
  compiledBy(before: readonly Compilation[], after: readonly Compilation[]): Set<string> {
    const wasChecked = isCheckedBy(this.#view, this.#before, before);
    const isChecked = isCheckedBy(this.#view, this.#after, after);
    const listings = after.map(({ files = [] }) => new Set(files.map((it) => joinPath(this.#view.prefix, it))));
    const oldMembers = new Set(this.#changedIn(this.#before).flatMap(memberNames));
    const renamesMember = this.#changedIn(this.#after).some((file) =>
      memberNames(file).some((it) => !oldMembers.has(it)),
    );
    return this.#sourcesWhere(({ path, language }) => {
      const [old, now] = [this.#before, this.#after].map(({ program }) => program.fileAt(path));
      const isReshaped = renamesMember || outlineOf(old) !== outlineOf(now);
      if (isReshaped && supportOf(language).builds.checksOnlyModuleNames) return false;
      const users = [...(old ? usersOf(this.#before, old) : []), ...(now ? usersOf(this.#after, now) : [])];
      const remaining = users.flatMap((it) => this.#after.program.fileAt(it.path) ?? []);
      // A user in another package may have been checked against what was last built from the file.
      const isReadWith = (user: SourceFile) =>
        !now || listings.some((it) => it.has(user.path) && it.has(path)) || !listings.some((it) => it.has(path));
      return (now ? isChecked(now) : wasChecked(old!)) && remaining.every((it) => isChecked(it) && isReadWith(it));
    });
  }

  /**
   * The changed files that can matter only through the output of the bundler in `folder`. A server's or a script's
   * code leaves that output the same whatever becomes of it.
   */
  bundledBy(folder: string, args: readonly string[]): Set<string> {
    const graph = this.#before;
    const top = this.#locate(folder);
    const finders = SUPPORTS.flatMap(({ builds }) => builds.bundlerEntries?.(graph, top, args) ?? []);
    const isEntry = ({ path }: SourceFile) => isWithin(top, path) && finders.some((it) => it(relativeTo(top, path)));
    const starts = graph.files.filter((it) => usersOf(graph, it).size === 0 || isEntry(it));
    const entryOf = (file: SourceFile) => ({ file, ranWhole: true });
    const from = (files: SourceFile[]) => loadedBy(graph, files.map(entryOf), undefined, true);
    const elsewhere = from(starts.filter((it) => !isEntry(it) && this.#after.tree.has(it.path)));
    const bundled = from(starts.filter(isEntry));
    return this.#sourcesWhere(({ path }) => {
      const file = graph.program.fileAt(path);
      if (!file) return false;
      return !elsewhere.has(file) && (this.#after.tree.has(path) ? bundled.has(file) : isWithin(top, path));
    });
  }

  #changedIn({ program }: Graph): SourceFile[] {
    return this.sources.flatMap((it) => program.fileAt(this.#locate(it)) ?? []);
  }

  /** `holds` is given each file as it is after the change, or if it is deleted, before. */
  #sourcesWhere(holds: (file: SourceFile) => boolean): Set<string> {
    return new Set(
      this.sources.filter((source) => {
        const path = this.#locate(source);
        const file = (this.#after.tree.has(path) ? this.#after : this.#before).program.fileAt(path);
        return file !== undefined && holds(file);
      }),
    );
  }
}

/** A repository that is too large to analyse can still be patched and tested, though no test is tied to a file. */
function unknown(edits: readonly FileEdit[]): Affected {
  const [none, noFiles] = [() => [], () => new Set<string>()];
  return {
    sources: sourcesIn(edits),
    builds: [],
    dependents: [],
    changesTests: false,
    isUsedOutside: false,
    nearestTests: () => ({ files: [], share: 1 }),
    withUsers: none,
    loadingTests: none,
    packagesOf: none,
    filesOf: none,
    testedBy: noFiles,
    checkedBy: noFiles,
    compiledBy: noFiles,
    bundledBy: noFiles,
  };
}

/** The source files that import one of these other files, or lie in a subproject that holds it and write its name. */
function readersOf({ files, texts }: Graph, data: readonly string[]): SourceFile[] {
  const names = [...new Set(data.map(baseName))];
  const isNear = ({ project, facts }: SourceFile) =>
    (project && data.some((it) => isWithin(project.root, it))) ||
    facts.imports.some(({ specifier }) => names.includes(baseName(specifier)));
  const namesOne = (text: string) => names.some((it) => text.includes(it));
  return data.length > 0 ? files.filter((it) => isNear(it) && namesOne(texts.read(it.path))) : [];
}

function sourcesIn(edits: readonly FileEdit[]): string[] {
  return edits.flatMap(({ file, isProse }) => (!isProse && (dialectOf(file) || isUnsupportedSource(file)) ? file : []));
}

function memberNames({ facts }: SourceFile): string[] {
  return facts.definitions.filter(({ parent }) => parent !== TOP_LEVEL).map(({ name }) => name);
}

function outlineOf(file: SourceFile | undefined): string | undefined {
  return file?.facts.definitions.map(({ name }) => name).join(' ');
}
