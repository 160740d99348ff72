// The ways in which TypeScript and JavaScript hand a value on.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';
import { type Destination, type FlowRules, stored, thrown, yielded } from '../../usage/flows.ts';
import { lastNameIn } from '../../usage/trace.ts';

const LITERALS = /^(?:object|array|null|undefined|string|number|new_expression)$/;

export const FLOWS: FlowRules = {
  holders: {
    assignment_expression: stored,
    throw_statement: thrown,
    yield_expression: yielded,
    for_in_statement: (tree, node, loop) =>
      tree.fieldName(node) === 'right' && tree.has(loop, 'in') ? { into: 'keys' } : undefined,
    jsx_expression: (tree, _, braces) => toComponent(tree, braces),
    spread_element: (tree, _, spread) => toComponent(tree, tree.parent(spread)),
    // The tag of a template is called with the values in it, not with their text.
    template_substitution(tree, _, substitution) {
      const call = tree.parent(tree.parent(substitution));
      if (tree.type(call) !== 'call_expression') return undefined;
      const tag = tree.field(call, 'function');
      const [name] = /[\w$.]*$/.exec(tree.text(tag).slice(-80))!;
      return { into: 'call', callee: lastNameIn(tree, tag), name, isBeforeString: false };
    },
  },
  transparent: /^(?:parenthesized|ternary|binary|non_null|as)_expression$/,
  // The `value` of `(value as unknown) as Type`.
  castOperand(tree, node) {
    if (tree.type(node) !== 'as_expression') return undefined;
    const operand = tree.unwrap(node, /^(?:as|parenthesized|non_null)_expression$/);
    return LITERALS.test(tree.type(operand)) ? undefined : operand;
  },
  // What is spread into an object gives it keys of the type that is expected of that.
  expectedOf(tree, node) {
    const literal = tree.parent(tree.parent(node));
    const isSpread = tree.is(tree.parent(node), 'spread') && tree.type(literal) === 'object';
    return isSpread ? tree.trace!.get(literal)?.expected : undefined;
  },
};

/** A component is called with its attributes. */
function toComponent(tree: SyntaxTree, braces: Node): Destination | undefined {
  if (tree.type(braces) !== 'jsx_expression') return undefined;
  const outer = tree.parent(braces);
  const name = tree.field(tree.type(outer) === 'jsx_attribute' ? tree.parent(outer) : outer, 'name');
  if (tree.text(name) === '') return undefined;
  return { into: 'call', callee: lastNameIn(tree, name), name: `<${tree.text(name)}`, isBeforeString: false };
}
