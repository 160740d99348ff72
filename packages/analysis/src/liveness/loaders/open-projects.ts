// A project is closed if all that may load its code is understood. One loader that is not opens it.
import { derived, groupBy, memoize } from '../../base/collections.ts';
import { foldersAbove } from '../../base/paths.ts';
import type { Dependency } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { GraphSupport, Loader } from '../../graph/support.ts';
import { isMisdeclared } from '../declared-rules.ts';
import type { Liveness } from '../liveness.ts';
import { standingOf } from '../understood.ts';
import { configLoaders } from './config-files.ts';
import { programLoaders } from './programs.ts';

/** Whether a language has a rule for the loader, be it on or off, or knows that it loads nothing. */
function isKnownTo(support: GraphSupport, name: string): boolean {
  return standingOf(name, support.plainLoaders, [...support.builtins, ...support.frameworks]) !== 'unknown';
}

export class OpenProjects {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #unknownByFolder = memoize((support: GraphSupport) => groupBy(this.#unknownTo(support), (it) => it.folder));

  constructor(graph: Graph, liveness: Liveness) {
    this.#graph = graph;
    this.#liveness = liveness;
  }

  /** The nearest loader that is not understood and may load the file. */
  readonly openerOf = memoize((file: SourceFile): Loader | undefined =>
    firstIn(this.#aboveFile(file), (it) => mayLoad(it, file)),
  );

  mayBeLoaded(file: SourceFile): boolean {
    return this.#liveness.isLoaded(file) || this.openerOf(file) !== undefined;
  }

  /** The nearest that may pick the symbol, though it leaves the rest of its file alone. */
  pickerOf(symbol: SymbolId): Loader | undefined {
    return firstIn(this.#pickersAbove(this.#graph.program.fileOf(symbol)), (it) => mayPick(it, symbol));
  }

  /** A loader that is not understood, and may load the dependency or be it. */
  openerFor(support: GraphSupport, { name, file }: Dependency): Loader | undefined {
    return firstIn(this.#above(support, file), (it) => !it.reaches || it.name === name);
  }

  /** The names of the loaders that are not understood and may load one of the files. */
  unknownAmong(files: readonly SourceFile[]): string[] {
    const names = new Set<string>();
    // One that has been found is not asked again.
    const left = memoize((loaders: readonly Loader[]) => new Set(loaders));
    const collect = (lists: readonly Loader[][], test: (loader: Loader) => boolean) => {
      for (const loaders of lists.map(left)) {
        for (const loader of loaders) if (test(loader) && loaders.delete(loader)) names.add(loader.name);
      }
    };
    for (const file of files) collect(this.#aboveFile(file), (it) => mayLoad(it, file));
    for (const file of files) {
      const pickers = this.#pickersAbove(file);
      for (const symbol of this.#graph.program.symbolsIn(file))
        if (!this.#liveness.reach.has(symbol)) collect(pickers, (it) => mayPick(it, symbol));
    }
    return [...names];
  }

  readonly #pickersAbove = memoize((file: SourceFile) => this.#aboveFile(file).map(pickersAmong));

  readonly #unknownTo = memoize((support: GraphSupport): Loader[] => {
    const graph = this.#graph;
    const context = graph.contextOf(support);
    const isUnderstood = (name: string, by = support) => this.#liveness.standingsIn(by)(name) !== 'unknown';
    const others = graph.supports.filter((it) => it !== support);
    // A tool of another language does not load this one's code.
    const isForeign = memoize((name: string) => !isKnownTo(support, name) && others.some((it) => isKnownTo(it, name)));
    // But a host may serve several languages, and one that this repository has no other use for is here for this one.
    const isAccountedFor = (name: string) => others.some((it) => isUnderstood(name, it));
    const notUnderstood = (loaders: readonly Loader[]) =>
      loaders.filter(({ name, aliases = [] }) => ![name, ...aliases].some((it) => isUnderstood(it)));
    return [
      ...notUnderstood(support.findLoaders(context, graph, this.#liveness)),
      ...notUnderstood(programLoaders(context, graph, this.#liveness)).filter(
        ({ name }) => !(isForeign(name) && isAccountedFor(name)),
      ),
      ...notUnderstood(configLoaders(context, graph, this.#liveness)).filter(({ name }) => !isForeign(name)),
    ].map((it) =>
      isMisdeclared(graph, it.name) ? { ...it, evidence: 'its entry_files in reforge.toml match no file' } : it,
    );
  });

  #aboveFile({ language, path }: SourceFile): Loader[][] {
    return this.#above(this.#graph.supportOf(language), path);
  }

  /** A list for each folder that has any, nearest first. They are not joined, since they may be long. */
  #above(support: GraphSupport, path: string): Loader[][] {
    const byFolder = this.#unknownByFolder(support);
    return foldersAbove(path)
      .map((folder) => byFolder.get(folder))
      .filter((it) => it !== undefined);
  }
}

const pickersAmong = derived((loaders: Loader[]) => loaders.filter((it) => it.reachesSymbol));

function mayLoad({ reaches }: Loader, file: SourceFile): boolean {
  return reaches?.(file) ?? true;
}

function mayPick({ reachesSymbol }: Loader, symbol: SymbolId): boolean {
  return reachesSymbol?.(symbol) ?? false;
}

function firstIn(lists: readonly Loader[][], test: (loader: Loader) => boolean): Loader | undefined {
  for (const loaders of lists) {
    const found = loaders.find(test);
    if (found) return found;
  }
  return undefined;
}
