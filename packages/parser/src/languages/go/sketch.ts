// Go, as terms.

import * as common from '../../sketch/readers.ts';
import type { RecordTerm, Term } from '../../sketch/sketch.ts';
import { type Readers, type Sketcher, type SketchRules, UNKNOWN_TERM } from '../../sketch/sketcher.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { KINDS } from './kinds.ts';

const READERS: Readers = {
  ...common.readersFor(KINDS),
  unary_expression: common.first,
  literal_element: common.first,
  expression_list: common.first,
  composite_literal: (s, node) => s.typed(s.tree.field(node, 'type'), s.field(node, 'body')),
  literal_value(s, node) {
    const fields: RecordTerm['fields'] = [];
    const items: Term[] = [];
    for (const child of s.tree.children(node)) {
      if (s.tree.type(child) !== 'keyed_element') {
        items.push(s.read(child));
        continue;
      }
      const field = s.entry(s.tree.field(child, 'key'), s.field(child, 'value'));
      fields.push(field);
      s.assign(s.member(UNKNOWN_TERM, s.tree.field(child, 'key')), field.value, child);
    }
    return items.length > 0 ? { kind: 'list', items } : s.record(fields);
  },
  short_var_declaration: (s, node) => declareAll(s, node, s.tree.children(s.tree.field(node, 'left')), 'right'),
  range_clause(s, node) {
    s.field(node, 'right');
    for (const name of s.tree.children(s.tree.field(node, 'left'))) s.declare(name, UNKNOWN_TERM, node);
  },
  var_spec: readSpec,
  const_spec: readSpec,
  field_declaration: readSpec,
  type_spec(s, node) {
    const { tree } = s;
    const fields = tree.children(tree.child(tree.field(node, 'type'), 'field_declaration_list'));
    const embedded = fields.filter((it) => tree.field(it, 'name') === NONE);
    s.class(tree.field(node, 'name'), embedded, () => s.field(node, 'type'));
  },
  function_declaration: readFunction,
  method_declaration: readFunction,
  func_literal: readFunction,
};

export const SKETCH: SketchRules = { readers: READERS, typePrefix: /^[\s*]*/ };

function readSpec(s: Sketcher, node: Node): void {
  declareAll(s, node, s.tree.fields(node, 'name'), 'value');
}

function declareAll(s: Sketcher, node: Node, names: Node[], field: string): void {
  const values = s.readAll(s.tree.field(node, field));
  names.forEach((name, at) => {
    const value = values[at] ?? (values.length > 0 ? UNKNOWN_TERM : undefined);
    s.declare(name, s.typed(s.tree.field(node, 'type'), value), node);
  });
}

function readFunction(s: Sketcher, node: Node): Term {
  const { tree } = s;
  return s.function(node, () => {
    for (const it of tree.children(tree.field(node, 'receiver'))) readSpec(s, it);
    let index = 0;
    for (const it of tree.children(tree.field(node, 'parameters'))) {
      for (const name of tree.fields(it, 'name'))
        s.declare(name, s.parameter(index++, name, tree.field(it, 'type')), it);
    }
    return void s.field(node, 'body');
  });
}
