// Variable declarations, and the symbols that they and export statements define.
import type { Declaration, Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag, type DefinitionKind, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readClass } from './classes.ts';
import { readAs } from './conversions.ts';
import { hasEffect } from './effects.ts';
import { readFunction } from './functions.ts';
import { loadedSpecifier } from './loading.ts';
import { readNamedValue } from './objects.ts';
import { destructure } from './patterns.ts';
import { FUNCTION_VALUES, type ScriptWalker, unwrapped } from './walker.ts';

export const variableHandlers: Handlers<ScriptWalker> = {
  lexical_declaration: readVariables,
  variable_declaration: readVariables,
  using_declaration: readVariables,
};

/** The kind and signature of a symbol that is defined by giving it a value. */
export function shapeOfValue(w: ScriptWalker, value: Node): Pick<Declaration, 'kind' | 'body'> {
  const type = w.tree.type(value);
  const isFunction = FUNCTION_VALUES.has(type) || type === 'method_definition';
  const kind: DefinitionKind = isFunction ? 'function' : type === 'class' ? 'class' : 'variable';
  return { kind, body: kind === 'variable' ? value : w.tree.field(value, 'body') };
}

/** Reads the value of a symbol into its definition. `self` is what `this` means if the value is a function. */
export function readDefinedValue(w: ScriptWalker, index: number, value: Node, annotation = NONE, self = UNKNOWN): void {
  w.within(index, (definition) => {
    const declared = w.visit(annotation);
    if (definition.kind === 'class') {
      readClass(w, value, index);
      return;
    }
    const isFunction = definition.kind !== 'variable';
    const initial = isFunction
      ? w.withSelf(self, () => readFunction(w, value, declared))
      : readNamedValue(w, value, annotation !== NONE, () => readAs(w, value, declared));
    definition.value = annotation === NONE ? initial : declared;
    if (!isFunction && hasEffect(w.tree, value)) definition.flags |= DefinitionFlag.Effect;
  });
}

function readVariables(w: ScriptWalker, statement: Node): void {
  const declarators = w.tree.children(statement);
  for (const declarator of declarators) {
    if (w.tree.type(declarator) !== 'variable_declarator') w.visit(declarator);
    else if (!w.isAtTopScope) readLocal(w, declarator, statement);
    else if (!readRequire(w, declarator, statement)) readGlobal(w, declarator, statement, declarators.length === 1);
  }
}

function readLocal(w: ScriptWalker, declarator: Node, statement: Node): void {
  const { tree } = w;
  const isTyped = tree.field(declarator, 'type') !== NONE;
  const isHoisted = tree.type(statement) === 'variable_declaration' && w.functionDepth > 0 && !isTyped;
  destructure(w, tree.field(declarator, 'name'), readInitialValue(w, declarator), (name, value) => {
    if (isHoisted) w.locals.assign(w.name(name), value);
    else w.locals.declare(w.name(name), value, isTyped);
  });
}

function readInitialValue(w: ScriptWalker, declarator: Node): Expr {
  const annotation = w.tree.field(declarator, 'type');
  const value = w.tree.field(declarator, 'value');
  const declared = w.visit(annotation);
  const initial = value === NONE ? NOTHING : readAs(w, value, declared);
  return annotation === NONE ? initial : declared;
}

function readGlobal(w: ScriptWalker, declarator: Node, statement: Node, isAlone: boolean): void {
  const { tree } = w;
  const nameNode = tree.field(declarator, 'name');
  const value = tree.field(declarator, 'value');
  if (tree.type(nameNode) === 'identifier') {
    const index = w.defineStatement(
      { ...shapeOfValue(w, value), node: isAlone ? statement : declarator, nameNode },
      statement,
    );
    readDefinedValue(w, index, value, tree.field(declarator, 'type'));
    return;
  }
  // Several names share the initialiser, so it belongs to none of them.
  const onlyReads = tree.type(nameNode) === 'object_pattern' && !hasEffect(tree, declarator);
  destructure(w, nameNode, readInitialValue(w, declarator), (name, part) => {
    const flags = (onlyReads ? 0 : DefinitionFlag.Effect) | (shapesRest(w, name) ? DefinitionFlag.Implicit : 0);
    const index = w.defineStatement({ kind: 'variable', node: name, nameNode: name, flags }, statement);
    w.definitions[index]!.value = part;
  });
}

/** In `const { id, ...rest } = row`, `id` is in use although nothing reads it: it keeps a key out of `rest`. */
function shapesRest({ tree }: ScriptWalker, name: Node): boolean {
  for (let part = name; tree.type(tree.parent(part)).endsWith('_pattern'); part = tree.parent(part)) {
    if (tree.type(part) !== 'rest_pattern' && tree.has(tree.parent(part), 'rest_pattern')) return true;
  }
  return false;
}

/** A top-level `const ... = require('m')` in one of its plain forms is an import, and defines nothing. */
function readRequire(w: ScriptWalker, declarator: Node, statement: Node): boolean {
  const { tree } = w;
  const value = unwrapped(tree, tree.field(declarator, 'value'));
  const takesMember = tree.type(value) === 'member_expression';
  const isAwaited = tree.type(value) === 'await_expression';
  const call = takesMember || isAwaited ? tree.firstNamed(value) : value;
  const specifier = loadedSpecifier(w, call);
  const isDynamicImport = tree.type(tree.field(call, 'function')) === 'import';
  const isPlain = specifier && !specifier.includes('*') && isAwaited === isDynamicImport;
  if (!isPlain || w.owner !== TOP_LEVEL || tree.type(tree.parent(statement)) === 'export_statement') return false;

  const bindings = importedBindings(
    w,
    tree.field(declarator, 'name'),
    takesMember ? tree.field(value, 'property') : NONE,
  );
  if (bindings.length === 0) return false;
  for (const { member, alias } of bindings) {
    const binding = {
      specifier,
      name: tree.text(member),
      alias: tree.text(alias),
      kind: isAwaited ? 'lazy' : 'runtime',
    } as const;
    const imported = w.addImport(bindings.length === 1 ? declarator : alias, binding);
    w.refer(imported, member === NONE ? alias : member, Use.Import);
  }
  w.visit(tree.field(declarator, 'type'));
  w.visit(tree.field(call, 'function'));
  w.isModule = true;
  return true;
}

/** Empty unless every part of the pattern is a plain name. */
function importedBindings({ tree }: ScriptWalker, pattern: Node, member: Node): { member: Node; alias: Node }[] {
  if (tree.type(pattern) === 'identifier') return [{ member, alias: pattern }];
  if (tree.type(pattern) !== 'object_pattern' || member !== NONE) return [];
  const bindings = tree.children(pattern).map((part) => {
    const isPair = tree.type(part) === 'pair_pattern';
    return { member: isPair ? tree.field(part, 'key') : part, alias: isPair ? tree.field(part, 'value') : part };
  });
  const isName = (node: Node) => /identifier(_pattern)?$/.test(tree.type(node));
  return bindings.every((binding) => isName(binding.member) && isName(binding.alias)) ? bindings : [];
}
