// Sorts what the code passes, stores and returns: it goes to outside code, or into a place of the repository.
import { DefinitionFlag, ELEMENT, EMPTY, type Expr, Op, TOP_LEVEL, Transfer, UNKNOWN } from '@reforge/parser/internal';
import { append, memoize } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { receiverParameter } from '../../../graph/resolve/selection.ts';
import { type Option, OUTSIDE_VALUE, optionsOf, symbolsOf, type Value } from '../../../graph/resolve/values.ts';
import { Access, calleesIn, MAX_LINKS, pathOf, STORES } from './access.ts';
import { type Libraries, type Library, SOME_PLAIN } from './libraries.ts';

/**
 * Where values lie whose type is not known there. Facts do not tell one local from another, so a function's
 * parameters and locals are one place, and a constructor's are its class's.
 */
export type Place = `${'in' | 'from' | 'as' | 'file'} ${number}` | `named ${string}`;

/** An expression, with the place that its untyped parts come from. */
export interface Source {
  file: SourceFile;
  expr: Expr;
  place: Place | undefined;
}

export interface Deposit extends Source {
  /** For an argument. If the parameter's type says what it holds, nothing is lost. */
  parameter?: { callee: Value; position: number } | undefined;
}

interface Recipient {
  access: Access;
  library: Library;
  /** The callee or the place as it is written. Empty if it has no name. */
  path: string;
}

export type HandOver = Source & Recipient;

/** What calling a function with a value does to that value. */
type Destination = { places: Place[]; outside?: Recipient };

/** The symbol whose place this is. */
export function ownerOf(place: Place): SymbolId {
  return Number(place.slice(place.indexOf(' ') + 1));
}

export class Places {
  readonly handOvers: HandOver[] = [];
  readonly #graph: Graph;
  readonly #libraries: Libraries;
  readonly #deposits = new Map<Place, Deposit[]>();
  readonly #takenFor = new Map<SymbolId, SymbolId[]>();

  constructor(graph: Graph, libraries: Libraries, files: readonly SourceFile[]) {
    this.#graph = graph;
    this.#libraries = libraries;
    for (const file of files) {
      const { transfers } = file.facts;
      const isDynamic = graph.isDynamic(file);
      for (let row = 0; row < transfers.count; row++) {
        // Where types are checked, only a literal or an operation has none.
        if (transfers.value(row) === UNKNOWN && !isDynamic) continue;
        const owner = this.#outermost(file, transfers.owner(row));
        const place: Place = owner === NO_SYMBOL ? `file ${file.id}` : this.inside(owner);
        this.#add({ file, expr: transfers.value(row), place }, transfers.position(row), transfers.target(row), owner);
      }
      if (!isDynamic) this.#addReceivers(file);
    }
  }

  depositsIn(place: Place): readonly Deposit[] {
    return this.#deposits.get(place) ?? [];
  }

  /** The other types that are declared where an instance of this one goes. */
  takenFor(type: SymbolId): readonly SymbolId[] {
    return this.#takenFor.get(type) ?? [];
  }

  /** The place of a variable's or a field's values, or of a function's parameters and locals. */
  readonly inside = memoize((symbol: SymbolId): Place => {
    const { program } = this.#graph;
    const { kind, flags } = program.definition(symbol);
    const owner =
      flags & DefinitionFlag.Local
        ? this.#outermost(program.fileOf(symbol), symbol - program.fileOf(symbol).firstSymbol)
        : symbol;
    return `in ${kind === 'constructor' ? program.parent(symbol) : owner}`;
  });

  /** The repository's own symbols that an expression names. */
  ownSymbols(file: SourceFile, expr: Expr): SymbolId[] {
    const { program, evaluator } = this.#graph;
    return symbolsOf(evaluator.evaluate(file, expr)).filter((it) => program.fileOf(it).role !== 'prelude');
  }

  #placesOf(file: SourceFile, expr: Expr): Place[] {
    return this.ownSymbols(file, expr).map(this.inside);
  }

  /** A nested function shares the locals of the one around it. */
  #outermost({ facts, firstSymbol }: SourceFile, index: number): SymbolId {
    let at = index;
    for (; at !== TOP_LEVEL; at = facts.definitions[at]!.parent) {
      const { kind, flags, parent } = facts.definitions[at]!;
      if (!(flags & DefinitionFlag.Local) || isTypeKind(kind) || parent === TOP_LEVEL) break;
    }
    return at === TOP_LEVEL ? NO_SYMBOL : firstSymbol + at;
  }

  #add(source: Source, way: number, target: Expr, owner: SymbolId): void {
    const { file } = source;
    if (way === Transfer.Throw) {
      // What is thrown untyped was caught before, and came by a throw of its own.
      const access = this.#libraries.accessOf(SOME_PLAIN, file);
      this.handOvers.push({ ...source, place: undefined, access, library: SOME_PLAIN, path: 'throw' });
    } else if (way === Transfer.Result || way === Transfer.Local) {
      this.#addStandIn(source, () => this.#graph.evaluator.evaluate(file, target));
      if (way === Transfer.Result) append(this.#deposits, `from ${owner}`, source);
      else if (!this.#isOwnType(file, target)) append(this.#deposits, source.place!, source);
    } else if (way === Transfer.Write) {
      this.#addStandIn(source, () => this.#graph.evaluator.evaluate(file, target));
      this.#send(source, this.#ofWrite(source, target));
    } else {
      const callee = this.#graph.evaluator.evaluate(file, target);
      const isPlaced = way >= 0 && file.expressions.op(source.expr) !== Op.Field;
      const parameter = isPlaced ? { callee, position: way } : undefined;
      if (parameter) this.#addStandIn(source, () => this.parameterType(file, parameter));
      this.#send(source, this.#ofCall(source, target, way), parameter);
      if (parameter) this.#addNamedCallback(source, target, parameter);
    }
  }

  /** A function that is passed by its name is called with a collection's elements, or with what its parameter declares. */
  #addNamedCallback(source: Source, callee: Expr, parameter: NonNullable<Deposit['parameter']>): void {
    const { file, expr, place } = source;
    const { expressions } = file;
    const op = expressions.op(expr);
    if (op !== Op.Name && op !== Op.Member && op !== Op.Import) return;
    if (symbolsOf(parameter.callee).length === 0) return;
    if (this.#held(this.#graph.evaluator.evaluate(file, expr)).every(({ kind }) => kind === 'object')) return;
    const declared = this.parametersOf(this.parameterType(file, parameter));
    if (declared.length === 0) return;
    const [own] = this.ownSymbols(file, callee);
    const elements = expressions.op(callee) === Op.Member ? [{ file, expr: expressions.object(callee), place }] : [];
    const given = own === undefined ? elements : declared.map((it) => ({ ...it, place: this.inside(own) }));
    for (const it of given) this.#send(it, this.#ofCall(source, expr, 0));
  }

  /** An extension function is given its receiver. */
  #addReceivers(file: SourceFile): void {
    const { program } = this.#graph;
    const { expressions } = file;

    for (let expr = 0; expr < expressions.count; expr++) {
      if (expressions.op(expr) !== Op.Member) continue;
      const source = { file, expr: expressions.object(expr), place: undefined };
      const symbols = this.ownSymbols(file, expr);
      const isExtension = (it: SymbolId) =>
        receiverParameter(program.fileOf(it).expressions, program.definition(it).value);
      for (const symbol of symbols.filter(isExtension)) append(this.#deposits, this.inside(symbol), source);
      const library = symbols.length === 0 && this.#libraries.importedAs(file, expressions.name(expr));
      if (!library) continue;
      const outside = { library, path: expressions.name(expr), access: this.#libraries.accessOf(library, file) };
      this.#send(source, { places: [], outside });
    }
  }

  /** The parameters of a value that is a function. */
  parametersOf(value: Value): Source[] {
    return this.#held(value).flatMap((it) =>
      it.kind === 'function'
        ? it.file.expressions.parameters(it.expr).map((expr) => ({ file: it.file, expr, place: undefined }))
        : [],
    );
  }

  parameterType(file: SourceFile, { callee, position }: NonNullable<Deposit['parameter']>): Value {
    const call = { file, args: EMPTY, typeArguments: EMPTY, bindings: undefined };
    return this.#graph.evaluator.parameterOf(callee, position, call);
  }

  #send(source: Source, { places, outside }: Destination, parameter?: Deposit['parameter']): void {
    const { file, expr, place } = source;
    for (const it of places) append(this.#deposits, it, { file, expr, place, parameter });
    if (!outside || outside.access === Access.None) return;
    this.handOvers.push({ file, expr, place, access: outside.access, library: outside.library, path: outside.path });
  }

  /** Where nothing checks types, an instance may be taken for a type that it only looks like. */
  #addStandIn(source: Source, declared: () => Value): void {
    const { evaluator } = this.#graph;
    if (!evaluator.resolverOf(source.file).semantics.isDynamic) return;
    const given = this.#ownTypes(evaluator.evaluate(source.file, source.expr));
    if (given.length === 0) return;
    const wanted = declared();
    // Whatever passes for an outside type is there to be given to that type's library.
    if (this.#held(wanted).includes(OUTSIDE_VALUE) && this.#ownTypes(wanted).length === 0)
      this.handOvers.push({ ...source, place: undefined, access: Access.Calls, library: SOME_PLAIN, path: '' });
    for (const type of this.#ownTypes(wanted)) {
      if (given.includes(type)) continue;
      append(this.#deposits, `as ${type}`, { ...source, place: undefined });
      for (const it of given) append(this.#takenFor, it, type);
    }
  }

  #ownTypes(value: Value): SymbolId[] {
    const types: SymbolId[] = [];
    for (const it of this.#held(value)) if (it.kind === 'object' && !this.#isStandard(it)) types.push(it.symbol);
    return types;
  }

  #isOwnType(file: SourceFile, declared: Expr): boolean {
    const value = this.#graph.evaluator.evaluate(file, declared);
    return this.#ownTypes(value).length === this.#held(value).length;
  }

  #held(value: Value): readonly Option[] {
    return optionsOf(this.#graph.evaluator.dereference(value));
  }

  #isStandard(option: Option): boolean {
    return 'symbol' in option && this.#graph.program.fileOf(option.symbol).role === 'prelude';
  }

  #ofWrite(source: Source, target: Expr): Destination {
    const { file } = source;
    const { expressions } = file;
    const places = this.#placesOf(file, target);
    if (places.length > 0) return { places };
    // An element is a member without a name, or in Python the result of one.
    let member = expressions.op(target) === Op.Preferred ? expressions.right(target) : target;
    if (expressions.op(member) === Op.Call) member = expressions.callee(member);
    if (expressions.op(member) !== Op.Member) return { places: [], outside: this.#outsideOf(file)(target) };
    const name = expressions.name(member);
    const stored = this.#ofStore(source, expressions.object(member));
    if (name === ELEMENT || name === '__getitem__') return stored;
    // A property that its object's type lacks goes wherever that object does.
    const receiver = this.#graph.evaluator.evaluate(file, expressions.object(member));
    const owners = this.#ownTypes(receiver).map((it): Place => `as ${it}`);
    const isLiteral = this.#held(receiver).some(({ kind }) => kind === 'record');
    return {
      places: [...stored.places, ...owners, `named ${name}`],
      outside: isLiteral ? { access: Access.Calls, library: SOME_PLAIN, path: name } : stored.outside,
    };
  }

  /** A collection of the repository's keeps what is put into it. Any other may be outside code's. */
  #ofStore(source: Source, collection: Expr): Destination {
    const { file } = source;
    const held = this.#held(this.#graph.evaluator.evaluate(file, collection));
    const isKept = held.every(({ kind }) => kind === 'object' || kind === 'record' || kind === 'nothing');
    const places = this.#holders(source, collection);
    return isKept ? { places } : { places, outside: this.#outsideOf(file)(collection) };
  }

  /** The variables or fields in which a collection lies, however deep. */
  #holders({ file, place }: Source, collection: Expr): Place[] {
    const { expressions } = file;
    for (let at = collection, links = 0; links < MAX_LINKS; at = expressions.inner(at), links++) {
      const places = this.#placesOf(file, at);
      if (places.length > 0) return places;
      const op = expressions.op(at);
      if (op !== Op.Member && op !== Op.Call && op !== Op.Preferred) break;
    }
    return [place!];
  }

  #ofCall(source: Source, callee: Expr, position: number): Destination {
    const { program, evaluator } = this.#graph;
    const { file } = source;
    const { expressions } = file;
    const value = evaluator.evaluate(file, callee);
    const held = this.#held(value);
    const name = expressions.name(callee);
    const isMember = expressions.op(callee) === Op.Member;
    if (isMember && /^(?:bind|call|apply)$/.test(name) && this.#isFunction(file, expressions.object(callee)))
      return { places: position === 0 ? [] : this.#placesOf(file, expressions.object(callee)) };
    const symbols = this.ownSymbols(file, callee);
    const places = [...symbols, ...this.#ownTypes(value)].map(this.inside);
    const isBuiltin = optionsOf(value).some((it) => this.#isStandard(it));
    const isSeen = (it: Option) =>
      it.kind === 'object'
        ? !this.#isBuiltOutside(it.symbol)
        : it.kind !== 'unknown' && it.kind !== 'opaque' && it.kind !== 'outside';
    if (!isBuiltin && held.every(isSeen)) return { places: places.length > 0 ? places : [source.place!] };
    if (symbols.length === 0 && isMember && STORES.test(name)) return this.#ofStore(source, expressions.object(callee));

    const path = pathOf(file, callee);
    const known = calleesIn(file);
    const keyword = expressions.op(source.expr) === Op.Field ? expressions.name(source.expr) : '';
    if (known.shows.test(path) && !/^(?:file|stream|handlers?)$/.test(keyword) && !/\.add\w+$/.test(path))
      return { places };
    // A prelude follows only a constructor's first argument. The rest, such as a proxy's handler, is given away.
    const isGivenAway =
      known.givesAway.test(path) ||
      (position > 0 && symbolsOf(value).some((it) => program.definition(it).kind === 'class'));
    if (known.keeps.test(path) || (isMember && known.passesOn.test(name)))
      return { places: [...places, source.place!] };
    if (isBuiltin && !isGivenAway) return { places };
    const outside = this.#outsideOf(file)(callee);
    if (known.publishes.test(name)) return { places, outside: { ...outside, access: Access.Any } };
    const isReader = known.serialises.test(path) || (position === 0 && known.readsFirst.test(path));
    const onlyReads = outside.access === Access.Calls && isReader && !/^(?:cls|fp|stream)$/.test(keyword);
    if (symbols.length === 0 && isMember && program.byName.has(name)) places.push(`named ${name}()`);
    return { places, outside: onlyReads ? { ...outside, access: Access.Reads } : outside };
  }

  #isFunction(file: SourceFile, expr: Expr): boolean {
    return this.#held(this.#graph.evaluator.evaluate(file, expr)).every(({ kind }) => kind === 'function');
  }

  /** Whether the type's constructor is that of an outside base. */
  #isBuiltOutside(type: SymbolId): boolean {
    const { program, hierarchy } = this.#graph;
    if (!hierarchy.inheritsOutsideBase(type)) return false;
    return !program.children(type).some((it) => program.definition(it).kind === 'constructor');
  }

  /** Each argument of a call asks for the same. */
  readonly #outsideOf = memoize((file: SourceFile) =>
    memoize((expr: Expr): Recipient => {
      const library = this.#libraries.behind(file, expr);
      return { library, path: pathOf(file, expr), access: this.#libraries.accessOf(library, file) };
    }),
  );
}
