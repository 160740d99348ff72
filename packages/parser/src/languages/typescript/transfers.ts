// Where values go in TypeScript and JavaScript.
import { declared, listed, type TransferRule, type TransferRules, thrown } from '../../extract/transfers.ts';
import { UNKNOWN } from '../../facts/expressions.ts';
import { Transfer } from '../../facts/facts.ts';

const cast: TransferRule = (t, node, value, expected) => {
  if (!t.tree.type(node).includes('type')) t.add(Transfer.Local, value, expected);
};

const tag: TransferRule = ({ tree, places }, node, value) => {
  if (tree.fieldName(node) === 'name') places.set(tree.parent(node), value);
};

export const TRANSFERS: TransferRules = {
  variable_declarator: declared,
  field_definition: declared,
  public_field_definition: declared,
  required_parameter: declared,
  optional_parameter: declared,
  as_expression: cast,
  type_assertion: cast,
  spread_element: listed,
  throw_statement: thrown,
  yield_expression: (t, _, value, expected) => t.add(Transfer.Result, value, expected),
  arrow_function(t, node, value, expected) {
    if (t.tree.fieldName(node) === 'body' && !t.tree.is(node, 'block')) t.add(Transfer.Result, value, expected);
  },
  // A template's tag gets the values themselves.
  template_substitution(t, node, value) {
    const template = t.tree.parent(t.tree.parent(node));
    if (t.tree.type(t.tree.parent(template)) === 'call_expression') t.add(Transfer.Attribute, value, UNKNOWN);
  },
  jsx_opening_element: tag,
  jsx_self_closing_element: tag,
  // A component is called with a record of its attributes.
  jsx_expression(t, node, value) {
    const holder = t.tree.parent(t.tree.parent(node));
    const component = t.places.get(t.tree.type(holder) === 'jsx_attribute' ? t.tree.parent(holder) : holder);
    if (component !== undefined) t.add(Transfer.Attribute, value, component);
  },
};
