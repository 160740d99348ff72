// Answers questions about the order in which statements run, from their nesting alone. A doubt always gives "no".
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { RegionRules } from './rules.ts';
import type { Binding } from './variables.ts';

export class ControlFlow {
  readonly #tree: SyntaxTree;
  readonly #rules: RegionRules;
  readonly #lists = new Map<Node, Node[] | undefined>();

  constructor(tree: SyntaxTree, rules: RegionRules) {
    [this.#tree, this.#rules] = [tree, rules];
  }

  statementsOf(node: Node): Node[] | undefined {
    if (!this.#lists.has(node))
      this.#lists.set(node, this.#rules.statementsOf(this.#tree, node, this.#tree.type(node)));
    return this.#lists.get(node);
  }

  functionAround(node: Node): Node {
    return this.#tree.ancestor(node, (it) => this.#tree.is(it, 'function'));
  }

  /** The nearest code around the node that may run at another time than what holds it. */
  closureAround(node: Node): Node {
    return this.#tree.ancestor(node, (it) => this.isClosure(it));
  }

  isClosure(node: Node): boolean {
    return this.#rules.isClosure(this.#tree, node, this.#tree.type(node));
  }

  /** The node and those around it, up to but without `outer`. */
  upTo(node: Node, outer: Node): Node[] {
    const nodes: Node[] = [];
    for (let at = node; at > outer; at = this.#tree.parent(at)) nodes.push(at);
    return nodes;
  }

  readonly completes = (node: Node): boolean => !this.#always(node, () => false);

  /** Whether the variable has been assigned whenever the node completes. */
  assigns(node: Node, { mentions }: Binding): boolean {
    const tree = this.#tree;
    const isOptional = (it: Node) =>
      tree.is(it, 'function') || this.statementsOf(it) !== undefined || this.#rules.optional.test(tree.type(it));
    const writes = mentions.filter(({ access }) => access === 'write').map((it) => it.node);
    // A function's name is assigned by the statement that it is part of.
    const from = (write: Node) => (tree.fieldName(write) === 'name' ? tree.parent(tree.parent(write)) : write);
    return this.#always(node, (part) =>
      writes.some((it) => part <= it && it < tree.after(part) && !this.upTo(from(it), part - 1).some(isOptional)),
    );
  }

  /** Whether every way to the node assigns the variable, in code that starts at `from` or later. */
  isAssignedBefore(node: Node, binding: Binding, from: Node): boolean {
    return this.upTo(node, from - 1).some((at) =>
      this.before(at).some((it) => it >= from && this.assigns(it, binding)),
    );
  }

  /** Those of its siblings that have always run before it. */
  before(node: Node): Node[] {
    const list = this.statementsOf(this.#tree.parent(node));
    return list ? list.filter((it) => it < node) : this.#rules.runBefore(this.#tree, node);
  }

  /** Whether nothing of the function runs after the statement. */
  endsFunction(statement: Node): boolean {
    const tree = this.#tree;
    const func = this.functionAround(statement);
    return this.upTo(statement, func).every((at) => {
      const parent = tree.parent(at);
      const isLast = (this.statementsOf(parent)?.at(-1) ?? at) === at;
      return isLast && (parent === func || this.#rules.transparent.test(tree.type(parent)));
    });
  }

  /** Whether every way through the node passes a part that `does` holds for, or never comes out. */
  #always(node: Node, does: (part: Node) => boolean): boolean {
    if (node === NONE) return false;
    const type = this.#tree.type(node);
    if (this.#rules.exits.test(type) || does(node)) return true;
    const list = this.statementsOf(node);
    if (list) return list.some((it) => this.#always(it, does));
    return this.#rules.pathsOf(this.#tree, node, type)?.every((it) => this.#always(it, does)) ?? false;
  }
}
