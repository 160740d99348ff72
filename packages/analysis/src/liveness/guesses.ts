// Tells a likely guess by name from a far-fetched one. The first keeps a symbol alive; the second only casts doubt.
import { NOTHING, Op, Use } from '@reforge/parser/internal';
import { derived, memoize } from '../base/collections.ts';
import { folderOf, withoutExtension } from '../base/paths.ts';
import { wordsIn } from '../base/words.ts';
import type { Graph } from '../graph/graph.ts';
import { mentionsByName } from '../graph/mentioned-names.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import { filesByUnboundName } from '../graph/users.ts';
import { type Namesakes, namesakesOf } from './namesakes.ts';
import { isReadByName } from './passed-modules.ts';
import { isPrivateByConvention } from './public-api.ts';
import { needsItsClassNamed } from './static-methods.ts';

const ERROR_VARIABLE = /^(?:e|ex|exc|err|error|exception|cause|reason|failure|t)$/;
/** A receiver whose name says that it is of no one type, or that has no name. */
const ANYTHING = /^(?:obj|object|instance|item|self|this|cls|)$/;
/** A receiver whose name says that it is some class. */
const ANY_CLASS = /^(?:this|self|super|default|getPrototypeOf)$|constructor|ctor|class|klass|clazz|cls/i;
/** The last name before a member's dot, looking through one call or subscript. */
const RECEIVER = /\b(\w+)(?:\([^()]*\)|\[[^[\]]*\])?[\s?!]*\.\s*$/;
const MAX_RECEIVER_LENGTH = 120;

export const guessesOf = derived((graph: Graph) => new Guesses(graph));

export class Guesses {
  readonly #graph: Graph;
  readonly #namesakes: Namesakes;
  readonly #underscoredStrings = memoize(({ facts }: SourceFile) =>
    [...mentionsByName(facts).keys()].filter((it) => it.startsWith('_')),
  );
  readonly #isReadByName = memoize((file: SourceFile) =>
    memoize((reference: number) => isReadByName(this.#graph, file, reference)),
  );

  constructor(graph: Graph) {
    this.#graph = graph;
    this.#namesakes = namesakesOf(graph);
  }

  /** The symbols to which a file's references are bound, and the types that hold them. */
  readonly usedBy = memoize((file: SourceFile): ReadonlySet<SymbolId> => {
    const { exact } = this.#graph.links(file);
    const used = new Set<SymbolId>();
    for (const symbol of exact.symbols)
      if (!used.has(symbol)) used.add(symbol).add(this.#graph.evaluator.holderOf(symbol));
    return used;
  });

  /** For a reference of which only the name is known. */
  isFarReference(file: SourceFile, reference: number, symbol: SymbolId): boolean {
    const { references } = file.facts;
    const offset = references.offset(reference);
    if (needsItsClassNamed(this.#graph, symbol) && !this.#mayBeClassOf(file, offset, symbol)) return true;
    if (this.#isStrangersWord(file, offset, symbol)) return true;
    if (this.#namesakes.rivals(symbol).length === 0) return false;
    const type = this.#graph.evaluator.holderOf(symbol);
    const isMember = file.expressions.op(references.expr(reference)) === Op.Member;
    if (type === NO_SYMBOL) {
      // A bare name in a macro's input is kept as a member of something unknown.
      const isQualified = () => isMember && /[.:]\s*$/.test(textBefore(this.#graph.texts.read(file.path), offset));
      return this.#hasNearerNamesake(file, symbol) && !isQualified();
    }
    if (this.knows(file, type)) return false;
    return isMember
      ? this.isFarReceiver(this.#graph.texts.read(file.path), offset, symbol)
      : this.#namesakes.isOvershadowed(symbol);
  }

  /** Judges by the name before the dot, where the method's name stands at `offset` of some code or template. */
  isFarReceiver(text: string, offset: number, method: SymbolId): boolean {
    const receiver = receiverAt(text, offset) ?? '';
    const fits = (it: SymbolId) => this.#isNamedAfter(receiver, this.#graph.evaluator.holderOf(it));
    if (ANYTHING.test(receiver) || fits(method)) return false;
    return this.#namesakes.isOvershadowed(method) || this.#namesakes.rivals(method).some(fits);
  }

  /** For a string that holds the symbol's name. */
  isFarString(file: SourceFile, text: string, symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const home = program.fileOf(symbol);
    if (this.#isCoincidence(file, text, symbol)) return true;
    const isForeign = file.family !== home.family && this.#namesakes.rivals(symbol).length > 0;
    if (!isForeign && !this.#namesakes.isOvershadowed(symbol)) return false;
    const type = evaluator.holderOf(symbol);
    if (type !== NO_SYMBOL) return !this.knows(file, type) && !text.includes(program.definition(type).name);
    if (this.#isNear(file, home)) return false;
    // A package may pass on what its modules define.
    const parts = text.split(/[.:#]+/);
    const qualifier = parts[parts.lastIndexOf(program.definition(symbol).name) - 1];
    return qualifier === undefined || !withoutExtension(home.path).split('/').includes(qualifier);
  }

  /** For a reference that reaches whatever an object has. Neither a write nor a lookup is likely to use a private name. */
  isFarReach(file: SourceFile, reference: number, symbol: SymbolId): boolean {
    const { program } = this.#graph;
    const { expressions, facts } = file;
    const expr = facts.references.expr(reference);
    const isComputed = expressions.op(expr) === Op.Computed;
    if (facts.references.use(reference) === Use.Write) return isComputed;
    const isNamedSomewhere = () => filesByUnboundName(this.#graph).has(program.definition(symbol).name);
    if (!isComputed && this.#isReadByName(file)(reference) && program.fileOf(symbol).role === 'source')
      return !isNamedSomewhere();
    const hasAffix = () => expressions.prefix(expr) !== '' || expressions.suffix(expr) !== '';
    if (isComputed && !hasAffix() && facts.references.use(reference) !== Use.Call && this.#isCalledByName(symbol))
      return true;
    if (!isPrivateByConvention(this.#graph, symbol) || program.fileOf(symbol).role === 'test') return false;
    if (isComputed && (expressions.object(expr) === NOTHING || hasAffix())) return false;
    const { name } = program.definition(symbol);
    return !this.#underscoredStrings(file).some((it) => name.startsWith(it));
  }

  /** Where types are checked, a one-word name after a receiver of lost type is mostly a library's method. */
  #isStrangersWord(file: SourceFile, offset: number, method: SymbolId): boolean {
    const { program, evaluator, hierarchy, texts } = this.#graph;
    const { kind, name } = program.definition(method);
    const type = evaluator.holderOf(method);
    if (kind !== 'method' || type === NO_SYMBOL || this.#graph.isDynamic(file) || wordsIn(name).length > 1)
      return false;
    if (hierarchy.overrideLinks(method).length + hierarchy.satisfied(method).length > 0) return false;
    const home = program.fileOf(method);
    if (folderOf(home.path) === folderOf(file.path) || this.knows(file, type) || this.#isNear(file, home)) return false;
    const receiver = receiverAt(texts.read(file.path), offset) ?? '';
    return receiver.length > 2 && !ANYTHING.test(receiver) && !this.#isNamedAfter(receiver, type);
  }

  /** Whether what stands before the dot may be the method's class: by its name, or by way of an instance. */
  #mayBeClassOf(file: SourceFile, offset: number, method: SymbolId): boolean {
    const { program, evaluator, hierarchy, texts } = this.#graph;
    const receiver = receiverAt(texts.read(file.path), offset);
    if (receiver === undefined) return true;
    const isNamed = (type: SymbolId) => program.definition(type).name === receiver;
    return ANY_CLASS.test(receiver) || hierarchy.relatives(evaluator.holderOf(method)).some(isNamed);
  }

  /** Titles of tests, keys and labels spell many a name. Such a string means a symbol only where that could be at hand. */
  #isCoincidence(file: SourceFile, text: string, symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const home = program.fileOf(symbol);
    const isInTest = file.role === 'test' && home.role === 'source';
    if (file.family !== home.family && isInTest) return true;
    const type = evaluator.holderOf(symbol);
    const { name, kind } = program.definition(symbol);
    if (kind !== 'method' || type === NO_SYMBOL || text !== name) return false;
    const isOneWord = wordsIn(name).length < 2;
    if (file.family !== home.family) return isOneWord;
    return !this.#graph.isDynamic(home) && (isInTest || isOneWord) && !this.knows(file, type);
  }

  /** A lookup in a type whose methods the code calls one by one is after its data. */
  #isCalledByName(symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const { kind, value } = program.definition(symbol);
    const type = evaluator.holderOf(symbol);
    const isMethod = kind === 'method' && program.fileOf(symbol).expressions.op(value) === Op.Function;
    return isMethod && type !== NO_SYMBOL && this.#namesakes.isMostlyCalled(type);
  }

  #hasNearerNamesake(file: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#graph;
    const home = program.fileOf(symbol);
    if (home !== file && program.topLevel(file, program.definition(symbol).name).length > 0) return true;
    const isNearer = (it: SymbolId) => program.parent(it) === NO_SYMBOL && this.#isNear(file, program.fileOf(it));
    return !this.#isNear(file, home) && this.#namesakes.rivals(symbol).some(isNearer);
  }

  #isNear(file: SourceFile, other: SourceFile): boolean {
    return file === other || this.#graph.importEdges(file).some(({ to }) => to === other);
  }

  /** Whether the file may well have an instance at hand. Many files raise an error, and few look into it. */
  knows(file: SourceFile, type: SymbolId): boolean {
    const { program, hierarchy } = this.#graph;
    if (this.#namesakes.isError(type)) return program.fileOf(type) === file;
    return hierarchy.relatives(type).some((it) => program.fileOf(it) === file || this.usedBy(file).has(it));
  }

  /** Whether a variable of this name is likely to hold an instance: `team` for `Teams`, `err` for any error. */
  #isNamedAfter(variable: string, type: SymbolId): boolean {
    const { program, hierarchy } = this.#graph;
    const words = wordsIn(variable.replace(/\d+/g, ' '));
    if (this.#namesakes.isError(type)) return words.some((it) => ERROR_VARIABLE.test(it));
    const names = hierarchy.relatives(type).flatMap((it) => wordsIn(program.definition(it).name));
    return words.some((word) => names.some((it) => it.startsWith(word) || word.startsWith(it)));
  }
}

function receiverAt(text: string, offset: number): string | undefined {
  return RECEIVER.exec(textBefore(text, offset))?.[1];
}

function textBefore(text: string, offset: number): string {
  return text.slice(Math.max(offset - MAX_RECEIVER_LENGTH, 0), offset);
}
