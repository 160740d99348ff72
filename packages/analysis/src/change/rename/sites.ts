// Decides, for each place at which one file writes the old name, whether it means the symbol.

import type { Occurrence } from '@reforge/parser/internal';
import { bindingsOf, receiverAt, referencesByOffset } from '../../edit/references.ts';
import { type Decision, type InRole, meaningOf, originalOf, WHOLE } from '../../edit/rename/decision.ts';
import { isInReach, type Rename } from '../../edit/rename/rename.ts';
import type { Subject } from '../../edit/rename/subject.ts';
import { contains } from '../../edit/text/spans.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import { literalOf } from '../../graph/literal-members.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';
import type { Key, Renaming } from '../../languages/contract/renaming.ts';
import { decideString } from './strings.ts';

export class Sites {
  readonly #rename: Rename;
  readonly #rules: Renaming;
  readonly #subject: Subject;
  readonly #file: SourceFile;
  readonly #occurrences: readonly Occurrence[];
  readonly #bindings: ReadonlyMap<number, SymbolId[]>;
  readonly #referenced: ReadonlyMap<number, number>;
  /** The offsets of references of which only the name is known, and that could mean the symbol. */
  readonly #loose: ReadonlySet<number>;
  readonly #declared: Map<number, SymbolId>;
  readonly #own: SymbolId[];

  constructor(rename: Rename, rules: Renaming, file: SourceFile, occurrences: readonly Occurrence[]) {
    const { subject } = rename;
    const { references, definitions } = file.facts;
    this.#rename = rename;
    this.#rules = rules;
    this.#subject = subject;
    this.#file = file;
    this.#occurrences = occurrences;
    this.#bindings = bindingsOf(subject.graph, file);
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
    const verdict = this.#rules.sites.decide?.(this.#rename, this.#file, occurrence, this.#occurrences);
    if (verdict) return verdict === 'other' ? undefined : verdict;
    if (occurrence.role === 'shorthand' || occurrence.role === 'shorthand-pattern') return this.#shorthand(occurrence);
    const asField = role === 'macro-field' ? this.#macroField(occurrence.type, occurrence.start) : undefined;
    if (asField) return asField;
    const declared = this.#declared.get(offset);
    if (subject.has(this.#bindings.get(offset)) || (declared !== undefined && this.#isNamedAfter(declared)))
      return WHOLE;
    if (occurrence.role === 'string') {
      const isLoose = this.#loose.has(occurrence.start) || this.#loose.has(offset);
      if (isLoose && !subject.has(this.#bindings.get(occurrence.start))) return this.#unbound(offset, 'whole');
      return decideString(this.#rename, this.#rules, this.#file, occurrence);
    }
    // Another literal's method is a key like any other, which a declared type may ask for.
    const isEntry = declared !== undefined && literalOf(subject.graph.program, declared) !== NO_SYMBOL;
    if (isEntry && occurrence.role === 'key') return this.#key(occurrence);
    if (role === 'prose' || declared !== undefined) return undefined;
    if (this.#isExportedAs(offset)) return WHOLE;
    if (role === 'alias') return subject.has(this.#bindings.get(occurrence.subject)) ? WHOLE : undefined;
    if (occurrence.role === 'key' && occurrence.owner?.kind === 'type') return this.#key(occurrence);
    if (this.#referenced.has(offset)) return this.#isReadFromOwner(offset) ? WHOLE : this.#unbound(offset, 'whole');
    switch (occurrence.role) {
      case 'declaration':
        return this.#isOverload(occurrence.scope) ? WHOLE : undefined;
      case 'argument':
        return this.#rules.sites.decideArgument?.(this.#rename, this.#file, occurrence);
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
        return this.#isSameAsLocal(offset) ? WHOLE : this.#inGap(offset);
    }
  }

  /** A reference that is not bound to the symbol. */
  #unbound(offset: number, half: 'whole' | 'key'): Decision {
    if (this.#bindings.has(offset) && !this.#loose.has(offset)) return undefined;
    const isQuoted = this.#loose.has(offset - 1) && !this.#referenced.has(offset);
    const isCutShort = this.#subject.graph.links(this.#file).cutShort.includes(this.#referenced.get(offset) ?? -1);
    const isLikely = isCutShort || isInReach(this.#rename, this.#file, offset) || !this.#subject.hasNamesakes;
    const isOpen = (this.#loose.has(offset) || isQuoted) && isLikely;
    const reason = isOpen ? 'only the name matches: what it is a member of is not known' : undefined;
    return { reason, half, clearedBy: 'here', isNear: this.#rename.instances?.has(this.#file, offset) ?? true };
  }

  /** A member that the graph binds to nothing, though what stands before the dot shows that it is the symbol. */
  #isReadFromOwner(offset: number): boolean {
    const receiver = receiverAt(this.#file, offset);
    if (receiver === undefined || this.#bindings.has(offset)) return false;
    return meaningOf(this.#subject, this.#file, originalOf(this.#rename, this.#file, receiver)) === 'ours';
  }

  #shorthand(occurrence: InRole<'shorthand' | 'shorthand-pattern'>): Decision {
    const { offset, role } = occurrence;
    const subject = this.#subject;
    const { program } = subject.graph;
    const bound = (this.#bindings.get(offset) ?? []).filter((it) => subject.symbols.has(it));
    const declared = this.#declared.get(offset);
    if (role === 'shorthand-pattern') {
      const isVariable = declared !== undefined && subject.symbols.has(declared);
      // What a top-level `require` takes is an import, whose uses are bound to the symbol too.
      const isImport =
        bound.length > 0 && this.#file.facts.imports.some((it) => it.alias === subject.name && contains(it, offset));
      if (isImport || (isVariable && bound.length > 0)) return WHOLE;
      // In `({ size } = options)`, the name is that of the file's own variable too.
      const isAssigned = bound.some((it) => program.parent(it) === NO_SYMBOL && program.fileOf(it) === this.#file);
      if (isVariable || isAssigned) return { rename: 'value' };
      return bound.length > 0 ? { rename: 'key' } : this.#unbound(offset, 'key');
    }
    if (this.#isExportedAs(offset)) return WHOLE;
    const isKey = bound.some((it) => program.definition(it).kind === 'field');
    const isValue =
      bound.some((it) => program.definition(it).kind !== 'field') ||
      (!isKey && !this.#referenced.has(offset) && this.#isSameAsLocal(offset));
    if (isKey) return { rename: isValue ? 'whole' : 'key' };
    const isLoose = !this.#rules.sites.decideKey && this.#loose.has(offset);
    const asKey = isLoose ? this.#unbound(offset, 'key') : this.#key(occurrence);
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

  /** A constructor may bear the name of its class. */
  #isNamedAfter(symbol: SymbolId): boolean {
    const { symbols, graph } = this.#subject;
    const isConstructor = graph.program.definition(symbol).kind === 'constructor';
    return symbols.has(symbol) || (isConstructor && symbols.has(graph.program.parent(symbol)));
  }

  /** `exports.name = name` offers the symbol under its own name, and so its users are bound to it. */
  #isExportedAs(offset: number): boolean {
    const { graph, name } = this.#subject;
    const entry = this.#file.facts.exports.find((it) => it.name === name && it.start === offset);
    return entry !== undefined && this.#subject.has(symbolsOf(graph.evaluator.evaluate(this.#file, entry.value)));
  }

  /** Overloads and accessors are one definition with several names written. */
  #isOverload(scope: number): boolean {
    const { separatesCallables } = this.#subject.graph.evaluator.resolverOf(this.#file).semantics;
    const isOurs = (it: Occurrence) =>
      it.role === 'declaration' &&
      it.scope === scope &&
      this.#subject.symbols.has(this.#declared.get(it.offset) ?? NO_SYMBOL);
    return !separatesCallables && this.#occurrences.some(isOurs);
  }

  #key(key: Key): Decision {
    return this.#rules.sites.decideKey?.(this.#rename, this.#file, key);
  }

  /** `this@Type` inside the type, and `return@call` inside a lambda that was passed to the function. */
  #label(offset: number): Decision {
    const { program } = this.#subject.graph;
    const isInside = this.#own.some((it) => contains(program.definition(it), offset));
    const last = this.#occurrences.findLast((it) => it.offset < offset && it.role === 'name');
    return isInside || (last && this.#subject.has(this.#bindings.get(last.offset))) ? WHOLE : undefined;
  }

  /**
   * A name that no reference stands for is a local. It is the symbol all the same where a parameter declares a field,
   * or where a variable is bound again. Other locals there change with it, which leaves their meaning as it is.
   */
  #isSameAsLocal(offset: number): boolean {
    const around = this.#file.facts.definitions.findLastIndex(
      (it) => contains(it, offset) && it.kind !== 'field' && it.kind !== 'variable',
    );
    const scope = ownerAt(this.#file, around);
    return this.#own.some((it) => this.#rules.sites.isSameAsLocal?.(this.#subject.graph, it, scope, offset));
  }

  #inGap(offset: number): Decision {
    const isInGap = this.#file.facts.gaps.some(({ start, end }) => start <= offset && offset <= end);
    return isInGap ? { doubt: 'this part of the file could not be parsed', concern: 'site' } : undefined;
  }
}
