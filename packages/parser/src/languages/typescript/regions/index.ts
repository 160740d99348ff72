// How statements run in a script's function, and what ties them to it.
import type { Literal, Method } from '../../../regions/regions.ts';
import { isTried, type RegionRules } from '../../../regions/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';
import { accessOf, isTag } from './names.ts';
import { testsOf } from './narrowing.ts';
import { originOf, signatureOf, VISITS_ELEMENTS, valueOfName } from './origins.ts';

const LOOP = /^(?:for|for_in|while|do)_statement$/;
const HOLDS_VALUE =
  /^(?:arguments|variable_declarator|pair|array|jsx_attribute|jsx_expression|(?:binary|ternary|assignment|augmented_assignment)_expression)$/;
/** These send a function's text elsewhere, where nothing around it exists. */
const RUNS_ELSEWHERE =
  /\.(?:evaluate\w*|\$\$?eval|addInitScript|execute(?:Async)?(?:Script)?|waitForFunction|origin|mapReduce)$/;

export const REGIONS: RegionRules = {
  accessOf,
  isSpelled: (tree, name) => tree.type(name).startsWith('shorthand') || isTag(tree, name),
  declaresByAssigning: false,
  closedScopes: undefined,
  hoisted: /function_declaration$/,
  isClosure(tree, node, type) {
    if (!tree.is(node, 'function')) return type === 'class_body';
    const callee = calleeTaking(tree, node);
    return tree.has(node, 'async') || !(VISITS_ELEMENTS.test(callee) || /\.(?:reduce|sort)$/.test(callee));
  },
  statementsOf(tree, node, type) {
    if (type === 'statement_block') return tree.children(node);
    return type === 'switch_case' || type === 'switch_default' ? tree.fields(node, 'body') : undefined;
  },
  pathsOf(tree, node, type) {
    if (type === 'else_clause') return [tree.firstNamed(node)];
    if (type === 'catch_clause') return [tree.field(node, 'body')];
    if (type === 'try_statement') return [tree.field(node, 'body'), ...tree.fields(node, 'handler')];
    return type === 'if_statement' ? [tree.field(node, 'consequence'), tree.field(node, 'alternative')] : undefined;
  },
  runBefore(tree, node) {
    const parent = tree.parent(node);
    const type = tree.type(parent);
    if (type === 'for_in_statement') return tree.fieldName(node) === 'body' ? [tree.field(parent, 'left')] : [];
    if (type === 'variable_declaration') return tree.children(parent).filter((it) => it < node);
    const head = tree.field(parent, type === 'for_statement' ? 'initializer' : 'condition');
    return head !== NONE && head < node ? [head] : [];
  },
  optional:
    /^(?:(?:for|for_in|while|do|if|switch|labeled)_statement|(?:binary|ternary)_expression|\w*assignment_pattern|arguments)$/,
  loops: LOOP,
  transparent: /^(?:statement_block|if_statement|else_clause)$/,
  exits: /^(?:return|throw|break|continue)_statement$/,
  isGuarded: isTried,
  targetOf(tree, node, type) {
    if (!tree.is(node, 'jump')) return undefined;
    const label = tree.text(tree.field(node, 'label'));
    if (label) return tree.ancestor(node, (it) => tree.text(tree.field(it, 'label')) === label);
    return tree.ancestor(
      node,
      (it) => LOOP.test(tree.type(it)) || (type === 'break_statement' && tree.is(it, 'switch')),
    );
  },
  traitOf(tree, node, type) {
    if (type === 'await') return 'await';

    if (type === 'this' || type === 'super' || type === 'this_type' || type === 'private_property_identifier')
      return 'receiver';
    return type === 'call_expression' && /(?:^|\.)use(?:[A-Z]\w*)?$/.test(tree.text(node + 1).replace(/\.use$/, ''))
      ? 'hook'
      : undefined;
  },
  obstacleOf(tree, node, type) {
    if (type === 'yield_expression') return 'yields';
    if (type === 'using' || type === 'using_declaration') return 'declares a resource with using';
    if (type === 'super' && tree.is(tree.parent(node), 'call')) return 'calls super';
    const isBound = type === 'identifier' || type === 'meta_property';
    return isBound && /^(?:arguments|new\.target)$/.test(tree.text(node)) ? `uses ${tree.text(node)}` : undefined;
  },
  obstacleAround(tree, func) {
    if (RUNS_ELSEWHERE.test(calleeTaking(tree, func))) return 'is in a function whose text is run elsewhere';
    const directive = /^["']((?:use (?!strict)|worklet)[\w ]*)["']/.exec(
      tree.text(tree.firstNamed(tree.field(func, 'body'))),
    );
    if (directive) return `is in a function marked "${directive[1]}"`;
    const seesLocals = (it: Node, type: string) =>
      type === 'with_statement' || (tree.is(it, 'call') && tree.text(it + 1) === 'eval');
    return tree.some(func, seesLocals) ? 'is in a function with eval or with' : undefined;
  },
  bindsReceiver: (tree, func) => tree.type(func) !== 'arrow_function',
  listsCaptures: (tree, func) => /\buse(?:\w*Effect|Callback|Memo|ImperativeHandle)$/.test(calleeTaking(tree, func)),
  methodOf,
  returnedBy: (tree, statement) => tree.children(statement),
  constant: /^(?:null|undefined|true|false|""|''|-?\d+|\[\]|\{\})$/,
  isPresent(tree, wrapped) {
    const value = tree.unwrap(wrapped, /^parenthesized_expression$/);
    if (tree.is(value, 'markup') || /^(?:object|new_expression)$/.test(tree.type(value))) return true;
    return tree.is(value, 'call') && /^(?:Next)?Response\.(?:json|redirect)$/.test(tree.text(value + 1));
  },
  literalOf,
  testsOf,
  originOf,
  valueOf: valueOfName,
  signatureOf,
};

function calleeTaking(tree: SyntaxTree, func: Node): string {
  const list = tree.parent(func);
  return tree.is(list, 'arguments') ? tree.text(tree.firstNamed(tree.parent(list))) : '';
}

/** Of a class, or among the `methods` of a component's options. */
function methodOf(tree: SyntaxTree, func: Node): Method | undefined {
  const member = tree.type(tree.parent(func)).endsWith('field_definition') ? tree.parent(func) : func;
  const owner = tree.parent(member);
  const isOption = tree.type(owner) === 'object' && tree.text(tree.field(tree.parent(owner), 'key')) === 'methods';
  if (tree.type(owner) !== 'class_body' && !isOption) return undefined;
  if (member !== func && tree.type(func) !== 'arrow_function') return undefined;
  let first = member;
  while (tree.is(tree.previous(first), 'decorator')) first = tree.previous(first);
  return {
    start: tree.start(first),
    end: tree.end(member),
    owner: `${isOption ? 'options' : 'class'} ${owner}`,
    isStatic: tree.has(member, 'static'),
    isConstructor: tree.text(tree.field(member, 'name')) === 'constructor',
  };
}

function literalOf(
  tree: SyntaxTree,
  node: Node,
  type: string,
): Pick<Literal, 'type' | 'text' | 'isInMarkup'> | undefined {
  if (!tree.is(node, 'literal')) return undefined;
  const text = tree.text(node);
  if (type === 'jsx_text') {
    // Spaces beside other children count, and those at line breaks do not.
    const words = /^(?:\s*\n\s*)?([^\s&"\\](?:[^\n&"\\]*[^\s&"\\])?)(?:\s*\n\s*)?$/.exec(text)?.[1];
    const isAlone = tree.children(tree.parent(node)).length === 3;
    return words && isAlone ? { type: 'string', text: `"${words}"`, isInMarkup: true } : undefined;
  }
  const outer = tree.type(tree.parent(node));
  if (!HOLDS_VALUE.test(outer) || tree.fieldName(node) === 'key' || type === 'regex') return undefined;
  const isInMarkup = outer === 'jsx_attribute';
  if (text.includes('\n') || (isInMarkup && /[&\\]/.test(text))) return undefined;
  return { type: type === 'string' ? type : type === 'number' ? 'float' : 'boolean', text, isInMarkup };
}
