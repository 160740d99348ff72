// Types, each read as the value that it describes.
import { type Handler, type Handlers, inner } from '../../extract/walker.ts';
import { CALLED, ELEMENT, type Expr, NOTHING, OUTSIDE, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readFunction } from './functions.ts';
import { OWN_EXPORTS, type ScriptWalker } from './walker.ts';

const plainType: Handler<ScriptWalker> = (w, node) => w.build.instance(readTypeName(w, node));

export const typeHandlers: Handlers<ScriptWalker> = {
  type_annotation: inner,
  opting_type_annotation: inner,
  omitting_type_annotation: inner,
  adding_type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  type_query(w, node) {
    w.typePositions.add(w.tree.start(w.tree.firstNamed(node)));
    return w.visit(w.tree.firstNamed(node));
  },
  rest_type: (w, node) => w.build.element(w.visit(w.tree.firstNamed(node))),
  type_identifier: plainType,
  nested_type_identifier: plainType,
  generic_type: readGenericType,
  union_type: readUnion,
  intersection_type: readUnion,
  array_type: (w, node) => w.build.builtin('Array', [w.visit(w.tree.firstNamed(node))]),
  tuple_type: (w, node) => w.build.tuple(w.tree.children(node).map((item) => readTupleItem(w, item))),
  object_type: (w, node) =>
    w.build.record(
      w.tree.children(node).map((member) => readTypeMember(w, member)),
      true,
    ),
  this_type: (w) => w.build.self(w.self === OWN_EXPORTS ? UNKNOWN : w.self),
  predefined_type(w, node) {
    const name = w.tree.text(node);
    if (name === 'any' || name === 'unknown' || name === 'object') return UNKNOWN;
    return name === 'void' || name === 'never' ? NOTHING : OUTSIDE;
  },
  literal_type: (w, node) => (w.visit(w.tree.firstNamed(node)) === NOTHING ? NOTHING : OUTSIDE),
  lookup_type(w, node) {
    const [object = NONE, index = NONE] = w.tree.children(node);
    const value = w.visit(object);
    const key = w.literalText(w.tree.firstNamed(index));
    if (key !== undefined) return w.refer(w.build.member(value, w.build.intern(key)), index, Use.Type);
    w.visit(index);
    return w.build.element(value);
  },
  conditional_type(w, node) {
    const { tree } = w;
    w.visit(tree.field(node, 'left'));
    const whenTrue = w.scoped(() => {
      w.visit(tree.field(node, 'right'));
      return w.visit(tree.field(node, 'consequence'));
    });
    return w.build.union(whenTrue, w.visit(tree.field(node, 'alternative')));
  },
  infer_type(w, node) {
    const [name = NONE, bound = NONE] = w.tree.children(node);
    w.localTypes.declare(w.name(name), w.visit(bound));
  },
};

/** The value of a member of an interface or of an object type. */
export function readSignature(w: ScriptWalker, member: Node): Expr {
  const { tree } = w;
  const type = tree.type(member);
  if (type === 'property_signature') return w.visit(tree.field(member, 'type'));
  if (type !== 'index_signature') return readFunction(w, member);
  return w.scoped(() => {
    const mapping = tree.child(member, 'mapped_type_clause');
    w.visit(mapping === NONE ? tree.field(member, 'index_type') : tree.field(mapping, 'type'));
    if (mapping !== NONE) w.localTypes.declare(w.name(tree.field(mapping, 'name')), UNKNOWN);
    w.visit(tree.field(mapping, 'alias'));
    return w.visit(tree.field(member, 'type'));
  });
}

/** The name of a class, interface or object member; a computed one is read for what it uses. */
export function readMemberName(w: ScriptWalker, member: Node, nameNode: Node): string {
  const type = w.tree.type(member);
  if (type === 'index_signature') return ELEMENT;
  if (type === 'call_signature' || type === 'construct_signature') return CALLED;
  if (w.tree.type(nameNode) === 'computed_property_name') w.visit(nameNode);
  return w.keyText(nameNode);
}

function readTypeName(w: ScriptWalker, node: Node): Expr {
  const { tree } = w;
  const holder = tree.type(tree.parent(node)) === 'generic_type' ? tree.parent(tree.parent(node)) : tree.parent(node);
  const use =
    tree.type(holder) === 'extends_type_clause' || tree.type(holder) === 'implements_clause' ? Use.Supertype : Use.Type;
  if (tree.type(node) === 'type_identifier') return w.typeNamed(node, use);
  const name = tree.field(node, 'name');
  w.typePositions.add(tree.start(node));
  return w.refer(w.build.member(readNamespace(w, tree.field(node, 'module')), w.name(name)), name, use);
}

/** The `a.b` of the type `a.b.C`. A variable is no namespace, so a local one does not hide an outer `a`. */
function readNamespace(w: ScriptWalker, node: Node): Expr {
  const { tree, build } = w;
  const property = tree.field(node, 'property');
  if (property !== NONE)
    return w.refer(
      build.member(readNamespace(w, tree.field(node, 'object')), w.name(property)),
      property,
      Use.Qualifier,
    );
  const name = w.name(node);
  const isHidden = w.locals.lookup(name) !== undefined && w.localTypes.lookup(name) === undefined;
  return isHidden ? w.refer(w.freeName(name, Want.Any), node, Use.Qualifier) : w.visit(node);
}

function readGenericType(w: ScriptWalker, node: Node): Expr {
  const { tree, build } = w;
  const name = tree.field(node, 'name');
  const type = readTypeName(w, name);
  const typeArguments = w.visitList(tree.field(node, 'type_arguments'));
  // The prelude cannot express these with aliases.
  const first = build.operand(typeArguments, 0);
  const text = tree.text(name);
  if (text === 'ReturnType' || text === 'InstanceType') return build.call(first);
  return text === 'Awaited' ? build.await(first) : build.instance(type, typeArguments);
}

/** A long union nests to the left, so it is read without recursing. */
function readUnion(w: ScriptWalker, node: Node): Expr {
  let union = NOTHING;
  w.tree.scan(node, (part, type) => {
    if (type === 'union_type' || type === 'intersection_type') return true;
    if (w.tree.isNamed(part)) union = w.build.union(union, w.visit(part));
    return false;
  });
  return union;
}

function readTupleItem(w: ScriptWalker, item: Node): Expr {
  return w.visit(w.tree.type(item).endsWith('_parameter') ? w.tree.field(item, 'type') : item);
}

function readTypeMember(w: ScriptWalker, member: Node): Expr {
  const { tree, build } = w;
  if (!tree.type(member).endsWith('_signature')) return w.visit(member);
  const nameNode = tree.field(member, 'name');
  const name = readMemberName(w, member, nameNode);
  // A class may have a method only to fit this type.
  const valueType = tree.type(tree.firstNamed(tree.field(member, 'type')));
  if (tree.type(member) === 'method_signature' || (nameNode !== NONE && valueType === 'function_type')) {
    w.refer(build.member(UNKNOWN, build.intern(name)), nameNode, Use.Type);
  }
  return build.field(build.intern(name), readSignature(w, member));
}
