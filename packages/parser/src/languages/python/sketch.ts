// Python, as terms.

import * as common from '../../sketch/readers.ts';
import type { ClassSketch, FunctionTerm, RecordTerm, Term } from '../../sketch/sketch.ts';
import { type Readers, type Sketcher, type SketchRules, UNKNOWN_TERM } from '../../sketch/sketcher.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { decoratorsOf } from './definitions.ts';
import { KINDS } from './kinds.ts';

const READERS: Readers = {
  ...common.readersFor(KINDS),
  true: common.name,
  // The quotes are its first child and its last.
  string: (s, node) => common.string(s, node, s.tree.children(node).slice(1, -1)),
  concatenated_string: (s, node) => s.joined(node, s.readAll(node)),
  subscript: (s, node) => common.subscript(s, s.field(node, 'value'), s.tree.field(node, 'subscript')),
  // A path is put together with `/`.
  binary_operator: (s, node) =>
    (s.tree.has(node, '/') ? common.list : s.tree.has(node, '%') ? readFormat : common.binary)(s, node),
  conditional_expression: (s, node) => ({ kind: 'choice', options: s.readAll(node).filter((_, at) => at !== 1) }),
  assignment(s, node) {
    const value = s.given(node, 'right');
    bind(s, s.tree.field(node, 'left'), value, node);
    return value;
  },
  as_pattern: (s, node) =>
    bind(s, s.tree.firstNamed(s.tree.field(node, 'alias')), s.read(s.tree.firstNamed(node)), node),
  for_statement(s, node) {
    const [left, right] = [s.tree.field(node, 'left'), s.tree.field(node, 'right')];
    bind(s, left, common.elementOf(s.read(right)), right);
    s.field(node, 'body');
  },
  call: (s, node) => common.call(s, node, s.field(node, 'function'), 'dictionary_splat'),
  dictionary(s, node) {
    const fields: RecordTerm['fields'] = [];
    const spreads: Term[] = [];
    for (const it of s.tree.children(node)) {
      if (s.tree.type(it) === 'pair') fields.push(s.entry(s.tree.firstNamed(it), s.field(it, 'value')));
      else spreads.push(...s.readAll(it));
    }
    return s.record(fields, spreads);
  },
  lambda: readFunction,
  function_definition: readDefinition,
  class_definition: (s, node) => void readClass(s, node),
  decorated_definition(s, node) {
    const decorators = decoratorsOf(s, node).map((it) => s.read(it));
    const definition = s.tree.field(node, 'definition');
    s.decorate(
      (s.tree.type(definition) === 'class_definition' ? readClass : readDefinition)(s, definition),
      decorators,
    );
  },
};

export const SKETCH: SketchRules = { readers: READERS, typePrefix: /^(?:[\s*"']|(?:Optional|Annotated)\[)*/ };

function bind(s: Sketcher, target: Node, value: Term, statement: Node): void {
  const type = s.tree.type(target);
  if (type === 'identifier') s.declare(target, value, statement, false);
  else if (!type.includes('pattern')) s.assign(s.read(target), value, statement);
  else for (const part of s.tree.children(target)) bind(s, part, UNKNOWN_TERM, statement);
}

/** `"%s" % a` is `"%s".format(a)`. */
function readFormat(s: Sketcher, node: Node): Term | undefined {
  const [object, right] = [s.field(node, 'left'), s.field(node, 'right')];
  if (object.kind !== 'text') return undefined;
  return s.call(
    node,
    { kind: 'member', object, name: 'format', at: -1 },
    right.kind === 'list' ? right.items : [right],
  );
}

function readDefinition(s: Sketcher, node: Node): FunctionTerm {
  const self = readFunction(s, node);
  s.declare(s.tree.field(node, 'name'), self, node, false);
  return self;
}

function readFunction(s: Sketcher, node: Node): FunctionTerm {
  const { tree } = s;
  return s.function(node, () => {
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
