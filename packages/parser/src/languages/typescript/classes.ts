// Classes and interfaces, with their members.
import type { Handlers } from '../../extract/walker.ts';
import { EMPTY, type Expr, NOTHING, Op, UNKNOWN } from '../../facts/expressions.ts';
import { type Definition, DefinitionFlag, type DefinitionKind, type Visibility } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { hasEffect } from './effects.ts';
import { readTypeParameters } from './functions.ts';
import { readMemberName, readSignature } from './types.ts';
import { FUNCTION_VALUES, type ScriptWalker } from './walker.ts';
import { isWrappedFunction } from './wrappers.ts';

export const classHandlers: Handlers<ScriptWalker> = {
  class_declaration: (w, node) => readTypeDeclaration(w, node, 'class'),
  abstract_class_declaration: (w, node) => readTypeDeclaration(w, node, 'class'),
  interface_declaration: (w, node) => readTypeDeclaration(w, node, 'interface'),
  class(w, node) {
    const nameNode = w.tree.field(node, 'name');
    return readClass(w, node, w.define({ kind: 'class', node, nameNode, flags: DefinitionFlag.Local }));
  },
};

/** Reads a class or an interface into the definition made for it, and returns it as a value. */
export function readClass(w: ScriptWalker, node: Node, index: number): Expr {
  const { tree, build } = w;
  const value = build.definition(index);
  w.within(index, (definition) => {
    const outer = tree.type(tree.parent(node)) === 'export_statement' ? tree.parent(node) : NONE;
    definition.decorators = readDecorators(w, [
      ...tree.children(outer, 'decorator'),
      ...tree.children(node, 'decorator'),
    ]);
    if (definition.kind === 'class' && hasEffect(tree, node)) definition.flags |= DefinitionFlag.Effect;
    w.scoped(() => {
      if (tree.type(node) === 'class' && tree.field(node, 'name') !== NONE) {
        declareLocalType(w, tree.field(node, 'name'), index, true);
      }
      definition.typeParameters = readTypeParameters(w, node);
      definition.supertypes = build.list(readSupertypes(w, node));
      w.withSelf(build.instance(value, definition.typeParameters), () => readMembers(w, tree.field(node, 'body')));
    });
  });
  return value;
}

export function declareLocalType(w: ScriptWalker, nameNode: Node, index: number, isValueToo: boolean): void {
  w.localTypes.declare(w.name(nameNode), w.build.definition(index));
  if (isValueToo) w.locals.declare(w.name(nameNode), w.build.definition(index));
}

function readTypeDeclaration(w: ScriptWalker, node: Node, kind: DefinitionKind): void {
  const nameNode = w.tree.field(node, 'name');
  const index = w.defineStatement({ kind, node, nameNode, body: w.tree.field(node, 'body') });
  if (!w.isAtTopScope) declareLocalType(w, nameNode, index, kind === 'class');
  readClass(w, node, index);
}

function readDecorators(w: ScriptWalker, decorators: Node[]): string[] {
  return decorators.map((decorator) => {
    w.visitChildren(decorator);
    return w.tree.text(decorator).replace(/^@|[(<][\s\S]*/g, '');
  });
}

function readSupertypes(w: ScriptWalker, node: Node): Expr[] {
  const { tree, build } = w;
  const clauses = [...tree.children(tree.child(node, 'class_heritage')), ...tree.children(node, 'extends_type_clause')];
  return clauses.flatMap((clause) => {
    const type = tree.type(clause);
    if (type === 'implements_clause' || type === 'extends_type_clause') return w.visitEach(clause);
    const base = w.visit(type === 'extends_clause' ? tree.field(clause, 'value') : clause);
    return build.instance(base, type === 'extends_clause' ? w.visitList(tree.field(clause, 'type_arguments')) : EMPTY);
  });
}

function readMembers(w: ScriptWalker, body: Node): void {
  const { tree } = w;
  const fields = new Map<string, Definition>();
  let decorators: Node[] = [];
  const outerAssigned = w.assignedFields;
  w.assignedFields = [];
  for (const member of tree.children(body)) {
    const type = tree.type(member);
    if (type === 'decorator') {
      decorators.push(member);
    } else if (type.endsWith('_definition') || type.endsWith('_signature')) {
      const definition = readMember(w, member, [...decorators, ...tree.children(member, 'decorator')]);
      fields.set(definition.name, definition);
      decorators = [];
    } else {
      w.visit(member);
    }
  }
  defineAssignedFields(w, fields);
  w.assignedFields = outerAssigned;
}

function readMember(w: ScriptWalker, member: Node, decorators: Node[]): Definition {
  const { tree, build } = w;
  const type = tree.type(member);
  const nameNode = tree.field(member, type === 'field_definition' ? 'property' : 'name');
  const name = readMemberName(w, member, nameNode);
  const isField = type.endsWith('field_definition');
  const body = tree.field(member, isField ? 'value' : 'body');
  const isWrapped = isField && isWrappedFunction(tree, body);
  const holdsData = isField
    ? !FUNCTION_VALUES.has(tree.type(body)) && !isWrapped
    : type === 'property_signature' || type === 'index_signature';
  const kind = holdsData ? 'field' : name === 'constructor' ? 'constructor' : 'method';
  const first = Math.min(member, decorators[0] ?? member);
  const count = w.definitions.length;
  const index = w.defineOrExtend({
    kind,
    node: member,
    first,
    nameNode,
    name,
    body,
    ...modifiersOf(w, member, nameNode),
  });
  return w.within(index, (definition) => {
    definition.decorators = [...definition.decorators, ...readDecorators(w, decorators)];
    if (isWrapped && hasEffect(tree, body)) definition.flags |= DefinitionFlag.Effect;
    const value = isField ? readFieldValue(w, member) : unwrapAccessor(w, member, readSignature(w, member));
    // An implementation's own signature is hidden behind its overloads.
    const isHidden = index < count && type === 'method_definition' && !tree.has(member, 'get');
    if (!isHidden) definition.value = index < count ? build.union(definition.value, value) : value;
    return definition;
  });
}

function modifiersOf(w: ScriptWalker, member: Node, nameNode: Node): { visibility: Visibility; flags: number } {
  const { tree } = w;
  const isHidden = tree.type(nameNode) === 'private_property_identifier';
  const visibility = isHidden ? 'private' : tree.text(tree.child(member, 'accessibility_modifier')) || 'public';
  const isAbstract = tree.has(member, 'abstract') || tree.type(tree.parent(member)) === 'interface_body';
  const flags =
    (tree.has(member, 'static') ? DefinitionFlag.Static : 0) |
    (isAbstract ? DefinitionFlag.Abstract : 0) |
    (tree.has(member, 'override_modifier') ? DefinitionFlag.Override : 0) |
    (w.isAmbient || tree.type(nameNode) === 'computed_property_name' ? DefinitionFlag.Implicit : 0);
  return { visibility: visibility as Visibility, flags };
}

function readFieldValue(w: ScriptWalker, field: Node): Expr {
  const annotation = w.tree.field(field, 'type');
  const declared = w.visit(annotation);
  const initial = w.visit(w.tree.field(field, 'value'), declared);
  return annotation === NONE ? initial : declared;
}

/** Reading a getter gives its result, not a function. */
export function unwrapAccessor(w: ScriptWalker, member: Node, signature: Expr): Expr {
  if (w.tree.has(member, 'set')) return NOTHING;
  return w.tree.has(member, 'get') && w.build.op(signature) === Op.Function ? w.build.operand(signature, 1) : signature;
}

function defineAssignedFields(w: ScriptWalker, fields: Map<string, Definition>): void {
  const { tree } = w;
  for (const { nameNode, value } of w.assignedFields) {
    const known = fields.get(tree.text(nameNode));
    const field = known ?? w.definitions[w.define({ kind: 'field', node: nameNode, nameNode })]!;
    fields.set(field.name, field);
    if (field.kind === 'field')
      field.value = known && field.value !== UNKNOWN ? w.build.union(field.value, value) : value;
  }
}
