// A syntax tree as flat arrays behind a small node API. Every accessor takes `NONE`, so lookups can be chained.
import type { FlatTree } from './flatten.ts';
import type { Kind } from './kinds.ts';

/** A node's position in pre-order: its descendants are the nodes from `node + 1` up to `after(node)`. */
export type Node = number;
export const ROOT: Node = 0;
export const NONE: Node = -1;

type NodeTest = (node: Node, type: string) => boolean;

export interface Span {
  start: number;
  end: number;
}

/** A grammar's node types and fields, by id. */
export interface Vocabulary {
  typeNames: string[];
  isNamed: Uint8Array;
  isComment: Uint8Array;
  fieldNames: string[];
  kinds: Partial<Record<Kind, Uint8Array>>;
}

const tablesById = new WeakMap<object, Map<Vocabulary, unknown[]>>();

/** Turns a table by named node type into one by type id, which is faster to look in. */
export function byTypeId<T>(table: Record<string, T>, vocabulary: Vocabulary): (T | undefined)[] {
  const known = tablesById.get(table) ?? new Map();
  tablesById.set(table, known);
  if (!known.has(vocabulary)) {
    const entryOf = (type: string, id: number) =>
      vocabulary.isNamed[id] && Object.hasOwn(table, type) ? table[type] : undefined;
    known.set(vocabulary, vocabulary.typeNames.map(entryOf));
  }
  return known.get(vocabulary);
}

export class SyntaxTree {
  /** The text that was parsed, which masks may have changed. Offsets are those of the original. */
  readonly source: string;
  readonly flat: FlatTree;
  readonly vocabulary: Vocabulary;
  /** If set, a walk records here the expression that each node stands for, and the one that was expected of it. */
  trace: Map<Node, { value: number; expected: number }> | undefined;

  constructor(source: string, flat: FlatTree, vocabulary: Vocabulary) {
    this.source = source;
    this.flat = flat;
    this.vocabulary = vocabulary;
  }

  type(node: Node): string {
    return node < 0 ? '' : this.vocabulary.typeNames[this.flat.types[node]!]!;
  }

  is(node: Node, kind: Kind): boolean {
    return node >= 0 && this.vocabulary.kinds[kind]?.[this.flat.types[node]!] === 1;
  }

  text(node: Node): string {
    return node < 0 ? '' : this.source.slice(this.flat.starts[node], this.flat.ends[node]);
  }

  start(node: Node): number {
    return node < 0 ? 0 : this.flat.starts[node]!;
  }

  end(node: Node): number {
    return node < 0 ? 0 : this.flat.ends[node]!;
  }

  span(node: Node): Span {
    return { start: this.start(node), end: this.end(node) };
  }

  parent(node: Node): Node {
    return node < 0 ? NONE : this.flat.parents[node]!;
  }

  after(node: Node): Node {
    return node < 0 ? NONE : this.flat.afters[node]!;
  }

  /** The field that the node fills in its parent. */
  fieldName(node: Node): string {
    return node < 0 ? '' : this.vocabulary.fieldNames[this.flat.fields[node]!]!;
  }

  isComment(node: Node): boolean {
    return node >= 0 && this.vocabulary.isComment[this.flat.types[node]!] === 1;
  }

  /** Neither punctuation, a keyword nor a comment. */
  isNamed(node: Node): boolean {
    return node >= 0 && this.vocabulary.isNamed[this.flat.types[node]!] === 1 && !this.isComment(node);
  }

  field(node: Node, name: string): Node {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.fieldName(child) === name) return child;
    }
    return NONE;
  }

  /** The first child of a type; keywords and punctuation have their own text as type. */
  child(node: Node, type: string): Node {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.type(child) === type) return child;
    }
    return NONE;
  }

  has(node: Node, type: string): boolean {
    return this.child(node, type) !== NONE;
  }

  firstNamed(node: Node): Node {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.isNamed(child)) return child;
    }
    return NONE;
  }

  /** The named children, or those of one type. */
  children(node: Node, type?: string): Node[] {
    const children: Node[] = [];
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.isNamed(child) && (type === undefined || this.type(child) === type)) children.push(child);
    }
    return children;
  }

  /** The named children that fill a field. */
  fields(node: Node, name: string): Node[] {
    return this.children(node).filter((child) => this.fieldName(child) === name);
  }

  /** The sibling before, comments and punctuation included. */
  previous(node: Node): Node {
    const parent = this.parent(node);
    let sibling = node - 1;
    while (sibling > parent && this.parent(sibling) !== parent) sibling = this.parent(sibling);
    return sibling > parent ? sibling : NONE;
  }

  /** The nearest node around this one that passes the test. */
  ancestor(node: Node, test: (outer: Node) => boolean): Node {
    let outer = this.parent(node);
    while (outer !== NONE && !test(outer)) outer = this.parent(outer);
    return outer;
  }

  /** Goes down by first children for as long as the node's type matches. */
  unwrap(node: Node, types: RegExp): Node {
    let inner = node;
    while (types.test(this.type(inner))) inner = this.firstNamed(inner);
    return inner;
  }

  /** Whether the node or a descendant passes the test. What `skips` holds for is left out, with its descendants. */
  some(node: Node, test: NodeTest, skips?: NodeTest): boolean {
    for (let at = node, end = this.after(node); at < end; ) {
      const type = this.type(at);
      if (skips?.(at, type)) at = this.after(at);
      else if (test(at++, type)) return true;
    }
    return false;
  }

  /** Visits the node and its descendants without recursing; `visit` returns false to skip a node's descendants. */
  scan(node: Node, visit: NodeTest): void {
    for (let at = node, end = this.after(node); at < end; ) at = visit(at, this.type(at)) ? at + 1 : this.after(at);
  }
}
