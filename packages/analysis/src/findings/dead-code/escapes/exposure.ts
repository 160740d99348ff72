// Spreads back from what outside code is given, to all the types whose instances it can come by.
import { type Expr, Op, UNKNOWN } from '@reforge/parser/internal';
import { append, memoize, once } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import {
  isCallableKind,
  isTypeKind,
  NO_SYMBOL,
  type SourceFile,
  type SymbolId,
} from '../../../graph/resolve/program.ts';
import {
  type ObjectValue,
  type Option,
  optionsOf,
  symbolsOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../../graph/resolve/values.ts';
import type { Callees } from '../../../graph/support.ts';
import { supportOf } from '../../../languages/index.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import { Access, calleesIn, MEASURES, pathOf, type Route, TAKES } from './access.ts';
import type { Libraries } from './libraries.ts';
import { ownerOf, type Place, type Places, type Source } from './places.ts';
import { isProperty } from './properties.ts';
import { isCalledHere } from './stand-ins.ts';
import { Steps, type Widest } from './steps.ts';

/** A route, and the first type on it. */
export interface Trail extends Route {
  through?: SymbolId;
  /** It ends at the first type, and takes only those that the value shows. */
  isDirect?: boolean;
}

/** Only a generic type that holds an ever larger form of itself goes so deep. */
const MAX_NESTING = 32;
/** Where types are checked, only these hide which of the repository's types a value has. */
const TOP_TYPE = /(?:^|\.)(?:Object|Any|Serializable)$/;

export class Exposure {
  readonly #graph: Graph;
  readonly #places: Places;
  readonly #libraries: Libraries;
  readonly #files: readonly SourceFile[];
  readonly #liveness: Liveness;
  readonly #trails = new Map<SymbolId, Trail>();
  readonly #steps = new Steps();
  readonly #widest: Widest<string> = new Map();
  /** Values are most of the steps, so they have keys that cost less than a string. */
  readonly #widestValues = memoize((_: SourceFile) => memoize((_: Place | undefined): Widest<number> => new Map()));

  constructor(graph: Graph, liveness: Liveness, places: Places, libraries: Libraries, files: readonly SourceFile[]) {
    this.#graph = graph;
    this.#places = places;
    this.#libraries = libraries;
    this.#files = files;
    this.#liveness = liveness;
  }

  /** The widest way by which outside code reaches a type's members, if it gives that access. Ask after all is added. */
  trailOf(type: SymbolId, least: Access): Trail | undefined {
    this.#steps.take(least, () => this.#trails.has(type));
    const trail = this.#trails.get(type);
    return trail && trail.access >= least ? trail : undefined;
  }

  /** With `onlyLost`, just those of its values leave whose types it does not show. */
  addValue(source: Source, trail: Trail, onlyLost = false): void {
    const { file, expr, place } = source;
    const op = file.expressions.op(expr);
    if (op === Op.Outside || op === Op.Nothing) return;
    this.#steps.add(this.#widestValues(file)(place), expr * 2 + Number(onlyLost), trail.access, () => {
      const value = this.#graph.evaluator.evaluate(file, expr);
      if (op === Op.Function || op === Op.Record) return this.#trace(source, value, trail, onlyLost);
      const parts = this.#parts(value);
      if (!onlyLost) this.#addTypesIn(parts, trail);
      if (!trail.isDirect && this.#mayHide(file, parts)) this.#trace(source, value, trail, onlyLost);
    });
  }

  /** What a variable or a field holds, or a function returns. */
  addContent(symbol: SymbolId, trail: Trail, onlyLost = false): void {
    const { program } = this.#graph;
    const { kind, value } = program.definition(symbol);
    if (isTypeKind(kind)) {
      this.addType(symbol, trail);
      return;
    }
    const place = isCallableKind(kind) ? (`from ${symbol}` as const) : this.#places.inside(symbol);
    this.addValue({ file: program.fileOf(symbol), expr: value, place }, trail, onlyLost);
  }

  /** Its instances leave, which may be those of any subtype or stand-in. */
  addType(type: SymbolId, trail: Trail): void {
    const { program, evaluator, hierarchy } = this.#graph;
    if (program.fileOf(type).role === 'prelude') return;
    this.#later(`type ${type}`, trail, () => {
      this.addMembers(type, trail);
      for (const child of hierarchy.children(type)) this.addType(child, trail);
      this.#addPlace(`as ${type}`, trail);
      if (program.definition(type).kind !== 'type') return;
      for (const aliased of evaluator.supertypes(evaluator.objectOf(type, [], false)))
        this.#addTypesIn(this.#parts(aliased), trail);
    });
  }

  /** Its own and inherited members can be reached, and so what they hold. */
  addMembers(type: SymbolId, trail: Trail): void {
    const { program, evaluator, hierarchy } = this.#graph;
    this.#later(`members ${type}`, trail, () => {
      this.#trails.set(type, trail);
      for (const parent of hierarchy.parents(type)) this.addMembers(parent, trail);
      const members = trail.isDirect ? [] : evaluator.ownMembers(type);
      const isOptions = !members.some((it) => program.definition(it).kind === 'method');
      const onward = memoize((access: Access) => ({ ...trail, access, through: trail.through ?? type }));
      for (const member of members)
        this.addContent(member, onward(this.#accessThrough(member, trail.access, isOptions)));
    });
  }

  #accessThrough(member: SymbolId, access: Access, isOptions: boolean): Access {
    const { program } = this.#graph;
    const { kind, name, visibility } = program.definition(member);
    const home = program.fileOf(member);
    const isDynamic = this.#graph.isDynamic(home);
    const isData = kind === 'field' || isProperty(this.#graph, member);
    if (access === Access.Reads || visibility === 'private') return isData ? Access.Reads : Access.None;
    const isNested = isTypeKind(kind) && !isDynamic && name !== supportOf(home.language).companionName;
    if (kind === 'constructor' || isNested) return Access.None;
    if (!isDynamic || access === Access.Any || isTypeKind(kind)) return access;
    // A handler's hooks may give further handlers. Its fields, and the methods that the repository calls, are its own business.
    return (isData ? isOptions : !isCalledHere(this.#liveness, member)) ? Access.Calls : Access.Reads;
  }

  #later(key: string, { access }: Trail, step: () => void): void {
    this.#steps.add(this.#widest, key, access, step);
  }

  #addTypesIn(parts: readonly Option[], trail: Trail): void {
    const { program } = this.#graph;
    for (const option of parts) {
      if (option.kind === 'object') {
        if (program.fileOf(option.symbol).role === 'prelude') continue;
        const isRegistered = option.isStatic && trail.isRegistered?.(option.symbol);
        this.addType(option.symbol, isRegistered ? { ...trail, access: Access.Reads } : trail);
      } else if (option.kind === 'module') {
        for (const symbol of option.exported()) this.addContent(symbol, trail);
      } else if (option.kind === 'function' || option.kind === 'record') {
        this.addValue({ file: option.file, expr: option.expr, place: undefined }, trail);
      }
    }
  }

  /** The options of a value, and those of their type arguments. */
  #parts(start: Value): readonly Option[] {
    const options = optionsOf(this.#graph.evaluator.dereference(start));
    if (options.every((it) => it.kind !== 'object' || it.typeArguments.length === 0)) return options;
    const depths = new Map(options.map((it) => [it, 0]));
    for (const [option, depth] of depths) {
      for (const argument of option.kind === 'object' && depth < MAX_NESTING ? option.typeArguments : [])
        for (const it of optionsOf(this.#graph.evaluator.dereference(argument)))
          if (!depths.has(it)) depths.set(it, depth + 1);
    }
    return [...depths.keys()];
  }

  /** Whether a value with these parts may hold an instance whose type it does not show. */
  #mayHide(file: SourceFile, parts: readonly Option[]): boolean {
    const { program, evaluator } = this.#graph;
    for (const option of parts) {
      if (option.kind === 'nothing' || option.kind === 'module') continue;
      // `Object` is an outside type. Where nothing checks types, a stand-in for one has been handed over.
      if (option.kind === 'outside' && evaluator.resolverOf(file).semantics.isDynamic) continue;
      if (option.kind !== 'object') return true;
      if (option.typeArguments.length === 0 && program.fileOf(option.symbol).role === 'prelude') return true;
    }
    return false;
  }

  #addPlace(place: Place | undefined, trail: Trail): void {
    if (place === undefined || trail.isDirect) return;
    this.#later(place, trail, () => {
      const deposits = this.#places.depositsIn(place);
      for (const deposit of deposits) {
        const { file, parameter } = deposit;
        if (!parameter || this.#mayHide(file, this.#parts(this.#places.parameterType(file, parameter))))
          this.addValue(deposit, trail);
      }
      if (place.startsWith('in ')) this.#addFeeders(ownerOf(place), deposits.length > 0, trail);
    });
  }

  /** The places whose values come into a symbol's without being passed to it. */
  #addFeeders(symbol: SymbolId, isWritten: boolean, trail: Trail): void {
    const { program, hierarchy } = this.#graph;
    const { kind, name } = program.definition(symbol);
    const parent = program.parent(symbol);
    // A constructor may be inherited, and may fill a field by having a parameter of its name.
    const others = isTypeKind(kind)
      ? hierarchy.children(symbol)
      : kind === 'field' && !isWritten && parent !== NO_SYMBOL
        ? [parent]
        : hierarchy.overrideLinks(symbol);
    for (const other of others) this.#addPlace(this.#places.inside(other), trail);
    if (kind === 'field' || kind === 'method') this.#addPlace(`named ${name}${kind === 'field' ? '' : '()'}`, trail);
  }

  /** Follows an expression whose type is not known to where its values come from. */
  #trace(source: Source, value: Value, trail: Trail, onlyLost: boolean): void {
    const { file, expr, place } = source;
    const { expressions } = file;
    const isDynamic = this.#graph.isDynamic(file);
    const [a, b] = [expressions.operand(expr, 0), expressions.operand(expr, 1)];
    const follow = (...parts: Expr[]) => {
      for (const part of parts) this.addValue({ file, expr: part, place }, trail, onlyLost);
    };
    switch (expressions.op(expr)) {
      case Op.Unknown:
        this.#addPlace(isDynamic ? place : undefined, trail);
        return;
      case Op.Parameter:
        this.#traceParameter(source, trail);
        return;
      case Op.TypeParameter:
        this.#addPlace(place, trail);
        return;
      case Op.Union:
      case Op.Preferred:
        follow(a, b);
        return;
      case Op.Await:
        follow(a);
        return;
      case Op.Field:
        follow(b);
        return;
      case Op.Function:
        follow(b);
        for (const parameter of expressions.items(a)) this.#addCallback({ file, expr: parameter, place }, trail);
        return;
      case Op.Record:
        if (b === 1) this.#addPlace(place, trail);
        for (const entry of expressions.items(a)) follow(entry);
        return;
      case Op.Instance: {
        const typeArguments = expressions.items(b);
        const isBare = typeArguments.length === 0 && value.kind !== 'outside' && (isDynamic || value.kind === 'object');
        if (isBare || TOP_TYPE.test(expressions.path(a))) this.#addPlace(place, trail);
        follow(...typeArguments);
        return;
      }
      case Op.Call:
        follow(...expressions.typeArguments(expr));
        // A nested function that is called above its definition is not known there.
        if (a === UNKNOWN && place?.startsWith('in ')) this.#addPlace(`from ${ownerOf(place)}`, trail);
        // A new collection holds whatever is put into it later.
        if (value.kind === 'object' && this.#isEmptyCollection(value)) this.#addPlace(place, trail);
        if (this.#traceName({ file, expr: a, place }, value, trail, onlyLost))
          for (const argument of expressions.items(b)) follow(argument);
        return;
      case Op.Name:
      case Op.Member:
      case Op.Import:
      case Op.Definition:
        this.#traceName(source, value, trail, onlyLost);
    }
  }

  /** A callback's parameter comes from the function that takes the callback, or from the collection whose method that is. */
  #traceParameter({ file, expr, place }: Source, trail: Trail): void {
    const { expressions } = file;
    let callee = expr;
    while (expressions.op(callee) === Op.Parameter) callee = expressions.callee(callee);
    const symbols = this.#places.ownSymbols(file, callee);
    for (const symbol of symbols) this.#addPlace(this.#places.inside(symbol), trail);
    if (symbols.length > 0) return;
    if (expressions.op(callee) === Op.Member)
      this.addValue({ file, expr: expressions.object(callee), place }, trail, true);
    else this.#addPlace(place, trail);
  }

  /** If a function that outside code calls takes a callback, that code gets whatever the callback is called with. */
  #addCallback({ file, expr, place }: Source, trail: Trail): void {
    const inside = place?.startsWith('from ') ? this.#places.inside(ownerOf(place)) : place;
    for (const it of this.#places.parametersOf(this.#graph.evaluator.evaluate(file, expr)))
      this.addValue({ file: it.file, expr: it.expr, place: inside }, trail);
  }

  /** Follows a name that is read or called. Returns whether a call of it may give back its arguments. */
  #traceName(source: Source, result: Value, trail: Trail, onlyLost: boolean): boolean {
    const { program, evaluator, hierarchy } = this.#graph;
    const { file, expr, place } = source;
    const { expressions } = file;
    const symbols = this.#places.ownSymbols(file, expr);
    for (const symbol of symbols) {
      if (isTypeKind(program.definition(symbol).kind)) continue;
      this.addContent(symbol, trail, onlyLost);
      for (const other of hierarchy.overrideLinks(symbol)) this.addContent(other, trail, onlyLost);
    }
    const name = expressions.name(expr);
    if (symbols.length > 0 || MEASURES.test(name) || this.#onlyReads(calleesIn(file))(pathOf(file, expr))) return false;
    const op = expressions.op(expr);
    if (op !== Op.Member) {
      if (op !== Op.Name && op !== Op.Import) this.addValue(source, trail, onlyLost);
      return true;
    }
    const receiver = { file, expr: expressions.object(expr), place };
    const held = optionsOf(evaluator.dereference(evaluator.evaluate(file, receiver.expr)));
    const isOwn = held.some((it) => it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude');
    if (calleesIn(file).givesReceiver.test(name)) {
      this.addValue(receiver, trail, onlyLost);
      return false;
    }
    const isRecord = held.some(({ kind }) => kind === 'record');
    if (isOwn || isRecord) this.#addPlace(`named ${name}`, trail);
    if (isOwn) return true;
    // The types that a literal or an outlined method gives have been added.
    const isFollowed = isRecord || symbolsOf(evaluator.evaluate(file, expr)).length > 0 || !this.#isUnknown(result);
    const isUntyped = held.some(({ kind }) => kind === 'unknown') && !this.#libraries.sourceOf(file, receiver.expr);
    const isChain = expressions.op(receiver.expr) === Op.Call || held.some(({ kind }) => kind === 'object');
    if (isUntyped && !TAKES.test(name)) this.#addNamesakes(file, name, trail);
    else if (isChain || TAKES.test(name) || !evaluator.resolverOf(file).semantics.isDynamic)
      this.addValue(receiver, trail, onlyLost || isFollowed);
    return true;
  }

  readonly #onlyReads = memoize(({ shows, serialises }: Callees<RegExp>) =>
    memoize((path: string) => shows.test(path) || serialises.test(path)),
  );

  #isEmptyCollection({ symbol, typeArguments }: ObjectValue): boolean {
    return this.#graph.program.fileOf(symbol).role === 'prelude' && typeArguments.every((it) => it === UNKNOWN_VALUE);
  }

  #isUnknown(value: Value): boolean {
    return this.#parts(value).some(({ kind }) => kind === 'unknown' || kind === 'opaque');
  }

  /** A member of something untyped may be any of that name. */
  #addNamesakes({ family }: SourceFile, name: string, trail: Trail): void {
    const { program } = this.#graph;
    this.#later(`namesakes ${name}`, trail, () => {
      this.#addPlace(`named ${name}`, trail);
      for (const symbol of program.byName.get(name) ?? []) {
        const isMember = program.parent(symbol) !== NO_SYMBOL && program.fileOf(symbol).family === family;
        if (isMember) this.addContent(symbol, trail);
      }
      for (const entry of this.#entries().get(name) ?? []) this.addValue(entry, trail);
    });
  }

  /** The entries of object literals, by their keys. */
  readonly #entries = once(() => {
    const entries = new Map<string, Source[]>();
    for (const file of this.#files) {
      const { expressions } = file;
      for (let expr = 0; expr < expressions.count; expr++) {
        if (expressions.op(expr) !== Op.Record || expressions.isStructural(expr)) continue;
        for (const entry of expressions.entries(expr))
          append(entries, expressions.name(entry), { file, expr: entry, place: undefined });
      }
    }
    return entries;
  });
}
