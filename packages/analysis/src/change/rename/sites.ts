// Decides, for each place at which one file writes the old name, whether it means the symbol.
import { type Occurrence, TOP_LEVEL } from '@reforge/parser';
import { qualifiedName } from '../../graph/find-symbol.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import { type Decision, meaningOf, WHOLE } from './decision.ts';
import { bindingsOf } from './family.ts';
import { decideKey } from './keys.ts';
import { meansSubject, originalOf, receiverAt } from './receivers.ts';
import { hasNamesakes, isInReach, type Rename } from './rename.ts';
import type { Strings } from './strings.ts';
import type { Subject } from './subject.ts';
import { referencesByOffset } from './units.ts';

/** Methods and functions that copy a record, and take its fields as named arguments. */
const COPIES = /^(?:_replace|replace|evolve|copy)$/;
const TAKES_ANY_KEY = /^(?:dict|format|print|substitute|render\w*)$/;
const STAND_INS = /^(?:\w*Mock|SimpleNamespace|configure_mock)$/;

export class Sites {
  readonly #rename: Rename;
  readonly #strings: Strings;
  readonly #subject: Subject;
  readonly #file: SourceFile;
  readonly #occurrences: readonly Occurrence[];
  readonly #bindings: ReadonlyMap<number, SymbolId[]>;
  readonly #referenced: ReadonlyMap<number, number>;
  /** The offsets of references of which only the name is known, and that could mean the symbol. */
  readonly #loose: ReadonlySet<number>;
  readonly #declared: Map<number, SymbolId>;
  readonly #own: SymbolId[];

  constructor(rename: Rename, strings: Strings, file: SourceFile, occurrences: readonly Occurrence[]) {
    const { subject } = rename;
    const { references, definitions } = file.facts;
    this.#rename = rename;
    this.#strings = strings;
    this.#subject = subject;
    this.#file = file;
    this.#occurrences = occurrences;
    this.#bindings = bindingsOf(subject.graph)(file);
    this.#referenced = referencesByOffset(file);
    const loose = subject.graph.links(file).loose.get(subject.name) ?? [];
    const couldMean = (reference: number) =>
      rename.isPlugin || subject.some((_, it) => subject.graph.couldMean(file, reference, it));
    this.#loose = new Set(loose.filter(couldMean).map((it) => references.offset(it)));
    this.#declared = new Map(definitions.map(({ nameStart }, index) => [nameStart, file.firstSymbol + index]));
    this.#own = subject.definedIn(file);
    for (const symbol of this.#own) this.#declared.set(subject.graph.program.definition(symbol).nameStart, symbol);
  }

  decide(occurrence: Occurrence): Decision {
    const { offset, role } = occurrence;
    const subject = this.#subject;
    if (occurrence.role === 'shorthand' || occurrence.role === 'shorthand-pattern') return this.#shorthand(occurrence);
    const asField = role === 'macro-field' ? this.#macroField(occurrence.type, occurrence.start) : undefined;
    if (asField) return asField;
    if (occurrence.role === 'string' && this.#isNamedArgument(occurrence.end)) return undefined;
    const declared = this.#declared.get(offset);
    if (subject.has(this.#bindings.get(offset)) || (declared !== undefined && this.#isNamedAfter(declared)))
      return WHOLE;
    if (occurrence.role === 'string') {
      const isLoose = this.#loose.has(occurrence.start) || this.#loose.has(offset);
      if (isLoose && !subject.has(this.#bindings.get(occurrence.start))) return this.#unbound(offset, 'whole');
      return this.#strings.decide(this.#file, occurrence);
    }
    if (role === 'prose' || declared !== undefined) return undefined;
    if (this.#isExportedAs(offset) || this.#isInImportPath(offset)) return WHOLE;
    if (role === 'alias') return subject.has(this.#bindings.get(occurrence.subject)) ? WHOLE : undefined;
    if (occurrence.role === 'key' && occurrence.owner?.kind === 'type') return this.#key(occurrence);
    if (this.#referenced.has(offset))
      return !this.#bindings.has(offset) && meansSubject(subject, this.#file, offset)
        ? WHOLE
        : this.#unbound(offset, 'whole');
    switch (occurrence.role) {
      case 'declaration':
        return this.#isOverload(occurrence.scope) ? WHOLE : undefined;
      case 'argument':
        return this.#argument(occurrence);
      case 'key':
        return this.#key(occurrence);
      case 'shorthand-attribute':
        return this.#key({ offset, role: 'shorthand', start: offset });
      case 'global':
        return this.#own.some((it) => subject.graph.program.parent(it) === NO_SYMBOL) ? WHOLE : undefined;
      case 'label':
        return this.#label(offset);
      case 'unread':
        return { doubt: 'this part of the file was not read as code', concern: 'site' };
      default:
        return this.#isLocalTwin(offset) ? WHOLE : this.#inGap(offset);
    }
  }

  /** A reference that is not bound to the symbol. */
  #unbound(offset: number, half: 'whole' | 'key'): Decision {
    if (this.#bindings.has(offset) && !this.#loose.has(offset)) return undefined;
    const isQuoted = this.#loose.has(offset - 1) && !this.#referenced.has(offset);
    const isCutShort = this.#subject.graph.links(this.#file).cutShort.includes(this.#referenced.get(offset) ?? -1);
    const isLikely = isCutShort || isInReach(this.#rename, this.#file, offset) || !hasNamesakes(this.#subject);
    const isOpen = (this.#loose.has(offset) || isQuoted) && isLikely;
    const reason = isOpen ? 'only the name matches: what it is a member of is not known' : undefined;
    return { reason, half, clearedBy: 'here', isNear: this.#rename.instances?.has(this.#file, offset) ?? true };
  }

  /** In Rust's `format!("{NAME}", NAME = 1)`, the string means the argument. */
  #isNamedArgument(stringEnd: number): boolean {
    if (this.#file.language !== 'rust') return false;
    const [rest = ''] = this.#rename.draft
      .textOf(this.#file.path)
      .slice(stringEnd, stringEnd + 400)
      .split(';', 1);
    return new RegExp(`,\\s*${this.#subject.name}\\s*=[^=]`).test(rest);
  }

  #shorthand(occurrence: Occurrence & { role: 'shorthand' | 'shorthand-pattern' }): Decision {
    const { offset, role } = occurrence;
    const subject = this.#subject;
    const { program } = subject.graph;
    const bound = (this.#bindings.get(offset) ?? []).filter((it) => subject.family.has(it));
    const declared = this.#declared.get(offset);
    if (role === 'shorthand-pattern') {
      const isVariable = declared !== undefined && subject.family.has(declared);
      // What a top-level `require` takes is an import, whose uses are bound to the symbol too.
      const isImport =
        bound.length > 0 &&
        this.#file.facts.imports.some((it) => it.alias === subject.name && it.start <= offset && offset < it.end);
      if (isImport || (isVariable && bound.length > 0)) return WHOLE;
      // In `({ size } = options)`, the name is that of the file's own variable too.
      const isAssigned = bound.some((it) => program.parent(it) === NO_SYMBOL && program.fileOf(it) === this.#file);
      return isVariable || isAssigned
        ? { rename: 'value' }
        : bound.length > 0
          ? { rename: 'key' }
          : this.#unbound(offset, 'key');
    }
    if (this.#isExportedAs(offset)) return WHOLE;
    const isKey = bound.some((it) => program.definition(it).kind === 'field');
    const isValue =
      bound.some((it) => program.definition(it).kind !== 'field') ||
      (!isKey && !this.#referenced.has(offset) && this.#isLocalTwin(offset));
    if (isKey) return { rename: isValue ? 'whole' : 'key' };
    const asKey =
      this.#file.language === 'rust' && this.#loose.has(offset) ? this.#unbound(offset, 'key') : this.#key(occurrence);
    return isValue ? { rename: asKey && 'rename' in asKey ? 'whole' : 'value' } : asKey;
  }

  #macroField(type: number, shorthandStart: number | undefined): Decision {
    const holders = this.#subject.holdersOfField();
    const named = this.#bindings.get(type) ?? [];
    if (named.some((it) => holders.includes(it))) return shorthandStart === undefined ? WHOLE : { rename: 'key' };
    const isOther = named.length > 0 && named.every((it) => this.#subject.graph.program.definition(it).kind !== 'type');
    const half = shorthandStart === undefined ? 'whole' : 'key';
    const reason = 'a field of a literal or a pattern inside a macro';
    return holders.length === 0 || isOther ? undefined : { reason, half, clearedBy: 'here' };
  }

  /** A Java constructor bears the name of its class. */
  #isNamedAfter(symbol: SymbolId): boolean {
    const { family, graph } = this.#subject;
    const isConstructor = graph.program.definition(symbol).kind === 'constructor';
    return family.has(symbol) || (isConstructor && family.has(graph.program.parent(symbol)));
  }

  /** `exports.name = name` offers the symbol under its own name, and so its users are bound to it. */
  #isExportedAs(offset: number): boolean {
    const { graph, name } = this.#subject;
    const entry = this.#file.facts.exports.find((it) => it.name === name && it.start === offset);
    return entry !== undefined && this.#subject.has(symbolsOf(graph.evaluator.evaluate(this.#file, entry.value)));
  }

  /** Java and Kotlin import a symbol by its whole dotted name, which may go on to a member. */
  #isInImportPath(offset: number): boolean {
    const { graph, family, name } = this.#subject;
    const file = this.#file;
    const index = file.facts.imports.findIndex(({ start, end }) => start <= offset && offset < end);
    if (index < 0 || (file.language !== 'java' && file.language !== 'kotlin')) return false;
    const { specifier, start } = file.facts.imports[index]!;
    const nth = this.#occurrences.filter((it) => it.offset >= start && it.offset < offset).length;
    const parts = specifier.split('.');
    const at = [...parts.keys()].filter((it) => parts[it] === name)[nth];
    const isBound = this.#subject.has(symbolsOf(graph.evaluator.resolverOf(file).importValue(file, index)));
    if (at === undefined || (at === parts.length - 1 && isBound)) return isBound;
    const written = parts.slice(0, at + 1).join('.');
    return [...family].some(
      (it) => `${graph.program.fileOf(it).facts.packageName}.${qualifiedName(graph, it)}` === written,
    );
  }

  /** Overloads and accessors are one definition with several names written. */
  #isOverload(scope: number): boolean {
    const { separatesCallables } = this.#subject.graph.evaluator.resolverOf(this.#file).semantics;
    return (
      !separatesCallables &&
      this.#occurrences.some(
        (it) =>
          it.role === 'declaration' &&
          it.scope === scope &&
          this.#subject.family.has(this.#declared.get(it.offset) ?? NO_SYMBOL),
      )
    );
  }

  /** A data class or an annotation takes its fields as named arguments. */
  #argument({ offset, callee, first }: Occurrence & { role: 'argument' }): Decision {
    const subject = this.#subject;
    const { program, hierarchy } = subject.graph;
    const holders = subject.holdersOfField();
    const [name = ''] = /^\w+/.exec(this.#rename.draft.textOf(this.#file.path).slice(callee, callee + 20)) ?? [];
    const isClassBody = name === 'dict' && /\btype\(/.test(this.#lineBefore(callee));
    const isStandIn =
      (STAND_INS.test(name) || isClassBody) && subject.isMember && this.#rename.instances?.has(this.#file, offset);
    if (name === 'multiple' || isStandIn) return { doubt: 'a mock or a stand-in has the name', concern: 'lookup' };
    if (holders.length === 0) return undefined;
    const isKotlin = this.#file.language === 'kotlin';
    const hasConstructor = (type: SymbolId) =>
      [type, ...hierarchy.ancestors(type)].some((it) =>
        program.children(it).some((member) => program.definition(member).kind === 'constructor'),
      );
    const isGenerated = (type: SymbolId) =>
      [type, ...hierarchy.ancestors(type)].some(
        (it) => hierarchy.hasOutsideBase(it) || program.definition(it).decorators.length > 0,
      );
    const isAnnotation = (type: SymbolId) =>
      program.fileOf(type).language === 'java' && program.definition(type).kind === 'interface';
    const takesFields = (type: SymbolId) =>
      isAnnotation(type) || (isKotlin ? this.#declaresAsParameter(type) : isGenerated(type) && !hasConstructor(type));
    const called = (this.#bindings.get(callee) ?? []).filter((it) => program.fileOf(it).role !== 'prelude');
    // A pattern such as `case Point(x=0)` reads attributes, whatever the constructor takes.
    const isPattern = this.#file.language === 'python' && /\bcase\b/.test(this.#lineBefore(callee));
    if (called.some((it) => holders.includes(it) && (isPattern || takesFields(it)))) return WHOLE;
    if (called.length > 0 || !holders.some(takesFields)) return undefined;
    const isMethod = name === '_replace' || name === 'copy';
    const original =
      COPIES.test(name) && originalOf(subject, this.#file, isMethod ? receiverAt(this.#file, callee) : first);
    const meaning = original ? meaningOf(subject, this.#file, original) : 'unknown';
    if (meaning !== 'unknown') return meaning === 'ours' ? WHOLE : undefined;
    const isLikely = !TAKES_ANY_KEY.test(name) && (this.#rename.instances?.has(this.#file, offset) ?? true);
    const reason = isLikely ? 'a named argument of a call that may build or copy its class' : undefined;
    return { reason, half: 'whole', clearedBy: 'here' };
  }

  #lineBefore(offset: number): string {
    const text = this.#rename.draft.textOf(this.#file.path);
    return text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  }

  #declaresAsParameter(type: SymbolId): boolean {
    const { program } = this.#subject.graph;
    const { signatureEnd } = program.definition(type);
    return this.#subject.some(({ nameStart }, symbol) => program.parent(symbol) === type && nameStart < signatureEnd);
  }

  #key(occurrence: Occurrence & { role: 'key' | 'shorthand' | 'shorthand-pattern' }): Decision {
    return decideKey(this.#rename, this.#file, occurrence);
  }

  /** `this@Type` inside the type, and `return@call` inside a lambda that was passed to the function. */
  #label(offset: number): Decision {
    const { program } = this.#subject.graph;
    const isInside = this.#own.some(
      (it) => program.definition(it).start <= offset && offset < program.definition(it).end,
    );
    const last = this.#occurrences.findLast((it) => it.offset < offset && it.role === 'name');
    return isInside || (last && this.#subject.has(this.#bindings.get(last.offset))) ? WHOLE : undefined;
  }

  /**
   * A name that no reference stands for is a local. It is the symbol all the same where a parameter declares a field,
   * or where Python binds it again. Other locals there change with it, which leaves their meaning as it is.
   */
  #isLocalTwin(offset: number): boolean {
    const { program } = this.#subject.graph;
    const { definitions } = this.#file.facts;
    const around = definitions.findLastIndex(
      (it) => it.start <= offset && offset < it.end && it.kind !== 'field' && it.kind !== 'variable',
    );
    const scope = around === TOP_LEVEL ? NO_SYMBOL : this.#file.firstSymbol + around;
    const isInConstructor = definitions[around]?.kind === 'constructor';
    return this.#own.some((symbol) => {
      const { kind, nameStart } = program.definition(symbol);
      const holder = program.parent(symbol);
      if (this.#file.language === 'python')
        return holder === scope && (kind === 'variable' || (kind === 'field' && !this.#isAssignedInMethod(symbol)));
      if (kind !== 'field' || holder === NO_SYMBOL) return false;
      const isParameter = nameStart < program.definition(holder).signatureEnd;
      if (this.#file.language === 'kotlin')
        return (
          isParameter && (scope === holder || (isInConstructor && offset < program.definition(holder).signatureEnd))
        );
      if (!isInConstructor || program.parent(scope) !== holder) return false;
      const { start, signatureEnd } = definitions[around]!;
      return this.#file.language === 'java' ? isParameter : start <= nameStart && nameStart < signatureEnd;
    });
  }

  #isAssignedInMethod(field: SymbolId): boolean {
    const { program } = this.#subject.graph;
    const { nameStart } = program.definition(field);
    return this.#file.facts.definitions.some((it) => it.kind !== 'class' && it.start < nameStart && nameStart < it.end);
  }

  #inGap(offset: number): Decision {
    const isInGap = this.#file.facts.gaps.some(({ start, end }) => start <= offset && offset <= end);
    return isInGap ? { doubt: 'this part of the file could not be parsed', concern: 'site' } : undefined;
  }
}
