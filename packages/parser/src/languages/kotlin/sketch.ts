// Kotlin, as terms.

import * as common from '../../sketch/readers.ts';
import type { Term } from '../../sketch/sketch.ts';
import { NULL_TERM, type Readers, Sketcher, type SketchRules } from '../../sketch/sketcher.ts';
import { blank } from '../../syntax/masks.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import { partsOf } from './calls.ts';
import { KINDS } from './kinds.ts';
import { simplify } from './simplify.ts';

const TYPE_PREFIX = /^(?:(?:Optional|Option|State)<)*/;

export function sketchRules(text: string, parse: (text: string) => SyntaxTree): SketchRules {
  const annotations = readAnnotations(text, parse);
  const annotationsOf = (s: Sketcher, node: Node) => annotations.get(s.tree.start(node)) ?? [];
  const readClass = (s: Sketcher, node: Node) => {
    const supertypes = s.tree.children(s.tree.child(node, 'delegation_specifiers'));
    const self = s.class(s.tree.field(node, 'name'), supertypes, () => s.readAll(node));
    s.decorate(self, annotationsOf(s, node));
  };
  const readers: Readers = {
    ...EXPRESSIONS,
    class_declaration: readClass,
    object_declaration: readClass,
    object_literal: readClass,
    function_declaration(s, node) {
      const { tree } = s;
      const self = s.function(node, () => {
        tree.children(tree.child(node, 'function_value_parameters'), 'parameter').forEach((it, index) => {
          const [name = NONE, type] = tree.children(it);
          s.declare(name, s.parameter(index, name, type), it);
        });
        const body = tree.firstNamed(tree.child(node, 'function_body'));
        return tree.type(body) === 'block' ? void s.read(body) : s.optional(body);
      });
      s.decorate(self, annotationsOf(s, node));
    },
  };
  return { readers, typePrefix: TYPE_PREFIX };
}

const EXPRESSIONS: Readers = {
  ...common.readersFor(KINDS),
  identifier: (s, node) => (s.text(node) === 'null' ? NULL_TERM : common.name(s, node)),
  string_literal: readString,
  multiline_string_literal: readString,
  unary_expression: common.first,
  call_expression: readCall,
  lambda_literal: (s, node) => s.function(node, () => s.readAll(node).at(-1)),
  class_parameter: (s, node) => readVariable(s, node, node),
  property_declaration: (s, node) => readVariable(s, node, s.tree.child(node, 'variable_declaration')),
};

/** The main parse does not see annotations. Here they are parsed alone, in their places, as calls. */
function readAnnotations(text: string, parse: (text: string) => SyntaxTree): Map<number, Term[]> {
  const spans = simplify(text).prefixes.flatMap(({ target, annotations }) =>
    annotations.flatMap((tokens) => (tokens[0] ? { target, start: tokens[0].start, end: tokens.at(-1)!.end } : [])),
  );
  let alone = '';
  for (const { start, end } of spans) {
    if (start > alone.length) alone += `${blank(text.slice(alone.length, start - 1))}\n${text.slice(start, end)}`;
  }
  const s = new Sketcher(parse(`${alone.replace(/\$(?!\{)/g, '_')}\n`), text, {
    readers: EXPRESSIONS,
    typePrefix: TYPE_PREFIX,
  });
  const targets = new Map(spans.map(({ start, target }) => [start, target]));
  const found = new Map<number, Term[]>();
  for (const node of s.tree.children(ROOT)) {
    const target = targets.get(s.tree.start(node));
    if (target !== undefined) found.set(target, [...(found.get(target) ?? []), s.read(node)]);
  }
  return found;
}

function readCall(s: Sketcher, node: Node): Term {
  const { tree } = s;
  const parts = partsOf(s, node);
  const callee = s.read(parts.callee);
  const lambda = tree.children(parts.lambda, 'lambda_literal');
  return s.call(
    node,
    callee,
    common.readArguments(s, [...tree.children(tree.child(parts.call, 'value_arguments')), ...lambda]),
  );
}

function readVariable(s: Sketcher, node: Node, variable: Node): void {
  const { tree } = s;
  const [name = NONE, type = NONE] = tree.children(variable);
  const last = tree.children(node).at(-1) ?? NONE;
  const value = tree.has(node, '=') ? s.read(last) : last === variable ? undefined : delegated(s, last);
  if (name !== NONE) s.declare(name, s.typed(tree.type(type).endsWith('_type') ? type : NONE, value), node);
}

/** What `by lazy { ... }` gives. */
function delegated(s: Sketcher, node: Node): Term | undefined {
  const [call] = s.readAll(node);
  const lambda = call?.kind === 'call' && call.name === 'lazy' ? call.args.at(-1) : undefined;
  return lambda?.kind === 'function' ? { kind: 'choice', options: lambda.returns } : undefined;
}

function readString(s: Sketcher, node: Node): Term {
  const parts = s.tree.children(node).flatMap((child): (string | Term)[] => {
    if (s.tree.type(child) === 'interpolation') return s.readAll(child);
    let at = s.tree.start(child);
    return s
      .text(child)
      .split(/(\$[a-zA-Z_]\w*)/)
      .map((piece, index) => {
        at += piece.length;
        return index % 2 === 0 ? piece : s.name(piece.slice(1), at - piece.length + 1);
      });
  });
  return s.joined(node, parts);
}
