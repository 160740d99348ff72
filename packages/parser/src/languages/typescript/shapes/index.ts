// The types, components, tags and results of a script.
import { findTakes, type ResultRules, returnedKeys } from '../../../shapes/results.ts';
import { type Component, noShapes, type Shapes, type Tag } from '../../../shapes/shapes.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../../syntax/tree.ts';
import { parameterParts, parametersOf } from '../functions.ts';
import {
  argumentsOf,
  CHILDREN,
  calleeName,
  closed,
  entryName,
  hasDefault,
  joined,
  keyName,
  shapeOfPattern,
  shapeOfType,
} from './keys.ts';

const FUNCTION = /^(?:arrow_function|(?:generator_)?function(?:_expression|_declaration)?|method_definition)$/;
const TRANSPARENT = /^(?:(?:parenthesized|await|non_null|satisfies)_expression)$/;
/** Each gives a component with the props of the one that it is given. */
const COMPONENT_WRAPPER = /^(?:memo|forwardRef|observer)$/;
const COMPONENT_TYPE = /(?:^|\.)(?:FC|VFC|FunctionComponent)$/;
/** Each gives a function with the result of the one that it is given. */
const RESULT_WRAPPER = /^(?:useCallback|cache|defineStore)$/;
const FOR_THE_FRAMEWORK = /^(?:key|ref|css|tw|sx)$|[-:]/;

const RESULTS: ResultRules = {
  isFunction: (type) => FUNCTION.test(type),
  unwrap(tree, node) {
    const inner = tree.unwrap(node, TRANSPARENT);
    const isConst = tree.type(inner) === 'as_expression' && /\bas\s+const$/.test(tree.text(inner));
    return isConst ? RESULTS.unwrap(tree, tree.firstNamed(inner)) : inner;
  },
  keysOf(tree, value) {
    if (/^(?:null|undefined)$/.test(tree.type(value))) return [];
    const [compute = NONE] = tree.text(calleeName(tree, value)) === 'useMemo' ? argumentsOf(tree, value) : [];
    if (FUNCTION.test(tree.type(compute))) return returnedKeys(tree, compute, RESULTS);
    const keys = tree.children(value).map((it) => entryName(tree, it));
    return tree.type(value) === 'object' && keys.every((it) => it !== undefined) ? keys : undefined;
  },
  calleeOf: calleeName,
  readBy(tree, node) {
    if (tree.type(node) === 'member_expression' && tree.fieldName(node) !== 'left') {
      const key = tree.field(node, 'property');
      return {
        object: tree.field(node, 'object'),
        keys: [{ name: tree.text(key), at: tree.start(key), hasDefault: false }],
      };
    }
    const pattern =
      tree.type(node) === 'variable_declarator' && tree.field(node, 'type') === NONE ? tree.field(node, 'name') : NONE;
    if (tree.type(pattern) !== 'object_pattern') return undefined;
    const keys = tree.children(pattern).flatMap((entry) => {
      const name = entryName(tree, entry);
      return name === undefined ? [] : { name, at: tree.start(entry), hasDefault: hasDefault(tree, entry) };
    });
    return { object: tree.field(node, 'value'), keys };
  },
  assignedBy(tree, node) {
    const name =
      tree.type(node) === 'variable_declarator' && tree.field(node, 'type') === NONE ? tree.field(node, 'name') : NONE;
    return tree.type(name) === 'identifier' ? { name, value: tree.field(node, 'value') } : undefined;
  },
  mayChange(tree, use) {
    const outer = tree.parent(use);
    if (/^(?:member|subscript)_expression$/.test(tree.type(outer))) return tree.fieldName(outer) === 'left';
    const isBound =
      /^(?:name|left|pattern|parameter)$/.test(tree.fieldName(use)) && tree.type(outer) !== 'binary_expression';
    const isTested = tree.type(outer) === 'binary_expression' && tree.has(outer, 'in');
    return isBound || isTested || /pattern$|^formal_parameters$/.test(tree.type(outer));
  },
};

export function findShapes(tree: SyntaxTree): Shapes {
  const shapes: Shapes = { ...noShapes(), takes: findTakes(tree, RESULTS) };
  tree.scan(ROOT, (node, type) => {
    if (type === 'jsx_opening_element' || type === 'jsx_self_closing_element') shapes.tags.push(...readTag(tree, node));
    if (type === 'export_statement' && tree.has(node, 'default'))
      shapes.main = componentOf(tree, tree.children(node).at(-1)!);
    if (!/_declara(?:tion|tor)$|^method_definition$/.test(type)) return true;
    const at = tree.start(tree.field(node, 'name'));
    if (type === 'interface_declaration') shapes.types.set(at, shapeOfType(tree, node));
    if (type === 'type_alias_declaration') shapes.types.set(at, shapeOfType(tree, tree.field(node, 'value')));
    const isVariable = type === 'variable_declarator';
    const [value, annotation] = isVariable
      ? [tree.field(node, 'value'), tree.firstNamed(tree.field(node, 'type'))]
      : [node, NONE];
    const component = isOverloaded(tree, node) ? undefined : componentOf(tree, value, annotation);
    if (component) shapes.components.set(at, component);
    const keys = annotation === NONE && !isOverloaded(tree, node) ? resultOf(tree, value) : undefined;
    if (keys) shapes.results.set(at, keys);
    return true;
  });
  return shapes;
}

function isOverloaded(tree: SyntaxTree, node: Node): boolean {
  const statement = tree.type(tree.parent(node)) === 'export_statement' ? tree.parent(node) : node;
  let previous = tree.previous(statement);
  while (previous !== NONE && !tree.isNamed(previous)) previous = tree.previous(previous);
  return /^(?:function|method)_signature$/.test(tree.type(tree.unwrap(previous, /^export_statement$/)));
}

function resultOf(tree: SyntaxTree, value: Node): string[] | undefined {
  const wrapped = RESULT_WRAPPER.test(tree.text(calleeName(tree, value))) ? argumentsOf(tree, value) : [value];
  const func = wrapped.find((it) => FUNCTION.test(tree.type(it)));
  if (func === undefined || tree.has(func, 'get') || tree.has(func, '*')) return undefined;
  let declared = tree.firstNamed(tree.field(func, 'return_type'));
  if (declared === NONE) return returnedKeys(tree, func, RESULTS);
  if (tree.text(tree.field(declared, 'name')) === 'Promise')
    declared = argumentsOf(tree, declared, 'type_arguments')[0] ?? NONE;
  // The members of a named type are followed by the type.
  const { keys, isOpen } = shapeOfType(tree, declared);
  return tree.type(declared) === 'object_type' && !isOpen ? keys.map(({ name }) => name) : undefined;
}

/** Any function could be one. Only a tag shows that it is. */
function componentOf(tree: SyntaxTree, value: Node, annotation: Node = NONE): Component | undefined {
  if (annotation !== NONE) {
    const [props] = COMPONENT_TYPE.test(tree.text(tree.field(annotation, 'name')))
      ? argumentsOf(tree, annotation, 'type_arguments')
      : [];
    return props === undefined
      ? undefined
      : { declared: joined([shapeOfType(tree, props), CHILDREN]), taken: componentOf(tree, value)?.taken };
  }
  const wrapper = tree.text(calleeName(tree, value));
  if (COMPONENT_WRAPPER.test(wrapper)) {
    const [given = NONE] = argumentsOf(tree, value);
    const named = { declared: undefined, taken: undefined, wraps: tree.start(given) };
    const inner = tree.type(given) === 'identifier' ? named : componentOf(tree, given);
    const props = argumentsOf(tree, value, 'type_arguments')[Number(wrapper === 'forwardRef')];
    return props === undefined ? inner : { declared: shapeOfType(tree, props), taken: inner?.taken };
  }
  if (tree.type(value) === 'class_declaration') {
    const base = tree.child(tree.child(value, 'class_heritage'), 'extends_clause');
    const [props] = /(?:^|\.)(?:Pure)?Component$/.test(tree.text(tree.field(base, 'value')))
      ? argumentsOf(tree, base, 'type_arguments')
      : [];
    return props === undefined
      ? undefined
      : { declared: joined([shapeOfType(tree, props), CHILDREN]), taken: undefined };
  }
  if (!FUNCTION.test(tree.type(value))) return undefined;
  const [first] = parametersOf(tree, value);
  if (first === undefined) return { declared: undefined, taken: closed([]) };
  const { pattern, annotation: type } = parameterParts(tree, first);
  return { declared: type === NONE ? undefined : shapeOfType(tree, type), taken: shapeOfPattern(tree, pattern) };
}

function readTag(tree: SyntaxTree, node: Node): Tag[] {
  const name = tree.field(node, 'name');
  if (!/^[A-Z]|\./.test(tree.text(name))) return [];
  const attributes: Tag['attributes'] = tree.children(node, 'jsx_attribute').map((it) => {
    const key = keyName(tree, tree.firstNamed(it)) ?? tree.text(tree.firstNamed(it));
    return { name: key, at: tree.start(it), mayBeOther: FOR_THE_FRAMEWORK.test(key) };
  });
  if (tree.type(node) === 'jsx_opening_element')
    attributes.push({ name: 'children', at: tree.start(node), mayBeOther: true });
  const at = tree.start(name) + tree.text(name).lastIndexOf('.') + 1;
  return [{ name: tree.text(name), at, attributes, hasSpread: tree.has(node, 'jsx_expression') }];
}
