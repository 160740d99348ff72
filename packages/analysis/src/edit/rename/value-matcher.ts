// Tells which values hold what a rename concerns: an instance of some types, or one function or class itself.

import { Op } from '@reforge/parser/internal';
import { closure } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, isTypeKind, type SymbolId } from '../../graph/resolve/program.ts';
import { type Closure, type Option, optionsOf, type Value } from '../../graph/resolve/values.ts';
import { satisfiedBy } from '../references.ts';
import type { ValueModel } from './value-rules.ts';
import { heldBy, partsOf } from './values.ts';

export class ValueMatcher {
  /** The types, or the function. */
  readonly symbols: ReadonlySet<SymbolId>;
  /** What is sought of a class: its instances, the class itself, or either. */
  readonly sought: 'instances' | 'itself' | 'either';
  readonly #graph: Graph;
  readonly #model: ValueModel;
  /** A value that is declared as one of these may be an instance too. */
  readonly bases: ReadonlySet<SymbolId>;
  readonly #signatures: ReadonlySet<string>;
  readonly #containers = new Set<SymbolId>();
  /** Types that were searched to the end in vain. */
  readonly #lacking = new Set<SymbolId | string>();

  constructor(graph: Graph, model: ValueModel, symbols: readonly SymbolId[], sought: ValueMatcher['sought']) {
    const { program, evaluator, hierarchy } = graph;
    this.#graph = graph;
    this.#model = model;
    this.symbols = new Set(symbols);
    this.sought = sought;
    this.#signatures = new Set(
      symbols.map((it) => closureKey({ file: program.fileOf(it), expr: program.definition(it).value })),
    );
    // What a struct embeds is a part of it, and cannot stand for it.
    const inherits = (it: SymbolId) =>
      !evaluator.resolverOf(program.fileOf(it)).semantics.embedsSupertypes ||
      program.definition(it).kind === 'interface';
    const subtypes = symbols.filter(inherits);
    const ancestors = [...closure(subtypes, (it) => hierarchy.parents(it))].slice(subtypes.length);
    const members = model.implementsImplicitly ? symbols.flatMap((it) => evaluator.ownMembers(it)) : [];
    this.bases = new Set([
      ...ancestors,
      ...members.flatMap((it) => satisfiedBy(graph, it)).map((it) => program.parent(it)),
    ]);
  }

  /** Notes that the type has been seen to keep one in a field that has no type. */
  addContainer(type: SymbolId): void {
    this.#containers.add(type);
    this.#lacking.clear();
  }

  is(value: Value): boolean {
    return this.#options(value).some((it) => this.#isSought(it));
  }

  /** Whether it is one, or has one among its elements, entries or fields. */
  holds(value: Value): boolean {
    const seen = new Set<SymbolId | string>();
    const queue = [value];
    const met = new Set(queue);
    for (const next of queue) {
      for (const option of this.#options(next)) {
        const isContainer = option.kind === 'object' && !option.isStatic && this.#containers.has(option.symbol);
        if (isContainer || this.#isSought(option)) return true;
        const key = option.kind === 'object' ? option.symbol : 'expr' in option ? closureKey(option) : undefined;
        const isNew = key !== undefined && !seen.has(key) && !this.#lacking.has(key);
        const parts = [
          ...(option.kind === 'object' ? option.typeArguments : []),
          ...(isNew ? this.#parts(option) : []),
        ];
        for (const part of parts) if (!met.has(part) && met.add(part)) queue.push(part);
        if (isNew && !(option.kind === 'object' && option.isStatic)) seen.add(key);
      }
    }
    for (const key of seen) if (typeof key === 'number') this.#lacking.add(key);
    return false;
  }

  /** Whether a function takes or returns one, or a variable or an alias holds one, even inside a dependency's generic type. */
  isInSignatureOf(symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const file = program.fileOf(symbol);
    const { expressions } = file;
    const { kind, value, supertypes } = program.definition(symbol);
    const held = isTypeKind(kind) ? evaluator.objectOf(symbol, [], false) : heldBy(this.#graph, symbol);
    const parts = optionsOf(held).flatMap((it) => (it.kind === 'function' ? partsOf(this.#graph, it) : it));
    if (parts.some((it) => this.holds(it))) return true;
    const written = new Set([value, supertypes]);
    for (const expr of written) {
      const op = expressions.op(expr);
      if (op === Op.Instance && this.holds(evaluator.evaluate(file, expr))) return true;
      if (op === Op.Instance || op === Op.Field) written.add(expressions.operand(expr, 1));
      else if (op === Op.Function || op === Op.List || op === Op.Union)
        written.add(expressions.operand(expr, 0)).add(expressions.operand(expr, 1));
    }
    return false;
  }

  /** The name of another function or class stands for that one alone, whatever it looks like or extends. */
  #options(value: Value): Option[] {
    const { program, evaluator } = this.#graph;
    return optionsOf(value).flatMap((option) => {
      if (option.kind !== 'symbol') return optionsOf(evaluator.dereference(option));
      const { symbol, isAccessor } = option;
      const { kind, value: held } = program.definition(symbol);
      const holder = program.parent(symbol);
      // A constant of an enum is an instance of it, whatever value it is given.
      const mayBeConstant = this.#model.constantsHoldValues && kind === 'field' && this.symbols.has(holder);
      if (mayBeConstant && program.definition(holder).kind === 'enum') return evaluator.objectOf(holder, [], false);
      const holdsResult = kind === 'method' && program.fileOf(symbol).expressions.op(held) !== Op.Function;
      const isGetter = isAccessor || (holdsResult && this.#model.gettersHoldResults);
      const isOther = !this.symbols.has(symbol) && (isCallableKind(kind) || isTypeKind(kind)) && !isGetter;
      return isOther ? [] : optionsOf(evaluator.dereference(option));
    });
  }

  #isSought(option: Option): boolean {
    if (option.kind === 'object')
      return (
        this.sought !== (option.isStatic ? 'instances' : 'itself') &&
        (this.symbols.has(option.symbol) || this.bases.has(option.symbol))
      );
    if (option.kind !== 'function' || this.sought !== 'itself') return false;
    return this.#signatures.has(closureKey(option));
  }

  #parts(option: Option): Value[] {
    const { program, evaluator } = this.#graph;
    if (option.kind === 'record') return partsOf(this.#graph, option);
    if (option.kind !== 'object' || option.isStatic || program.fileOf(option.symbol).role === 'prelude') return [];
    const fields = evaluator.ownMembers(option.symbol).filter((it) => program.definition(it).kind === 'field');
    return [...evaluator.supertypes(option), ...fields.map((it) => heldBy(this.#graph, it))];
  }
}

function closureKey({ file, expr }: Pick<Closure, 'file' | 'expr'>): string {
  return `${file.id} ${expr}`;
}
