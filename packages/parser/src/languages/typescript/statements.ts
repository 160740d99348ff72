// Blocks, loops, and the declarations that are neither classes nor variables.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag, FileFlag, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { declareLocalType } from './classes.ts';
import { readIdentifier } from './expressions.ts';
import { readFunction, readTypeParameters } from './functions.ts';
import { boundNames, destructure } from './patterns.ts';
import { topScopeOf } from './top-scope.ts';
import type { ScriptWalker } from './walker.ts';

const CONTROL_FLOW = /^(?:if|for|for_in|while|do|try|switch|throw|labeled)_statement$|^statement_block$/;

export const statementHandlers: Handlers<ScriptWalker> = {
  program(w, node) {
    if (w.tree.children(node).some((statement) => CONTROL_FLOW.test(w.tree.type(statement))))
      w.flags |= FileFlag.RunsCode;
    w.visitChildren(node);
  },
  statement_block: readBlock,
  switch_body: readBlock,
  for_statement: readBlock,
  for_in_statement: readIteration,
  catch_clause(w, node) {
    w.scoped(() => {
      const type = w.visit(w.tree.field(node, 'type'));
      destructure(w, w.tree.field(node, 'parameter'), type, (name, value) => w.locals.declare(w.name(name), value));
      w.visit(w.tree.field(node, 'body'));
    });
  },
  function_declaration: readFunctionDeclaration,
  generator_function_declaration: readFunctionDeclaration,
  function_signature: readFunctionDeclaration,
  type_alias_declaration: readAlias,
  enum_declaration: readEnum,
  internal_module: readNamespace,
  module: readNamespace,
  ambient_declaration(w, node) {
    const wasAmbient = w.isAmbient;
    w.isAmbient = true;
    const globals = w.tree.child(node, 'global');
    if (globals === NONE) w.visitChildren(node);
    else readNamespaceBody(w, w.defineStatement({ kind: 'module', node, nameNode: globals }), w.tree.firstNamed(node));
    w.isAmbient = wasAmbient;
  },
};

function readBlock(w: ScriptWalker, block: Node): void {
  w.scoped(() => {
    for (const statement of w.tree.children(block)) hoist(w, statement);
    w.visitChildren(block);
  });
}

/** A block's names are in scope from its start, for the functions that are written before them. */
function hoist(w: ScriptWalker, statement: Node): void {
  const { tree } = w;
  const type = tree.type(statement);
  if (type === 'lexical_declaration') {
    for (const declarator of tree.children(statement)) {
      for (const name of boundNames(w, tree.field(declarator, 'name'))) w.locals.declare(w.name(name), UNKNOWN);
    }
  } else if (type.endsWith('_declaration') && tree.field(statement, 'name') !== NONE) {
    const name = w.name(tree.field(statement, 'name'));
    if (!type.includes('function')) w.localTypes.declare(name, UNKNOWN);
    if (type !== 'interface_declaration' && type !== 'type_alias_declaration') w.locals.declare(name, UNKNOWN);
  }
}

function readIteration(w: ScriptWalker, loop: Node): void {
  const { tree, build } = w;
  const source = w.visit(tree.field(loop, 'right'));
  const element = tree.has(loop, 'of') ? build.element(source) : OUTSIDE;
  const declares = tree.field(loop, 'kind') !== NONE;
  w.scoped(() => {
    const item = tree.has(loop, 'await') ? build.await(element) : element;
    destructure(w, tree.field(loop, 'left'), item, (name, value) => {
      if (declares) w.locals.declare(w.name(name), value);
      else readIdentifier(w, name);
    });
    w.visit(tree.field(loop, 'body'));
  });
}

function readFunctionDeclaration(w: ScriptWalker, node: Node): void {
  const nameNode = w.tree.field(node, 'name');
  const body = w.tree.field(node, 'body');
  const read = () => w.withSelf(UNKNOWN, () => readFunction(w, node));
  if (!w.isAtTopScope) {
    w.locals.declare(w.name(nameNode), read());
    return;
  }
  const count = w.definitions.length;
  const index = w.defineStatement({ kind: 'function', node, nameNode, body });
  w.within(index, (definition) => {
    const value = read();
    // An implementation's own signature is hidden behind its overloads.
    if (index === count || body === NONE)
      definition.value = w.build.union(index === count ? NOTHING : definition.value, value);
  });
}

function readAlias(w: ScriptWalker, node: Node): void {
  const nameNode = w.tree.field(node, 'name');
  const body = w.tree.field(node, 'value');
  const index = w.defineStatement({ kind: 'type', node, nameNode, body });
  if (!w.isAtTopScope) declareLocalType(w, nameNode, index, false);
  w.within(index, (definition) =>
    w.scoped(() => {
      definition.typeParameters = readTypeParameters(w, node);
      definition.value = w.visit(body);
    }),
  );
}

function readEnum(w: ScriptWalker, node: Node): void {
  const { tree } = w;
  const body = tree.field(node, 'body');
  const index = w.defineStatement({ kind: 'enum', node, nameNode: tree.field(node, 'name'), body });
  if (!w.isAtTopScope) declareLocalType(w, tree.field(node, 'name'), index, true);
  w.within(index, () =>
    w.scoped(() => {
      for (const member of tree.children(body)) {
        const nameNode = tree.type(member) === 'enum_assignment' ? tree.field(member, 'name') : member;
        const field = w.define({
          kind: 'field',
          node: member,
          nameNode,
          name: w.keyText(nameNode),
          flags: DefinitionFlag.Static,
        });
        w.definitions[field]!.value = OUTSIDE;
        w.visit(tree.field(member, 'value'));
        w.locals.declare(w.name(nameNode), OUTSIDE);
      }
    }),
  );
}

function readNamespace(w: ScriptWalker, node: Node): void {
  const { tree } = w;
  const nameNode = tree.field(node, 'name');
  const body = tree.field(node, 'body');
  // `namespace A.B {}` declares A; its members are found by name.
  const name = tree.type(nameNode) === 'string' ? w.keyText(nameNode) : tree.text(nameNode).split('.')[0];
  const flags = tree.type(nameNode) === 'nested_identifier' ? DefinitionFlag.Implicit : 0;
  const index = w.defineStatement({ kind: 'module', node, nameNode, name, body, flags });
  readNamespaceBody(w, index, body, readAugmentation(w, nameNode, body));
}

/** In a module, `declare module 'a'` adds to the module that this returns. In a script, it declares a new one. */
function readAugmentation(w: ScriptWalker, nameNode: Node, body: Node): Expr | undefined {
  const { tree } = w;
  const specifier = w.literalText(nameNode);
  if (!specifier || specifier.includes('*') || !topScopeOf(tree).isEsModule) return undefined;
  const module = w.addImport(nameNode, { specifier, kind: 'type' });
  // An interface merges with the module's own of that name, so the two must keep one name.
  for (const statement of tree.children(body)) {
    const declaration = tree.type(statement) === 'export_statement' ? tree.field(statement, 'declaration') : statement;
    const merged = tree.type(declaration) === 'interface_declaration' ? tree.field(declaration, 'name') : NONE;
    if (merged !== NONE) w.refer(w.build.member(module, w.name(merged)), merged, Use.Type);
  }
  return module;
}

/** Names in the body see the exports of `augmented` first. */
function readNamespaceBody(w: ScriptWalker, index: number, body: Node, augmented?: Expr): void {
  const outer = w.namespaces;
  w.namespaces = w.build.prepend(w.build.definition(index), outer);
  if (augmented !== undefined) w.namespaces = w.build.prepend(augmented, w.namespaces);
  w.within(index, (definition) => {
    const runsCode = w.tree
      .children(body)
      .some((statement) => /^(?!export|import).*_statement$/.test(w.tree.type(statement)));
    if (runsCode && definition.parent === TOP_LEVEL) definition.flags |= DefinitionFlag.Effect;
    w.visitChildren(body);
  });
  w.namespaces = outer;
}
