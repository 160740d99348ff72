// Variables, and what a part of a query can see. A query is compiled to closures over its variables, and a row is
// whatever they hold at that moment.
import { unknownName } from '../errors.ts';
import { type Expression, expressionKey, type Query } from '../syntax/tree.ts';
import type { Budget } from './budget.ts';
import type { PropertyGraph } from './property-graph.ts';
import type { Value } from './values.ts';

export type Evaluate = () => Value;

/** Called for each row. Returns true to stop the rows. */
export type Emit = () => boolean;

/** Sets its variables to each row in turn. Returns true if `emit` stopped it. */
export type Rows = (emit: Emit) => boolean;

/** What is known of a value before the query runs. */
export interface Kind {
  is: 'node' | 'relationship' | 'path' | 'list' | 'scalar' | 'unknown';
  /** The labels or types, of which it has at least one. */
  among?: readonly string[] | undefined;
  /** Of a list's items. */
  item?: Kind;
}

export const UNKNOWN: Kind = { is: 'unknown' };

export class Variable {
  value: Value = null;
  kind: Kind;

  constructor(kind: Kind = UNKNOWN) {
    this.kind = kind;
  }
}

export interface CompiledQuery {
  names: string[];
  columns: Variable[];
  rows: Rows;
}

export interface Context {
  graph: PropertyGraph;
  budget: Budget;
  /** With `ignoresRepeats`, a row need come only once. */
  compileQuery(query: Query, scope: Scope, ignoresRepeats: boolean): CompiledQuery;
  /** Every use of a variable so far, in the order of compiling. */
  reads: Variable[];
  /** The keys of the maps that the query writes, which are properties too. */
  mapKeys: Set<string>;
}

export class Scope {
  readonly context: Context;
  readonly variables: Map<string, Variable>;
  /** Those of the query around a subquery, which no WITH hides. */
  outer: ReadonlyMap<string, Variable> = new Map();
  /** Expressions whose values a projection has already worked out, by `expressionKey`. */
  computed = new Map<string, Variable>();
  /** Where an aggregate may stand, this gives the variable that will hold it. */
  aggregate: ((call: Extract<Expression, { kind: 'call' }>) => Variable) | undefined;

  constructor(context: Context, variables: Iterable<[string, Variable]> = []) {
    this.context = context;
    this.variables = new Map(variables);
  }

  /** A scope that sees all that this one does, and may hide some of it. */
  nested(): Scope {
    const scope = new Scope(this.context, this.variables);
    scope.outer = this.outer;
    scope.computed = new Map(this.computed);
    return scope;
  }

  /** A scope for what follows a WITH. */
  emptied(): Scope {
    const scope = new Scope(this.context, this.outer);
    scope.outer = this.outer;
    return scope;
  }

  declare(name: string | undefined, variable: Variable): Variable {
    if (name === undefined) return variable;
    this.variables.set(name, variable);
    const use = expressionKey({ kind: 'variable', name });
    for (const key of this.computed.keys()) if (key.includes(use)) this.computed.delete(key);
    return variable;
  }

  read(name: string): Variable {
    const variable = this.variables.get(name);
    if (!variable) {
      const among = 'WITH, DISTINCT and aggregates keep only what they name, and the variables here are';
      throw unknownName(`variable ${name}`, among, this.variables.keys());
    }
    this.context.reads.push(variable);
    return variable;
  }

  /** Compiles something, and says which of this scope's variables it reads. */
  tracking<T>(compile: () => T): { compiled: T; reads: Variable[] } {
    const from = this.context.reads.length;
    const compiled = compile();
    const visible = new Set([...this.variables.values(), ...this.computed.values()]);
    return { compiled, reads: [...new Set(this.context.reads.slice(from))].filter((it) => visible.has(it)) };
  }
}
