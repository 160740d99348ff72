// Binds type parameters: from a type's arguments, and by matching a pattern against a value.
import { EMPTY, type Expr, Op, Want } from '@reforge/parser/internal';
import type { SourceFile, SymbolId } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { type Bindings, boundValue, type ObjectValue, optionsOf, type Value } from './values.ts';

/** How many aliases one pattern is followed through, in all. Each takes the call stack, and they may branch. */
const MAX_ALIASES = 100;

/** The aliases that a pattern is being followed through, and how many more it may be. */
interface Trail {
  aliases: SymbolId[];
  left: number;
}

/** Pairs a list of type parameters with arguments. */
export function bindArguments(file: SourceFile, parameters: Expr, values: readonly Value[], outer: Bindings): Bindings {
  const { expressions } = file;
  let bindings = outer;
  for (let cell = parameters, at = 0; cell !== EMPTY && at < values.length; cell = expressions.tail(cell), at++) {
    bindings = { name: expressions.name(expressions.head(cell)), value: values[at]!, next: bindings };
  }
  return bindings;
}

export function bindingsOf(
  { program }: Evaluation,
  { symbol, typeArguments }: ObjectValue,
  outer?: Bindings,
): Bindings {
  return bindArguments(program.fileOf(symbol), program.definition(symbol).typeParameters, typeArguments, outer);
}

/** Learns type parameters from values that are known to fit patterns of one file. */
export class Inference {
  bindings: Bindings;
  readonly #evaluation: Evaluation;
  readonly #file: SourceFile;
  readonly #resultOf: (callable: Value) => Value;

  constructor(evaluation: Evaluation, file: SourceFile, bindings: Bindings, resultOf: (callable: Value) => Value) {
    this.#evaluation = evaluation;
    this.#file = file;
    this.bindings = bindings;
    this.#resultOf = resultOf;
  }

  match(pattern: Expr, actual: Value, trail: Trail = { aliases: [], left: MAX_ALIASES }): void {
    const { expressions } = this.#file;
    if (!expressions.isGeneric(pattern)) return;
    const value = this.#evaluation.dereference(actual);
    if (value.kind === 'unknown' || value.kind === 'nothing' || value.kind === 'opaque') return;
    switch (expressions.op(pattern)) {
      case Op.TypeParameter:
        this.#bind(expressions.name(pattern), value);
        break;
      case Op.Instance:
        this.#matchInstance(pattern, value, trail);
        break;
      case Op.Function:
        this.match(expressions.result(pattern), this.#resultOf(value), trail);
        break;
      case Op.Record:
        this.#matchRecord(pattern, value, trail);
        break;
      case Op.Union:
      case Op.Preferred: {
        // In `T | Box<T>`, a box says more than the bare parameter, which would take anything.
        const parts = [expressions.left(pattern), expressions.right(pattern)];
        if (expressions.op(parts[0]!) === Op.TypeParameter) parts.reverse();
        for (const part of parts) this.match(part, value, trail);
        break;
      }
    }
  }

  #bind(name: string, value: Value): void {
    const known = boundValue(this.bindings, name);
    if (!known || known.kind === 'unknown') this.bindings = { name, value, next: this.bindings };
  }

  #matchInstance(pattern: Expr, value: Value, trail: Trail): void {
    const { expressions } = this.#file;
    const patterns = expressions.typeArguments(pattern);
    for (const type of optionsOf(
      this.#evaluation.dereference(this.#evaluation.evaluate(this.#file, expressions.type(pattern))),
    )) {
      if (type.kind !== 'object') continue;
      const typeArguments =
        this.#evaluation.upcast(value, type.symbol)?.typeArguments ?? this.#throughAlias(type, value, trail);
      patterns.forEach((part, at) => void (typeArguments[at] && this.match(part, typeArguments[at], trail)));
    }
  }

  /** The arguments with which an alias, or an interface that a lambda stands for, describes the value. */
  #throughAlias(type: ObjectValue, value: Value, trail: Trail): (Value | undefined)[] {
    const { program } = this.#evaluation;
    const file = program.fileOf(type.symbol);
    const definition = program.definition(type.symbol);
    // An alias that holds itself has said all that it can by its second time round.
    if (trail.aliases.indexOf(type.symbol) !== trail.aliases.lastIndexOf(type.symbol)) return [];
    if (definition.kind === 'type' && trail.left-- <= 0) return [this.#evaluation.giveUp()];
    trail.aliases.push(type.symbol);
    const inner = new Inference(this.#evaluation, file, undefined, this.#resultOf);
    if (definition.kind === 'type') {
      inner.match(definition.value, value, trail);
    } else if (value.kind === 'function') {
      const callable = this.#evaluation.resolverOf(file).callableOf?.({ ...type, isStatic: false });
      const isOwn = callable?.kind === 'symbol' && program.parent(callable.symbol) === type.symbol;
      if (isOwn) inner.match(program.definition(callable.symbol).value, value, trail);
    }
    trail.aliases.pop();
    return file.expressions
      .items(definition.typeParameters)
      .map((it) => boundValue(inner.bindings, file.expressions.name(it)));
  }

  #matchRecord(pattern: Expr, value: Value, trail: Trail): void {
    const { expressions } = this.#file;
    for (const field of expressions.entries(pattern)) {
      if (expressions.op(field) !== Op.Field || !expressions.isGeneric(field)) continue;
      const member = this.#evaluation.findMember(value, expressions.name(field), Want.Any, this.#file);
      if (member) this.match(expressions.fieldValue(field), member, trail);
    }
  }
}
