// The ways out that no argument shows: bases, decorators, names in resources, and what outside code calls.
import { DefinitionFlag, Op, TOP_LEVEL, Use } from '@reforge/parser/internal';
import { getsFindings } from '../../../base/file-roles.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import type { OpenProjects } from '../../../liveness/loaders/open-projects.ts';
import { Access, pathOf, type Route } from './access.ts';
import type { Exposure } from './exposure.ts';
import { type Libraries, leastKnown } from './libraries.ts';
import type { Marks } from './marks.ts';
import { namerOf } from './namers.ts';
import type { HandOver } from './places.ts';

/** The language calls these, and gives their results to the repository's own code. */
const PROTOCOL = /^__\w+__$|^(?:main|clone|iterator)$/;

export interface Surroundings {
  graph: Graph;
  liveness: Liveness;
  projects: OpenProjects;
  libraries: Libraries;
  marks: Marks;
  show(path: string): string;
}

export function addExits(around: Surroundings, exposure: Exposure, handOvers: HandOver[], files: SourceFile[]): void {
  const { graph, liveness, projects, libraries, marks, show } = around;
  const { program, evaluator, hierarchy } = graph;
  const { roots, reach } = liveness;
  for (const handOver of handOvers) addHandOver(handOver);
  for (const file of files) addFile(file);

  function addHandOver(handOver: HandOver): void {
    const { file, library, access, path } = handOver;
    const way = path === '' ? '' : ` (by ${path.split('.').slice(-2).join('.')})`;
    const explain = (type: string) =>
      `${show(file.path)} hands ${type} to ${library.name || 'outside code'}${way}, which may call it`;
    const isRegistered = library.standing === 'unknown' ? undefined : marks.isRegistered;
    exposure.addValue(handOver, { access, explain, isRegistered });
  }

  function addFile(file: SourceFile): void {
    // A loader that is not understood may call what the file exports.
    for (const symbol of projects.openerOf(file) ? program.topLevel(file) : []) {
      const { kind, visibility } = program.definition(symbol);
      if (!reach.has(symbol) && visibility !== 'private' && !isTypeKind(kind)) addRoot(file, symbol);
    }
    for (const symbol of program.symbolsIn(file)) {
      if (!reach.has(symbol)) continue;
      if (isTypeKind(program.definition(symbol).kind)) addType(file, symbol);
      else if (file.role !== 'test' && getsFindings(file.role))
        if (roots.tiers.entry.has(symbol) || roots.callbacks.has(symbol)) addRoot(file, symbol);
    }
    if (graph.isDynamic(file)) return;
    addTypeArguments(file);
    addAnnotationArguments(file);
  }

  function addType(file: SourceFile, type: SymbolId): void {
    for (const route of marks.routesOf(type)) exposure.addType(type, route);
    // A container builds what the constructor asks for, and a generator writes the methods that have no body.
    const container = marks.routesOf(type).find((it) => it.access === Access.Any && it.isDecorator);
    for (const member of container ? program.children(type) : []) {
      const { kind, flags } = program.definition(member);
      if (kind === 'constructor' || flags & DefinitionFlag.Abstract) addParameters(file, member, container!);
    }
    const isUncovered = (path: string) => !libraries.isCoveredResource(path, file);
    const stranger = namerOf(graph, type, isUncovered, libraries.importsUnknown);
    const namer = stranger ?? namerOf(graph, type);
    if (namer === undefined) return;
    const explain = (it: string) => `${show(namer)} names ${it}, which a framework may build and call`;
    // A manifest that names the subclass of a known framework's base is that framework's, and the rule says what it calls.
    const isKnown =
      !graph.isDynamic(file) && (stranger === undefined || libraries.ofBases(type).standing === 'covered');
    exposure.addMembers(type, { access: isKnown ? Access.Reads : Access.Calls, explain });
  }

  /** Outside code calls or reads the symbol, so it gets the result and makes the arguments. */
  function addRoot(file: SourceFile, symbol: SymbolId): void {
    const decorators = marks.decoratorsOf(symbol);
    const { kind, name, flags } = program.definition(symbol);
    const holder = evaluator.holderOf(symbol);
    const isHeir = holder !== NO_SYMBOL && hierarchy.inheritsOutsideBase(holder);
    if (decorators.length === 0) {
      const isPart =
        kind === 'field' || kind === 'constructor' || flags & (DefinitionFlag.Implicit | DefinitionFlag.Abstract);
      if (isPart || PROTOCOL.test(name) || (flags & DefinitionFlag.Local && !isHeir)) return;
    }
    const library = leastKnown(decorators.map((it) => it.library)) ?? (isHeir ? libraries.ofBases(holder) : undefined);
    const known = graph.isDynamic(file) && kind !== 'field' ? Access.Calls : Access.Reads;
    const access = library?.standing === 'unknown' ? Access.Any : known;
    const explain = (type: string) => `outside code can get ${type} from ${name} in ${show(file.path)}`;
    if (kind !== 'constructor') exposure.addContent(symbol, { access, explain });
    addParameters(file, symbol, { access, explain });
    const unknown = decorators.find((it) => it.library.standing === 'unknown');
    if (!unknown || holder === NO_SYMBOL) return;
    exposure.addType(holder, {
      access: Access.Any,
      explain: (type) => `the decorator ${unknown.name} of ${name} hands ${type} to code that may call it`,
    });
  }

  /** Outside code makes the arguments, as a deserialiser or a container does. */
  function addParameters(file: SourceFile, symbol: SymbolId, route: Route): void {
    const { expressions } = file;
    const { value } = program.definition(symbol);
    const access = route.access === Access.Any ? Access.Any : Access.Reads;
    for (const expr of expressions.op(value) === Op.Function ? expressions.parameters(value) : [])
      exposure.addValue({ file, expr, place: undefined }, { ...route, access });
  }

  /** An annotation's library gets the classes in its arguments, which stand before the name that it marks. */
  function addAnnotationArguments(file: SourceFile): void {
    const { references, definitions } = file.facts;
    graph.links(file).exact.forEach((reference, type) => {
      const owner = references.owner(reference);
      const use = references.use(reference);
      if (owner === TOP_LEVEL || references.offset(reference) >= definitions[owner]!.nameStart) return;
      if (use === Use.Qualifier || use === Use.Decorator || !isTypeKind(program.definition(type).kind)) return;
      for (const { name, library } of marks.decoratorsOf(file.firstSymbol + owner)) {
        const explain = (it: string) => `the decorator ${name} in ${show(file.path)} is given ${it}`;
        exposure.addType(type, { access: library.standing === 'unknown' ? Access.Any : Access.Reads, explain });
      }
    });
  }

  /** An outside generic type or function that is given a type holds or makes its instances, as `TableView<Book>` does. */
  function addTypeArguments(file: SourceFile): void {
    const { expressions } = file;
    for (let expr = 0; expr < expressions.count; expr++) {
      const op = expressions.op(expr);
      const typeArguments = op === Op.Instance || op === Op.Call ? expressions.typeArguments(expr) : [];
      if (typeArguments.length === 0) continue;
      const generic = evaluator.evaluate(file, expressions.inner(expr));
      if (optionsOf(generic).some(({ kind }) => kind === 'symbol')) continue;
      const library = libraries.behind(file, expressions.inner(expr));
      const access = libraries.accessOf(library, file);
      for (const it of typeArguments)
        addHandOver({ file, expr: it, place: undefined, library, access, path: pathOf(file, expr) });
    }
  }
}
