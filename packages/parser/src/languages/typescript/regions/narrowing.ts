// What a compiler learns of values from the conditions around and before a statement.
import type { Test } from '../../../regions/regions.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';

const ASSERTION = /(?:^|\.)(?:assert|invariant|ensure)\w*$|^assert\./;
const TYPE_GUARD = /(?:^|\.)_?(?:is|has)[A-Z]\w*$/;

export function testsOf(
  tree: SyntaxTree,
  node: Node,
  child: Node | undefined,
  completes: (node: Node) => boolean,
): Test[] {
  const condition = tree.field(node, 'condition');
  if (child !== undefined) {
    if (tree.type(node) === 'switch_statement') return asked(tree, tree.field(node, 'value'), 'kind');
    if (tree.is(node, 'binary') && tree.fieldName(child) === 'right')
      return learned(tree, tree.field(node, 'left'), tree.has(node, '&&'));
    return condition === NONE || child === condition
      ? []
      : learned(tree, condition, tree.fieldName(child) !== 'alternative');
  }
  if (tree.type(node) === 'expression_statement') return afterExpression(tree, tree.firstNamed(node));
  if (tree.type(node) !== 'if_statement') return [];
  const [then, otherwise] = [tree.field(node, 'consequence'), tree.firstNamed(tree.field(node, 'alternative'))];
  const rest = otherwise === NONE ? [] : testsOf(tree, otherwise, undefined, completes);
  if (!completes(then)) return [...learned(tree, condition, false), ...rest];
  if (otherwise !== NONE && !completes(otherwise)) return learned(tree, condition, true);
  // A branch may assign what was found missing, or call something that never returns.
  const mayMend = (path: string) =>
    tree.text(then).includes(`${path} = `) ||
    /\b(?:redirect|notFound|exit|error)\(/.test(tree.text(then).replaceAll('.error(', ''));
  return learned(tree, condition, false)
    .filter(({ path }) => mayMend(path))
    .map(({ path }) => ({ path, finding: 'kind' }));
}

function afterExpression(tree: SyntaxTree, expression: Node): Test[] {
  if (tree.is(expression, 'assignment')) return asked(tree, tree.field(expression, 'left'), 'truth');
  if (!tree.is(expression, 'call') || !ASSERTION.test(tree.text(expression + 1))) return [];
  const tests = learned(tree, tree.firstNamed(tree.field(expression, 'arguments')), true);
  return tests.map(({ path }) => ({ path, finding: 'kind' }));
}

function learned(tree: SyntaxTree, wrapped: Node, holds: boolean | undefined): Test[] {
  const node = tree.unwrap(wrapped, /^parenthesized_expression$/);
  const operator = tree.text(tree.field(node, 'operator'));
  const sides = [tree.field(node, 'left'), tree.field(node, 'right')];
  if (operator === '!') return learned(tree, tree.field(node, 'argument'), holds === undefined ? undefined : !holds);
  if (operator === '&&' || operator === '||')
    return sides.flatMap((it) => learned(tree, it, holds === (operator === '&&') ? holds : undefined));
  if (/^[!=]==?$|^in(?:stanceof)?$/.test(operator)) {
    const isLoose = operator.length === 2 && sides.some((it) => tree.is(it, 'null'));
    const finding = isLoose && holds === (operator === '!=') ? 'present' : 'kind';
    return sides.flatMap((it) => asked(tree, it, finding));
  }
  if (!tree.is(node, 'call')) return asked(tree, node, holds ? 'present' : 'truth');
  if (TYPE_GUARD.test(tree.text(node + 1))) return asked(tree, tree.firstNamed(tree.field(node, 'arguments')), 'kind');
  return tree.text(node + 1).includes('?.') ? asked(tree, tree.field(node + 1, 'object'), 'kind') : [];
}

/** What is found of `a?.b` is also found of `a`. */
function asked(tree: SyntaxTree, node: Node, finding: Test['finding']): Test[] {
  const text = tree.text(tree.unwrap(node, /^(?:parenthesized|unary)_expression$/)).replace(/\s+/g, '');
  if (!/^[A-Za-z_$][\w$]*(?:!?\??\.#?[\w$]+|\[[\w'"]+\])*$/.test(text) || /^(?:null|undefined|true|false)$/.test(text))
    return [];
  const parts = text.replaceAll('!', '').split('?.');
  return parts.map((_, at) => ({ path: parts.slice(0, at + 1).join('.'), finding }));
}
