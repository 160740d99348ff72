// The ways out that no argument shows: bases, decorators, names in resources, and what outside code calls.
import { DefinitionFlag, Op, TOP_LEVEL, Use } from '@reforge/parser';
import { getsFindings } from '../../../base/file-roles.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import { Access, pathOf, type Route } from './access.ts';
import type { Exposure } from './exposure.ts';
import { type Libraries, leastKnown } from './libraries.ts';
import type { Marks } from './marks.ts';
import { namerOf } from './namers.ts';
import type { HandOver } from './places.ts';

/** The language calls these, and gives their results to the repository's own code. */
const PROTOCOL = /^__\w+__$|^(?:main|clone|iterator)$/;
export class Exits {
  readonly #marks: Marks;
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #libraries: Libraries;
  readonly #exposure: Exposure;
  readonly #show: (path: string) => string;

  constructor(
    graph: Graph,
    liveness: Liveness,
    libraries: Libraries,
    marks: Marks,
    exposure: Exposure,
    show: (path: string) => string,
  ) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#libraries = libraries;
    this.#marks = marks;
    this.#exposure = exposure;
    this.#show = show;
  }

  addHandOver(handOver: HandOver): void {
    const { file, library, access, path } = handOver;
    const way = path === '' ? '' : ` (by ${path.split('.').slice(-2).join('.')})`;
    const explain = (type: string) =>
      `${this.#show(file.path)} hands ${type} to ${library.name || 'outside code'}${way}, which may call it`;
    const isRegistered = library.standing === 'unknown' ? undefined : this.#marks.isRegistered;
    this.#exposure.addValue(handOver, { access, explain, isRegistered });
  }

  /** `isOpen` if a loader that is not understood may call what the file exports. */
  addFile(file: SourceFile, isOpen: boolean): void {
    const { program } = this.#graph;
    const { roots, reach } = this.#liveness;
    for (const symbol of isOpen ? program.topLevel(file) : []) {
      const { kind, visibility } = program.definition(symbol);
      if (!reach.has(symbol) && visibility !== 'private' && !isTypeKind(kind)) this.#addRoot(file, symbol);
    }
    for (const symbol of program.symbolsIn(file)) {
      if (!reach.has(symbol)) continue;
      if (isTypeKind(program.definition(symbol).kind)) this.#addType(file, symbol);
      else if (file.role !== 'test' && getsFindings(file.role))
        if (roots.tiers.entry.has(symbol) || roots.callbacks.has(symbol)) this.#addRoot(file, symbol);
    }
    if (this.#isDynamic(file)) return;
    this.#addTypeArguments(file);
    this.#addAnnotationArguments(file);
  }

  #addType(file: SourceFile, type: SymbolId): void {
    const { program } = this.#graph;
    for (const route of this.#marks.routesOf(type)) this.#exposure.addType(type, route);
    // A container builds what the constructor asks for, and a generator writes the methods that have no body.
    const container = this.#marks.routesOf(type).find((it) => it.access === Access.Any && it.isDecorator);
    for (const member of container ? program.children(type) : []) {
      const { kind, flags } = program.definition(member);
      if (kind === 'constructor' || flags & DefinitionFlag.Abstract) this.#addParameters(file, member, container!);
    }
    const isUncovered = (path: string) => !this.#libraries.isCoveredResource(path, file);
    const stranger = namerOf(this.#graph, type, isUncovered, this.#libraries.importsUnknown);
    const namer = stranger ?? namerOf(this.#graph, type);
    if (namer === undefined) return;
    const explain = (it: string) => `${this.#show(namer)} names ${it}, which a framework may build and call`;
    // A manifest that names the subclass of a known framework's base is that framework's, and the rule says what it calls.
    const isKnown =
      !this.#isDynamic(file) && (stranger === undefined || this.#libraries.ofBases(type).standing === 'covered');
    this.#exposure.addMembers(type, { access: isKnown ? Access.Reads : Access.Calls, explain });
  }

  /** Outside code calls or reads the symbol, so it gets the result and makes the arguments. */
  #addRoot(file: SourceFile, symbol: SymbolId): void {
    const decorators = this.#marks.decoratorsOf(symbol);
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

  /** Outside code makes the arguments, as a deserialiser or a container does. */
  #addParameters(file: SourceFile, symbol: SymbolId, route: Route): void {
    const { expressions } = file;
    const { value } = this.#graph.program.definition(symbol);
    const access = route.access === Access.Any ? Access.Any : Access.Reads;
    for (const expr of expressions.op(value) === Op.Function ? expressions.parameters(value) : [])
      this.#exposure.addValue({ file, expr, place: undefined }, { ...route, access });
  }

  /** An annotation's library gets the classes in its arguments, which stand before the name that it marks. */
  #addAnnotationArguments(file: SourceFile): void {
    const { program } = this.#graph;
    const { references, definitions } = file.facts;
    const { exact } = this.#graph.links(file);
    for (let at = 0; at < exact.count; at++) {
      const [reference, type] = [exact.reference(at), exact.symbol(at)];
      const owner = references.owner(reference);
      const use = references.use(reference);
      if (owner === TOP_LEVEL || references.offset(reference) >= definitions[owner]!.nameStart) continue;
      if (use === Use.Qualifier || use === Use.Decorator || !isTypeKind(program.definition(type).kind)) continue;
      for (const { name, library } of this.#marks.decoratorsOf(file.firstSymbol + owner)) {
        const explain = (it: string) => `the decorator ${name} in ${this.#show(file.path)} is given ${it}`;
        this.#exposure.addType(type, { access: library.standing === 'unknown' ? Access.Any : Access.Reads, explain });
      }
    }
  }

  /** An outside generic type or function that is given a type holds or makes its instances, as `TableView<Book>` does. */
  #addTypeArguments(file: SourceFile): void {
    const { expressions } = file;
    for (let expr = 0; expr < expressions.count; expr++) {
      const op = expressions.op(expr);
      const typeArguments = op === Op.Instance || op === Op.Call ? expressions.typeArguments(expr) : [];
      if (typeArguments.length === 0) continue;
      const generic = this.#graph.evaluator.evaluate(file, expressions.inner(expr));
      if (optionsOf(generic).some(({ kind }) => kind === 'symbol')) continue;
      const library = this.#libraries.behind(file, expressions.inner(expr));
      const access = this.#libraries.accessOf(library, file);
      for (const it of typeArguments)
        this.addHandOver({ file, expr: it, place: undefined, library, access, path: pathOf(file, expr) });
    }
  }

  #isDynamic(file: SourceFile): boolean {
    return this.#graph.evaluator.resolverOf(file).semantics.isDynamic;
  }
}
