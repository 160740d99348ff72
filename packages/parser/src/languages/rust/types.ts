// Paths, types and generic parameters. References and raw pointers are looked through.
import { type Handlers, nothing, outside } from '../../extract/walker.ts';
import { EMPTY, type Expr, Op, OUTSIDE, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { RustWalker } from './walker.ts';

/** Bounds that say nothing of a value's members. */
const MARKER =
  /^(?:\w+::)*(?:Send|Sync|Sized|Unpin|Copy|Clone|Debug|Display|Default|Hash|(?:Partial)?(?:Eq|Ord)|(?:Ref)?UnwindSafe)$/;

const inner = (w: RustWalker, node: Node) => w.visit(w.tree.field(node, 'type'));
const named = (w: RustWalker, node: Node) => readNamedType(w, node, Use.Type);
const bounded = (w: RustWalker, node: Node) => readBounds(w, [node]);

export const typeHandlers: Handlers<RustWalker> = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  reference_type: inner,
  pointer_type: inner,
  type_binding: inner,
  abstract_type: bounded,
  dynamic_type: bounded,
  bounded_type: bounded,
  primitive_type: (w, node) => (w.tree.text(node) === 'str' ? w.build.builtin('String') : OUTSIDE),
  unit_type: outside,
  never_type: nothing,
  lifetime: () => {},
  label: () => {},
  tuple_type(w, node) {
    const items = w.visitEach(node);
    return w.tree.has(node, ',') ? w.build.tuple(items) : items[0];
  },
  array_type(w, node) {
    w.visit(w.tree.field(node, 'length'));
    return w.build.builtin('Slice', [w.visit(w.tree.field(node, 'element'))]);
  },
  function_type(w, node) {
    const { tree, build } = w;
    w.visit(tree.field(node, 'trait'));
    const parameters = tree.children(tree.field(node, 'parameters')).map((parameter) => {
      const type = tree.type(parameter) === 'parameter' ? tree.field(parameter, 'type') : parameter;
      return build.field(build.intern(''), w.visit(type));
    });
    return build.function(parameters, w.visit(tree.field(node, 'return_type')));
  },
};

/** `want` is for the last segment. */
export function readPath(w: RustWalker, node: Node, want: number, use: Use): Expr {
  const { tree, build } = w;
  const type = tree.type(node);
  if (type === 'bracketed_type') return readQualified(w, tree.firstNamed(node));
  if (type === 'generic_type' || type === 'generic_type_with_turbofish') return readNamedType(w, node, use);
  if (type === 'metavariable' || node === NONE) return UNKNOWN;
  if (type !== 'scoped_identifier' && type !== 'scoped_type_identifier') return w.head(node, want, use);
  const path = tree.field(node, 'path');
  const name = tree.field(node, 'name');
  if (!w.descend(node)) return UNKNOWN;
  const object =
    path === NONE ? build.name(build.intern('::'), Want.Type) : readPath(w, path, Want.Type, Use.Qualifier);
  w.ascend();
  return w.refer(build.member(object, w.name(name), want), name, use);
}

/** `more` follows the arguments that are written. */
export function readNamedType(w: RustWalker, node: Node, use: Use, more: readonly Expr[] = []): Expr {
  const { tree, build } = w;
  if (tree.end(node) - tree.start(node) === 1 && tree.text(node) === '_') return UNKNOWN;
  const isGeneric = tree.type(node).startsWith('generic_type');
  const type = readPath(w, isGeneric ? tree.field(node, 'type') : node, Want.Type, use);
  if (type === w.self && !isGeneric) return type;
  const written = isGeneric ? readTypeArguments(w, tree.field(node, 'type_arguments')) : [];
  return build.instance(type, build.list([...written, ...more]));
}

/** An associated type's binding counts as one more argument, which is how the prelude's traits take it. */
export function readTypeArguments(w: RustWalker, list: Node): Expr[] {
  const args = w.tree.children(list).filter((argument) => w.tree.type(argument) !== 'lifetime');
  return args.map((argument) => w.visit(argument));
}

/** Declares an item's generic parameters in the current scope, and returns their list. */
export function readGenerics(w: RustWalker, item: Node): Expr {
  const { tree, build } = w;
  const list = tree.field(item, 'type_parameters');
  const where = tree.child(item, 'where_clause');
  if (list === NONE && where === NONE) return EMPTY;
  const parameters = tree.children(list).filter((it) => /^(?:type|const)_parameter$/.test(tree.type(it)));
  const names = parameters.map((parameter) => w.name(tree.field(parameter, 'name')));
  // A bound may name any parameter of the list, even a later one.
  for (const name of names) w.localTypes.declare(name, build.typeParameter(name));
  const bounds = new Map(names.map((name, at) => [name, tree.fields(parameters[at]!, 'bounds')]));
  for (const predicate of tree.children(where)) {
    const left = tree.field(predicate, 'left');
    const name = w.name(left);
    if (w.localTypes.lookup(name) === undefined) w.visitChildren(predicate);
    else bounds.set(name, [...(bounds.get(name) ?? []), tree.field(predicate, 'bounds')]);
  }
  for (const [name, nodes] of bounds) {
    const parameter = parameters[names.indexOf(name)] ?? NONE;
    w.visit(tree.field(parameter, 'type'));
    w.visit(tree.field(parameter, 'value'));
    const bound = readBounds(w, nodes, true);
    // The default says nothing of an argument that was given and is not known.
    const fallback = build.preferred(bound, build.union(w.visit(tree.field(parameter, 'default_type')), UNKNOWN));
    w.localTypes.declare(name, build.op(bound) === Op.Function ? bound : build.typeParameter(name, fallback));
  }
  return build.list(names.map((name) => build.typeParameter(name)));
}

/**
 * A value that has all of some traits. With `isPlaceholder` it has a type of its own too, which goes in as a last,
 * unknown argument: an outside trait then does not make the value an outside one.
 */
export function readBounds(w: RustWalker, nodes: readonly Node[], isPlaceholder = false): Expr {
  const { tree, build } = w;
  const traits: Expr[] = [];
  const pending = [...nodes];
  for (const node of pending) {
    const type = tree.type(node);
    if (/^(?:trait_bounds|(?:abstract|dynamic|bounded)_type)$/.test(type)) {
      pending.push(...tree.children(node));
    } else if (type === 'higher_ranked_trait_bound') {
      pending.push(tree.field(node, 'type'));
    } else if (type === 'function_type' || type === 'tuple_type') {
      traits.push(w.visit(node));
    } else if (type === 'generic_type' || type.endsWith('type_identifier')) {
      const trait = readNamedType(w, node, Use.Type, isPlaceholder ? [UNKNOWN] : []);
      if (!MARKER.test(tree.text(node))) traits.push(trait);
    } else {
      w.visit(node);
    }
  }
  return traits.length === 0 ? UNKNOWN : build.unionOf(traits);
}

/** `<T as Trait>::f` means the trait's `f`, whatever else `T` has of that name. */
function readQualified(w: RustWalker, node: Node): Expr {
  if (w.tree.type(node) !== 'qualified_type') return w.visit(node);
  w.visit(w.tree.field(node, 'type'));
  return w.visit(w.tree.field(node, 'alias'));
}
