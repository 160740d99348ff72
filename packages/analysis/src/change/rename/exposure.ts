// Finds where the name of a field or a type leaves the code: where values are stored, sent, listed or printed.
import { DefinitionFlag, type Expr, type Flow, Op } from '@reforge/parser';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import { isExported } from '../../languages/go/imports.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { Carriers } from './carriers.ts';
import { conventionsOf } from './conventions.ts';
import { headerOf, mappingOf, textOf } from './declarations.ts';
import { isTakenForOwner } from './foreign-data.ts';
import type { Rename } from './rename.ts';
import type { Concern } from './rename-draft.ts';
import { referencesNamed } from './units.ts';
import type { Handover, Vicinity } from './vicinity.ts';

const HOLDS_OWN_DATA =
  /^(?:use(?:State|Ref|Memo|Callback|Reducer|Context)|create\w*|forwardRef|memo|ref|reactive|computed|signal|writable|define\w+|\w*Subject|EventEmitter|fn|mocked)$/;
const TAKES_ERROR =
  /(?<![\w.])([\w.]+)\((?:\{ ?(?:\.\.\.|\w+: )?)?(?:e|ex|exc|err|error) ?[,)}]|\b(?:e|ex|exc|err|error)\.__dict__/g;
const MAX_CALL = 200;
const GO_FORMATS = /json|yaml|xml|toml/i;
const RUST_TYPE_NAME = /\btype_name(?:::<[A-Z]>|_of_val)/g;
const RUST_DEBUG = /\b(?:print|println|format|write|writeln)!\([^;]{0,200}?:#?\?\}/g;

/** Returns whether anything was found. */
export function noteExposure(rename: Rename): boolean {
  const { subject, instances } = rename;
  const { program } = subject.graph;
  const symbols = [...subject.family].filter((it) => isExposable(rename, it));
  if (!instances || symbols.length === 0) return false;
  const exposure = new Exposure(rename, instances, symbols[0]!);
  for (const symbol of symbols) exposure.noteDeclaration(symbol);
  for (const handover of instances.handovers()) exposure.noteHandover(handover);
  if (!isTypeKind(program.definition(symbols[0]!).kind)) exposure.noteMembers();
  exposure.noteCaughtErrors();
  exposure.noteSubscripts();
  exposure.noteSignatures();
  exposure.noteTypedCalls();
  exposure.noteDebugFormats();
  return exposure.isFound;
}

function isExposable({ subject: { graph, name, newName } }: Rename, symbol: SymbolId): boolean {
  const { kind, flags } = graph.program.definition(symbol);
  const { language } = graph.program.fileOf(symbol);
  if (isTypeKind(kind)) return language !== 'typescript' || kind === 'class';
  if (kind !== 'field' || (name.startsWith('#') && newName.startsWith('#'))) return false;
  const holder = graph.evaluator.holderOf(symbol);
  // No serialiser of an instance sees the fields of its class, but in JavaScript a class is an object too.
  const isOfClass = flags & DefinitionFlag.Static && language !== 'python';
  return (
    holder !== NO_SYMBOL &&
    (!isOfClass ||
      graph.program.definition(holder).kind === 'enum' ||
      graph.program.fileOf(symbol).family === 'javascript')
  );
}

class Exposure {
  isFound = false;
  readonly #rename: Rename;
  readonly #vicinity: Vicinity;
  readonly #symbol: SymbolId;
  /** The type that is renamed, or whose field is. */
  readonly #type: SymbolId;
  readonly #isType: boolean;
  readonly #isConstant: boolean;
  readonly #instances: Carriers;

  constructor(rename: Rename, vicinity: Vicinity, symbol: SymbolId) {
    const { program, evaluator } = rename.subject.graph;
    this.#rename = rename;
    this.#vicinity = vicinity;
    this.#instances = new Carriers(rename.subject.graph, [...vicinity.carriers.symbols], 'instances');
    this.#symbol = symbol;
    this.#isType = isTypeKind(program.definition(symbol).kind);
    this.#type = this.#isType ? symbol : evaluator.holderOf(symbol);
    const { start, nameStart } = program.definition(symbol);
    // An enum's ordinary fields have a type or a keyword before their name.
    const prefix = headerOf(rename.subject.graph, symbol).slice(0, nameStart - start);
    this.#isConstant = !this.#isType && program.definition(this.#type).kind === 'enum' && /^$|^[@#]/.test(prefix);
  }

  noteDeclaration(symbol: SymbolId): void {
    const { graph } = this.#rename.subject;
    const mapping = mappingOf(graph, symbol);
    const file = graph.program.fileOf(symbol);
    const isLost = file.language === 'go' && /`\w+:"/.test(headerOf(graph, symbol)) && this.#changesVisibility();
    const reason = mapping
      ? `${mapping} may store it, send it or generate code under its name`
      : isLost && 'only an exported field is encoded';
    if (reason) this.#note(file.path, graph.program.definition(symbol).nameStart, reason, 'declared');
  }

  noteHandover(handover: Handover): void {
    const reason = this.#reasonFor(handover);
    if (reason) this.#note(handover.file.path, handover.flow.offset, reason);
  }

  /** Such as `__dict__`, and an enum's `name`. */
  noteMembers(): void {
    const { graph } = this.#rename.subject;
    const home = graph.program.fileOf(this.#symbol);
    const { fieldLists, constantNames } = conventionsOf(home);
    const reveals = this.#isConstant ? constantNames : fieldLists;
    for (const { file, expr, offset } of referencesNamed(graph, home.family, reveals)) {
      if (this.#vicinity.has(file, offset) && this.#isReadFromOwner(file, expr, offset))
        this.#note(file.path, offset, `${file.expressions.name(expr)} here reads its name at run time`);
    }
  }

  #isReadFromOwner(file: SourceFile, member: Expr, offset: number): boolean {
    const { evaluator } = this.#rename.subject.graph;
    if (file.expressions.op(member) !== Op.Member) return this.#vicinity.typeAround(file, offset) === this.#type;
    const receiver = file.expressions.object(member);
    const object = evaluator.evaluate(file, receiver);
    // To the graph, a Python variable that holds a constant holds the constant's value.
    const isPlainValue =
      this.#isConstant && file.language === 'python' && evaluator.dereference(object).kind === 'outside';
    return isPlainValue || this.#vicinity.carriers.is(object) || this.#vicinity.isDerived(file, offset, receiver);
  }

  /** Python finds a constant by `Colour[name]`. */
  noteSubscripts(): void {
    const { graph } = this.#rename.subject;
    const { length } = graph.program.definition(this.#type).name;
    if (!this.#isConstant) return;
    usesBySymbol(graph).exact.forEachUse(this.#type, (file, reference) => {
      const offset = file.facts.references.offset(reference);
      if (file.language === 'python' && graph.texts.read(file.path)[offset + length] === '[')
        this.#note(file.path, offset, 'a constant is found by its name here');
    });
  }

  /** A value is sent by a route that takes or returns it, and stored with an entity that holds it. */
  noteSignatures(): void {
    const { graph } = this.#rename.subject;
    const { program } = graph;
    const { language } = program.fileOf(this.#symbol);
    if (this.#isType || language === 'rust' || this.#isPinned('') || this.#isOnClassOnly()) return;
    // Java's libraries go by the accessors of a private field.
    const isHidden = program.definition(this.#symbol).visibility === 'private' && language === 'java';
    if (isHidden && !/\brecord\b/.test(headerOf(graph, this.#type))) return;
    for (const symbol of this.#vicinity.symbols()) {
      const file = program.fileOf(symbol);
      const { kind, name, decorators, nameStart } = program.definition(symbol);
      const route = decorators.find((it) => conventionsOf(file).routes.test(it));
      const isOther = kind === 'field' && graph.evaluator.holderOf(symbol) !== this.#type;
      const mapping = isOther ? mappingOf(graph, symbol) : route && `@${route}`;
      if (!mapping) continue;
      if (this.#vicinity.carriers.isInSignatureOf(symbol))
        this.#note(file.path, nameStart, `${mapping} may store or send it under its name, through ${name}`);
    }
  }

  /** In `get<User>(url)`, the type is only a promise about what comes from outside. */
  noteTypedCalls(): void {
    const { subject } = this.#rename;
    if (this.#isType || this.#isOnClassOnly()) return;
    for (const { file, offset, name } of this.#vicinity.typedCalls()) {
      const isKnown = (it: SymbolId) =>
        subject.graph.program.fileOf(it).role === 'prelude' || subject.graph.program.definition(it).kind === 'class';
      if (file.language === 'typescript' && !HOLDS_OWN_DATA.test(name) && !subject.boundAt(file, offset).some(isKnown))
        this.#note(file.path, offset, `what ${name} gives is taken for its owner, and may keep the old name`);
    }
  }

  /** The arguments of Rust's macros have no types in the graph, so any `{:?}` near a value counts. */
  noteDebugFormats(): void {
    const { graph } = this.#rename.subject;
    if (graph.program.fileOf(this.#symbol).language !== 'rust') return;
    const patterns = [...(this.#printsNames('') ? [RUST_DEBUG] : []), ...(this.#isType ? [RUST_TYPE_NAME] : [])];
    for (const file of graph.files.filter((it) => it.language === 'rust' && it.role !== 'test')) {
      for (const { index } of patterns.flatMap((it) => [...graph.texts.read(file.path).matchAll(it)]))
        if (this.#vicinity.has(file, index)) this.#note(file.path, index, 'its name may be made into text here');
    }
  }

  #reasonFor(handover: Handover): string | undefined {
    const { file, flow, value, relation, callee } = handover;
    const { graph } = this.#rename.subject;
    const conventions = conventionsOf(file);
    if (this.#isOnClassOnly() && !isClass(this.#rename, value)) return undefined;
    if (flow.into === 'arguments')
      return this.#isFilledBy(file, flow) ? 'the keys of a dictionary fill its owner here' : undefined;
    if (relation === 'unrelated')
      return !this.#isType && isTakenForOwner(this.#rename.subject, this.#instances, handover)
        ? 'data without a type is taken for its owner here, and keeps the old name'
        : undefined;
    const isShown = file.role !== 'test' && !this.#isMemberOfOwner(handover);
    if (flow.into === 'text') return isShown && this.#printsNames('') ? 'its name is printed here' : undefined;
    if (flow.into === 'keys') return this.#isType ? undefined : 'this loop lists it by its name';
    if (flow.into !== 'call' || callee === 'own') return undefined;
    if (conventions.printers.test(flow.name)) {
      const call = graph.texts.read(file.path).slice(Math.max(flow.callee, flow.offset - MAX_CALL), flow.offset);
      return isShown && this.#printsNames(call) ? `${flow.name} prints its name` : undefined;
    }
    // A string that follows says which member is read, and is judged by itself.
    if (flow.isBeforeString) return undefined;
    if ((this.#isType ? conventions.typeSerialisers : conventions.serialisers).test(flow.name))
      return this.#isPinned(flow.name) || this.#writesItself(flow.name, value)
        ? undefined
        : `${flow.name} may store or send it under its name`;
    const isOpen = callee === 'other' && !this.#isType && !conventions.blindCalls.test(flow.name);
    return isOpen && this.#instances.holds(value)
      ? `${flow.name} is outside code, which may read it by its name`
      : undefined;
  }

  /** As in `error.message` and `cart.total()`, where the member comes from a base that the graph cannot see. */
  #isMemberOfOwner({ file, flow, relation }: Handover): boolean {
    const { expressions } = file;
    const member = expressions.op(flow.value) === Op.Call ? expressions.callee(flow.value) : flow.value;
    if (relation !== 'derived' || expressions.op(member) !== Op.Member) return false;
    const { evaluator } = this.#rename.subject.graph;
    const name = expressions.name(member);
    const isOwners = this.#instances.is(evaluator.evaluate(file, expressions.object(member)));
    return isOwners && file.family === 'javascript' && !/^(?:constructor|stack|clone|copy)$/.test(name);
  }

  /** JSON takes what `toJSON` gives, and that shows no field's name unless it passes `this` on. */
  #writesItself(serialiser: string, value: Handover['value']): boolean {
    const { graph, owners } = this.#rename.subject;
    const isExplicit = (method: SymbolId) => !/\bthis\b(?!\.)|\bsuper\b/.test(textOf(graph, method));
    const own = (type: SymbolId) => graph.evaluator.ownMembers(type, 'toJSON');
    return (
      /^JSON\.stringify$|\.json$/.test(serialiser) &&
      this.#instances.is(value) &&
      own(this.#type).length > 0 &&
      [...owners].flatMap(own).every(isExplicit)
    );
  }

  /** An error is caught far from where it is thrown, as anything at all. */
  noteCaughtErrors(): void {
    const { graph } = this.#rename.subject;
    const home = graph.program.fileOf(this.#symbol);
    if (this.#isType || this.#isOnClassOnly() || !namesakesOf(graph).isError(this.#type)) return;
    for (const file of graph.files.filter((it) => it.family === home.family && it.role !== 'test')) {
      for (const { 1: call, index } of graph.texts.read(file.path).matchAll(TAKES_ERROR))
        if (call === undefined || (conventionsOf(file).serialisers.test(call) && !this.#isPinned(call)))
          this.#note(file.path, index, 'a caught error is stored or sent here, with the names of its fields');
    }
  }

  #isFilledBy(file: SourceFile, { callee, name, offset }: Flow & { into: 'arguments' }): boolean {
    const { symbols } = this.#vicinity.carriers;
    const built =
      name === 'cls' ? [this.#vicinity.typeAround(file, offset)] : this.#rename.subject.boundAt(file, callee);
    return !this.#isType && built.some((it) => symbols.has(it));
  }

  #printsNames(call: string): boolean {
    const { graph } = this.#rename.subject;
    const { language } = graph.program.fileOf(this.#type);
    const header = headerOf(graph, this.#type);
    const isOwnText = ['toString', '__repr__'].some((it) => graph.evaluator.ownMembers(this.#type, it).length > 0);
    const isScript = language === 'typescript' || language === 'javascript';
    if (isOwnText && !isScript) return false;
    const isError = this.#isType && namesakesOf(graph).isError(this.#type);
    if (isError && (language === 'python' ? call.startsWith('repr(') : language === 'java' || language === 'kotlin'))
      return true;
    if (language === 'go' && !(this.#isType ? /%#v|%T/ : /%[+#]v/).test(call)) return false;
    const isEnum = graph.program.definition(this.#type).kind === 'enum';
    if (isEnum && !this.#isConstant && language !== 'python' && language !== 'rust') return false;
    return conventionsOf(graph.program.fileOf(this.#type)).printsNames(header, call);
  }

  /** Whether a serialiser is told another name for it, or cannot see it. A Go tag speaks to one format only. */
  #isPinned(serialiser: string): boolean {
    const { graph, name } = this.#rename.subject;
    const file = graph.program.fileOf(this.#symbol);
    const header = headerOf(graph, this.#symbol);
    if (file.language !== 'go') return file.family === 'jvm' && conventionsOf(file).pinsName.test(header);
    if (this.#isType || this.#changesVisibility()) return false;
    const format = GO_FORMATS.exec(serialiser)?.[0].toLowerCase();
    const isNamed = format ? new RegExp(`\\b${format}:"[^",]`).test(header) : conventionsOf(file).pinsName.test(header);
    return isNamed || !isExported(name);
  }

  #changesVisibility(): boolean {
    const { name, newName } = this.#rename.subject;
    return isExported(name) !== isExported(newName);
  }

  /** A static field, or a constant of a TypeScript enum, shows its name only on the class or the enum itself. */
  #isOnClassOnly(): boolean {
    const { program } = this.#rename.subject.graph;
    const isStatic = (program.definition(this.#symbol).flags & DefinitionFlag.Static) !== 0;
    return !this.#isType && (this.#isConstant || isStatic) && program.fileOf(this.#symbol).family === 'javascript';
  }

  #note(path: string, offset: number, reason: string, concern: Concern = 'exposed'): void {
    this.isFound = true;
    this.#rename.draft.doubt(path, offset, concern, reason);
  }
}

function isClass({ subject: { graph } }: Rename, value: Handover['value']): boolean {
  return optionsOf(graph.evaluator.dereference(value)).some((it) => it.kind === 'object' && it.isStatic);
}
