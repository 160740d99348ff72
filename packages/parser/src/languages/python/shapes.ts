// The keys of the dictionaries that functions return, and those that callers index.
import { findTakes, type ResultRules, returnedKeys } from '../../shapes/results.ts';
import { noShapes, type Shapes } from '../../shapes/shapes.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';

const RESULTS: ResultRules = {
  isFunction: (type) => type === 'function_definition' || type === 'lambda',
  unwrap: (tree, node) => tree.unwrap(node, /^(?:parenthesized_expression|await)$/),
  keysOf(tree, value) {
    if (tree.type(value) === 'none') return [];
    const keys = tree.children(value).map((it) => keyOf(tree, tree.field(it, 'key')));
    return tree.type(value) === 'dictionary' && keys.every((it) => it !== undefined) ? keys : undefined;
  },
  calleeOf(tree, node) {
    const callee = tree.type(node) === 'call' ? tree.field(node, 'function') : NONE;
    return tree.type(callee) === 'attribute' ? tree.field(callee, 'attribute') : callee;
  },
  readBy(tree, node) {
    const index =
      tree.type(node) === 'subscript' && tree.fieldName(node) !== 'left' ? tree.field(node, 'subscript') : NONE;
    const name = keyOf(tree, index);
    if (name === undefined) return undefined;
    const hasDefault =
      tree.ancestor(node, (it) => /^(?:try|with|if)_statement$/.test(tree.type(it)) && GUARD.test(tree.text(it))) !==
      NONE;
    return { object: tree.field(node, 'value'), keys: [{ name, at: tree.start(index), hasDefault }] };
  },
  assignedBy(tree, node) {
    const name = tree.type(node) === 'assignment' ? tree.field(node, 'left') : NONE;
    return tree.type(name) === 'identifier' ? { name, value: tree.field(node, 'right') } : undefined;
  },
  // Whatever is handed a dictionary may fill it.
  mayChange(tree, use) {
    const outer = tree.parent(use);
    if (tree.type(outer) === 'subscript')
      return tree.fieldName(outer) === 'left' || tree.type(tree.parent(outer)) === 'pattern_list';
    if (tree.type(outer) === 'attribute')
      return /^(?:update|setdefault)$/.test(tree.text(tree.field(outer, 'attribute')));
    return !/^(?:(?:return|if|assert)_statement|(?:not|comparison|boolean)_operator|interpolation)$/.test(
      tree.type(outer),
    );
  },
};
const GUARD = /\bKeyError\b|^if .*\bin\b/;

export function findShapes(tree: SyntaxTree): Shapes {
  const shapes = { ...noShapes(), takes: findTakes(tree, RESULTS) };
  tree.scan(ROOT, (node, type) => {
    // A decorator may change the result.
    const decorators = type === 'function_definition' ? tree.children(tree.parent(node), 'decorator') : [];
    const isPlain =
      type === 'function_definition' && decorators.every((it) => /^@(?:static|class)method/.test(tree.text(it)));
    const keys = isPlain ? returnedKeys(tree, node, RESULTS) : undefined;
    if (keys) shapes.results.set(tree.start(tree.field(node, 'name')), keys);
    return true;
  });
  return shapes;
}

function keyOf(tree: SyntaxTree, node: Node): string | undefined {
  return /^(["'])([^"'\\]*)\1$/.exec(tree.text(node))?.[2];
}
