// A parsed query. It holds no positions, so expressions that are written alike are equal.
export interface Query {
  /** More than one with UNION. */
  parts: Clause[][];
  keepsDuplicates: boolean;
}

export type Clause = Match | Projection | { kind: 'unwind'; list: Expression; variable: string };

export interface Match {
  kind: 'match';
  isOptional: boolean;
  patterns: Pattern[];
  where: Expression | undefined;
}

export interface Projection {
  kind: 'with' | 'return';
  isDistinct: boolean;
  hasStar: boolean;
  items: { name: string; value: Expression }[];
  order: { value: Expression; isDescending: boolean }[];
  skip: Expression | undefined;
  limit: Expression | undefined;
  where: Expression | undefined;
}

export interface Pattern {
  variable: string | undefined;
  shortest: 'one' | 'all' | undefined;
  nodes: NodePattern[];
  /** Each joins the node at its index to the next. */
  relationships: RelationshipPattern[];
}

export interface ElementPattern {
  variable: string | undefined;
  properties: Entry[];
  where: Expression | undefined;
}

export interface NodePattern extends ElementPattern {
  labels: Labels;
}

export interface RelationshipPattern extends ElementPattern {
  types: string[];
  direction: Direction;
  length: { min: number; max: number } | undefined;
}

export type Direction = 'out' | 'in' | 'both';

/** Alternatives, each a list of labels that must all hold. Empty for any node. */
export type Labels = string[][];

export type Entry = [key: string, value: Expression];

export type Quantifier = 'all' | 'any' | 'none' | 'single';

export interface Iteration {
  variable: string;
  list: Expression;
  where: Expression | undefined;
}

export type Expression =
  | { kind: 'literal'; value: null | boolean | bigint | number | string }
  | { kind: 'variable'; name: string }
  | { kind: 'property'; of: Expression; key: string }
  | { kind: 'labels'; of: Expression; labels: Labels }
  | { kind: 'index'; of: Expression; index: Expression }
  | { kind: 'slice'; of: Expression; from: Expression | undefined; to: Expression | undefined }
  | { kind: 'list'; items: Expression[] }
  /** A map projection has a `subject`, and `spread` for `.*`. */
  | { kind: 'map'; entries: Entry[]; subject?: Expression; spread?: boolean }
  | { kind: 'unary'; operator: 'NOT' | '-' | 'IS NULL'; of: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'call'; name: string; isDistinct: boolean; args: Expression[] }
  | { kind: 'case'; branches: [when: Expression, then: Expression][]; otherwise: Expression | undefined }
  | ({ kind: 'comprehension'; value: Expression | undefined } & Iteration)
  | ({ kind: 'quantifier'; quantifier: Quantifier } & Iteration)
  | ({ kind: 'reduce'; total: string; initial: Expression; value: Expression } & Iteration)
  /** A `pattern` stands bare in an expression, and may bring in no variable. */
  | { kind: 'subquery'; result: 'exists' | 'count' | 'collect' | 'pattern'; query: Query };

export function expressionKey(expression: Expression): string {
  return JSON.stringify(expression, (_, value) => (typeof value === 'bigint' ? { integer: `${value}` } : value));
}

/** An expression and all those inside it, but for a subquery's. */
export function partsOf(tree: unknown): Expression[] {
  if (typeof tree !== 'object' || tree === null) return [];
  if (Array.isArray(tree)) return tree.flatMap(partsOf);
  const expression = tree as Expression;
  return expression.kind === 'subquery' ? [expression] : [expression, ...Object.values(tree).flatMap(partsOf)];
}
