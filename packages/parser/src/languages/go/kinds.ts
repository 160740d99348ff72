// The node types of Go, by kind.
import type { NodeKinds } from '../../syntax/kinds.ts';

export const KINDS: NodeKinds = {
  function: 'function_declaration method_declaration func_literal',
  block: 'statement_list',
  scope: 'block expression_case default_case type_case communication_case',
  identifier: 'identifier type_identifier field_identifier package_identifier label_name',
  name: 'identifier',
  literal: `interpreted_string_literal interpreted_string_literal_content raw_string_literal raw_string_literal_content
    int_literal float_literal imaginary_literal rune_literal true false`,
  null: 'nil',
  string: 'interpreted_string_literal raw_string_literal',
  text: 'interpreted_string_literal_content raw_string_literal_content',
  interpolation: '',
  list: '',
  wrapper: 'parenthesized_expression',
  member: 'selector_expression',
  index: 'index_expression',
  call: 'call_expression',
  arguments: 'argument_list',
  namedArgument: '',
  spread: 'variadic_argument',
  typeArguments: 'type_arguments',
  binary: 'binary_expression',
  assignment: 'assignment_statement',
  pattern: 'expression_list',
  return: 'return_statement',
  decorator: '',
};
