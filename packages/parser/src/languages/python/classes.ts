// Classes: their bases, their bodies and the fields that their methods assign.
import type { Handlers } from '../../extract/walker.ts';
import { EMPTY, type Expr, Op, UNKNOWN } from '../../facts/expressions.ts';
import { type Definition, DefinitionFlag, type DefinitionKind, Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { declarationOf, decoratorsOf, defineName, readHeader, visibilityOf } from './definitions.ts';
import { readType, readTypeParameters } from './types.ts';
import { createNamespace, type Namespace, type PythonWalker } from './walker.ts';

/** These add no member and call none. */
const MARKER_BASES = new Set(['object', 'Generic', 'Protocol', 'ABC']);
/** Each has a `Protocol` of its own, which is an ordinary class. */
const NETWORK_PACKAGE = /^(?:asyncio|twisted)\b/;
const ENUM_BASE = /^(?:Int|Str|Repr)?(?:Enum|Flag)$/;

export const classHandlers: Handlers<PythonWalker> = { class_definition: readClass };

function readClass(w: PythonWalker, node: Node): void {
  const { tree, build, namespace } = w;
  const declaration = declarationOf(w, node);
  const bases = w.parts(tree.field(node, 'superclasses'));
  const shadowed = w.locals.lookup(w.name(declaration.nameNode));
  const index = defineName(w, { ...declaration, kind: kindOf(bases.map((base) => baseName(w, base))) });
  w.within(index, (definition) => {
    readHeader(w, definition, node, decoratorsOf(w, declaration.node));
    w.localTypes.enter();
    definition.typeParameters = readTypeParameters(w, tree.field(node, 'type_parameters'));
    w.locals.enter();
    // In `class A(A)`, the base is the earlier one.
    if (!namespace && shadowed !== undefined) w.locals.declare(w.name(declaration.nameNode), shadowed);
    readBases(w, definition, bases);
    w.locals.leave();
    const body = createNamespace(build.instance(build.definition(index), definition.typeParameters));
    w.namespace = body;
    w.visitChildren(tree.field(node, 'body'));
    w.namespace = namespace;
    w.localTypes.leave();
    defineAssignedFields(w, body);
  });
}

/** Empty for a base that only shares its name with `typing.Protocol`. */
function baseName(w: PythonWalker, base: Node): string {
  const name = w.lastName(base);
  if (name !== 'Protocol') return name;
  const [first] = w.tree.text(base).split('.');
  return w.imports.some(({ alias, specifier }) => alias === first && NETWORK_PACKAGE.test(specifier)) ? '' : name;
}

function kindOf(bases: readonly string[]): DefinitionKind {
  return bases.includes('Protocol') ? 'interface' : bases.some((base) => ENUM_BASE.test(base)) ? 'enum' : 'class';
}

function readBases(w: PythonWalker, definition: Definition, bases: readonly Node[]): void {
  const { tree, build } = w;
  const supertypes: Expr[] = [];
  let variables: Expr[] = [];
  for (const base of bases) {
    const form = tree.type(base);
    if (form === 'keyword_argument' || form === 'dictionary_splat') {
      w.visit(base);
      // A metaclass sees each class that is made with it, and may keep it.
      if (tree.text(base + 1) === 'metaclass' && w.lastName(tree.field(base, 'value')) !== 'ABCMeta')
        definition.flags |= DefinitionFlag.Effect;
      continue;
    }
    const supertype = form === 'call' ? build.instance(w.visit(base)) : readType(w, base, Use.Supertype);
    const own = typeVariablesOf(w, supertype);
    const isMarker = MARKER_BASES.has(baseName(w, base));
    variables = isMarker && own.length > 0 ? own : [...new Set([...variables, ...own])];
    if (!isMarker) supertypes.push(supertype);
  }
  definition.supertypes = build.list(supertypes);
  if (definition.typeParameters === EMPTY) definition.typeParameters = build.list(variables);
}

function typeVariablesOf({ build }: PythonWalker, type: Expr): Expr[] {
  const args = build.op(type) === Op.Instance ? build.items(build.operand(type, 1)) : [];
  return args.filter((it) => build.op(it) === Op.TypeParameter);
}

function defineAssignedFields(w: PythonWalker, { symbols, annotated, assignedFields }: Namespace): void {
  for (const { nameNode, value, isAnnotated } of assignedFields) {
    const known = symbols.get(w.name(nameNode));
    const index =
      known ?? w.define({ kind: 'field', node: nameNode, nameNode, visibility: visibilityOf(w.tree.text(nameNode)) });
    symbols.set(w.name(nameNode), index);
    const field = w.definitions[index]!;
    if (field.kind !== 'field' || annotated.has(index)) continue;
    field.value = known === undefined || isAnnotated ? value : w.build.union(field.value, value);
    if (isAnnotated && value !== UNKNOWN) annotated.add(index);
  }
}
