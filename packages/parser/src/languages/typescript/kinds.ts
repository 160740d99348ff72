// The node types of TypeScript and JavaScript, by kind.
import type { NodeKinds } from '../../syntax/kinds.ts';

export const KINDS: NodeKinds = {
  function: `arrow_function function_expression generator_function function_declaration generator_function_declaration
    method_definition`,
  block: 'statement_block',
  scope: 'statement_block switch_case',
  identifier: `identifier type_identifier property_identifier private_property_identifier shorthand_property_identifier
    shorthand_property_identifier_pattern`,
  name: 'identifier this super shorthand_property_identifier shorthand_property_identifier_pattern',
  literal: 'string string_fragment number regex true false jsx_text',
  null: 'null undefined',
  string: 'string template_string',
  text: 'string_fragment regex_pattern jsx_text',
  interpolation: 'template_substitution',
  list: 'array',
  wrapper: 'parenthesized_expression await_expression non_null_expression as_expression satisfies_expression',
  member: 'member_expression',
  index: 'subscript_expression',
  call: 'call_expression new_expression',
  arguments: 'arguments',
  namedArgument: '',
  spread: 'spread_element',
  typeArguments: 'type_arguments',
  binary: 'binary_expression',
  assignment: 'assignment_expression augmented_assignment_expression',
  pattern: 'object_pattern array_pattern assignment_pattern object_assignment_pattern rest_pattern pair_pattern',
  return: 'return_statement',
  fixed: 'type_annotation type_arguments type_parameters literal_type type_query type_alias_declaration enum_body',
  shorthand: 'shorthand_property_identifier shorthand_property_identifier_pattern',
  tag: 'jsx_opening_element jsx_closing_element jsx_self_closing_element',
  decorator: 'decorator',
  if: 'if_statement',
  control:
    'for_statement for_in_statement while_statement do_statement switch_statement catch_clause ternary_expression',
  switch: 'switch_statement',
  clause: '',
  jump: 'break_statement continue_statement',
  label: 'statement_identifier',
  binding: 'variable_declarator assignment_expression pair public_field_definition field_definition jsx_attribute',
  markup: 'jsx_element jsx_self_closing_element',
  initializer: 'class_static_block',
};
