// The node types of Rust, by kind.
import type { NodeKinds } from '../../syntax/kinds.ts';

export const KINDS: NodeKinds = {
  function: 'function_item closure_expression',
  block: 'block',
  scope: 'block match_arm',
  identifier: 'identifier type_identifier field_identifier shorthand_field_identifier',
  name: 'identifier self',
  literal: 'string_literal raw_string_literal char_literal integer_literal float_literal boolean_literal',
  null: '',
  string: 'string_literal raw_string_literal',
  text: 'string_content',
  interpolation: '',
  list: 'array_expression',
  wrapper: 'parenthesized_expression await_expression try_expression generic_function',
  member: 'field_expression',
  index: 'index_expression',
  call: 'call_expression',
  arguments: 'arguments',
  namedArgument: '',
  spread: '',
  typeArguments: 'type_arguments',
  binary: 'binary_expression',
  assignment: 'assignment_expression',
  pattern: '',
  return: 'return_expression',
  decorator: 'attribute_item',
};
