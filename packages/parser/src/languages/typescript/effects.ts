// Whether evaluating a declaration could do anything but produce its value.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';
import { isFresh, isPureCall, pureCall } from './pure-calls.ts';
import { topScopeOf } from './top-scope.ts';
import { FUNCTION_VALUES, unwrapped } from './walker.ts';

const DEFERRED = new Set(['arrow_function', 'function_expression', 'generator_function', 'formal_parameters']);
const EFFECTS = new Set([
  'assignment_expression',
  'augmented_assignment_expression',
  'update_expression',
  'await_expression',
  'class_static_block',
  'decorator',
  'delete',
  'throw_statement',
]);

export function hasEffect(tree: SyntaxTree, node: Node): boolean {
  /** Functions that run at once, such as the one that `map` is given. */
  const called = new Set<Node>();
  const isDeferred = (part: Node, type: string) =>
    (DEFERRED.has(type) && !called.has(part) && !called.has(tree.parent(part))) || isDeferredMember(tree, part, type);
  const isEffect = (part: Node, type: string) => {
    if (type !== 'call_expression' && type !== 'new_expression') return EFFECTS.has(type);
    const callback = pureCall(tree, part);
    if (callback !== undefined) called.add(callback);
    return callback === undefined;
  };
  return tree.some(node, isEffect, isDeferred);
}

/** Whether an assignment such as `Card.Header = Header` only adds to something that the module itself has just made. */
export function onlyExtendsOwnValue(tree: SyntaxTree, assignment: Node): boolean {
  const { bindings, isEsModule } = topScopeOf(tree);
  const target = tree.field(assignment, 'left');
  const binding = tree.type(target) === 'member_expression' && bindings.get(tree.text(tree.field(target, 'object')));
  if (!isEsModule || !binding || binding.kind !== 'constant') return false;
  const made = unwrapped(tree, binding.value);
  const type = tree.type(made);
  // What a call gives may have setters, so among those only components count, which are named with a capital.
  const isComponent =
    type === 'call_expression' && /^[A-Z]/.test(tree.text(target)) && isFresh(tree, made) && isPureCall(tree, made);
  const isOwn = isComponent || type === 'function_declaration' || FUNCTION_VALUES.has(type);
  return isOwn && !hasEffect(tree, tree.field(assignment, 'right'));
}

function isDeferredMember(tree: SyntaxTree, node: Node, type: string): boolean {
  const parent = tree.parent(node);
  if (type === 'statement_block') return tree.type(parent) === 'method_definition';
  return (
    tree.fieldName(node) === 'value' && tree.type(parent).endsWith('field_definition') && !tree.has(parent, 'static')
  );
}
