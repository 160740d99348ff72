// The modules that a host could load by their names or places, as against those that the project's own imports explain.
import { closure, groupBy, memoize } from '../../../base/collections.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Loaded } from '../../../graph/support.ts';
import { unusedAliasMatcher } from '../distribution-api.ts';
import { importsOf } from '../imported-files.ts';
import { isPackageFile, placeOf } from '../module-locator.ts';
import type { PythonProject } from '../projects.ts';

/** Frameworks look for these near the top of a project, even if the project imports them too. */
const CONVENTIONAL =
  /^(?:main|apps?|application|server|index|wsgi|asgi|urls|routes|tasks|jobs|hooks?|handlers?|plugins?|extension|\w*(?:settings|config|conf))$/;

export class EntryModules {
  readonly #graph: Graph;
  /** By a file that is loaded, and is no test. */
  readonly #imported = new Set<SourceFile>();
  /** The folders into which such an import leads from outside. */
  readonly #entered = new Set<string>();
  /** Modules and packages, by the folder that holds them. */
  readonly #byFolder: Map<string, SourceFile[]>;
  /** The entry modules that are no tests, by the folder from which a convention would lead to them. */
  readonly #byStart: Map<string, SourceFile[]>;
  readonly #isMostlyUnimported = memoize((folder: string) => {
    const modules = this.#byFolder.get(folder) ?? [];
    return modules.length > 0 && modules.filter((it) => !this.#isImported(it)).length * 2 >= modules.length;
  });
  readonly #passedOnBy = memoize((file: SourceFile) => {
    const isUnused = unusedAliasMatcher(file);
    return importsOf(this.#graph, file, ({ name, alias }) => name === '*' || (name !== '' && isUnused(alias)));
  });

  constructor(files: readonly SourceFile[], graph: Graph, loaded: Loaded) {
    this.#graph = graph;
    const sources = files.filter(({ role }) => role !== 'test');
    this.#byFolder = groupBy(sources, ({ path }) => folderOf(placeOf(path)));
    for (const importer of sources.filter((it) => loaded.isLoaded(it))) {
      for (const file of new Set(importsOf(graph, importer))) {
        this.#imported.add(file);
        for (const folder of foldersAbove(file.path)) if (!isWithin(folder, importer.path)) this.#entered.add(folder);
      }
    }
    this.#byStart = groupBy(
      sources.filter((it) => this.isEntry(it)),
      (it) => this.#startOf(it),
    );
  }

  /** Whether a host could start from the file. */
  isEntry(file: SourceFile): boolean {
    const place = placeOf(file.path);
    const folder = folderOf(place);
    if (!this.#isImported(file) || this.#isMostlyUnimported(folder)) return true;
    const roots = (file.project as PythonProject | undefined)?.sourceRoots ?? [''];
    const isNearTop = roots.includes(folder) || roots.includes(folderOf(folder));
    if (isNearTop && CONVENTIONAL.test(baseName(place))) return true;
    return isPackageFile(file.path) && !this.#graph.tree.has(joinPath(folder, '__init__.py'));
  }

  /** Whether the file is one of those that a scan of its folder would explain. */
  mayBeScanned(file: SourceFile): boolean {
    return !this.#isImported(file) && this.#isMostlyUnimported(folderOf(placeOf(file.path)));
  }

  /** The entry modules that can be found by one who knows no place but those of `paths`, and the folders above them. */
  around(paths: readonly string[]): SourceFile[] {
    return [...new Set(paths.flatMap(foldersAbove))].flatMap((it) => this.#byStart.get(it) ?? []);
  }

  /** A host finds in a module what that takes from others, too. */
  withPassedOn(files: readonly SourceFile[]): Set<SourceFile> {
    return closure(files, this.#passedOnBy);
  }

  #isImported(file: SourceFile): boolean {
    return this.#imported.has(file) || (isPackageFile(file.path) && this.#entered.has(folderOf(file.path)));
  }

  /** The nearest folder that the project's own imports account for. */
  #startOf({ path }: SourceFile): string {
    return foldersAbove(placeOf(path)).find((it) => this.#entered.has(it) && !this.#isMostlyUnimported(it)) ?? '';
  }
}
