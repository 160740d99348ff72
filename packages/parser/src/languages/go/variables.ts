// Variables and constants: their declarations, and assignments to them.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { hasEffect } from './effects.ts';
import { readOperand } from './expressions.ts';
import type { GoWalker } from './walker.ts';

export const variableHandlers: Handlers<GoWalker> = {
  var_spec: (w, node) => void readSpec(w, node, []),
  const_declaration: readConstants,
  short_var_declaration: (w, node) => readBinding(w, node, true),
  assignment_statement: (w, node) => readBinding(w, node, false),
  receive_statement: (w, node) => readBinding(w, node, w.tree.has(node, ':=')),
  send_statement(w, node) {
    w.assign(w.build.element(w.visit(w.tree.field(node, 'channel'))), w.visit(w.tree.field(node, 'value')));
  },
};

/** The values that a list of expressions gives to `count` places. */
export function readValues(w: GoWalker, list: Node, count: number): Expr[] {
  const { tree, build } = w;
  const nodes = tree.type(list) === 'expression_list' ? tree.children(list) : list === NONE ? [] : [list];
  const values = nodes.map((node) => w.visit(node));
  if (values.length !== 1 || count < 2) return values.slice(0, count);
  // Anything but a call gives its value and whether it had one.
  const isCall = ['call_expression', 'type_conversion_expression', 'parenthesized_expression'].includes(
    tree.type(nodes[0]!),
  );
  return isCall
    ? Array.from({ length: count }, (_, at) => build.implied(values[0]!, String(at)))
    : [values[0]!, NOTHING];
}

/** Declares each of `targets`, or else assigns to it. */
export function bind(w: GoWalker, targets: readonly Node[], values: readonly Expr[], declares: boolean): void {
  targets.forEach((target, at) => {
    const value = values[at] ?? UNKNOWN;
    if (w.tree.text(target) === '_') return;
    if (declares) w.declareOrAssign(target, value);
    else w.assign(readOperand(w, target, Use.Write), value);
  });
}

function readBinding(w: GoWalker, node: Node, declares: boolean): void {
  const targets = w.tree.children(w.tree.field(node, 'left'));
  bind(w, targets, readValues(w, w.tree.field(node, 'right'), targets.length), declares);
}

/** A constant without a value repeats the one above it, so its place in the group matters. */
function readConstants(w: GoWalker, node: Node): void {
  const { tree } = w;
  const first = w.definitions.length;
  const specs = tree.children(node);
  let above: Expr[] = [];
  for (const spec of specs) above = readSpec(w, spec, above);
  const repeats = specs.some((spec) => tree.field(spec, 'value') === NONE);
  if (repeats || (specs.length > 1 && tree.some(node, (_, type) => type === 'iota')))
    for (const constant of w.definitions.slice(first)) constant.decorators = [...constant.decorators, 'iota'];
}

function readSpec(w: GoWalker, spec: Node, repeated: Expr[]): Expr[] {
  const { tree } = w;
  const names = tree.fields(spec, 'name');
  if (!w.isAtTopScope) {
    const values = readInitialisers(w, spec, names.length, repeated);
    names.forEach((name, at) => void w.declare(name, values[at] ?? UNKNOWN));
    return values;
  }
  const body = tree.field(spec, 'value');
  const flags = tree.type(spec) === 'var_spec' && hasEffect(tree, body) ? DefinitionFlag.Effect : 0;
  const indexes = names.map((nameNode) => w.define({ kind: 'variable', node: w.spanOf(spec), nameNode, body, flags }));
  // Names that are declared together share their text, so it belongs to none of them.
  const owner = indexes.length === 1 ? indexes[0]! : w.owner;
  const values = w.within(owner, () => readInitialisers(w, spec, names.length, repeated));
  indexes.forEach((index, at) => {
    w.definitions[index]!.value = values[at] ?? UNKNOWN;
  });
  return values;
}

function readInitialisers(w: GoWalker, spec: Node, count: number, repeated: Expr[]): Expr[] {
  const type = w.tree.field(spec, 'type');
  const declared = w.visit(type);
  const values = readValues(w, w.tree.field(spec, 'value'), count);
  if (type === NONE) return values.length > 0 ? values : repeated;
  for (const value of values) w.assign(declared, value);
  return new Array<Expr>(count).fill(declared);
}
