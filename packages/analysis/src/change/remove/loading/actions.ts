// What a file's own code does while the file loads: the effects that it has, and the shared state that it reads.

import {
  DefinitionFlag,
  FileFlag,
  isListing,
  Op,
  type Operation,
  type Span,
  TOP_LEVEL,
  Use,
} from '@reforge/parser/internal';
import { derived, memoize, memoizeIn } from '../../../base/collections.ts';
import { importBinding, placesIn, sourceOf } from '../../../edit/loading/places.ts';
import type { Site } from '../../../edit/remove/site.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import { beginningIn, spanAt } from '../../../edit/text/spans.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import { isCallableKind, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { ModuleLoading } from '../../../languages/contract/loading.ts';
import { SUPPORTS, supportOf } from '../../../languages/index.ts';
import { constructionOf, MUTATOR, onlyMakesValue, qualifiedName } from '../../loading/calls.ts';

/** Offsets in the file, in order. */
interface LoadTime {
  effects: number[];
  /** Effects that the scan has already weighed: decorators, and classes that their base may register. */
  registrations: number[];
  /** Changes to the file's own values, which matter only to those who use the file. */
  changes: number[];
  reads: number[];
  /** It has a top-level `await`, which holds up all that import it. */
  awaits: boolean;
  /** Where it uses what another file declares. */
  uses: { offset: number; of: SourceFile }[];
}

interface Reference extends Span {
  row: number;
  use: Use;
  /** The repository's own, without those of the preludes. */
  symbols: SymbolId[];
}

/** Names by which a function or a method of any library says that it only computes a value. */
const PURE_NAME = /^(?:Boolean|Weak\w+|\w*Error|Exception|property|type|zip|map|filter|sum|any|all|abs|round)$/;
const PURE_METHOD =
  /\.(?:map|flatMap|flat|filter|reduce|find|some|every|concat|slice|join|split|replace|replaceAll|trim|strip|lower|upper|includes|(?:starts|ends)[wW]ith|to[A-Z]\w*|bind|charAt|pad\w+|substring|isdigit|optional|nullable|nullish|partial|pick|omit|keys|values|items|entries|format|copy|setter|getter|deleter)$/;
const ENVIRONMENT = /^(?:env|environ|getenv)$/;
const LITERAL = /^[\s=]*(?:[[{'"`\d]|$)/;
const OWN_METHOD = new RegExp(`^\\.(?:${MUTATOR})$`);
const OWN_SLOT = /^(?:\.[\w$]+|\[[^[\]]*\])?$/;
const MUTATION = new RegExp(
  String.raw`[\w$]+(?:\.[\w$]+|\[.*?\])*(?:\s*(?:[-+*|&?]{0,2}=(?![=>])|\+\+|--)|\.(?:${MUTATOR})\()`,
  'y',
);
/** Calls are followed this deep into the repository's functions. */
const MAX_DEPTH = 4;

export async function loadTimeOf(site: Site, file: SourceFile): Promise<LoadTime> {
  const { graph } = site.view;
  const { loading } = supportOf(file.language);
  if (loading.unit === 'module') return actionsOf(site, loading).loadTime(file);
  // The facts flag the initialisers that have an effect. This finds the code that no call of theirs shows.
  const running = earlyReferences(graph, file, false).filter(({ symbols, use }) =>
    symbols.some((it) => loading.runsCode(graph, it, use)),
  );
  const deferred = running.length > 0 ? (await site.source(file)).layout.execution.deferred : [];
  return loadTimeWith(running.map(({ start }) => start).filter((it) => !spanAt(deferred, it)));
}

function loadTimeWith(effects: number[]): LoadTime {
  return { effects, changes: [], registrations: [], reads: [], awaits: false, uses: [] };
}

const actionsOf = memoizeIn((site: Site, loading: ModuleLoading) => new Actions(site, loading));

class Actions {
  readonly loadTime = memoize((file: SourceFile) => this.#loadTime(file));
  readonly #site: Site;
  readonly #graph: Graph;
  readonly #loading: ModuleLoading;
  readonly #isMutable = memoize((symbol: SymbolId) => this.#findMutation(symbol));
  readonly #isActive = memoize((symbol: SymbolId) => this.#holdsActiveValue(symbol));
  readonly #pure = new Map<SymbolId, boolean>();

  constructor(site: Site, loading: ModuleLoading) {
    this.#site = site;
    this.#graph = site.view.graph;
    this.#loading = loading;
  }

  async #loadTime(file: SourceFile): Promise<LoadTime> {
    const { program } = this.#graph;
    const effects = this.#loading.effectsOfComponent(this.#graph, file);
    const result = loadTimeWith(effects ?? []);
    if (effects) return result;
    for (const symbol of program.topLevel(file)) {
      const { kind, nameStart } = program.definition(symbol);
      if (kind === 'class' && this.#loading.isKnownToBase(this.#graph, symbol)) result.registrations.push(nameStart);
    }
    const early = earlyReferences(this.#graph, file, this.#loading.evaluatesTypes);
    const isFlagged =
      file.facts.flags & FileFlag.RunsCode || file.facts.definitions.some((it) => it.flags & DefinitionFlag.Effect);
    // Parsing the file again is spared where the facts show that nothing runs.
    if (early.length === 0 && !isFlagged) return result;
    const source = await this.#site.source(file);
    const { deferred } = source.layout.execution;
    for (const action of source.layout.execution.operations) {
      if (spanAt(deferred, action.start) || (await this.#isHarmless(file, source, action, 0))) continue;
      result.awaits ||= action.kind === 'await';
      const isLocal = this.#isLocal(file, source, action);
      if (action.role !== 'decorator') (isLocal ? result.changes : result.effects).push(action.start);
      else if (!isLocal) result.registrations.push(action.start);
    }
    for (const reference of early.filter((it) => !spanAt(deferred, it.start))) {
      const { start: offset, symbols } = reference;
      if (await this.#runsUnseen(reference, file)) result.effects.push(offset);
      else if (this.#readsState(file, reference, false)) result.reads.push(offset);
      for (const it of symbols) if (program.fileOf(it) !== file) result.uses.push({ offset, of: program.fileOf(it) });
    }
    result.effects.sort((a, b) => a - b);
    return result;
  }

  /** Whether the action only makes a value, or stays within the function that it stands in. */
  async #isHarmless(
    file: SourceFile,
    source: SourceText,
    { kind, role, subject }: Operation,
    depth: number,
  ): Promise<boolean> {
    if (kind === 'other' || kind === 'throw' || kind === 'await') return false;
    const text = source.slice(subject).replace(/\s+/g, '');
    const last = spanAt(referencesIn(this.#graph, file), subject.end - 1);
    const { calls, syntax } = this.#loading;
    if (kind === 'write')
      return (!last && /^[\w$]+$/.test(text)) || /^(?:this|self)\.[\w$#]+$/.test(text) || calls.exports.test(text);
    const { program } = this.#graph;
    const callees = last?.symbols.filter((it) => kind !== 'read' || isCallableKind(program.definition(it).kind)) ?? [];
    if (callees.length > 0) return this.#arePure(callees, depth);
    if (kind === 'read') return !syntax.printer.test(text);
    if (syntax.harmlessCallee.test(text)) return true;
    const isPure = [syntax.pureCallee, PURE_NAME, PURE_METHOD].some((it) => it.test(text));
    return role !== 'statement' && (isPure || this.#isBuilder(file, text));
  }

  /** Whether it acts on something that the file made itself, from nothing that other modules share. */
  #isLocal(file: SourceFile, source: SourceText, { kind: action, subject }: Operation): boolean {
    const { program } = this.#graph;
    const text = source.slice(subject);
    const [root = ''] = /^[\w$]+/.exec(text) ?? [];
    const runsOwnCode = text === root || spanAt(referencesIn(this.#graph, file), subject.end - 1)?.symbols.length;
    if (action !== 'write' && runsOwnCode) return false;
    const definitions = program.topLevel(file, root).map((it) => program.definition(it));
    return (
      definitions.length > 0 &&
      definitions.every(({ kind, signatureEnd, end }) => {
        if (kind !== 'variable') return action === 'write';
        const value = source.uncommented.slice(signatureEnd, end);
        const callee = /^[\s=]*(?:new )?([\w$.]+)\s*[(<`]/.exec(value)?.[1];
        // What a literal holds may be shared, so only a change to the literal itself is local.
        if (LITERAL.test(value) || this.#loading.syntax.collection.test(value))
          return (action === 'write' ? OWN_SLOT : OWN_METHOD).test(text.slice(root.length));
        return callee !== undefined && this.#isBuilder(file, callee);
      })
    );
  }

  #isBuilder(file: SourceFile, callee: string): boolean {
    const names = /^[\w$.]*/.exec(callee)![0].split('.');
    const index = importBinding(file, names[0]!);
    if (index === undefined || this.#graph.importTargets(file)[index]!.kind !== 'external') return false;
    return onlyMakesValue(this.#loading.calls, qualifiedName(this.#loading.calls, file, names));
  }

  async #arePure(callees: readonly SymbolId[], depth: number): Promise<boolean> {
    for (const symbol of callees) {
      if (!this.#pure.has(symbol) && depth < MAX_DEPTH) {
        this.#pure.set(symbol, false);
        this.#pure.set(symbol, await this.#isPure(symbol, depth + 1));
      }
      if (!this.#pure.get(symbol)) return false;
    }
    return true;
  }

  /** Whether calling it neither changes nor reads shared state. */
  async #isPure(symbol: SymbolId, depth: number): Promise<boolean> {
    const { program } = this.#graph;
    const file = program.fileOf(symbol);
    const definition = program.definition(symbol);
    const source = await this.#site.source(file);
    if (definition.kind === 'class') {
      const members = constructionOf(this.#loading.calls, this.#graph, symbol);
      return !(definition.flags & DefinitionFlag.Effect) && this.#arePure(members, depth - 1);
    }
    if (!isCallableKind(definition.kind) && definition.kind !== 'field') return false;
    for (const action of beginningIn(source.layout.execution.operations, definition))
      if (!(await this.#isHarmless(file, source, action, depth))) return false;
    return !beginningIn(referencesIn(this.#graph, file), definition).some((it) => this.#readsState(file, it, true));
  }

  /** Code that no call shows: a getter, or a function named like a standard one. */
  async #runsUnseen({ symbols, use, start: offset }: Reference, file: SourceFile): Promise<boolean> {
    const { calls, syntax } = this.#loading;
    const runs = (symbol: SymbolId) => {
      const { kind } = this.#graph.program.definition(symbol);
      if (use === Use.Call)
        return (
          (isCallableKind(kind) || kind === 'class') &&
          this.#site.textOf(file).charAt(offset - 1) !== syntax.elementOpener
        );
      return kind === 'variable' ? this.#isActive(symbol) : isCallableKind(kind) && calls.isGetter(this.#graph, symbol);
    };
    const run = symbols.filter(runs);
    return run.length > 0 && !(await this.#arePure(run, 0));
  }

  #holdsActiveValue(symbol: SymbolId): boolean {
    const { program } = this.#graph;
    const { activeValue, generator } = this.#loading.syntax;
    const references = beginningIn(referencesIn(this.#graph, program.fileOf(symbol)), program.definition(symbol));
    const called = references.find((it) => it.use === Use.Call);
    const isGenerator = (it: SymbolId) => {
      const { signature, body } = sourceOf(this.#graph, it);
      return isCallableKind(program.definition(it).kind) && generator.test(signature + body);
    };
    return activeValue.test(sourceOf(this.#graph, symbol).body) || (called?.symbols.some(isGenerator) ?? false);
  }

  #readsState(file: SourceFile, { row, symbols }: Reference, countsOwn: boolean): boolean {
    const { program } = this.#graph;
    const name = referencedName(file, row);
    if (symbols.length === 0)
      return this.#loading.syntax.global.test(name) || (ENVIRONMENT.test(name) && setsEnvironment(this.#site));
    return symbols.some((it) => (countsOwn || program.fileOf(it) !== file) && this.#isMutable(it));
  }

  #findMutation(symbol: SymbolId): boolean {
    const { kind, flags, parent } = this.#graph.program.definition(symbol);
    const isShared = kind === 'variable' ? parent === TOP_LEVEL : kind === 'field' && flags & DefinitionFlag.Static;
    if (!isShared) return false;
    return (
      this.#loading.syntax.emptyCollection.test(sourceOf(this.#graph, symbol).body) ||
      this.#site.referrers(symbol).some(({ file, offset, use }) => {
        MUTATION.lastIndex = offset;
        return use === Use.Write || MUTATION.test(this.#site.textOf(file));
      })
    );
  }
}

/** Where nothing does, the environment is the same whenever it is read. */
const setsEnvironment = derived((site: Site) =>
  site.view.graph.files.some(
    (it) =>
      it.role !== 'test' &&
      [...it.facts.names, ...it.facts.imports.map(({ specifier }) => specifier)].some((name) => /env/i.test(name)) &&
      SUPPORTS.some(({ loading }) => loading.unit === 'module' && loading.syntax.setsEnvironment.test(site.textOf(it))),
  ),
);

/** Those that are evaluated outside every function. */
function earlyReferences(graph: Graph, file: SourceFile, evaluatesTypes: boolean): Reference[] {
  const { definitions, references } = file.facts;
  return referencesIn(graph, file).filter(({ row, start, use }) => {
    for (let it = definitions[references.owner(row)]; it; it = definitions[it.parent])
      if (isCallableKind(it.kind) && start >= it.signatureEnd) return false;
    return !isListing(use) && (use !== Use.Type || evaluatesTypes);
  });
}

/** In order, one for each place. */
const referencesIn = memoizeIn((graph: Graph, file: SourceFile): Reference[] => {
  const { references } = file.facts;
  const { symbols } = placesIn(graph, file);
  const byOffset = new Map<number, Reference>();
  for (let row = 0; row < references.count; row++) {
    const op = file.expressions.op(references.expr(row));
    if (op !== Op.Name && op !== Op.Member) continue;
    const start = references.offset(row);
    const end = start + referencedName(file, row).length;
    if (!byOffset.has(start))
      byOffset.set(start, { start, end, row, use: references.use(row), symbols: symbols.get(start) ?? [] });
  }
  return [...byOffset.values()].sort((a, b) => a.start - b.start);
});
