// Collects the roots that the languages and the general rules name.
import type { Graph } from '../graph/graph.ts';
import { literalMembers } from '../graph/literal-members.ts';
import { fileNode, type GraphNode } from '../graph/nodes.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { Roots, Tier } from '../graph/support.ts';
import { isNoHook } from './hooks.ts';
import { importedIn } from './namesakes.ts';
import { exportedAs, exposedBy, isDefault, isPrivateByConvention } from './public-api.ts';

export class RootSet implements Roots {
  /** For each tier, its roots and why each is one. */
  readonly tiers: Record<Tier, Map<GraphNode, string>> = {
    entry: new Map(),
    api: new Map(),
    offered: new Map(),
    test: new Map(),
  };
  readonly callbacks = new Map<SymbolId, string>();
  readonly doubts = new Map<GraphNode, string>();
  readonly loadingDoubts = new Map<SourceFile, string>();
  /** What a framework offers by name, and nothing names. Only a reference to one, or public API, keeps it alive. */
  readonly unnamed = new Set<SymbolId>();
  readonly #graph: Graph;
  /** For an entry file, the exports that nothing is known to read, each with its doubt. */
  readonly #unread = new Map<SourceFile, Map<SymbolId, string>>();

  constructor(graph: Graph) {
    this.#graph = graph;
  }

  /** Whether other repositories may use it. */
  isPublic(node: GraphNode): boolean {
    return this.tiers.api.has(node) || this.tiers.offered.has(node);
  }

  run(file: SourceFile, reason: string, tier: Tier = 'entry'): void {
    setOnce(this.tiers[tier], fileNode(this.#graph, file), reason);
  }

  enter(file: SourceFile, reason: string, tier: Tier = 'entry'): void {
    this.run(file, reason, tier);
    for (const symbol of this.#graph.evaluator.resolverOf(file).moduleOf(file).exported()) {
      const unread = isApi(tier) ? undefined : this.#unread.get(file)?.get(symbol);
      const doubt = isPrivateByConvention(this.#graph, symbol) ? reason : unread;
      if (doubt === undefined) this.#take(symbol, reason, tier);
      else this.doubt(symbol, doubt);
    }
  }

  useAll(file: SourceFile, reason: string, tier: Tier = 'entry'): void {
    this.run(file, reason, tier);
    for (const symbol of this.#graph.program.symbolsIn(file)) this.use(symbol, reason, tier);
  }

  limitEntry(file: SourceFile, isRead: (name: string) => boolean, doubt: string): void {
    const isKept = (name: string) => name === '*' || name === '=' || isRead(name);
    const unread = new Map(exportedAs(this.#graph, file, (name) => !isKept(name)).map((it) => [it, doubt]));
    for (const symbol of exportedAs(this.#graph, file, isKept)) unread.delete(symbol);
    setOnce(this.#unread, file, unread);
  }

  useDefault(file: SourceFile, reason: string): void {
    this.run(file, reason);
    for (const symbol of exportedAs(this.#graph, file, isDefault)) this.#take(symbol, reason, 'entry');
  }

  use(symbol: SymbolId, reason: string, tier: Tier = 'entry'): void {
    if (this.unnamed.has(symbol) && !isApi(tier)) return;
    const roots = this.tiers[tier];
    const pending = [symbol];
    for (const next of pending) {
      if (roots.has(next) || this.#graph.program.fileOf(next).role === 'prelude') continue;
      roots.set(next, reason);
      if (!isApi(tier)) this.#offerMembers(next, reason);
      else
        for (const exposed of exposedBy(this.#graph, next)) {
          if (!isPrivateByConvention(this.#graph, exposed) || isTypeKind(this.#graph.program.definition(exposed).kind))
            pending.push(exposed);
          else this.doubt(exposed, 'public API hands out its module');
        }
    }
  }

  callBack(symbol: SymbolId, reason: string): void {
    if (this.unnamed.has(symbol)) return;
    setOnce(this.callbacks, symbol, reason);
    this.#offerMembers(symbol, reason);
  }

  doubt(subject: SymbolId | SourceFile, doubt: string): void {
    setOnce(this.doubts, typeof subject === 'number' ? subject : fileNode(this.#graph, subject), doubt);
  }

  doubtIfUnloaded(file: SourceFile, doubt: string): void {
    setOnce(this.loadingDoubts, file, doubt);
  }

  /** Outside code that has an object literal may call any of its methods. */
  #offerMembers(symbol: SymbolId, reason: string): void {
    const { program } = this.#graph;
    if (program.definition(symbol).kind !== 'variable') return;
    for (const member of literalMembers(program, symbol))
      if (!this.unnamed.has(member)) setOnce(this.callbacks, member, reason);
  }

  /** Whatever loads a file by its path also calls the methods of the classes that it finds there, but hardly their helpers. */
  #take(symbol: SymbolId, reason: string, tier: Tier): void {
    const { program, evaluator } = this.#graph;
    this.use(symbol, reason, tier);
    const isImported = importedIn(this.#graph).has(program.fileOf(symbol));
    for (const member of isApi(tier) ? [] : evaluator.ownMembers(symbol)) {
      if (program.definition(member).visibility !== 'public') continue;
      if (isImported && isNoHook(this.#graph, member)) this.doubt(member, reason);
      else this.callBack(member, reason);
    }
  }
}

function isApi(tier: Tier): boolean {
  return tier === 'api' || tier === 'offered';
}

function setOnce<K, V>(map: Map<K, V>, key: K, value: V): void {
  if (!map.has(key)) map.set(key, value);
}
