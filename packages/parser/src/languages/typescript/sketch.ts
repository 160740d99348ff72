// TypeScript and JavaScript, as terms.

import * as common from '../../sketch/readers.ts';
import type { RecordTerm, Term } from '../../sketch/sketch.ts';
import { NULL_TERM, type Readers, type Sketcher, type SketchRules } from '../../sketch/sketcher.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { parameterParts, parametersOf } from './functions.ts';
import { KINDS } from './kinds.ts';

const READERS: Readers = {
  ...common.readersFor(KINDS),
  decorator: common.first,
  subscript_expression: (s, node) => common.subscript(s, s.field(node, 'object'), s.tree.field(node, 'index')),
  ternary_expression: common.conditional,
  assignment_expression(s, node) {
    const value = common.assignment(s, node);
    if (s.text(s.tree.field(node, 'left')) === 'module.exports') s.sketch.exported = value;
    return value;
  },
  export_statement(s, node) {
    const terms = s.tree.children(node).map((it) => (s.tree.type(it) === 'decorator' ? NULL_TERM : s.read(it)));
    if (s.tree.has(node, 'default')) s.sketch.exported = terms.at(-1)!;
  },
  call_expression(s, node) {
    const template = s.tree.child(node, 'template_string');
    return template === NONE ? common.call(s, node) : s.call(node, s.field(node, 'function'), [s.read(template)]);
  },
  object: readObject,
  variable_declarator: (s, node) => readVariable(s, node, 'name'),
  public_field_definition: (s, node) => readVariable(s, node, 'name'),
  field_definition: (s, node) => readVariable(s, node, 'property'),
  property_signature: (s, node) => readVariable(s, node, 'name'),
  for_in_statement(s, node) {
    const left = s.tree.field(node, 'left');
    bind(s, left, common.elementOf(s.field(node, 'right')), left);
    s.field(node, 'body');
  },
  arrow_function: readFunction,
  function_expression: readFunction,
  method_definition: readFunction,
  function_declaration(s, node) {
    const self = readFunction(s, node);
    s.declare(s.tree.field(node, 'name'), self, node);
    return self;
  },
  class: readClass,
  class_declaration: readClass,
  abstract_class_declaration: readClass,
};

export const SKETCH: SketchRules = { readers: READERS, typePrefix: /^(?:[\s:]|Option(?:al)?<)*/ };

function readObject(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const fields: RecordTerm['fields'] = [];
  const spreads: Term[] = [];
  for (const child of tree.children(node)) {
    const type = tree.type(child);
    if (type === 'spread_element') spreads.push(...s.readAll(child));
    else if (type === 'pair') fields.push(s.entry(tree.field(child, 'key'), s.field(child, 'value')));
    else if (type === 'method_definition') fields.push(s.entry(tree.field(child, 'name'), s.read(child)));
    else fields.push(s.entry(child, common.name(s, child)));
  }
  return s.record(fields, spreads);
}

function readVariable(s: Sketcher, node: Node, field: string): void {
  bind(s, s.tree.field(node, field), s.given(node), node);
}

function bind(s: Sketcher, pattern: Node, value: Term, statement: Node): void {
  const { tree } = s;
  const type = tree.type(pattern);
  if (tree.is(pattern, 'identifier')) {
    s.declare(pattern, value, statement);
  } else if (type.endsWith('assignment_pattern')) {
    bind(s, tree.field(pattern, 'left'), { kind: 'choice', options: [value, s.field(pattern, 'right')] }, statement);
  } else {
    for (const part of tree.children(pattern)) {
      const key = tree.type(part) === 'pair_pattern' || tree.has(part, '=') ? tree.firstNamed(part) : part;
      const inner = tree.type(part) === 'pair_pattern' ? tree.field(part, 'value') : part;
      const isWhole = type === 'rest_pattern' || tree.type(part) === 'rest_pattern';
      bind(s, inner, isWhole ? value : s.member(value, key), statement);
    }
  }
}

function readFunction(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const decorators = decoratorsOf(s, node);
  const self = s.function(node, () => {
    parametersOf(tree, node).forEach((it, index) => {
      const { pattern, annotation, initialiser } = parameterParts(tree, it);
      bind(s, pattern, s.parameter(index, pattern, annotation, initialiser), it);
    });
    const body = s.field(node, 'body');
    return tree.type(tree.field(node, 'body')) === 'statement_block' ? undefined : body;
  });
  s.decorate(self, decorators);
  return self;
}

function readClass(s: Sketcher, node: Node): void {
  const { tree } = s;
  const heritage = tree.children(tree.child(node, 'class_heritage'));
  const supertypes = heritage.flatMap((it) => (tree.type(it).endsWith('_clause') ? tree.children(it) : it));
  const members = tree.children(tree.field(node, 'body')).filter((it) => tree.type(it) !== 'decorator');
  const self = s.class(tree.field(node, 'name'), supertypes, () => members.map((it) => s.read(it)));
  s.decorate(self, decoratorsOf(s, node));
}

/** They stand inside the node, or before it, where `export` may come between. */
function decoratorsOf(s: Sketcher, node: Node): Term[] {
  const { tree } = s;
  const found = tree.children(node, 'decorator');
  for (let at = tree.previous(node); at !== NONE; at = tree.previous(at)) {
    if (tree.type(at) === 'decorator') found.push(at);
    else if (tree.isNamed(at)) break;
  }
  return found.map((it) => s.read(it));
}
