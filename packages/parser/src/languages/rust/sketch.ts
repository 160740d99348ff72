// Rust, as terms.

import * as common from '../../sketch/readers.ts';
import type { Term } from '../../sketch/sketch.ts';
import { type Readers, type Sketcher, type SketchRules, UNKNOWN_TERM } from '../../sketch/sketcher.ts';
import type { Node } from '../../syntax/tree.ts';
import { KINDS } from './kinds.ts';
import { splitTokens } from './tokens.ts';

const READERS: Readers = {
  ...common.readersFor(KINDS),
  reference_expression: common.last,
  block: common.last,
  scoped_identifier: (s, node) => s.member(s.field(node, 'path'), s.tree.field(node, 'name')),
  use_declaration: () => undefined,
  macro_invocation: readMacro,
  field_initializer: (s, node) =>
    s.assign(s.member(UNKNOWN_TERM, s.tree.field(node, 'field')), s.field(node, 'value'), node),
  shorthand_field_initializer: (s, node) => s.assign(s.member(UNKNOWN_TERM, node), s.readAll(node)[0]!, node),
  let_declaration: (s, node) => readVariable(s, node, 'pattern'),
  const_item: (s, node) => readVariable(s, node, 'name'),
  static_item: (s, node) => readVariable(s, node, 'name'),
  field_declaration: (s, node) => readVariable(s, node, 'name'),
  struct_item: (s, node) => void s.class(s.tree.field(node, 'name'), [], () => s.field(node, 'body')),
  impl_item: (s, node) =>
    void s.class(s.tree.field(node, 'type'), [s.tree.field(node, 'trait')], () => s.field(node, 'body')),
  function_item: readFunction,
  closure_expression: readFunction,
};

export const SKETCH: SketchRules = {
  readers: READERS,
  typePrefix: /^(?:[\s:&*"]|'\w+|(?:mut|dyn|impl)\s|(?:Arc|Box|Option|Mutex|State)<)*/,
};

function readVariable(s: Sketcher, node: Node, field: string): void {
  s.declare(s.tree.field(node, field), s.given(node), node);
}

function readFunction(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const self = s.function(node, () => {
    const parameters = tree.children(tree.field(node, 'parameters')).filter((it) => tree.type(it) !== 'self_parameter');
    parameters.forEach((it, index) => {
      const name = Math.max(it, tree.field(it, 'pattern'));
      s.declare(name, s.parameter(index, name, tree.field(it, 'type')), it);
    });
    return s.field(node, 'body');
  });
  for (let at = tree.previous(node); tree.type(at) === 'attribute_item' || tree.isComment(at); at = tree.previous(at)) {
    const attribute = tree.child(at, 'attribute');
    const args = tree.children(tree.field(attribute, 'arguments'), 'string_literal').map((it) => s.read(it));
    if (args.length > 0) s.decorate(self, [s.call(attribute, s.read(tree.firstNamed(attribute)), args)]);
  }
  return self;
}

/** Its arguments are tokens: of each, a literal or the path with which it starts is read. */
function readMacro(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const tokens = tree.child(node, 'token_tree');
  const args = splitTokens(s, tokens).flatMap((part) => {
    const first = part.find((it) => tree.isNamed(it));
    if (first === undefined) return [];
    if (tree.is(first, 'string')) return s.read(first);
    return s.path(first, tree.source.slice(tree.start(first), tree.end(tokens))) ?? UNKNOWN_TERM;
  });
  const [format] = args;
  if (format?.kind === 'text' && s.text(tree.field(node, 'macro')) === 'format') {
    const pieces = format.parts.join('').split(/\{([a-zA-Z_]\w*)(?::[^}]*)?\}/);
    format.parts = pieces.map((piece, index) => (index % 2 === 0 ? piece : s.name(piece, format.at)));
  }
  return s.call(node, s.field(node, 'macro'), args);
}
