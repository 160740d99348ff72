// Types and their members.
import type { Declaration, Handlers } from '../../extract/walker.ts';
import { type Expr, ParameterFlag } from '../../facts/expressions.ts';
import { type Definition, DefinitionFlag, type DefinitionKind, FileFlag, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { type JvmWalker, visibilityOf } from '../jvm/walker.ts';
import { readAnnotation, readType, readTypeParameters, withDimensions } from './types.ts';

const MEMBER_LISTS = new Set([
  'program',
  'class_body',
  'interface_body',
  'enum_body_declarations',
  'annotation_type_body',
  'ERROR',
]);

export const declarationHandlers: Handlers<JvmWalker> = {
  class_declaration: (w, node) => readClass(w, node, 'class'),
  record_declaration: (w, node) => readClass(w, node, 'class'),
  interface_declaration: (w, node) => readClass(w, node, 'interface'),
  annotation_type_declaration: (w, node) => readClass(w, node, 'interface'),
  enum_declaration: (w, node) => readClass(w, node, 'enum'),
  method_declaration: (w, node) => readMethod(w, node, w.receiver ? 'method' : 'function'),
  constructor_declaration: (w, node) => readMethod(w, node, 'constructor'),
  compact_constructor_declaration: (w, node) => readMethod(w, node, 'constructor'),
  field_declaration: readFields,
  constant_declaration: readFields,
  annotation_type_element_declaration(w, node) {
    declare(w, { kind: 'field', node, nameNode: w.tree.field(node, 'name') }, (definition) => {
      definition.value = w.visit(w.tree.field(node, 'type'));
      w.visit(w.tree.field(node, 'value'));
    });
  },
  enum_constant(w, node) {
    const { tree, self } = w;
    const nameNode = tree.field(node, 'name');
    declare(w, { kind: 'field', node, nameNode, flags: DefinitionFlag.Static, visibility: 'public' }, (definition) => {
      definition.value = self;
      const list = tree.field(node, 'arguments');
      const args = w.visitEach(list);
      w.noteCall(w.build.call(self, w.build.list(args)), list === NONE ? nameNode : list);
      if (tree.field(node, 'body') !== NONE) readAnonymousClass(w, tree.field(node, 'body'), self);
    });
  },
};

/** Returns an instance of it. */
export function readAnonymousClass(w: JvmWalker, body: Node, base: Expr): Expr {
  const index = w.define({ kind: 'class', node: body, nameNode: NONE, flags: DefinitionFlag.Local });
  w.refer(w.build.definition(index), body, Use.Call);
  return w.within(index, (definition) =>
    w.enclosed(() => {
      definition.supertypes = w.build.list([base]);
      const instance = w.enterClass(definition);
      w.visitChildren(body);
      return instance;
    }),
  );
}

/** Declares the parameters of a list, and returns their `Field`s. */
export function readParameters(w: JvmWalker, list: Node): Expr[] {
  const { tree, build } = w;
  return tree.children(list).flatMap((parameter) => {
    const { name, type, isRest } = readParameter(w, parameter);
    if (name === NONE) return [];
    w.locals.declare(w.name(name), isRest ? build.builtin('Array', [type]) : type, true);
    return build.field(w.name(name), type, isRest ? ParameterFlag.Rest : 0);
  });
}

function readParameter(w: JvmWalker, parameter: Node): { name: Node; type: Expr; isRest: boolean } {
  const { tree } = w;
  const isSpread = tree.type(parameter) === 'spread_parameter';
  const name = tree.field(isSpread ? tree.child(parameter, 'variable_declarator') : parameter, 'name');
  const parts = tree.children(parameter);
  const written = parts.find((it) => tree.type(it) !== 'modifiers' && !tree.type(it).endsWith('annotation')) ?? NONE;
  for (const part of parts)
    if (tree.type(part) === 'modifiers' || tree.type(part).endsWith('annotation')) w.visit(part);
  const isRest = isSpread || w.text.endsWith('...', tree.end(written));
  return { name, type: withDimensions(w, w.visit(written), parameter), isRest };
}

/** Defines a declaration with its modifiers and annotations, and runs `read` inside it. */
function declare(
  w: JvmWalker,
  declaration: Declaration,
  read: (definition: Definition) => void,
  holder = declaration.node,
): void {
  const { tree } = w;
  const list = tree.child(holder, 'modifiers');
  const modifiers: string[] = [];
  for (let at = list + 1; at < tree.after(list); at = tree.after(at)) modifiers.push(tree.type(at));
  const flags =
    (modifiers.includes('static') ? DefinitionFlag.Static : 0) |
    (modifiers.includes('native') ? DefinitionFlag.Implicit : 0);
  const index = w.define({
    visibility: visibilityOf(modifiers, w.definitions[w.owner]?.kind === 'interface' ? 'public' : 'internal'),
    ...declaration,
    flags: (declaration.flags ?? 0) | flags,
  });
  w.within(index, (definition) =>
    w.enclosed(() => {
      definition.decorators = tree.children(list).map((annotation) => {
        const name = readAnnotation(w, annotation);
        w.noteAnnotation(name.slice(name.lastIndexOf('.') + 1), tree.text(annotation));
        return name;
      });
      if (definition.decorators.includes('Override')) definition.flags |= DefinitionFlag.Override;
      read(definition);
    }),
  );
}

function readClass(w: JvmWalker, node: Node, kind: DefinitionKind): void {
  const { tree, build } = w;
  const nameNode = tree.field(node, 'name');
  const body = tree.field(node, 'body');
  // MyBatis Generator leaves no mark but this class.
  if (tree.text(nameNode) === 'GeneratedCriteria') w.flags |= FileFlag.Generated;
  const isLocal = !MEMBER_LISTS.has(tree.type(tree.parent(node)));
  if (isLocal) w.localTypes.declare(w.name(nameNode), build.definition(w.definitions.length));
  declare(w, { kind, node, nameNode, body, flags: isLocal ? DefinitionFlag.Local : 0 }, (definition) => {
    definition.typeParameters = readTypeParameters(w, node);
    const interfaces = tree.firstNamed(
      Math.max(tree.child(node, 'super_interfaces'), tree.child(node, 'extends_interfaces')),
    );
    const supertypes = [...tree.children(tree.child(node, 'superclass')), ...tree.children(interfaces)];
    definition.supertypes = build.list(supertypes.map((it) => readType(w, it, Use.Supertype)));
    w.enterClass(definition);
    w.visit(tree.child(node, 'permits'));
    for (const component of tree.children(tree.field(node, 'parameters'))) readComponent(w, component);
    w.visitChildren(body);
  });
}

function readComponent(w: JvmWalker, node: Node): void {
  const { name, type, isRest } = readParameter(w, node);
  const index = w.define({ kind: 'field', node, nameNode: name });
  w.definitions[index]!.value = isRest ? w.build.builtin('Array', [type]) : type;
}

function readMethod(w: JvmWalker, node: Node, kind: DefinitionKind): void {
  const { tree, build } = w;
  const body = tree.field(node, 'body');
  const name = kind === 'constructor' ? kind : undefined;
  const flags = body === NONE ? DefinitionFlag.Abstract : 0;
  declare(w, { kind, node, nameNode: tree.field(node, 'name'), name, body, flags }, (definition) => {
    const typeParameters = readTypeParameters(w, node);
    const result = kind === 'constructor' ? w.self : withDimensions(w, w.visit(tree.field(node, 'type')), node);
    definition.value = build.function(readParameters(w, tree.field(node, 'parameters')), result, typeParameters);
    for (const part of tree.children(node)) if (/annotation$|^throws$/.test(tree.type(part))) w.visit(part);
    w.results(result, () => w.visit(body));
  });
}

function readFields(w: JvmWalker, node: Node): void {
  const { tree } = w;
  const declarators = tree.children(node, 'variable_declarator');
  const flags = tree.type(node) === 'constant_declaration' ? DefinitionFlag.Static : 0;
  for (const declarator of declarators) {
    const body = tree.field(declarator, 'value');
    const span = declarators.length === 1 ? node : declarator;
    const read = (definition: Definition) => {
      definition.value = withDimensions(w, w.visit(tree.field(node, 'type')), declarator);
      w.visit(body, definition.value);
    };
    declare(w, { kind: 'field', node: span, nameNode: tree.field(declarator, 'name'), body, flags }, read, node);
  }
}
