// Statements, local variables and patterns, and what stands at the top of a file.
import { type Handlers, skipped } from '../../extract/walker.ts';
import { type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { FileFlag, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { JvmWalker } from '../jvm/walker.ts';
import { pathOf, withDimensions } from './types.ts';

const scoped = (w: JvmWalker, node: Node) => w.scoped(() => w.visitChildren(node));

export const statementHandlers: Handlers<JvmWalker> = {
  package_declaration(w, node) {
    const parts = w.tree.children(node);
    w.packageName = dotted(w, parts.pop() ?? NONE);
    if (parts.length > 0) w.flags |= FileFlag.RunsCode;
    for (const annotation of parts) w.visit(annotation);
  },
  import_declaration(w, node) {
    const { tree } = w;
    const path = pathOf(w, node);
    if (path.length === 0) return;
    if (tree.has(node, 'asterisk')) path.push(w.word(tree.child(node, 'asterisk')));
    w.importPath(path, { start: tree.start(node), end: tree.end(node) });
  },
  module_declaration(w, node) {
    w.flags |= FileFlag.RunsCode;
    for (const part of w.tree.children(node)) if (part !== w.tree.field(node, 'name')) w.visit(part);
  },
  requires_module_directive: skipped,
  opens_module_directive: skipped,
  exports_module_directive: skipped,
  uses_module_directive: readServices,
  provides_module_directive: readServices,

  block: scoped,
  constructor_body: scoped,
  for_statement: scoped,
  switch_block: scoped,
  switch_rule: scoped,
  catch_clause: scoped,
  try_with_resources_statement: scoped,
  break_statement: skipped,
  continue_statement: skipped,
  labeled_statement: (w, node) => void w.visit(w.tree.children(node)[1] ?? NONE),
  if_statement: readIf,
  return_statement(w, node) {
    if (w.tree.firstNamed(node) !== NONE) w.returned.push(w.visit(w.tree.firstNamed(node), w.expectedResult));
  },
  local_variable_declaration(w, node) {
    const declared = readDeclaredType(w, node);
    for (const declarator of w.tree.children(node, 'variable_declarator')) readVariable(w, declarator, declared);
  },
  resource(w, node) {
    if (w.tree.field(node, 'type') === NONE) w.visitChildren(node);
    else readVariable(w, node, readDeclaredType(w, node));
  },
  enhanced_for_statement(w, node) {
    const declared = readDeclaredType(w, node);
    const element = w.build.element(w.visit(w.tree.field(node, 'value')));
    w.scoped(() => {
      w.locals.declare(w.name(w.tree.field(node, 'name')), withDimensions(w, declared ?? element, node), true);
      w.visit(w.tree.field(node, 'body'));
    });
  },
  catch_formal_parameter(w, node) {
    w.visit(w.tree.child(node, 'modifiers'));
    const types = w.visitEach(w.tree.child(node, 'catch_type'));
    w.locals.declare(w.name(w.tree.field(node, 'name')), w.build.unionOf(types), true);
  },
  instanceof_expression(w, node) {
    const { tree } = w;
    w.visit(tree.field(node, 'left'));
    w.visit(tree.field(node, 'pattern'));
    const type = w.visit(tree.field(node, 'right'));
    if (tree.field(node, 'name') !== NONE) w.locals.declare(w.name(tree.field(node, 'name')), type, true);
  },
  type_pattern: readPattern,
  record_pattern_component: readPattern,
  record_pattern(w, node) {
    const [type = NONE, body = NONE] = w.tree.children(node);
    // After a repair, one identifier may hold a dotted name.
    const words = [...w.tree.text(type).matchAll(/[^.]+/g)].map(({ 0: text, index }) => ({
      text,
      start: w.tree.start(type) + index,
    }));
    if (w.tree.type(type) === 'identifier') w.typeNamed(words);
    else w.visit(type);
    w.visit(body);
  },
};

function dotted(w: JvmWalker, node: Node): string {
  return pathOf(w, node)
    .map(({ text }) => text)
    .join('.');
}

function readServices(w: JvmWalker, node: Node): void {
  for (const name of w.tree.children(node)) w.typeNamed(pathOf(w, name), Use.Value);
}

/** Undefined for `var`, and for Lombok's `val`. */
function readDeclaredType(w: JvmWalker, node: Node): Expr | undefined {
  const type = w.tree.field(node, 'type');
  w.visit(w.tree.child(node, 'modifiers'));
  return isInferred(w, type) ? undefined : w.visit(type);
}

function isInferred({ tree }: JvmWalker, type: Node): boolean {
  return tree.end(type) - tree.start(type) === 3 && (tree.text(type) === 'var' || tree.text(type) === 'val');
}

function readVariable(w: JvmWalker, node: Node, declared: Expr | undefined): void {
  const type = declared === undefined ? undefined : withDimensions(w, declared, node);
  const initial = w.visit(w.tree.field(node, 'value'), type);
  w.locals.declare(w.name(w.tree.field(node, 'name')), type ?? initial, true);
}

function readPattern(w: JvmWalker, node: Node): void {
  const [type = NONE, name = NONE] = w.tree.children(node);
  const value = isInferred(w, type) ? UNKNOWN : w.visit(type);
  if (name !== NONE) w.locals.declare(w.name(name), value, true);
}

/** A pattern's variable outlives its `if` only when the test is negated, as in `if (!(a instanceof B b)) return`. */
function readIf(w: JvmWalker, node: Node): void {
  const { tree } = w;
  let at = node;
  for (; tree.type(at) === 'if_statement'; at = tree.field(at, 'alternative')) {
    const condition = tree.field(at, 'condition');
    const isNegated = tree.text(condition).includes('!(');
    if (isNegated) w.visit(condition);
    w.scoped(() => {
      if (!isNegated) w.visit(condition);
      w.visit(tree.field(at, 'consequence'));
    });
  }
  w.visit(at);
}
