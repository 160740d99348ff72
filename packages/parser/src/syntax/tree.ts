// A syntax tree as flat arrays behind a small node API. Every accessor takes `NONE`, so lookups can be chained.
import type { FlatTree } from './flatten.ts';

/** A node's position in pre-order: its descendants are the nodes from `node + 1` up to `after(node)`. */
export type Node = number;
export const ROOT: Node = 0;
export const NONE: Node = -1;

/** A grammar's node types and fields, by id. */
export interface Vocabulary {
  typeNames: string[];
  isNamed: Uint8Array;
  isComment: Uint8Array;
  fieldNames: string[];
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

  text(node: Node): string {
    return node < 0 ? '' : this.source.slice(this.flat.starts[node], this.flat.ends[node]);
  }

  start(node: Node): number {
    return node < 0 ? 0 : this.flat.starts[node]!;
  }

  end(node: Node): number {
    return node < 0 ? 0 : this.flat.ends[node]!;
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

  /** Visits the node and its descendants without recursing; `visit` returns false to skip a node's descendants. */
  scan(node: Node, visit: (node: Node, type: string) => boolean): void {
    for (let at = node, end = this.after(node); at < end; ) at = visit(at, this.type(at)) ? at + 1 : this.after(at);
  }
}
