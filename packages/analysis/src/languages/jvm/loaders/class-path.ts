// The files of one build, and how far into them each kind of unknown loader can reach.
import { groupBy, once } from '../../../base/collections.ts';
import { folderOf } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { Loaded, Loader } from '../../../graph/support.ts';
import { isUnder } from '../jvm-names.ts';
import { couldBeScanned, isConventional } from './scans.ts';

export type Reach = Pick<Loader, 'reaches' | 'reachesSymbol'>;

/** So few files are too few to tell the classes that the code works with from those that are there for a host. */
const MAX_SMALL = 20;

export function anyOf(...all: Reach[]): Reach {
  return {
    reaches: (file) => all.some((it) => it.reaches?.(file)),
    reachesSymbol: (symbol) => all.some((it) => it.reachesSymbol?.(symbol)),
  };
}

/** A library in any module of a build can see the classes of the others. */
export class ClassPath {
  readonly files: readonly SourceFile[];
  readonly #graph: Graph;
  readonly #loaded: Loaded;
  readonly #isSmall: boolean;

  constructor(graph: Graph, loaded: Loaded, files: readonly SourceFile[]) {
    this.files = files;
    this.#graph = graph;
    this.#loaded = loaded;
    this.#isSmall = files.filter(({ role }) => role !== 'test').length <= MAX_SMALL;
  }

  /** What any library could mean: classes to build, members of conventional names, and packages that nothing reaches. */
  scanned(isOnlyInTests = false): Reach {
    const graph = this.#graph;
    const sees = ({ role }: SourceFile) => !isOnlyInTests || role === 'test';
    return {
      reaches: (file) => !isOnlyInTests && file.role !== 'test' && this.#loaded.isInUnreachedFolder(file),
      reachesSymbol: (symbol) =>
        sees(graph.program.fileOf(symbol)) && (couldBeScanned(graph, symbol) || isConventional(graph, symbol)),
    };
  }

  /** What builds or starts a module may mean any top-level declaration, and the members of what the code has no use for. */
  hosted(sees: (file: SourceFile) => boolean = () => true): Reach {
    const { program } = this.#graph;
    return {
      reaches: (file) => sees(file) && (this.#isSmall || this.#looseFiles().has(file)),
      reachesSymbol: (symbol) => program.parent(symbol) === NO_SYMBOL && sees(program.fileOf(symbol)),
    };
  }

  /** Most dependencies that no code names are drivers or leftovers. One that starts itself may mean what nothing loads. */
  unloaded(): Reach {
    return { reaches: (file) => this.#isSmall || !this.#loaded.isLoaded(file) };
  }

  /** The files that import a library and that nothing loads, and the symbols whose signatures name its types. */
  writtenFor(library: string, files: readonly SourceFile[]): Reach {
    const importers = new Set(files);
    const { program } = this.#graph;
    return {
      reaches: (file) => importers.has(file) && !this.#loaded.isLoaded(file),
      reachesSymbol: (symbol) => importers.has(program.fileOf(symbol)) && this.#namesTypeOf(library, symbol),
    };
  }

  /**
   * The files in or below some packages, which are asked for only if need be. A scan of most of a large project
   * must pick its classes by some other sign, so then only the files of that very package count.
   */
  inPackages(findNames: () => string[]): Reach {
    const filesFor = (name: string) => {
      const below = this.files.filter(({ facts }) => isUnder(name, facts.packageName));
      const isMost = !this.#isSmall && below.length * 2 > this.files.length;
      return isMost ? below.filter(({ facts }) => facts.packageName === name) : below;
    };
    const found = once(() => new Set([...new Set(findNames())].flatMap(filesFor)));
    return { reaches: (file) => found().has(file) };
  }

  /** The files that no other uses, and all those of a folder in which most are like that. */
  readonly #looseFiles = once(() => {
    return new Set(
      [...groupBy(this.files, ({ path }) => folderOf(path)).values()].flatMap((files) => {
        const unused = files.filter(this.#loaded.isUnimported);
        return unused.length * 2 >= files.length ? files : unused;
      }),
    );
  });

  #namesTypeOf(library: string, symbol: SymbolId): boolean {
    const { program } = this.#graph;
    const file = program.fileOf(symbol);
    const { references, imports } = file.facts;
    const { start, signatureEnd } = program.definition(symbol);
    const names = imports.filter(({ specifier }) => isUnder(library, specifier)).map(({ name }) => name);
    // Which names a wildcard brings in is not known.
    if (names.includes('*')) return true;
    for (let row = 0; row < references.count; row++) {
      const offset = references.offset(row);
      if (offset >= start && offset < signatureEnd && names.includes(referencedName(file, row))) return true;
    }
    return false;
  }
}
