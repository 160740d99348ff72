// Builds a file's name and expression tables. Equal expressions get one row, so each is evaluated once.
import {
  ELEMENT,
  EMPTY,
  EXPRESSION_SIZE,
  type Expr,
  GENERIC_BIT,
  MAX_UNION,
  type NameId,
  NOTHING,
  Op,
  OUTSIDE,
  SELF,
  UNKNOWN,
  Want,
} from '../facts/expressions.ts';
import { IntList } from './int-list.ts';

export class ExpressionBuilder {
  readonly names: string[] = [];
  /** The unions that take no more. */
  readonly #full = new Set<Expr>();
  readonly rows = new IntList();
  readonly #nameIds = new Map<string, NameId>();
  /** Open addressing; a slot holds an expression plus one. */
  #slots = new Int32Array(1024);

  readonly #onCall: (callee: Expr, args: Expr) => void;

  constructor(onCall: (callee: Expr, args: Expr) => void) {
    this.#onCall = onCall;
    for (const op of [Op.Unknown, Op.Nothing, Op.Outside]) this.#row(op, 0, 0, 0);
  }

  intern(name: string): NameId {
    let id = this.#nameIds.get(name);
    if (id === undefined) {
      id = this.names.push(name) - 1;
      this.#nameIds.set(name, id);
    }
    return id;
  }

  op(expr: Expr): Op {
    return (this.rows.values[expr * EXPRESSION_SIZE]! & ~GENERIC_BIT) as Op;
  }

  /** Operand a, b or c. */
  operand(expr: Expr, index: 0 | 1 | 2): number {
    return this.rows.values[expr * EXPRESSION_SIZE + 1 + index]!;
  }

  name(name: NameId, want: number = Want.Any, receivers: Expr = EMPTY): Expr {
    return this.#row(Op.Name, name, receivers, want);
  }

  member(object: Expr, name: NameId, want: number = Want.Any): Expr {
    return this.#row(Op.Member | this.#generic(object), object, name, want);
  }

  /** A member that the source does not spell out, such as the one behind an operator. */
  implied(object: Expr, name: string): Expr {
    return object === UNKNOWN ? UNKNOWN : this.member(object, this.intern(name));
  }

  element(collection: Expr): Expr {
    return this.implied(collection, ELEMENT);
  }

  /** One place of a tuple, or else any element of a collection. */
  item(tuple: Expr, index: number): Expr {
    return this.preferred(this.implied(tuple, String(index)), this.element(tuple));
  }

  import(index: number): Expr {
    return this.#row(Op.Import, index, 0, 0);
  }

  definition(index: number): Expr {
    return this.#row(Op.Definition, index, 0, 0);
  }

  /** An instance of a type of the language's prelude. */
  builtin(name: string, typeArguments: readonly Expr[] = []): Expr {
    return this.instance(this.#row(Op.Builtin, this.intern(name), 0, 0), this.list(typeArguments));
  }

  instance(type: Expr, typeArguments: Expr = EMPTY): Expr {
    if (type === UNKNOWN || this.op(type) === Op.TypeParameter) return type;
    return this.#row(Op.Instance | this.#generic(type) | this.#generic(typeArguments), type, typeArguments, 0);
  }

  call(callee: Expr, args: Expr = EMPTY, typeArguments: Expr = EMPTY): Expr {
    this.#onCall(callee, args);
    const generic = this.#generic(callee) | this.#generic(args) | this.#generic(typeArguments);
    return this.#row(Op.Call | generic, callee, args, typeArguments);
  }

  /** Notes that a value is stored in an object that outside code may hold, as if it were passed to that code. */
  handOut(value: Expr): void {
    if (value > OUTSIDE) this.#row(Op.Call | this.#generic(value), UNKNOWN, this.prepend(value, EMPTY), EMPTY);
  }

  await(value: Expr): Expr {
    return value === UNKNOWN ? UNKNOWN : this.#row(Op.Await | this.#generic(value), value, 0, 0);
  }

  union(a: Expr, b: Expr): Expr {
    if (a === b || b === NOTHING || this.#full.has(a)) return a;
    if (a === NOTHING) return b;
    let width = 2;
    for (let rest = a; this.op(rest) === Op.Union; rest = this.operand(rest, 0)) {
      if (this.operand(rest, 1) === b || this.operand(rest, 0) === b) return a;
      width++;
    }
    const last = width > MAX_UNION ? UNKNOWN : b;
    const union = this.#row(Op.Union | this.#generic(a) | this.#generic(last), a, last, 0);
    if (width > MAX_UNION) this.#full.add(union);
    return union;
  }

  unionOf(options: readonly Expr[]): Expr {
    return options.reduce((all, option) => this.union(all, option), NOTHING);
  }

  preferred(first: Expr, fallback: Expr): Expr {
    if (first === UNKNOWN) return fallback;
    if (fallback === UNKNOWN) return first;
    return this.#row(Op.Preferred | this.#generic(first) | this.#generic(fallback), first, fallback, 0);
  }

  /** `first`, unless it turns out to be nothing at all. */
  firstPresent(first: Expr, fallback: Expr): Expr {
    if (first === UNKNOWN) return first;
    return this.#row(Op.Preferred | this.#generic(first) | this.#generic(fallback), first, fallback, 1);
  }

  /** Each parameter is a `field`. */
  function(parameters: readonly Expr[], result: Expr, typeParameters: Expr = EMPTY): Expr {
    const list = this.list(parameters);
    return this.#row(Op.Function | this.#generic(list) | this.#generic(result), list, result, typeParameters);
  }

  record(entries: readonly Expr[], isStructuralType = false): Expr {
    const list = this.list(entries);
    return this.#row(Op.Record | this.#generic(list), list, Number(isStructuralType), 0);
  }

  /** A record whose fields are named by position. */
  tuple(items: readonly Expr[]): Expr {
    const fields = items.map((item, index) => this.field(this.intern(String(index)), item));
    return this.record([...fields, this.field(this.intern(ELEMENT), this.unionOf(items))]);
  }

  /** What `tuple` was given. Nothing for an expression that is no record. */
  itemsOf(tuple: Expr): Expr[] {
    const fields = this.op(tuple) === Op.Record ? this.items(this.operand(tuple, 0)) : [];
    return fields.slice(0, -1).map((field) => this.operand(field, 1));
  }

  field(name: NameId, value: Expr, parameterFlags = 0): Expr {
    return this.#row(Op.Field | this.#generic(value), name, value, parameterFlags);
  }

  list(items: readonly Expr[]): Expr {
    let list = EMPTY;
    for (let index = items.length - 1; index >= 0; index--) list = this.prepend(items[index]!, list);
    return list;
  }

  /** What `list` was given. */
  items(list: Expr): Expr[] {
    const items: Expr[] = [];
    for (let cell = list; cell !== EMPTY; cell = this.operand(cell, 1)) items.push(this.operand(cell, 0));
    return items;
  }

  prepend(head: Expr, tail: Expr): Expr {
    return this.#row(Op.List | this.#generic(head) | this.#generic(tail), head, tail, 0);
  }

  typeParameter(name: NameId, bound: Expr = UNKNOWN): Expr {
    return this.#row(Op.TypeParameter | GENERIC_BIT, name, bound, 0);
  }

  /** The type of whatever receiver a member was reached through: `this` or `Self` as a type. */
  self(fallback: Expr): Expr {
    return this.typeParameter(this.intern(SELF), fallback);
  }

  /** What `callee` expects at a position: the type of an argument, and from that, of a lambda's own parameters. */
  parameter(callee: Expr, position: number, earlierArguments: Expr = EMPTY): Expr {
    if (callee === UNKNOWN || callee === OUTSIDE) return UNKNOWN;
    return this.#row(Op.Parameter, callee, position, earlierArguments);
  }

  super(instance: Expr): Expr {
    return this.#row(Op.Super | this.#generic(instance), instance, 0, 0);
  }

  computed(object: Expr, prefix = '', suffix = ''): Expr {
    return this.#row(Op.Computed, object, this.intern(prefix), this.intern(suffix));
  }

  #generic(expr: Expr): number {
    return this.rows.values[expr * EXPRESSION_SIZE]! & GENERIC_BIT;
  }

  #row(op: number, a: number, b: number, c: number): Expr {
    const { rows } = this;
    const slot = this.#findSlot(op, a, b, c);
    if (this.#slots[slot] !== 0) return this.#slots[slot]! - 1;
    const expr = rows.length / EXPRESSION_SIZE;
    rows.push(op);
    rows.push(a);
    rows.push(b);
    rows.push(c);
    this.#slots[slot] = expr + 1;
    if (expr * 2 > this.#slots.length) this.#grow();
    return expr;
  }

  #findSlot(op: number, a: number, b: number, c: number): number {
    const slots = this.#slots;
    const rows = this.rows.values;
    const mask = slots.length - 1;
    const hash = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca6b) ^ Math.imul(c * 32 + op, 0xc2b2ae35);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = (slots[slot]! - 1) * EXPRESSION_SIZE;
      if (at < 0 || (rows[at] === op && rows[at + 1] === a && rows[at + 2] === b && rows[at + 3] === c)) return slot;
    }
  }

  #grow(): void {
    const rows = this.rows.values;
    this.#slots = new Int32Array(this.#slots.length * 4);
    for (let at = 0; at < this.rows.length; at += EXPRESSION_SIZE) {
      this.#slots[this.#findSlot(rows[at]!, rows[at + 1]!, rows[at + 2]!, rows[at + 3]!)] = at / EXPRESSION_SIZE + 1;
    }
  }
}
