// How statements run in a Go function, and what ties them to it.
import type { RegionRules } from '../../../regions/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';
import { accessOf } from './names.ts';
import { originOf, signatureOf, valueOfName } from './origins.ts';

const LITERALS: Record<string, 'string' | 'integer' | 'float' | 'boolean'> = {
  interpreted_string_literal: 'string',
  raw_string_literal: 'string',
  int_literal: 'integer',
  float_literal: 'float',
  true: 'boolean',
  false: 'boolean',
};
const NEW_ERROR =
  /^(?:fmt\.Errorf|errors\.(?:New|Errorf)|echo\.NewHTTPError|status\.Errorf?(?=\(\s*codes\.(?!OK)))\(|^&\w|^(?:\w+\.)?[eE]rr[A-Z]\w*$/;

export const REGIONS: RegionRules = {
  accessOf(tree, node, type) {
    const isAddressed = tree.is(node, 'member') && tree.has(tree.parent(node), '&');
    return isAddressed ? 'address' : accessOf(tree, node, type);
  },
  isSpelled: () => false,
  declaresByAssigning: false,
  closedScopes: undefined,
  hoisted: undefined,
  isClosure: (tree, node) => tree.is(node, 'function'),
  statementsOf: (tree, node, type) => (type === 'statement_list' ? tree.children(node) : undefined),
  pathsOf(tree, node, type) {
    if (type === 'block') return [tree.firstNamed(node)];
    return type === 'if_statement' ? [tree.field(node, 'consequence'), tree.field(node, 'alternative')] : undefined;
  },
  runBefore(tree, node) {
    const initializer = tree.field(tree.parent(node), 'initializer');
    return initializer === NONE || initializer === node ? [] : [initializer];
  },
  optional: /^(?:for_statement|select_statement|\w+_case|block)$/,
  loops: /^for_statement$/,
  transparent: /^(?:block|statement_list|if_statement)$/,
  exits: /^(?:return|break|continue|goto)_statement$/,
  isGuarded: () => false,
  targetOf(tree, node, type) {
    if (type === 'fallthrough_statement' || type === 'goto_statement') return NONE;
    if (!tree.is(node, 'jump')) return undefined;
    const label = tree.text(tree.firstNamed(node));
    if (label) return tree.ancestor(node, (it) => tree.text(tree.field(it, 'label')) === label);
    const ends = (it: Node) =>
      tree.type(it) === 'for_statement' || (type === 'break_statement' && tree.is(it, 'switch'));
    return tree.ancestor(node, ends);
  },
  traitOf: (_, __, type) => (type === 'defer_statement' ? 'cleanup' : undefined),
  obstacleOf(tree, node) {
    const callee = tree.is(node, 'call') ? tree.text(node + 1) : '';
    return /^(?:recover|runtime\.Callers?)$/.test(callee) ? `calls ${callee}, which looks at its caller` : undefined;
  },
  obstacleAround: (tree, func) =>
    tree.some(func, (_, type) => type === 'goto_statement') ? 'is in a function with a goto' : undefined,
  bindsReceiver: () => false,
  listsCaptures: () => false,
  methodOf(tree, func) {
    const owner = tree.text(tree.field(tree.firstNamed(tree.field(func, 'receiver')), 'type'));
    return owner ? { ...tree.span(func), owner, isStatic: false, isConstructor: false } : undefined;
  },
  returnedBy: (tree, statement) => tree.children(tree.firstNamed(statement)),
  constant: /^(?:nil|true|false|""|-?\d+|[\w.]+\{\})$/,
  isPresent,
  literalOf(tree, node, type) {
    if (!Object.hasOwn(LITERALS, type)) return undefined;
    const isFixed = (it: Node) => /^(?:const_spec|\w+_type|expression_case)$/.test(tree.type(it));
    const holder = tree.ancestor(node, (it) => isFixed(it) || tree.is(it, 'block'));
    const isKey =
      tree.type(tree.parent(tree.parent(node))) === 'keyed_element' && tree.parent(tree.parent(node)) + 2 === node;
    return isFixed(holder) || isKey ? undefined : { type: LITERALS[type]!, text: tree.text(node), isInMarkup: false };
  },
  testsOf: () => [],
  originOf,
  valueOf: valueOfName,
  signatureOf,
};

/** An error that is made on the spot, or that the `if` around has just found not to be nil, wrapped or not. */
function isPresent(tree: SyntaxTree, value: Node): boolean {
  const text = tree.text(value);
  if (NEW_ERROR.test(text)) return true;
  const name = /^(?:errors\.(?:Wrapf?|WithStack|WithMessagef?)\(\s*(\w+)[,)]|(\w+)$)/
    .exec(text)
    ?.slice(1)
    .find(Boolean);
  const block = tree.ancestor(value, (it) => tree.type(it) === 'block');
  const condition =
    tree.fieldName(block) === 'consequence' ? tree.text(tree.field(tree.parent(block), 'condition')) : '';
  const isAssigned = (it: Node) => tree.text(it) === name && accessOf(tree, it, tree.type(it)) !== 'read';
  const isTested = !condition.includes('||') && condition.split(' && ').includes(`${name} != nil`);
  return isTested && !tree.some(block, (it, type) => type === 'identifier' && isAssigned(it));
}
