// Remembers each expression's value. Every expression on a cycle is unknown, whichever of them was asked first.
import type { Expr } from '@reforge/parser/internal';
import { Descent } from './descent.ts';
import type { Program, SourceFile } from './program.ts';
import { UNKNOWN_VALUE, type Value } from './values.ts';

/** Tarjan's algorithm: a number marks an expression whose cycle is still open, and says when it was reached. */
type Entry = Value | number | undefined;

export class Memo {
  readonly #compute: (file: SourceFile, expr: Expr) => Value;
  readonly #entries: (Entry[] | undefined)[];
  readonly #openTables: Entry[][] = [];
  readonly #openExprs: Expr[] = [];
  /** The earliest open expression that the current one has reached. */
  #earliest = Number.POSITIVE_INFINITY;
  readonly #descent = new Descent<SourceFile, Expr, Value>({
    compute: (file, expr) => this.#fill(file, expr),
    unwind: () => this.#close(0, undefined),
    circular: UNKNOWN_VALUE,
  });
  /** For each file: the expressions whose value met a bound, or was built on one that did. */
  readonly #bounded: (Set<Expr> | undefined)[];
  /** Counts the times that a bound was met, or such a value was used. */
  boundsMet = 0;
  /** Counts the answers that were cut short by a cycle. What was built on one must not be kept elsewhere. */
  cyclesMet = 0;

  constructor(program: Program, compute: (file: SourceFile, expr: Expr) => Value) {
    this.#compute = compute;
    this.#entries = program.files.map(() => undefined);
    this.#bounded = program.files.map(() => undefined);
  }

  /** Whether some expression's value is being worked out. */
  get isBusy(): boolean {
    return !this.#descent.isIdle;
  }

  /** `weight` is the depth of the evaluations under way that did not pass through here. */
  get(file: SourceFile, expr: Expr, weight = 0): Value {
    this.#entries[file.id] ??= new Array<Entry>(file.expressions.count).fill(undefined);
    const entry = this.#entries[file.id]![expr];
    if (entry === undefined) return this.#descent.ask(file, expr, 1 + weight);
    if (typeof entry === 'object') {
      if (this.#bounded[file.id]?.has(expr)) this.boundsMet++;
      return entry;
    }
    this.#earliest = Math.min(this.#earliest, entry);
    this.cyclesMet++;
    return UNKNOWN_VALUE;
  }

  #fill(file: SourceFile, expr: Expr): Value {
    const entries = this.#entries[file.id]!;
    const outer = this.#earliest;
    const { cyclesMet, boundsMet } = this;
    const order = this.#openExprs.push(expr) - 1;
    this.#openTables.push(entries);
    entries[expr] = order;
    this.#earliest = Number.POSITIVE_INFINITY;
    const computed = this.#compute(file, expr);

    if (this.#earliest < order) {
      this.#earliest = Math.min(outer, this.#earliest);
      return UNKNOWN_VALUE;
    }
    const isCircular = this.#earliest === order;
    const value = isCircular ? UNKNOWN_VALUE : computed;
    this.#close(order, value);
    if (value.kind === 'union' && value.isCut) this.boundsMet++;
    // What is on a cycle would be unknown without any bound.
    if (isCircular) this.boundsMet = boundsMet;
    if (this.boundsMet !== boundsMet) this.#bounded[file.id] = (this.#bounded[file.id] ?? new Set<Expr>()).add(expr);
    this.#earliest = outer;
    this.cyclesMet = cyclesMet;
    return value;
  }

  #close(order: number, value: Value | undefined): void {
    while (this.#openExprs.length > order) this.#openTables.pop()![this.#openExprs.pop()!] = value;
    this.#earliest = Number.POSITIVE_INFINITY;
  }
}
