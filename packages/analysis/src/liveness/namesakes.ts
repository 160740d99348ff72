// Whether other symbols of the same name can account for the places where a name stands.
import { type Definition, DefinitionFlag, isListing } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { wordsIn } from '../base/words.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import { supertypeNames } from './framework-rules.ts';

const ERROR_TYPE = /(?:Error|Exception)$/;
/** With more namesakes than this, a name is a convention that many types follow. */
const MAX_RIVALS = 30;
const MIN_CALLED = 3;
const MIN_CALLED_SHARE = 2 / 3;

export const namesakesOf = derived((graph: Graph) => new Namesakes(graph));

/** The files to which some import leads, each with its first importer. */
export const importedIn = derived((graph: Graph): ReadonlyMap<SourceFile, SourceFile> => {
  const importers = new Map<SourceFile, SourceFile>();
  for (const file of graph.files)
    for (const { to } of graph.importEdges(file)) if (!importers.has(to)) importers.set(to, file);
  return importers;
});

export class Namesakes {
  readonly #graph: Graph;
  readonly #methodNames = memoize((type: SymbolId) => this.#publicMethodNames(type));
  readonly isError: (type: SymbolId) => boolean;

  constructor(graph: Graph) {
    this.#graph = graph;
    this.isError = graph.hierarchy.some('ancestors', (it) =>
      supertypeNames(graph, it).some((name) => ERROR_TYPE.test(name)),
    );
  }

  /** The namesakes that a use of the name could mean instead. None, if the symbol may stand in for one of them. */
  readonly rivals = memoize((symbol: SymbolId): SymbolId[] => {
    const { program, evaluator } = this.#graph;
    const home = program.fileOf(symbol);
    const { name, kind } = program.definition(symbol);
    const type = evaluator.holderOf(symbol);
    const namesakes = program.byName.get(name) ?? [];
    if (namesakes.length < 2 || namesakes.length > MAX_RIVALS) return [];
    const rivals = namesakes.filter((it) => it !== symbol && program.fileOf(it).family === home.family);
    // A module that nothing imports may well be loaded by name, as may its namesakes.
    if (type === NO_SYMBOL) return importedIn(this.#graph).has(home) ? rivals : [];
    if (kind !== 'method' || program.definition(type).kind !== 'class' || home.role === 'test') return [];
    const members = rivals.filter((it) => evaluator.holderOf(it) !== NO_SYMBOL);
    return members.some((it) => this.#couldStandIn(symbol, it)) ? [] : members;
  });

  /** Whether a rival is known to be in use. For an error's method, any rival will do. */
  readonly isOvershadowed = memoize((symbol: SymbolId): boolean => {
    const { program, evaluator } = this.#graph;
    const type = evaluator.holderOf(symbol);
    const isInUse = (it: SymbolId) => boundIn(this.#graph).has(it) || program.definition(it).decorators.length > 0;
    return this.rivals(symbol).some((it) => isInUse(it) || (type !== NO_SYMBOL && this.isError(type)));
  });

  /** Whether the repository's own code calls most of a type's public methods, each by its name. */
  readonly isMostlyCalled = memoize((type: SymbolId): boolean => {
    const graph = this.#graph;
    const { program, evaluator, hierarchy } = graph;
    const methods = evaluator.ownMembers(type).filter((it) => isPublicMethod(program.definition(it)));
    const isCalled = (method: SymbolId) => {
      const { name } = program.definition(method);
      // A single word, such as `open`, stands after many a receiver of another type.
      if (wordsIn(name).length > 1 && looseNamesIn(graph).has(`${program.fileOf(method).family} ${name}`)) return true;
      return [method, ...hierarchy.overrideLinks(method), ...hierarchy.satisfied(method)].some(isBound);
    };
    const isBound = (it: SymbolId) => isNamedInSource(graph, it);
    const called = methods.filter(isCalled).length;
    return called >= MIN_CALLED && called >= MIN_CALLED_SHARE * methods.length;
  });

  /** Whether the method's class is kin to the rival's, or looks enough like it to be used in its place. */
  #couldStandIn(method: SymbolId, rival: SymbolId): boolean {
    const { program, evaluator, hierarchy } = this.#graph;
    const [type, other] = [evaluator.holderOf(method), evaluator.holderOf(rival)];
    if (hierarchy.relatives(type).includes(other)) return true;
    if (this.isError(type)) return this.isError(other);
    if (!evaluator.resolverOf(program.fileOf(method)).semantics.isDynamic) return false;
    const { name } = program.definition(method);
    const own = this.#methodNames(type).filter((it) => it !== name);
    const theirs = this.#methodNames(other).filter((it) => it !== name);
    if (own.some((it) => theirs.includes(it))) return true;
    const bases = supertypeNames(this.#graph, type);
    if (bases.length > 0) return supertypeNames(this.#graph, other).some((it) => bases.includes(it));
    return own.length === 0 || (theirs.length === 0 && program.definition(rival).kind === 'method');
  }

  #publicMethodNames(type: SymbolId): string[] {
    const { program, evaluator, hierarchy } = this.#graph;
    return [type, ...hierarchy.ancestors(type)]
      .flatMap((it) => evaluator.ownMembers(it).map((member) => program.definition(member)))
      .filter(isPublicMethod)
      .map(({ name }) => name);
  }
}

function isPublicMethod({ kind, visibility, flags }: Definition): boolean {
  return kind === 'method' && visibility !== 'private' && !(flags & DefinitionFlag.Implicit);
}

/** The names that no symbol is bound to, each after its family. */
const looseNamesIn = derived(
  (graph: Graph) =>
    new Set(graph.files.flatMap((file) => [...graph.links(file).loose.keys()].map((it) => `${file.family} ${it}`))),
);

/** A test may call a hook by its name, so it does not count. */
export function isNamedInSource(graph: Graph, symbol: SymbolId): boolean {
  return boundIn(graph).get(symbol) === true;
}

/** The symbols to which some reference is bound, other than an import or an export, and whether one is outside tests. */
const boundIn = derived((graph: Graph) => {
  const bound = new Map<SymbolId, boolean>();
  for (const file of graph.files) {
    const { exact } = graph.links(file);
    for (let at = 0; at < exact.count; at++) {
      if (isListing(file.facts.references.use(exact.reference(at))) || bound.get(exact.symbol(at))) continue;
      bound.set(exact.symbol(at), file.role !== 'test');
    }
  }
  return bound;
});
