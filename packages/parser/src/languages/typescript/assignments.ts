// Assignments: to locals and fields, and those by which JavaScript exports things and attaches methods.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, Op, UNKNOWN, Want } from '../../facts/expressions.ts';
import { DefinitionFlag, FileFlag, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { onlyExtendsOwnValue } from './effects.ts';
import { isExportsObject, readIdentifier } from './expressions.ts';
import { loadedSpecifier } from './loading.ts';
import { destructure } from './patterns.ts';
import { readDefinedValue, shapeOfValue } from './variables.ts';
import { FUNCTION_VALUES, OWN_EXPORTS, type ScriptWalker, unwrapped } from './walker.ts';

const COMPONENT_SETTING = /^[A-Z][\w$]*\.(?:displayName|propTypes|defaultProps)$/;

export const assignmentHandlers: Handlers<ScriptWalker> = {
  assignment_expression: readAssignment,
  augmented_assignment_expression: readAssignment,
  expression_statement(w, statement) {
    const { tree } = w;
    const expression = tree.firstNamed(statement);
    const type = tree.type(expression);
    if (w.isAtTopScope && w.owner === TOP_LEVEL && type !== 'string' && type !== 'internal_module') {
      if (type === 'assignment_expression' && readExportStatement(w, statement, expression)) return;
      if (type === 'assignment_expression' && readComponentSetting(w, statement, expression)) return;
      if (type !== 'assignment_expression' || !onlyExtendsOwnValue(tree, expression)) w.flags |= FileFlag.RunsCode;
      if (type === 'assignment_expression' && readAttachedMethod(w, statement, expression)) return;
    }
    w.visitChildren(statement);
  },
};

/** Exports `value` under `name`: a plain name as it is, and anything else as a new symbol. */
export function exportValue(w: ScriptWalker, name: string, value: Node, declaration: Node, nameNode: Node): void {
  const { tree } = w;
  const inner = unwrapped(tree, value);
  if (tree.type(value) === 'identifier' || tree.type(value) === 'shorthand_property_identifier') {
    w.addExport(
      name,
      w.refer(w.freeName(w.name(value), Want.Any), value, Use.Export),
      nameNode === NONE ? value : nameNode,
    );
    return;
  }
  const specifier = tree.text(tree.field(inner, 'function')) === 'require' ? loadedSpecifier(w, inner) : undefined;
  if (specifier && !specifier.includes('*')) {
    const module = w.addImport(inner, { specifier });
    w.addExport(name, module, declaration);
    if (name === '=') w.addExport('*', module, declaration);
    return;
  }
  const ownName = nameNode === NONE ? tree.field(value, 'name') : nameNode;
  const symbol = ownName === NONE ? 'default' : w.keyText(ownName);
  const index = w.define({ ...shapeOfValue(w, value), node: declaration, nameNode: ownName, name: symbol });
  w.addExport(name, w.build.definition(index), ownName === NONE ? declaration : ownName);
  readDefinedValue(w, index, value, NONE, nameNode === NONE ? UNKNOWN : OWN_EXPORTS);
}

/** The export that assigning to `target` makes, if any. */
function exportedName(w: ScriptWalker, target: Node): string | undefined {
  const { tree } = w;
  if (tree.type(target) !== 'member_expression') return undefined;
  if (isExportsObject(w, target)) return '=';
  return isExportsObject(w, tree.field(target, 'object')) ? tree.text(tree.field(target, 'property')) : undefined;
}

function readExportStatement(w: ScriptWalker, statement: Node, assignment: Node): boolean {
  const { tree } = w;
  const target = tree.field(assignment, 'left');
  const value = tree.field(assignment, 'right');
  const name = exportedName(w, target);
  if (name === undefined || tree.type(value) === 'assignment_expression') return false;
  w.isModule = true;
  if (name !== '=') exportValue(w, name, value, statement, tree.field(target, 'property'));
  else if (tree.type(value) !== 'object') exportValue(w, name, value, statement, NONE);
  else for (const entry of tree.children(value)) readExportEntry(w, entry);
  return true;
}

function readExportEntry(w: ScriptWalker, entry: Node): void {
  const { tree } = w;
  const type = tree.type(entry);
  const key =
    type === 'pair' ? tree.field(entry, 'key') : type === 'method_definition' ? tree.field(entry, 'name') : entry;
  const value = type === 'pair' ? tree.field(entry, 'value') : entry;
  const isCode = tree.type(value).endsWith('identifier') || shapeOfValue(w, value).kind !== 'variable';
  if (type === 'spread_element') {
    w.addExport('*', w.visit(tree.firstNamed(entry)), entry);
  } else if (isCode && tree.type(key) !== 'computed_property_name') {
    exportValue(w, w.keyText(key), value, entry, key);
  } else {
    // Plain data is part of the exported object, as a setting is, and no symbol of its own.
    if (tree.type(key) === 'computed_property_name') w.visit(key);
    w.addExport(w.keyText(key), w.visit(value), key);
  }
}

/** `Thing.prototype.run = function () {}` and `thing.run = function () {}`. */
function readAttachedMethod(w: ScriptWalker, statement: Node, assignment: Node): boolean {
  const { tree, build } = w;
  const target = tree.field(assignment, 'left');
  const value = tree.field(assignment, 'right');
  if (tree.type(target) !== 'member_expression' || !FUNCTION_VALUES.has(tree.type(value))) return false;
  const object = tree.field(target, 'object');
  const isPrototype = tree.text(tree.field(object, 'property')) === 'prototype';
  const holder = w.visit(isPrototype ? tree.field(object, 'object') : object);
  const nameNode = tree.field(target, 'property');
  const body = tree.field(value, 'body');
  const index = w.define({ kind: 'method', node: statement, nameNode, body, flags: DefinitionFlag.Implicit });
  w.definitions[index]!.attachesTo = holder;
  readDefinedValue(w, index, value, NONE, isPrototype ? build.instance(holder) : holder);
  return true;
}

/** `Button.displayName = 'Button'` is part of a component that the file defines, and no use of it. */
function readComponentSetting(w: ScriptWalker, statement: Node, assignment: Node): boolean {
  const { tree } = w;
  const target = tree.field(assignment, 'left');
  if (!COMPONENT_SETTING.test(tree.text(target))) return false;
  const object = tree.field(target, 'object');
  const name = tree.text(object);
  if (!w.definitions.some((it) => it.name === name && it.parent === TOP_LEVEL)) return false;
  const nameNode = tree.field(target, 'property');
  const index = w.define({ kind: 'field', node: statement, nameNode, flags: DefinitionFlag.Implicit });
  w.within(index, (definition) => {
    definition.attachesTo = w.visit(object);
    definition.value = w.visit(tree.field(assignment, 'right'));
  });
  return true;
}

function readAssignment(w: ScriptWalker, node: Node): Expr {
  const { tree } = w;
  const target = tree.field(node, 'left');
  const exported = exportedName(w, target);
  const isPattern = tree.type(target).endsWith('_pattern');
  const current = isPattern || exported !== undefined ? UNKNOWN : w.visit(target);
  const value = w.visit(tree.field(node, 'right'), current);
  if (exported !== undefined) {
    // In `var app = module.exports = {}`, what is later attached to `app` is exported too.
    const isNamed = w.isAtTopScope && w.definitions[w.owner]?.kind === 'variable';
    w.addExport(exported, isNamed ? w.build.definition(w.owner) : value, target);
  } else if (isPattern) {
    destructure(w, target, value, (name, part) => {
      readIdentifier(w, name);
      w.locals.assign(w.name(name), part);
    });
  } else if (tree.type(target) === 'identifier') {
    if (w.build.op(value) === Op.Import) w.refer(value, node, Use.Value);
    w.locals.assign(w.name(target), value);
  } else if (tree.type(tree.field(target, 'object')) !== 'this') {
    w.build.handOut(value);
  } else if (w.declaresByAssigning && w.self !== UNKNOWN && tree.type(target) === 'member_expression') {
    w.assignedFields.push({ nameNode: tree.field(target, 'property'), value });
  }
  return value;
}
