// What a file's own code does while the file loads: the effects that it has, and the shared state that it reads.
import { DefinitionFlag, FileFlag, isListing, Op, type Operation, type Span, TOP_LEVEL, Use } from '@reforge/parser';
import { derived, memoize } from '../../../base/collections.ts';
import { constructionOf, isGetter } from '../../../edit/loading/hidden-calls.ts';
import { onlyMakesValue } from '../../../edit/loading/known-packages.ts';
import { MUTATOR } from '../../../edit/loading/outside-calls.ts';
import { importBinding, placesIn, qualifiedName } from '../../../edit/loading/places.ts';
import type { Site } from '../../../edit/remove/site.ts';
import type { SourceText } from '../../../edit/text/source-text.ts';
import { beginningIn, spanAt } from '../../../edit/text/spans.ts';
import { referencedName } from '../../../graph/links.ts';
import { isCallableKind, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';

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

const PURE_NAME =
  /^(?:import|Boolean|parseInt|parseFloat|(?:en|de)codeURI\w*|JSON\.\w+|Object\.(?:freeze|is\w*|get\w+)|Intl\.\w+|Array\.\w+|Date\.now|Number\.\w+|process\.cwd|createRequire|Weak\w+|\w*Error|Exception|property|staticmethod|classmethod|isinstance|issubclass|hasattr|getattr|type|zip|enumerate|reversed|map|filter|sum|any|all|abs|round|repr)$/;
const PURE_METHOD =
  /\.(?:map|flatMap|flat|filter|reduce|find|some|every|concat|slice|join|split|replace|replaceAll|trim|strip|lower|upper|includes|(?:starts|ends)[wW]ith|to[A-Z]\w*|bind|charAt|pad\w+|substring|isdigit|optional|nullable|nullish|partial|pick|omit|keys|values|items|entries|format|copy|setter|getter|deleter)$/;
const ENVIRONMENT = /^(?:env|environ|getenv)$/;
const SETS_ENVIRONMENT =
  /dotenv|loadEnv|read_env|putenv|assign\(process\.env|\benv(?:iron)?(?:(?:\.\w+|\[.*?\])?\s*(?:\?\?|\|\|)?=[^=]|\.(?:setdefault|update|pop)\()/;
/** What the process shares among all modules. */
const AMBIENT = /^(?:argv|globalThis|global|window|localStorage)$/;
const LITERAL = /^[\s=]*(?:[[{'"`\d]|new (?:Weak)?(?:Map|Set)\b|(?:dict|list|set)\(|null\b|None\b|$)/;
const EMPTY_CONTAINER = /^[\s=]*(?:\[\]|\{\}|(?:new )?\w+(?:<.*>)?\((?:list|set|int)?\))[\s;]*$/;
const OWN_METHOD = new RegExp(`^\\.(?:${MUTATOR})$`);
const OWN_SLOT = /^(?:\.[\w$]+|\[[^[\]]*\])?$/;
const MUTATION = new RegExp(
  String.raw`[\w$]+(?:\.[\w$]+|\[.*?\])*(?:\s*(?:[-+*|&?]{0,2}=(?![=>])|\+\+|--)|\.(?:${MUTATOR})\()`,
  'y',
);
/** Values that run code or change when they are merely read or iterated. */
const ACTIVE_VALUE =
  /\b(?:get [\w$]+|toString|valueOf)\(\) *[{:]|\[Symbol\.\w+\]|\b(?:defaultdict|Proxy|iter)\(|^[\s=]*(?:\([^)]*\)?[^)]* for |(?:map|filter|zip)\()/;
const COMPONENT = /\.(?:vue|svelte|astro)$/;
/** Calls are followed this deep into the repository's functions. */
const MAX_DEPTH = 4;

export const actionsOf = derived((site: Site) => new Actions(site));

class Actions {
  readonly loadTime = memoize((file: SourceFile) => this.#loadTime(file));
  readonly #site: Site;
  readonly #references = memoize((file: SourceFile) => this.#referencesIn(file));
  readonly #isMutable = memoize((symbol: SymbolId) => this.#findMutation(symbol));
  readonly #isActive = memoize((symbol: SymbolId) => this.#holdsActiveValue(symbol));
  readonly #pure = new Map<SymbolId, boolean>();

  constructor(site: Site) {
    this.#site = site;
  }

  async #loadTime(file: SourceFile): Promise<LoadTime> {
    const { program } = this.#site.view.graph;
    const result: LoadTime = {
      effects: [],
      registrations: this.#registeredClasses(file),
      changes: [],
      reads: [],
      awaits: false,
      uses: [],
    };
    if (COMPONENT.test(file.path)) {
      // Its script runs for each instance, but a style sheet that is not scoped applies to the whole page.
      if (/<style\b(?![^>]*\b(?:scoped|module)\b)/.test(this.#site.textOf(file)) && file.path.endsWith('.vue'))
        result.effects.push(this.#site.textOf(file).length);
      return result;
    }
    const early = this.#references(file).filter((it) => !isInFunction(file, it) && isEvaluated(file, it));
    const isFlagged =
      file.facts.flags & FileFlag.RunsCode || file.facts.definitions.some((it) => it.flags & DefinitionFlag.Effect);
    // Parsing the file again is spared where the facts show that nothing runs.
    if (early.length === 0 && !isFlagged) return result;
    const source = await this.#site.source(file);
    const { deferred } = source.layout.execution;
    // In the other languages, the facts' flags tell which declarations have an effect.
    for (const action of this.#isDynamic(file) ? source.layout.execution.operations : []) {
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

  #isDynamic(file: SourceFile): boolean {
    return this.#site.view.graph.evaluator.resolverOf(file).semantics.isDynamic;
  }

  #registeredClasses(file: SourceFile): number[] {
    const { graph } = this.#site.view;
    const { callbacks, tiers } = livenessOf(graph).roots;
    const isRegistered = (symbol: SymbolId) =>
      /regist|subclass/.test(tiers.entry.get(symbol) ?? '') || callbacks.has(symbol);
    const classes = file.language === 'python' ? graph.program.topLevel(file) : [];
    return classes
      .filter((it) => graph.program.definition(it).kind === 'class' && isRegistered(it))
      .map((it) => graph.program.definition(it).nameStart);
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
    const last = spanAt(this.#references(file), subject.end - 1);
    if (kind === 'write')
      return (
        (!last && /^[\w$]+$/.test(text)) ||
        /^(?:(?:this|self)\.[\w$#]+$|exports\b|module\.exports\b|__all__$)/.test(text)
      );
    const { program } = this.#site.view.graph;
    const callees = last?.symbols.filter((it) => kind !== 'read' || isCallableKind(program.definition(it).kind)) ?? [];
    if (callees.length > 0) return this.#arePure(callees, depth);
    if (kind === 'read') return !/^(?:print|console\.\w+)$/.test(text);
    if (/^(?:require|super|super\(\)\.__init__|__all__\.\w+)$/.test(text)) return true;
    return role !== 'statement' && (PURE_NAME.test(text) || PURE_METHOD.test(text) || this.#isBuilder(file, text));
  }

  /** Whether it acts on something that the file made itself, from nothing that other modules share. */
  #isLocal(file: SourceFile, source: SourceText, { kind: action, subject }: Operation): boolean {
    const { program } = this.#site.view.graph;
    const text = source.slice(subject);
    const [root = ''] = /^[\w$]+/.exec(text) ?? [];
    const runsOwnCode = text === root || spanAt(this.#references(file), subject.end - 1)?.symbols.length;
    if (action !== 'write' && runsOwnCode) return false;
    const definitions = program.topLevel(file, root).map((it) => program.definition(it));
    return (
      definitions.length > 0 &&
      definitions.every(({ kind, signatureEnd, end }) => {
        if (kind !== 'variable') return action === 'write';
        const value = source.uncommented.slice(signatureEnd, end);
        const callee = /^[\s=]*(?:new )?([\w$.]+)\s*[(<`]/.exec(value)?.[1];
        // What a literal holds may be shared, so only a change to the literal itself is local.
        if (LITERAL.test(value)) return (action === 'write' ? OWN_SLOT : OWN_METHOD).test(text.slice(root.length));
        return callee !== undefined && this.#isBuilder(file, callee);
      })
    );
  }

  #isBuilder(file: SourceFile, callee: string): boolean {
    const names = /^[\w$.]*/.exec(callee)![0].split('.');
    const index = importBinding(file, names[0]!);
    if (index === undefined || this.#site.view.graph.importTargets(file)[index]!.kind !== 'external') return false;
    return onlyMakesValue(file.family, qualifiedName(file, names));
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
    const { graph } = this.#site.view;
    const { program } = graph;
    const file = program.fileOf(symbol);
    const definition = program.definition(symbol);
    if (!this.#isDynamic(file)) return false;
    const source = await this.#site.source(file);
    if (definition.kind === 'class')
      return !(definition.flags & DefinitionFlag.Effect) && this.#arePure(constructionOf(graph, symbol), depth - 1);
    if (!isCallableKind(definition.kind) && definition.kind !== 'field') return false;
    for (const action of beginningIn(source.layout.execution.operations, definition))
      if (!(await this.#isHarmless(file, source, action, depth))) return false;
    return !beginningIn(this.#references(file), definition).some((it) => this.#readsState(file, it, true));
  }

  /** Code that no call shows: a getter, a Kotlin object's initialiser, or a function named like a standard one. */
  async #runsUnseen({ symbols, use, start: offset }: Reference, file: SourceFile): Promise<boolean> {
    const { program } = this.#site.view.graph;
    const runs = (symbol: SymbolId) => {
      const { kind, start, end } = program.definition(symbol);
      const home = program.fileOf(symbol);
      if (home.language === 'kotlin' && !isCallableKind(kind))
        return /\binit\s*\{|\bget\(\)|\bby\s/.test(this.#site.textOf(home).slice(start, end)) && use !== Use.Type;
      // A JSX element only describes a call.
      if (use === Use.Call && this.#site.textOf(file)[offset - 1] === '<') return false;
      if (use === Use.Call) return isCallableKind(kind) || (kind === 'class' && file.language !== 'go');
      return kind === 'variable' ? this.#isActive(symbol) : isGetter(this.#site.view.graph, symbol);
    };
    const run = symbols.filter(runs);
    return run.length > 0 && !(await this.#arePure(run, 0));
  }

  #holdsActiveValue(symbol: SymbolId): boolean {
    const { program } = this.#site.view.graph;
    const textOf = (it: SymbolId, from: 'start' | 'signatureEnd') =>
      this.#site.textOf(program.fileOf(it)).slice(program.definition(it)[from], program.definition(it).end);
    const references = beginningIn(this.#references(program.fileOf(symbol)), program.definition(symbol));
    const called = references.find((it) => it.use === Use.Call);
    const isGenerator = (it: SymbolId) =>
      isCallableKind(program.definition(it).kind) && /\byield\b|^[\w ]*function\s*\*/.test(textOf(it, 'start'));
    return ACTIVE_VALUE.test(textOf(symbol, 'signatureEnd')) || (called?.symbols.some(isGenerator) ?? false);
  }

  #readsState(file: SourceFile, { row, symbols }: Reference, countsOwn: boolean): boolean {
    const { program } = this.#site.view.graph;
    const name = referencedName(file, row);
    if (symbols.length === 0) return AMBIENT.test(name) || (ENVIRONMENT.test(name) && setsEnvironment(this.#site));
    return symbols.some((it) => (countsOwn || program.fileOf(it) !== file) && this.#isMutable(it));
  }

  #findMutation(symbol: SymbolId): boolean {
    const { program } = this.#site.view.graph;
    const { kind, flags, parent, signatureEnd, end } = program.definition(symbol);
    const home = program.fileOf(symbol);
    const isShared = kind === 'variable' ? parent === TOP_LEVEL : kind === 'field' && flags & DefinitionFlag.Static;
    if (!isShared) return false;
    return (
      EMPTY_CONTAINER.test(this.#site.textOf(home).slice(signatureEnd, end)) ||
      this.#site.referrers(symbol).some(({ file, offset, reference }) => {
        MUTATION.lastIndex = offset;
        return file.facts.references.use(reference) === Use.Write || MUTATION.test(this.#site.textOf(file));
      })
    );
  }

  /** In order, one for each place. */
  #referencesIn(file: SourceFile): Reference[] {
    const { references } = file.facts;
    const { symbols } = placesIn(this.#site.view.graph, file);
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
  }
}

/** Where nothing does, the environment is the same whenever it is read. */
const setsEnvironment = derived((site: Site) =>
  site.view.graph.files.some(
    (it) =>
      it.role !== 'test' &&
      [...it.facts.names, ...it.facts.imports.map(({ specifier }) => specifier)].some((name) => /env/i.test(name)) &&
      SETS_ENVIRONMENT.test(site.textOf(it)),
  ),
);

function isInFunction({ facts }: SourceFile, { row, start }: Reference): boolean {
  for (let it = facts.definitions[facts.references.owner(row)]; it; it = facts.definitions[it.parent])
    if (isCallableKind(it.kind) && start >= it.signatureEnd) return true;
  return false;
}

/** Python alone evaluates annotations. */
function isEvaluated({ language }: SourceFile, { use }: Reference): boolean {
  return !isListing(use) && (use !== Use.Type || language === 'python');
}
