// A project is closed if all that may load its code is understood. One loader that is not opens it.
import { groupBy, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { contextOf, supportOf } from '../../languages/context.ts';
import type { LanguageSupport, Loader } from '../../languages/support.ts';
import type { Dependency } from '../../projects/project.ts';
import { foldersAbove } from '../../repository/paths.ts';
import type { SourceFile, SymbolId } from '../../resolve/program.ts';
import { isMisdeclared } from '../declared-rules.ts';
import type { Liveness } from '../liveness.ts';
import { configLoaders } from './config-files.ts';
import { programLoaders } from './programs.ts';
import { standingOf, understoodBy } from './understood.ts';

/** Whether a language has a rule for the loader, be it on or off, or knows that it loads nothing. */
function isKnownTo(support: LanguageSupport, name: string): boolean {
  return standingOf(name, support.plainLoaders, [...support.builtins, ...support.frameworks]) !== 'unknown';
}

export class OpenProjects {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #supports: readonly LanguageSupport[];
  readonly #unknownByFolder = memoize((support: LanguageSupport) =>
    groupBy(this.#unknownTo(support), (it) => it.folder),
  );

  constructor(graph: Graph, liveness: Liveness, supports: readonly LanguageSupport[]) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#supports = supports;
  }

  /** The nearest loader that is not understood and may load the file. */
  readonly openerOf = memoize((file: SourceFile): Loader | undefined => this.#openersOf(file)[0]);

  mayBeLoaded(file: SourceFile): boolean {
    return this.#liveness.isLoaded(file) || this.openerOf(file) !== undefined;
  }

  /** Those that may pick the symbol, though they leave the rest of its file alone. */
  pickersOf(symbol: SymbolId): Loader[] {
    const { language, path } = this.#graph.program.fileOf(symbol);
    return this.#above(supportOf(language), path).filter(({ reachesSymbol }) => reachesSymbol?.(symbol));
  }

  /** A loader that is not understood, and may load the dependency or be it. */
  openerFor(support: LanguageSupport, { name, file }: Dependency): Loader | undefined {
    return this.#above(support, file).find((it) => !it.reaches || it.name === name);
  }

  /** The names of the loaders that are not understood and may load one of the files. */
  unknownAmong(files: readonly SourceFile[]): string[] {
    const dead = files.flatMap((it) => this.#graph.program.symbolsIn(it)).filter((it) => !this.#liveness.reach.has(it));
    const loaders = [...files.flatMap((it) => this.#openersOf(it)), ...dead.flatMap((it) => this.pickersOf(it))];
    return [...new Set(loaders.map(({ name }) => name))];
  }

  #openersOf(file: SourceFile): Loader[] {
    return this.#above(supportOf(file.language), file.path).filter(({ reaches }) => reaches?.(file) ?? true);
  }

  readonly #unknownTo = memoize((support: LanguageSupport): Loader[] => {
    const graph = this.#graph;
    const context = contextOf(support, graph);
    const rules = this.#liveness.rules.get(support) ?? [];
    const isUnderstood = understoodBy(support.plainLoaders, rules);
    const others = this.#supports.filter((it) => it !== support);
    // A tool of another language does not load this one's code.
    const isForeign = memoize((name: string) => !isKnownTo(support, name) && others.some((it) => isKnownTo(it, name)));
    // But a host may serve several languages, and one that this repository has no other use for is here for this one.
    const isAccountedFor = (name: string) =>
      others.some((it) => standingOf(name, it.plainLoaders, this.#liveness.rules.get(it) ?? it.builtins) !== 'unknown');
    const notUnderstood = (loaders: readonly Loader[]) =>
      loaders.filter(({ name, aliases = [] }) => ![name, ...aliases].some(isUnderstood));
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

  #above(support: LanguageSupport, path: string): Loader[] {
    const byFolder = this.#unknownByFolder(support);
    return foldersAbove(path).flatMap((folder) => byFolder.get(folder) ?? []);
  }
}
