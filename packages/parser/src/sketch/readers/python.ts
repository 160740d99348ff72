// Python, as terms.
import { NONE, type Node } from '../../syntax/tree.ts';
import type { ClassSketch, FunctionTerm, RecordTerm, Term } from '../sketch.ts';
import { type Readers, type Sketcher, UNKNOWN_TERM } from '../sketcher.ts';
import * as common from './common.ts';

export const PYTHON_READERS: Readers = {
  identifier: common.identifier,
  true: common.identifier,
  none: common.nothing,
  string: common.string('interpolation'),
  concatenated_string: (s, node) => s.joined(node, s.readAll(node)),
  list: common.list,
  tuple: common.list,
  set: common.list,
  parenthesized_expression: common.first,
  await: common.first,
  decorator: common.first,
  attribute: common.member('object', 'attribute'),
  subscript: (s, node) => common.subscript(s, s.field(node, 'value'), s.tree.field(node, 'subscript')),
  // A path is put together with `/`.
  binary_operator: (s, node) => (s.tree.has(node, '/') ? common.list : common.binary)(s, node),
  boolean_operator: common.binary,
  conditional_expression: (s, node) => ({ kind: 'choice', options: s.readAll(node).filter((_, at) => at !== 1) }),
  return_statement: common.returned,
  yield: common.returned,
  augmented_assignment: common.assignment,
  assignment(s, node) {
    const value = s.typed(s.tree.field(node, 'type'), s.optional(s.tree.field(node, 'right')));
    bind(s, s.tree.field(node, 'left'), value, node);
    return value;
  },
  as_pattern: (s, node) =>
    bind(s, s.tree.firstNamed(s.tree.field(node, 'alias')), s.read(s.tree.firstNamed(node)), node),
  for_statement(s, node) {
    const [left, right] = [s.tree.field(node, 'left'), s.tree.field(node, 'right')];
    bind(s, left, { kind: 'member', object: s.read(right), name: '[]', at: -1 }, right);
    s.field(node, 'body');
  },
  call(s, node) {
    const callee = s.field(node, 'function');
    const { values, fields, spreads } = readItems(s, s.tree.field(node, 'arguments'));
    if (spreads.length === 0) return s.call(node, callee, values, fields);
    return s.call(node, callee, [...values, { kind: 'record', fields, spreads, isArguments: true }]);
  },
  dictionary(s, node) {
    const { fields, spreads } = readItems(s, node);
    return s.record(fields, spreads);
  },
  lambda: (s, node) => readFunction(s, node),
  function_definition: readDefinition,
  class_definition: (s, node) => void readClass(s, node),
  decorated_definition(s, node) {
    const decorators = s.tree.children(node, 'decorator').map((it) => s.read(it));
    const definition = s.tree.field(node, 'definition');
    s.decorate(
      (s.tree.type(definition) === 'class_definition' ? readClass : readDefinition)(s, definition),
      decorators,
    );
  },
};

function bind(s: Sketcher, target: Node, value: Term, statement: Node): void {
  const type = s.tree.type(target);
  if (type === 'identifier') s.declare(target, value, statement, false);
  else if (!type.includes('pattern')) s.assign(s.read(target), value, statement);
  else for (const part of s.tree.children(target)) bind(s, part, UNKNOWN_TERM, statement);
}

function readItems(s: Sketcher, node: Node) {
  const items = { values: [] as Term[], fields: [] as RecordTerm['fields'], spreads: [] as Term[] };
  for (const child of s.tree.children(node)) {
    const type = s.tree.type(child);
    if (type === 'dictionary_splat') items.spreads.push(...s.readAll(child));
    else if (type !== 'keyword_argument' && type !== 'pair') items.values.push(s.read(child));
    else items.fields.push(s.entry(s.tree.firstNamed(child), s.field(child, 'value')));
  }
  return items;
}

function readDefinition(s: Sketcher, node: Node): FunctionTerm {
  const self = readFunction(s, node);
  s.declare(s.tree.field(node, 'name'), self, node, false);
  return self;
}

function readFunction(s: Sketcher, node: Node): FunctionTerm {
  const { tree } = s;
  return s.function(node, tree.field(node, 'name'), () => {
    let index = 0;
    for (const it of tree.children(tree.field(node, 'parameters'))) {
      let name = it;
      while (name !== NONE && tree.type(name) !== 'identifier') name = tree.firstNamed(name);
      if (name === NONE || (index === 0 && /^(?:self|cls)$/.test(s.text(name)))) continue;
      s.declare(name, s.parameter(index++, name, tree.field(it, 'type'), tree.field(it, 'value')), it);
    }
    const body = s.field(node, 'body');
    return tree.type(node) === 'lambda' ? body : undefined;
  });
}

function readClass(s: Sketcher, node: Node): ClassSketch {
  const { tree } = s;
  return s.class(tree.field(node, 'name'), tree.children(tree.field(node, 'superclasses')), () =>
    s.field(node, 'body'),
  );
}
