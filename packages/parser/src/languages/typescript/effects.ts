// Whether evaluating a declaration could do anything but produce its value.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';

const DEFERRED = new Set(['arrow_function', 'function_expression', 'generator_function', 'formal_parameters']);
const EFFECTS = new Set([
  'assignment_expression',
  'augmented_assignment_expression',
  'update_expression',
  'await_expression',
  'class_static_block',
  'decorator',
  'delete',
]);
const PURE_CALLEE =
  /^(?:Map|Set|WeakMap|WeakSet|RegExp|Error|Date|URL|Array|Symbol(?:\.for)?|String(?:\.raw)?|Number|BigInt|\w+\dArray|Text(?:En|De)coder|Object\.(?:freeze|create|keys|values|entries|fromEntries)|Math\.\w+)$/;
const PURE_MARK = /[#@]__PURE__\s*\*\/\s*$/;

export function hasEffect(tree: SyntaxTree, node: Node): boolean {
  let found = false;
  tree.scan(node, (part, type) => {
    if (found || DEFERRED.has(type) || isDeferredMember(tree, part, type)) return false;
    found = EFFECTS.has(type) || ((type === 'call_expression' || type === 'new_expression') && !isPureCall(tree, part));
    return !found;
  });
  return found;
}

function isDeferredMember(tree: SyntaxTree, node: Node, type: string): boolean {
  const parent = tree.parent(node);
  if (type === 'statement_block') return tree.type(parent) === 'method_definition';
  return (
    tree.fieldName(node) === 'value' && tree.type(parent).endsWith('field_definition') && !tree.has(parent, 'static')
  );
}

export function isPureCall(tree: SyntaxTree, call: Node): boolean {
  const start = tree.start(call);
  const freezesShared =
    tree.text(tree.firstNamed(call)) === 'Object.freeze' &&
    /^(?:identifier|member_expression)$/.test(tree.type(tree.firstNamed(tree.field(call, 'arguments'))));
  if (freezesShared) return false;
  return (
    PURE_CALLEE.test(tree.text(tree.firstNamed(call))) ||
    PURE_MARK.test(tree.source.slice(Math.max(0, start - 40), start))
  );
}
