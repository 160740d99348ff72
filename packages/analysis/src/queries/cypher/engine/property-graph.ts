// All that the engine knows of a graph.
import type { Value } from './values.ts';

export interface PropertyGraph {
  schema: Schema;
  /** In a stable order. A node or a relationship is the same object however it is reached. */
  nodes(): readonly Node[];
  /** Those of the given types. */
  relationships(node: Node, direction: 'out' | 'in', types: ReadonlySet<string>): readonly Relationship[];
}

export interface Schema {
  labels: ReadonlyMap<string, Shape>;
  types: ReadonlyMap<string, TypeShape>;
}

export interface Shape {
  /** Each property, with its values if there are only a few. */
  properties: ReadonlyMap<string, readonly string[] | undefined>;
}

export interface TypeShape extends Shape {
  /** The labels that can stand at each end. */
  from: readonly string[];
  to: readonly string[];
  /** Matched only by a pattern that names it. */
  isOptIn?: boolean;
}

export abstract class Entity {
  /** Unique among the nodes, or among the relationships. */
  abstract readonly id: number;
  abstract keys(): string[];
  /** Null if it has none. */
  abstract property(key: string): Value;
  /** What an answer shows of it. */
  abstract summary(): Record<string, string | number>;
}

export abstract class Node extends Entity {
  abstract readonly labels: readonly string[];
}

export abstract class Relationship extends Entity {
  abstract readonly type: string;
  abstract readonly from: Node;
  abstract readonly to: Node;

  otherEnd(node: Node): Node {
    return node === this.from ? this.to : this.from;
  }
}

export class Path {
  readonly nodes: Node[];
  readonly relationships: Relationship[];

  constructor(start: Node, relationships: Relationship[]) {
    this.nodes = [start];
    this.relationships = relationships;
    for (const relationship of relationships) this.nodes.push(relationship.otherEnd(this.nodes.at(-1)!));
  }

  /** Nodes and relationships in turn. */
  elements(): Entity[] {
    return this.nodes.flatMap((node, at) => (at === 0 ? [node] : [this.relationships[at - 1]!, node]));
  }
}
