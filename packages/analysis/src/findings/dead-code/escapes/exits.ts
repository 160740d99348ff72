// The ways out that no argument shows: bases, decorators, names in resources, and what outside code calls.
import { DefinitionFlag, type Expr, Op, REFERENCE_SIZE, TOP_LEVEL, Use } from '@reforge/parser';
import { append, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { referencedName } from '../../../graph/links.ts';
import { filesMentioning } from '../../../graph/mentioned-names.ts';
import { supportOf } from '../../../languages/context.ts';
import type { LanguageSupport } from '../../../languages/support.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import { getsFindings } from '../../../repository/file-roles.ts';
import { globMatcher } from '../../../repository/globs.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../resolve/program.ts';
import { optionsOf } from '../../../resolve/values.ts';
import { Access, type Route } from './access.ts';
import type { Exposure } from './exposure.ts';
import { type Libraries, type Library, leastKnown } from './libraries.ts';
import type { HandOver } from './places.ts';

interface Decorator {
  name: string;
  library: Library;
}

/** The language calls these, and gives their results to the repository's own code. */
const PROTOCOL = /^__\w+__$|^(?:main|clone|iterator)$/;
/** Style sheets, translations, and linters' lists of known faults. */
const BUILDS_NOTHING = /\.(?:s?css|less)$|(?:^|\/)(?:messages[^/]*\.properties|[^/]*baseline[^/]*)$/;

export class Exits {
  /** For each type whose private members are not safe either, why. */
  readonly intruders = new Map<SymbolId, string>();
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #libraries: Libraries;
  readonly #exposure: Exposure;
  readonly #show: (path: string) => string;

  constructor(
    graph: Graph,
    liveness: Liveness,
    libraries: Libraries,
    exposure: Exposure,
    show: (path: string) => string,
  ) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#libraries = libraries;
    this.#exposure = exposure;
    this.#show = show;
  }

  addHandOver(handOver: HandOver): void {
    const { file, library, access } = handOver;
    const explain = (type: string) =>
      `${this.#show(file.path)} hands ${type} to ${library.name || 'outside code'}, which may call it`;
    const { isPlain } = this.#matchers(supportOf(file.language));
    const isRegistered = (type: SymbolId) =>
      this.#graph.program.definition(type).decorators.some((it) => isPlain(lastPart(it)));
    this.#exposure.addValue(handOver, { access, explain, ...(library.standing !== 'unknown' && { isRegistered }) });
  }

  addFile(file: SourceFile): void {
    const { program } = this.#graph;
    const { roots, reach } = this.#liveness;
    const decorators = this.#decoratorsIn(file);
    for (const symbol of program.symbolsIn(file)) {
      if (!reach.has(symbol)) continue;
      const own = decorators.get(symbol) ?? [];
      if (isTypeKind(program.definition(symbol).kind)) this.#addType(file, symbol, own);
      else if (file.role !== 'test' && getsFindings(file.role))
        if (roots.tiers.entry.has(symbol) || roots.callbacks.has(symbol)) this.#addRoot(file, symbol, own);
    }
    if (!this.#isDynamic(file)) this.#addTypeArguments(file);
  }

  #addType(file: SourceFile, type: SymbolId, decorators: readonly Decorator[]): void {
    const { program } = this.#graph;
    const { isPlain, isInertBase } = this.#matchers(supportOf(file.language));
    for (const { name, library } of decorators) {
      const onlyReads = isPlain(name);
      const isPlainLibrary = library.standing === 'plain' && library.name !== '' && !this.#isDynamic(file);
      const access =
        onlyReads || isPlainLibrary ? Access.Reads : library.standing === 'unknown' ? Access.Any : Access.Calls;
      const route: Route = { access, explain: (it) => `the decorator ${name} hands ${it} to code that may call it` };
      this.#exposure.addType(type, route);
      if (access !== Access.Any) continue;
      this.intruders.set(type, `nothing is known of its type's decorator ${name}`);
      for (const it of program.children(type))
        if (program.definition(it).kind === 'constructor') this.#addParameters(file, it, route);
    }
    for (const [base, library] of this.#libraries.ownBases(type)) {
      if (isInertBase(lastPart(base)) || library.standing === 'standard') continue;
      // The roots say which methods the base of a known library may call.
      const access = library.standing === 'unknown' ? Access.Any : Access.Reads;
      const explain = (it: string) => `the outside base ${base || 'type'} of ${it} may call it`;
      this.#exposure.addType(type, { access, explain });
      if (access === Access.Any && this.#isDynamic(file))
        this.intruders.set(type, explain(program.definition(type).name));
    }
    const namer = namerOf(this.#graph, type);
    if (namer === undefined) return;
    const explain = (it: string) => `${this.#show(namer)} names ${it}, which a framework may build and call`;
    // A manifest that names the subclass of a known framework's base is that framework's, and the rule says what it calls.
    const isKnown = !this.#isDynamic(file) && this.#libraries.ofBases(type).standing === 'covered';
    this.#exposure.addMembers(type, { access: isKnown ? Access.Reads : Access.Calls, explain });
  }

  /** Outside code calls or reads the symbol, so it gets the result and makes the arguments. */
  #addRoot(file: SourceFile, symbol: SymbolId, decorators: readonly Decorator[]): void {
    const { program, evaluator, hierarchy } = this.#graph;
    const { kind, name, flags } = program.definition(symbol);
    const holder = evaluator.holderOf(symbol);
    const isHeir = holder !== NO_SYMBOL && hierarchy.inheritsOutsideBase(holder);
    if (decorators.length === 0) {
      const isPart =
        kind === 'field' || kind === 'constructor' || flags & (DefinitionFlag.Implicit | DefinitionFlag.Abstract);
      if (isPart || PROTOCOL.test(name) || (flags & DefinitionFlag.Local && !isHeir)) return;
    }
    const library =
      leastKnown(decorators.map((it) => it.library)) ?? (isHeir ? this.#libraries.ofBases(holder) : undefined);
    const known = this.#isDynamic(file) && kind !== 'field' ? Access.Calls : Access.Reads;
    const access = library?.standing === 'unknown' ? Access.Any : known;
    const explain = (type: string) => `outside code can get ${type} from ${name} in ${this.#show(file.path)}`;
    if (kind !== 'constructor') this.#exposure.addContent(symbol, { access, explain });
    this.#addParameters(file, symbol, { access, explain });
    const unknown = decorators.find((it) => it.library.standing === 'unknown');
    if (!unknown || holder === NO_SYMBOL) return;
    this.#exposure.addType(holder, {
      access: Access.Any,
      explain: (type) => `the decorator ${unknown.name} of ${name} hands ${type} to code that may call it`,
    });
  }

  /** Outside code makes the arguments. Where one is a function, it gets whatever that is called with. */
  #addParameters(file: SourceFile, symbol: SymbolId, route: Route): void {
    const { program, evaluator } = this.#graph;
    const parametersOf = ({ expressions }: SourceFile, signature: Expr) =>
      expressions.op(signature) === Op.Function ? expressions.items(expressions.a(signature)) : [];
    const made = { ...route, access: route.access === Access.Any ? Access.Any : Access.Reads };
    for (const expr of parametersOf(file, program.definition(symbol).value)) {
      this.#exposure.addValue({ file, expr, place: undefined }, made);
      for (const option of optionsOf(evaluator.dereference(evaluator.evaluate(file, expr)))) {
        if (option.kind !== 'function') continue;
        for (const it of parametersOf(option.file, option.expr))
          this.#exposure.addValue({ file: option.file, expr: it, place: `in ${symbol}` }, route);
      }
    }
  }

  /** An outside generic type or function that is given a type holds or makes its instances, as `TableView<Book>` does. */
  #addTypeArguments(file: SourceFile): void {
    const { expressions } = file;
    for (let expr = 0; expr < expressions.count; expr++) {
      const op = expressions.op(expr);
      const list = op === Op.Instance ? expressions.b(expr) : op === Op.Call ? expressions.c(expr) : 0;
      if (list === 0) continue;
      const generic = this.#graph.evaluator.evaluate(file, expressions.a(expr));
      if (optionsOf(generic).some(({ kind }) => kind === 'symbol')) continue;
      const library = this.#libraries.behind(file, expressions.a(expr));
      const access = this.#libraries.accessOf(library, file);
      for (const it of expressions.items(list)) this.addHandOver({ file, expr: it, place: undefined, library, access });
    }
  }

  /** Those that are not inert, by the symbol that bears them. */
  #decoratorsIn(file: SourceFile): Map<SymbolId, Decorator[]> {
    const { references, definitions } = file.facts;
    const { isInert } = this.#matchers(supportOf(file.language));
    const found = new Map<SymbolId, Decorator[]>();
    for (let row = 0; row < references.length; row += REFERENCE_SIZE) {
      const owner = references[row + 1]!;
      if (references[row + 3] !== Use.Decorator || owner === TOP_LEVEL) continue;
      const name = referencedName(file, row);
      if (isInert(name) || !definitions[owner]!.decorators.some((it) => lastPart(it) === name)) continue;
      const library = this.#libraries.sourceOf(file, references[row]!) ?? { name: '', standing: 'plain' };
      append(found, file.firstSymbol + owner, { name, library });
    }
    return found;
  }

  #isDynamic(file: SourceFile): boolean {
    return this.#graph.evaluator.resolverOf(file).semantics.isDynamic;
  }

  readonly #matchers = memoize((support: LanguageSupport) => {
    const rules = this.#liveness.rules.get(support) ?? [];
    const matcher = (key: 'inertDecorators' | 'plainDecorators' | 'inertBases') =>
      memoize(globMatcher(rules.flatMap((it) => it[key] ?? [])));
    return {
      isInert: matcher('inertDecorators'),
      isPlain: matcher('plainDecorators'),
      isInertBase: matcher('inertBases'),
    };
  });
}

/** A file that has the type's name in a string or a config. A type's own strings label its logs and errors. */
export function namerOf(graph: Graph, type: SymbolId): string | undefined {
  const home = graph.program.fileOf(type);
  const { name, kind } = graph.program.definition(type);
  if (name === '' || name === 'default' || name === 'Companion' || kind === 'type') return undefined;
  if (!supportOf(home.language).isReachableByName(graph, type)) return undefined;
  const config = graph.mentions.filesWith(name).find((it) => !BUILDS_NOTHING.test(it));
  return (
    config ??
    filesMentioning(graph)
      .get(name)
      ?.find((it) => it !== home)?.path
  );
}
