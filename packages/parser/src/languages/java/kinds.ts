// The node types of Java, by kind.
import type { NodeKinds } from '../../syntax/kinds.ts';

export const KINDS: NodeKinds = {
  function: 'method_declaration constructor_declaration compact_constructor_declaration lambda_expression',
  block: 'block constructor_body',
  scope: 'block',
  identifier: 'identifier type_identifier',
  name: 'identifier this',
  literal: `string_literal string_fragment multiline_string_fragment character_literal decimal_integer_literal
    hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal true false`,
  null: 'null_literal',
  string: 'string_literal',
  text: 'string_fragment multiline_string_fragment',
  interpolation: '',
  list: 'element_value_array_initializer',
  wrapper: 'parenthesized_expression',
  member: 'field_access method_reference',
  index: 'array_access',
  // No child of a call holds the whole callee.
  call: '',
  arguments: 'argument_list',
  namedArgument: 'element_value_pair',
  spread: '',
  typeArguments: 'type_arguments',
  binary: 'binary_expression',
  assignment: 'assignment_expression',
  pattern: '',
  return: 'return_statement',
  fixed: 'switch_label annotation type_identifier',
  decorator: 'annotation marker_annotation',
  if: 'if_statement',
  control: `for_statement enhanced_for_statement while_statement do_statement switch_expression catch_clause
    ternary_expression`,
  switch: 'switch_expression',
  clause: '',
  jump: 'break_statement continue_statement',
  label: 'identifier',
  binding: 'variable_declarator assignment_expression',
  initializer: 'static_initializer',
};
