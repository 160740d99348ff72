// What keeps what alive. A node is a symbol, or a file's top level.
import { DefinitionFlag, isListing, isPlainWord, TOP_LEVEL } from '@reforge/parser/internal';
import { append, memoize } from '../base/collections.ts';
import { getsFindings } from '../base/file-roles.ts';
import { embeddedAnonymously } from '../graph/anonymous-types.ts';
import type { Graph } from '../graph/graph.ts';
import { mentionsByName } from '../graph/mentioned-names.ts';
import { fileNode, type GraphNode } from '../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import { stringCouldMean } from '../graph/users.ts';
import { type Guesses, guessesOf } from './guesses.ts';

/** Where a guess stands. */
export interface Place {
  file: SourceFile;
  offset: number;
}

/** A use that is known only by its name. */
interface NameEdge extends Place {
  name: string;
  /** A loose reference, or a string's text. */
  source: number | string;
}

/** A larger package is loaded through one of its files, or the edges would grow with the square of its size. */
const MAX_DIRECT_LOADS = 100;

const NONE: readonly never[] = [];

/** A set of symbols that can only shrink, so that a common name's namesakes are not all asked about again and again. */
export class Wanted {
  readonly has: (symbol: SymbolId) => boolean;
  readonly #left = new Map<readonly SymbolId[], readonly SymbolId[]>();

  constructor(has: (symbol: SymbolId) => boolean) {
    this.has = has;
  }

  among(symbols: readonly SymbolId[]): readonly SymbolId[] {
    const known = this.#left.get(symbols) ?? symbols;
    if (known.every(this.has)) return known;
    const left = known.filter(this.has);
    this.#left.set(symbols, left);
    return left;
  }
}

export class Edges {
  readonly count: number;
  readonly #graph: Graph;
  readonly #guesses: Guesses;
  readonly #certain: (GraphNode[] | undefined)[];
  /** To members, which count only once their type is live. */
  readonly #conditional = new Map<GraphNode, SymbolId[]>();
  readonly #farReaches = new Map<GraphNode, (Place & { symbol: SymbolId })[]>();
  readonly #byName = new Map<GraphNode, NameEdge[]>();
  /** The members that may ask for, or stand in for, a namesake by their type's shape alone. */
  readonly #structural = new Set<GraphNode>();
  readonly #meetsAnonymousPart: (type: SymbolId) => boolean;

  readonly #membersNamed = memoize((name: string) =>
    this.#graph.program.byName.get(name)!.filter((it) => this.#graph.isMemberLike(it)),
  );

  /** One of the files that loads them all, as each file of a Go package does. */
  readonly #leaderOf = memoize((files: readonly SourceFile[]) =>
    files.find((it) => this.#graph.evaluator.resolverOf(it).alsoLoads?.(it) === files),
  );

  constructor(graph: Graph) {
    this.#graph = graph;
    this.#guesses = guessesOf(graph);
    this.#meetsAnonymousPart = graph.hierarchy.some('relatives', (type) => embeddedAnonymously(graph).has(type));
    this.count = graph.program.symbolCount + graph.program.files.length;
    this.#certain = new Array<GraphNode[] | undefined>(this.count).fill(undefined);
    for (const file of graph.files) {
      this.#addReferences(file);
      this.#addLoads(file);
      for (const symbol of graph.program.symbolsIn(file)) this.#addStructure(file, symbol);
    }
  }

  certainFrom(node: GraphNode): readonly GraphNode[] {
    return this.#certain[node] ?? NONE;
  }

  /** Calls back with each symbol that the node may use, among those that are still wanted. A far-fetched use has its place. */
  forEachPossible(node: GraphNode, wanted: Wanted, visit: (symbol: SymbolId, farFetched?: Place) => void): void {
    if (this.#structural.has(node)) this.#forEachCounterpart(node, wanted, visit);
    for (const symbol of this.#conditional.get(node) ?? NONE) if (wanted.has(symbol)) visit(symbol);
    for (const reach of this.#farReaches.get(node) ?? NONE) if (wanted.has(reach.symbol)) visit(reach.symbol, reach);
    for (const edge of this.#byName.get(node) ?? NONE) {
      for (const symbol of wanted.among(this.#candidates(edge)))
        if (this.#couldMean(edge, symbol)) visit(symbol, this.#isFarFetched(edge, symbol) ? edge : undefined);
    }
  }

  /** The interfaces' methods that a method stands in for. A test's fake does not keep them alive, but goes with them. */
  satisfiedBy(node: GraphNode, wanted: Wanted): readonly SymbolId[] {
    if (!this.#structural.has(node)) return NONE;
    const { program, hierarchy } = this.#graph;
    return hierarchy.satisfied(node, wanted.among(hierarchy.interfaceMembers(program.definition(node).name)));
  }

  /** A structural interface needs its methods to exist, and is taken to describe those that are in use. */
  #forEachCounterpart(member: SymbolId, wanted: Wanted, visit: (symbol: SymbolId) => void): void {
    const { program, evaluator } = this.#graph;
    if (program.definition(evaluator.holderOf(member)).kind === 'interface') {
      for (const symbol of wanted.among(this.#membersNamed(program.definition(member).name)))
        if (this.#mayImplement(symbol, member)) visit(symbol);
    } else if (program.fileOf(member).role === 'source') {
      for (const symbol of this.satisfiedBy(member, wanted)) visit(symbol);
    }
  }

  /** Where no method is optional, a type that lacks one of an interface's methods has none of them for its sake. */
  #mayImplement(method: SymbolId, asked: SymbolId): boolean {
    const graph = this.#graph;
    const file = graph.program.fileOf(asked);
    if (graph.program.definition(method).kind !== 'method' || !graph.canSee(file, method)) return false;
    if (!graph.evaluator.resolverOf(file).semantics.embedsSupertypes) return true;
    return (
      graph.hierarchy.satisfied(method, [asked]).length > 0 ||
      this.#meetsAnonymousPart(graph.evaluator.holderOf(method))
    );
  }

  /** The namesakes, less those that are ruled out whichever file asks. */
  #candidates({ name, file, source }: NameEdge): readonly SymbolId[] {
    const graph = this.#graph;
    const needsMember = typeof source === 'string' ? isPlainWord(source) : graph.meansOnlyMembers(file, source);
    return needsMember ? this.#membersNamed(name) : graph.program.byName.get(name)!;
  }

  #isFarFetched({ file, source }: NameEdge, symbol: SymbolId): boolean {
    if (typeof source === 'string') return this.#guesses.isFarString(file, source, symbol);
    return this.#guesses.isFarReference(file, source, symbol);
  }

  #couldMean({ file, source }: NameEdge, symbol: SymbolId): boolean {
    const graph = this.#graph;
    if (typeof source === 'string') return stringCouldMean(graph, source, symbol);
    return graph.couldMean(file, source, symbol);
  }

  #add(from: GraphNode, to: GraphNode): void {
    const targets = this.#certain[from];
    if (!targets) this.#certain[from] = [to];
    else if (targets.at(-1) !== to) targets.push(to);
  }

  #addName(from: GraphNode, name: string, file: SourceFile, offset: number, source: NameEdge['source']): void {
    if (this.#graph.program.byName.has(name)) append(this.#byName, from, { name, file, offset, source });
  }

  /** A variable's initialiser runs with its file if it has an effect, whether or not anything reads the variable. */
  #ownerNode(file: SourceFile, owner: number): GraphNode {
    const definition = file.facts.definitions[owner];
    const runsWithFile =
      !definition ||
      (definition.flags & DefinitionFlag.Effect && definition.kind === 'variable' && definition.parent === TOP_LEVEL);
    return runsWithFile ? fileNode(this.#graph, file) : file.firstSymbol + owner;
  }

  #addReferences(file: SourceFile): void {
    const { references, mentions } = file.facts;
    const { exact, possible, loose } = this.#graph.links(file);
    // An import in a file that is never edited cannot be removed with what it names.
    const counts = (reference: number) => !isListing(references.use(reference)) || !getsFindings(file.role);
    const from = (reference: number) => this.#ownerNode(file, references.owner(reference));
    for (let at = 0; at < exact.count; at++)
      if (counts(exact.reference(at))) this.#add(from(exact.reference(at)), exact.symbol(at));
    possible.forEach((reference, symbol) => {
      if (this.#guesses.isFarReach(file, reference, symbol))
        append(this.#farReaches, from(reference), { file, offset: references.offset(reference), symbol });
      else append(this.#conditional, from(reference), symbol);
    });
    // An unresolved import is all that there is to show which name an alias stands for.
    for (const [name, all] of loose)
      for (const reference of all) this.#addName(from(reference), name, file, references.offset(reference), reference);
    for (const [name, rows] of mentionsByName(file.facts)) {
      for (const row of rows)
        this.#addName(this.#ownerNode(file, mentions.owner(row)), name, file, mentions.offset(row), mentions.text(row));
    }
  }

  #addLoads(file: SourceFile): void {
    const graph = this.#graph;
    graph.importTargets(file).forEach((target, index) => {
      if (target.kind !== 'files' && target.kind !== 'package') return;
      const from = this.#ownerNode(file, file.facts.imports[index]!.owner);
      this.#addLoaded(from, target.files);
    });
    this.#addLoaded(fileNode(graph, file), graph.evaluator.resolverOf(file).alsoLoads?.(file) ?? NONE);
  }

  #addLoaded(from: GraphNode, files: readonly SourceFile[]): void {
    const leader = files.length > MAX_DIRECT_LOADS ? this.#leaderOf(files) : undefined;
    const loaded = leader && fileNode(this.#graph, leader) !== from ? [leader] : files;
    for (const file of loaded) this.#add(from, fileNode(this.#graph, file));
  }

  #addStructure(file: SourceFile, symbol: SymbolId): void {
    const { program, evaluator, hierarchy } = this.#graph;
    const { kind } = program.definition(symbol);
    const parent = program.parent(symbol);
    const holder = evaluator.holderOf(symbol);
    this.#add(symbol, parent === NO_SYMBOL ? fileNode(this.#graph, file) : parent);
    if (holder === NO_SYMBOL) return;
    this.#add(symbol, holder);
    if (kind !== 'method' && kind !== 'field') return;
    // Both ways: `override` without its base does not compile, and another overload may have been meant.
    for (const other of hierarchy.overrideLinks(symbol)) {
      append(this.#conditional, other, symbol);
      append(this.#conditional, symbol, other);
    }
    const takesPart = kind === 'method' || program.definition(holder).kind === 'interface';
    if (takesPart && evaluator.resolverOf(file).semantics.isStructural) this.#structural.add(symbol);
  }
}
