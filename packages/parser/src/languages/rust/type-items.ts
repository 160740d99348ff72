// Structs, enums, aliases, traits and impl blocks.
import { CALLED, type Expr, Op, UNKNOWN } from '../../facts/expressions.ts';
import { type Definition, Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readAttributes } from './attributes.ts';
import { defineItem, type Item } from './definitions.ts';
import { readBounds, readGenerics, readNamedType } from './types.ts';
import type { RustWalker } from './walker.ts';

type BodyReader = (w: RustWalker, body: Node) => void;

/** The associated types that the prelude's traits take as arguments. */
const CARRIED_TYPE = /^(?:Item|Target|Output)$/;

export function readStruct(w: RustWalker, item: Item): void {
  const { tree } = w;
  defineType(w, item, 'class', () => {
    forEachMember(w, tree.field(item.node, 'body'), (member, place) => {
      const isNamed = tree.type(member.node) === 'field_declaration';
      defineItem(w, isNamed ? member : { ...member, name: String(place) }, 'field', (field) => {
        field.value = w.visit(isNamed ? tree.field(member.node, 'type') : member.node);
        if (!isNamed && tree.type(tree.previous(member.node)) === 'visibility_modifier') field.visibility = 'public';
      });
    });
  });
}

export function readEnum(w: RustWalker, item: Item): void {
  const { tree } = w;
  defineType(w, item, 'enum', () => {
    forEachMember(w, tree.field(item.node, 'body'), (member) => {
      defineItem(w, member, 'field', (variant) => {
        w.visit(tree.field(member.node, 'value'));
        const body = tree.field(member.node, 'body');
        variant.value = body === NONE ? w.self : readVariantFields(w, body);
      });
    });
  });
}

export function readAlias(w: RustWalker, item: Item): void {
  const { tree } = w;
  defineItem(w, item, 'type', (alias) => {
    alias.typeParameters = readGenerics(w, item.node);
    const type = tree.field(item.node, 'type');
    alias.value = type === NONE ? readBounds(w, tree.fields(item.node, 'bounds'), true) : w.visit(type);
  });
}

export function readTrait(w: RustWalker, item: Item, readBody: BodyReader): void {
  const { tree, build } = w;
  defineType(w, item, 'interface', (trait) => {
    const bounds = readBounds(w, tree.fields(item.node, 'bounds'));
    if (bounds !== UNKNOWN) trait.supertypes = build.list([bounds]);
    w.withSelf(build.self(w.self), () => readBody(w, tree.field(item.node, 'body')));
  });
}

/** A blanket impl attaches to nothing. Its `value` is the parameter that stands for every type with the bounds. */
export function readImpl(w: RustWalker, item: Item, readBody: BodyReader): void {
  const { tree, build } = w;
  const { node } = item;
  const typeNode = tree.field(node, 'type');
  const trait = tree.field(node, 'trait');
  const name = `impl ${trait === NONE ? '' : `${tree.text(trait)} for `}${tree.text(typeNode)}`.replace(/\s+/g, ' ');
  defineItem(w, { ...item, name }, 'impl', (block) => {
    const index = w.owner;
    block.typeParameters = readGenerics(w, node);
    const type = w.visit(typeNode);
    if (build.op(type) === Op.TypeParameter) block.value = type;
    else block.attachesTo = type;
    w.withSelf(type, () => {
      readBody(w, tree.field(node, 'body'));
      if (trait === NONE) return;
      const carried = w.definitions
        .slice(index)
        .filter(({ parent, kind, name }) => parent === index && kind === 'type' && CARRIED_TYPE.test(name))
        .map(({ value }) => value);
      block.supertypes = build.list([readNamedType(w, trait, Use.Supertype, carried)]);
    });
  });
}

function defineType(
  w: RustWalker,
  item: Item,
  kind: 'class' | 'enum' | 'interface',
  read: (type: Definition) => void,
): void {
  const { build } = w;
  // Its attributes may say `Self` too.
  const itself = build.definition(w.definitions.length);
  w.withSelf(build.instance(itself), () =>
    defineItem(w, item, kind, (type) => {
      type.typeParameters = readGenerics(w, item.node);
      w.self = build.instance(itself, type.typeParameters);
      read(type);
    }),
  );
}

function forEachMember(w: RustWalker, list: Node, read: (member: Item, place: number) => void): void {
  let attributes: Node[] = [];
  let place = 0;
  for (const node of w.tree.children(list)) {
    const type = w.tree.type(node);
    if (type === 'attribute_item') {
      attributes.push(node);
    } else if (type !== 'visibility_modifier') {
      read({ node, attributes, inherited: [] }, place++);
      attributes = [];
    }
  }
}

/** A variant with fields is a record of them, and calling it gives the enum. */
function readVariantFields(w: RustWalker, list: Node): Expr {
  const { tree, build } = w;
  const fields: Expr[] = [];
  forEachMember(w, list, ({ node, attributes }, place) => {
    readAttributes(w, attributes);
    const isNamed = tree.type(node) === 'field_declaration';
    const name = isNamed ? w.name(tree.field(node, 'name')) : build.intern(String(place));
    fields.push(build.field(name, w.visit(isNamed ? tree.field(node, 'type') : node)));
  });
  return build.record([...fields, build.field(build.intern(CALLED), build.function(fields, w.self))]);
}
