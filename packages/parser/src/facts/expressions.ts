// The tiny expression language in which every source language describes values and types.
// A type is written as the value that it describes: the annotation `x: Foo` makes `x` an `Instance` of the name `Foo`.

/** A row of a file's expression table. Equal expressions share a row. */
export type Expr = number;
/** An index into a file's `names`. */
export type NameId = number;

/** Each comment lists the operands in order. */
export const Op = {
  Unknown: 0,
  /** null, None, void: it drops out of a union. */
  Nothing: 1,
  /** A value of a type that the repository does not define. */
  Outside: 2,
  /** Name; list of implicit receivers to try before the file's scope, innermost first; `Want`. */
  Name: 3,
  /** Object; name; `Want`. */
  Member: 4,
  /** Index into `imports`. */
  Import: 5,
  /** Index into `definitions`. */
  Definition: 6,
  /** Name of a type in the language's prelude. */
  Builtin: 7,
  /** Type; list of type arguments. */
  Instance: 8,
  /** Callee; list of arguments (a named one is a `Field`); list of type arguments. */
  Call: 9,
  /** Value. Gives its `AWAITED` member, or the value itself if it has none. */
  Await: 10,
  /** Either or both of left and right. */
  Union: 11,
  /** Left, unless nothing is known of it; then right. If the third is 1: left, unless it is `Nothing`. */
  Preferred: 12,
  /** List of `Field`s; result; list of `TypeParameter`s. */
  Function: 13,
  /** List of `Field`s, and of values whose members it spreads; 1 if it is a type that any class may satisfy. */
  Record: 14,
  /** Name; value; `ParameterFlag`s. */
  Field: 15,
  /** Head; tail. */
  List: 16,
  /** Name; what stands for it while it is unbound. */
  TypeParameter: 17,
  /**
   * Function; position or `Position`; list of the call's earlier arguments, which `UNKNOWN` may fill up to the number
   * of all. Gives that parameter's type.
   */
  Parameter: 18,
  /** Instance. Gives its supertypes. */
  Super: 19,
  /** Object (`NOTHING` for the file's own scope); known prefix; known suffix. A member chosen at run time. */
  Computed: 20,
} as const;
export type Op = (typeof Op)[keyof typeof Op];

export const UNKNOWN: Expr = 0;
export const NOTHING: Expr = 1;
export const OUTSIDE: Expr = 2;
/** The empty list. */
export const EMPTY: Expr = 0;

/** Which namesake a name means. Zero or more is a call with that many arguments; `Assigned` is a value that is written. */
export const Want = { Any: -1, Value: -2, Type: -3, Callable: -4, Assigned: -5, Macro: -6 } as const;
export const Position = { Receiver: -1, Last: -2 } as const;
/** A `Named` parameter cannot be given by position; with `Rest`, it takes any name. */
export const ParameterFlag = { Optional: 1, Rest: 2, Receiver: 4, Named: 8 } as const;

/** Members with a meaning of their own. */
export const CALLED = '()';
export const ELEMENT = '[]';
/** The member that stands for a literal's filling a type's fields in their order. */
export const POSITIONAL = '$positional';
export const AWAITED = '$awaited';
/** The type parameter that every member lookup binds to its receiver. */
export const SELF = 'this';

/** A wider union ends in `UNKNOWN`: each read of a variable would otherwise cost as much as all its assignments. */
export const MAX_UNION = 1000;
/** Each callback carries the arguments before it, so without a bound a long list of them would be quadratic. */
export const MAX_INFERRING_ARGUMENTS = 64;

export const EXPRESSION_SIZE = 4;
/** Set beside the op when the expression holds a type parameter, so that its value depends on bindings. */
export const GENERIC_BIT = 0x100;

/** Reads a file's expression table. */
export class Expressions {
  readonly #rows: Int32Array;
  readonly names: readonly string[];

  constructor(facts: { expressions: Int32Array; names: readonly string[] }) {
    this.#rows = facts.expressions;
    this.names = facts.names;
  }

  get count(): number {
    return this.#rows.length / EXPRESSION_SIZE;
  }

  op(expr: Expr): Op {
    return (this.#rows[expr * EXPRESSION_SIZE]! & ~GENERIC_BIT) as Op;
  }

  isGeneric(expr: Expr): boolean {
    return this.#rows[expr * EXPRESSION_SIZE]! >= GENERIC_BIT;
  }

  /** For code that treats every op alike. All else uses the names below. */
  operand(expr: Expr, at: number): number {
    return this.#rows[expr * EXPRESSION_SIZE + 1 + at]!;
  }

  /** The next link down a chain such as `(await a.b()).c`: an object, a callee, a type, or what is awaited. */
  inner(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  /** Of a `Member` or a `Computed`. */
  object(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  /** Of a `Name` or a `Member`. */
  want(expr: Expr): number {
    return this.operand(expr, 2);
  }

  /** Of a `Name`. */
  receiverList(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  importIndex(expr: Expr): number {
    return this.operand(expr, 0);
  }

  definitionIndex(expr: Expr): number {
    return this.operand(expr, 0);
  }

  /** Of an `Instance`. */
  type(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  /** Of a `Call` or a `Parameter`. */
  callee(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  arguments(expr: Expr): Expr[] {
    return this.items(this.operand(expr, 1));
  }

  /** Of a `Call` or an `Instance`. */
  typeArguments(expr: Expr): Expr[] {
    return this.items(this.operand(expr, this.op(expr) === Op.Call ? 2 : 1));
  }

  /** Of a `Union` or a `Preferred`. */
  left(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  right(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  parameters(expr: Expr): Expr[] {
    return this.items(this.operand(expr, 0));
  }

  parameterList(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  result(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  typeParameterList(expr: Expr): Expr {
    return this.operand(expr, 2);
  }

  /** Of a `Record`. Of a `Function`, they are its parameters. */
  entries(expr: Expr): Expr[] {
    return this.items(this.operand(expr, 0));
  }

  /** Whether a `Record` is a type that any class may satisfy. */
  isStructural(expr: Expr): boolean {
    return this.operand(expr, 1) === 1;
  }

  fieldValue(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  /** A sum of `ParameterFlag`s. */
  fieldFlags(expr: Expr): number {
    return this.operand(expr, 2);
  }

  /** What stands for a `TypeParameter` while it is unbound. */
  bound(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  /** Of the name that a `Computed` chooses. */
  prefix(expr: Expr): string {
    return this.names[this.operand(expr, 1)]!;
  }

  suffix(expr: Expr): string {
    return this.names[this.operand(expr, 2)]!;
  }

  /** Of a `List`. */
  head(expr: Expr): Expr {
    return this.operand(expr, 0);
  }

  tail(expr: Expr): Expr {
    return this.operand(expr, 1);
  }

  items(list: Expr): Expr[] {
    const items: Expr[] = [];
    for (let cell = list; cell !== EMPTY; cell = this.tail(cell)) items.push(this.head(cell));
    return items;
  }

  /** The name that a `Name`, `Member`, `Field`, `Builtin` or `TypeParameter` carries; otherwise empty. */
  name(expr: Expr): string {
    const op = this.op(expr);
    if (op === Op.Member) return this.names[this.operand(expr, 1)]!;
    const isNamed = op === Op.Name || op === Op.Field || op === Op.Builtin || op === Op.TypeParameter;
    return isNamed ? this.names[this.operand(expr, 0)]! : '';
  }

  /** A dotted name as it was written, such as `models.Model`, looking through instances and calls. */
  path(expr: Expr): string {
    const parts: string[] = [];
    for (let at = expr; ; at = this.inner(at)) {
      const op = this.op(at);
      if (op === Op.Instance || op === Op.Call) continue;
      parts.unshift(this.name(at));
      if (op !== Op.Member) return parts.filter(Boolean).join('.');
    }
  }
}
