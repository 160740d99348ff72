// Binds each name in a file's functions to its local variable.
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { Origin, Variable } from './regions.ts';
import type { Access, Declaration, RegionRules } from './rules.ts';

export interface Binding {
  variable: Variable;
  declaration: Declaration;
  /** In source order. */
  mentions: Mention[];
}

export interface Mention {
  node: Node;
  /** `none` is a declaration without a value. */
  access: Access | 'none';
  declares: boolean;
}

export class Variables {
  readonly #tree: SyntaxTree;
  readonly #rules: RegionRules;
  readonly #scopes = new Map<Node, Map<string, Binding>>();
  readonly #byNode = new Map<Node, { binding: Binding; mention: Mention }>();

  constructor(tree: SyntaxTree, rules: RegionRules) {
    [this.#tree, this.#rules] = [tree, rules];
    const names: [Node, Access | Declaration][] = [];
    tree.scan(ROOT, (node, type) => {
      const access = tree.after(node) === node + 1 ? rules.accessOf(tree, node, type) : undefined;
      if (access) names.push([node, access]);
      if (typeof access === 'object' && access.scope > ROOT) this.#declare(node, access);
      return true;
    });
    for (const [node, access] of names) this.#bind(node, access);
  }

  at(node: Node): { binding: Binding; mention: Mention } | undefined {
    return this.#byNode.get(node);
  }

  readonly read = (node: Node): Origin => {
    const variable = this.at(node)?.binding.variable;
    if (variable) return { kind: 'variable', variable };
    return { kind: 'name', name: this.#tree.text(node), offset: this.#tree.start(node) };
  };

  #bind(node: Node, access: Access | Declaration): void {
    const declares = typeof access === 'object';
    const binding = declares ? this.#scopes.get(access.scope)?.get(this.#tree.text(node)) : this.#lookup(node);
    if (!binding) return;
    const mention: Mention = { node, declares, access: declares ? (access.assigns ? 'write' : 'none') : access };
    binding.mentions.push(mention);
    this.#byNode.set(node, { binding, mention });
  }

  #declare(node: Node, declaration: Declaration): void {
    const tree = this.#tree;
    const { scope, kind, keyword } = declaration;
    const names = this.#scopes.get(scope) ?? new Map<string, Binding>();
    this.#scopes.set(scope, names);
    const name = tree.text(node);
    if (names.has(name)) return;
    let value: Origin | undefined;
    const evaluate = () => this.#rules.valueOf(tree, node, this.read);
    const variable: Variable = {
      name,
      offset: tree.start(node),
      kind,
      keyword,
      scope: tree.span(scope),
      get value() {
        value ??= evaluate();
        return value;
      },
    };
    names.set(name, { variable, declaration, mentions: [] });
  }

  #lookup(node: Node): Binding | undefined {
    const tree = this.#tree;
    const [name, offset] = [tree.text(node), tree.start(node)];
    let hasLeftFunction = false;
    for (let scope = tree.parent(node); scope !== NONE; scope = tree.parent(scope)) {
      const binding = this.#scopes.get(scope)?.get(name);
      const isClosed = hasLeftFunction && this.#rules.closedScopes?.test(tree.type(scope));
      if (binding && !isClosed && !isIn(binding.declaration.hiddenIn, offset)) return binding;
      hasLeftFunction ||= tree.is(scope, 'function');
    }
    return undefined;
  }
}

export function isRead({ access }: Mention): boolean {
  return access !== 'write' && access !== 'none';
}

export function isWrite({ access }: Mention): boolean {
  return access !== 'read' && access !== 'none';
}

function isIn(span: Span | undefined, offset: number): boolean {
  return span !== undefined && span.start <= offset && offset < span.end;
}
