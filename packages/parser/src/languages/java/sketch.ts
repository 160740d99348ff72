// Java, as terms.

import * as common from '../../sketch/readers.ts';
import type { Term } from '../../sketch/sketch.ts';
import { type Readers, type Sketcher, type SketchRules, UNKNOWN_TERM } from '../../sketch/sketcher.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { KINDS } from './kinds.ts';

const READERS: Readers = {
  ...common.readersFor(KINDS),
  cast_expression: common.last,
  ternary_expression: common.conditional,
  method_invocation(s, node) {
    const object = s.optional(s.tree.field(node, 'object'));
    return common.call(s, node, object ? s.member(object, s.tree.field(node, 'name')) : s.field(node, 'name'));
  },
  object_creation_expression(s, node) {
    const [type, body] = [s.tree.field(node, 'type'), s.tree.child(node, 'class_body')];
    if (body !== NONE) s.class(NONE, [type], () => s.read(body));
    return common.call(s, node, s.path(type) ?? UNKNOWN_TERM);
  },
  variable_declarator(s, node) {
    const { tree } = s;
    const given = injected(s, tree.parent(node)) ?? s.optional(tree.field(node, 'value'));
    const value = s.typed(tree.field(tree.parent(node), 'type'), given);
    s.declare(tree.field(node, 'name'), value, node);
  },
  method_declaration: readFunction,
  constructor_declaration: readFunction,
  lambda_expression: readFunction,
  class_declaration: readClass,
  interface_declaration: readClass,
  record_declaration: readClass,
  enum_declaration: readClass,
};

export const SKETCH: SketchRules = { readers: READERS, typePrefix: /^(?:Optional<)*/ };

function readFunction(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const self = s.function(node, () => {
    const list = tree.field(node, 'parameters');
    (tree.type(list) === 'identifier' ? [list] : tree.children(list)).forEach((it, index) => {
      const name = Math.max(it, tree.field(it, 'name'));
      s.declare(name, injected(s, it) ?? s.parameter(index, name, tree.field(it, 'type')), it);
    });
    return void s.field(node, 'body');
  });
  s.decorate(self, annotationsOf(s, node));
  return self;
}

function readClass(s: Sketcher, node: Node): void {
  const { tree } = s;
  const supertypes = [tree.field(node, 'superclass'), tree.firstNamed(tree.field(node, 'interfaces'))];
  const self = s.class(
    tree.field(node, 'name'),
    supertypes.flatMap((it) => tree.children(it)),
    () => s.field(node, 'body'),
  );
  s.decorate(self, annotationsOf(s, node));
}

/** What `@Value("http://${host}/a")` gives a field or a parameter. */
function injected(s: Sketcher, node: Node): Term | undefined {
  const annotation = annotationsOf(s, node).find((it) => it.kind === 'call' && it.name === 'Value');
  const [text] = annotation?.kind === 'call' ? annotation.args : [];
  if (text?.kind !== 'text' || text.parts.some((it) => typeof it !== 'string')) return undefined;
  const pieces = text.parts.join('').split(/\$\{([^:}]*)[^}]*\}/);
  return { ...text, parts: pieces.map((name, index) => (index % 2 === 0 ? name : { kind: 'name', name, at: -1 })) };
}

function annotationsOf(s: Sketcher, node: Node): Term[] {
  const { tree } = s;
  const annotations = tree.children(tree.child(node, 'modifiers'));
  return annotations.map((it) => common.call(s, it, s.path(tree.field(it, 'name')) ?? UNKNOWN_TERM));
}
