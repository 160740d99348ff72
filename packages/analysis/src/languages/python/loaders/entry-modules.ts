// The modules that a host could load by their names or places, as against those that the project's own imports explain.
import { groupBy, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../repository/paths.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import type { Loaded } from '../../support.ts';
import { passedOnMatcher } from '../distribution-api.ts';
import { importsOf } from '../imported-files.ts';
import { isPackageFile, placeOf } from '../module-locator.ts';

/** Frameworks look for these, even if the project imports them too. */
const CONVENTIONAL =
  /^(?:main|apps?|application|server|index|wsgi|asgi|urls|routes|tasks|jobs|hooks?|handlers?|plugins?|extension|\w*(?:settings|config|conf))$/;

export class EntryModules {
  readonly #graph: Graph;
  /** By a file that is loaded, and is no test. */
  readonly #imported = new Set<SourceFile>();
  /** The folders into which such an import leads from outside. */
  readonly #entered = new Set<string>();
  readonly #byFolder: Map<string, SourceFile[]>;
  readonly #isMostlyUnimported = memoize((folder: string) => {
    const modules = (this.#byFolder.get(folder) ?? []).filter((it) => !isPackageFile(it.path) && it.role !== 'test');
    return modules.length > 0 && modules.filter((it) => !this.#imported.has(it)).length * 2 >= modules.length;
  });
  readonly #passedOnBy = memoize((file: SourceFile) => {
    const isPassedOn = passedOnMatcher(file);
    return importsOf(this.#graph, file, ({ name, alias }) => name === '*' || (name !== '' && isPassedOn(alias)));
  });
  readonly #candidates: SourceFile[];
  readonly #byPlace: Map<string, SourceFile[]>;
  #all: Set<SourceFile> | undefined;

  constructor(files: readonly SourceFile[], graph: Graph, loaded: Loaded) {
    this.#graph = graph;
    this.#byFolder = groupBy(files, ({ path }) => folderOf(path));
    for (const importer of files.filter((it) => it.role !== 'test' && loaded.isLoaded(it))) {
      for (const file of new Set(importsOf(graph, importer))) {
        this.#imported.add(file);
        for (const folder of foldersAbove(file.path)) if (!isWithin(folder, importer.path)) this.#entered.add(folder);
      }
    }
    this.#candidates = files.filter((it) => this.#mayBeEntry(it));
    this.#byPlace = groupBy(
      this.#candidates.filter(({ role }) => role !== 'test'),
      (it) => this.#placeOf(it),
    );
  }

  /** Whether a host that the code never mentions could start from the file. */
  has(file: SourceFile): boolean {
    this.#all ??= this.#withPassedOn(this.#candidates);
    return this.#all.has(file);
  }

  /**
   * What a library could load or look into: the modules that import it, and the entry modules around those. It knows
   * no other place than theirs and the folders above them.
   */
  around(importers: readonly SourceFile[]): ReadonlySet<SourceFile> {
    const anchors = new Set(importers.flatMap(({ path, role }) => (role === 'test' ? [] : foldersAbove(path))));
    return this.#withPassedOn([...importers, ...[...anchors].flatMap((it) => this.#byPlace.get(it) ?? [])]);
  }

  #mayBeEntry(file: SourceFile): boolean {
    const place = placeOf(file.path);
    const folder = folderOf(place);
    if (CONVENTIONAL.test(baseName(place)) || this.#isMostlyUnimported(folder)) return true;
    if (!isPackageFile(file.path)) return !this.#imported.has(file);
    return !this.#entered.has(place) || !this.#graph.tree.has(joinPath(folder, '__init__.py'));
  }

  /** The folder from which a convention would lead to the file: the nearest that is the project's own business. */
  #placeOf({ path }: SourceFile): string {
    return foldersAbove(placeOf(path)).find((it) => this.#entered.has(it) && !this.#isMostlyUnimported(it)) ?? '';
  }

  /** A host finds in a module what that takes from others, too. */
  #withPassedOn(files: readonly SourceFile[]): Set<SourceFile> {
    const all = new Set(files);
    for (const file of all) for (const source of this.#passedOnBy(file)) all.add(source);
    return all;
  }
}
