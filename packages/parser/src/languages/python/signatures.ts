// The parameters, calls and local variables of Python.
import { parameterBinding, patternAround } from '../../signatures/nodes.ts';
import type { Binding, NameForm, ParameterNodes, SignatureRules } from '../../signatures/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

const KINDS: Record<string, ParameterNodes['kind']> = {
  list_splat_pattern: 'rest',
  dictionary_splat_pattern: 'keywords',
  positional_separator: 'end of positional',
  keyword_separator: 'start of named',
};
const EFFECT = /^(?:call|await|yield|named_expression|list_splat|for_in_clause)$/;
const PURE_CALLEE = /^(?:len|str|int|float|bool|repr|isinstance|type|range)$/;
const OWN_CLASS = /^(?:cls|type\(self\)|self\.__class__)$/;
const PATTERN = /^(?:pattern_list|(?:tuple|list|list_splat|dictionary_splat)_pattern|as_pattern_target)$/;
const NAMES_NO_VARIABLE = /^(?:keyword_argument name|attribute attribute)$/;

export const SIGNATURES: SignatureRules = {
  frame: ['f(', '\n)'],
  functionAt: (tree, node, type) =>
    type === 'function_definition'
      ? {
          list: tree.field(node, 'parameters'),
          names: [tree.field(node, 'name')],
          body: tree.field(node, 'body'),
          group: blockOf(tree, node),
        }
      : undefined,
  parameterOf,
  callAt(tree, node, type) {
    if (type !== 'call') return undefined;
    const [written, list] = [tree.field(node, 'function'), tree.field(node, 'arguments')];
    return {
      callee: tree.is(written, 'member') ? tree.field(written, 'attribute') : written,
      list,
      isOneArgument: tree.type(list) === 'generator_expression',
      constructs: OWN_CLASS.test(tree.text(written)) ? 'actual' : undefined,
    };
  },
  spreads: { list: 'list_splat', keywords: 'dictionary_splat' },
  isEffect: (tree, node, type) => EFFECT.test(type) && !PURE_CALLEE.test(tree.text(tree.field(node, 'function'))),
  namesAt: (tree, node, type) => type === 'identifier' && formOf(tree, node),
  bindingOf,
  writeOf: (tree, name) => (isTarget(tree, patternAround(tree, name, isPatternPart)) ? 'assigned' : undefined),
};

function blockOf(tree: SyntaxTree, definition: Node): Node {
  return tree.ancestor(definition, (it) => tree.type(it) !== 'decorated_definition');
}

function parameterOf(tree: SyntaxTree, nodes: Node[], index: number): ParameterNodes {
  const node = nodes.find((it) => !tree.is(it, 'filler'))!;
  const pattern = tree.unwrap(node, /_parameter$/);
  const kind = KINDS[tree.type(pattern)] ?? (index === 0 && takesReceiver(tree, node) ? 'receiver' : 'plain');
  const name = tree.unwrap(pattern, /_splat_pattern$/);
  return { kind, name, type: tree.field(node, 'type'), default: tree.field(node, 'value') };
}

function takesReceiver(tree: SyntaxTree, parameter: Node): boolean {
  const method = tree.parent(tree.parent(parameter));
  const isStatic = tree.children(tree.parent(method), 'decorator').some((it) => tree.text(it) === '@staticmethod');
  return tree.type(scopeAround(tree, method)) === 'class_definition' && !isStatic;
}

/** The function or the class in whose body a node stands. */
function scopeAround(tree: SyntaxTree, node: Node): Node {
  const isScope = (it: Node) => tree.is(it, 'function') || tree.type(it) === 'class_definition';
  return tree.ancestor(node, (it) => isScope(it) && tree.start(tree.field(it, 'body')) <= tree.start(node));
}

function formOf(tree: SyntaxTree, name: Node): NameForm | false {
  const parent = tree.parent(name);
  const type = tree.type(parent);
  if (NAMES_NO_VARIABLE.test(`${type} ${tree.fieldName(name)}`)) return false;
  if (type === 'keyword_pattern' || type === 'dotted_name') {
    if (name !== parent + 1 || type === 'keyword_pattern') return false;
    if (/^module_name$/.test(tree.fieldName(parent)) || tree.type(tree.parent(parent)) === 'aliased_import')
      return false;
    return tree.type(tree.parent(parent)).startsWith('import') ? 'unsure' : 'plain';
  }
  // `f"{name=}"` prints the name.
  const interpolation = tree.ancestor(name, (it) => tree.is(it, 'interpolation') || tree.is(it, 'block'));
  if (tree.is(interpolation, 'interpolation') && tree.has(interpolation, '=')) return 'unsure';
  const isAttribute = () =>
    tree.type(scopeAround(tree, name)) === 'class_definition' &&
    isTarget(tree, patternAround(tree, name, isPatternPart));
  return isAttribute() ? 'unsure' : 'plain';
}

function isPatternPart(tree: SyntaxTree, node: Node): boolean {
  const parent = tree.parent(node);
  const isInTarget = tree.is(parent, 'list') && tree.type(tree.parent(parent)) === 'as_pattern_target';
  return PATTERN.test(tree.type(parent)) || isInTarget;
}

function isTarget(tree: SyntaxTree, pattern: Node): boolean {
  const [type, field] = [tree.type(tree.parent(pattern)), tree.fieldName(pattern)];
  if (field === 'left') return /^(?:(?:augmented_)?assignment|for_statement)$/.test(type);
  if (field === 'name') return /^(?:named_expression|(?:function|class)_definition)$/.test(type);
  return (
    field === 'alias' || (type === 'dotted_name' && tree.type(tree.parent(tree.parent(pattern))).startsWith('import'))
  );
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const pattern = patternAround(tree, name, isPatternPart);
  const parent = tree.parent(pattern);
  const list = tree.type(parent).endsWith('_parameter') && pattern === parent + 1 ? tree.parent(parent) : parent;
  if (/^(?:lambda_)?parameters$/.test(tree.type(list))) return parameterBinding(tree, tree.parent(list));
  if (tree.type(parent) === 'for_in_clause' && tree.fieldName(pattern) === 'left')
    return inComprehension(tree, tree.parent(parent));
  const holder = isTarget(tree, pattern) ? scopeAround(tree, name) : NONE;
  if (!tree.is(holder, 'function') || isDeclaredOutside(tree, holder, tree.text(name))) return undefined;
  const isAlone = pattern === name && tree.type(parent) === 'assignment' && !tree.has(parent, 'assignment');
  const statement = isAlone && tree.type(tree.parent(parent)) === 'expression_statement' ? tree.parent(parent) : NONE;
  return { holder, scope: [tree.span(tree.field(holder, 'body'))], statement };
}

/** What the first clause goes through is evaluated outside. */
function inComprehension(tree: SyntaxTree, holder: Node): Binding {
  const outside = tree.span(tree.field(tree.child(holder, 'for_in_clause'), 'right'));
  const { start, end } = tree.span(holder);
  return {
    holder,
    scope: [
      { start, end: outside.start },
      { start: outside.end, end },
    ],
  };
}

function isDeclaredOutside(tree: SyntaxTree, func: Node, name: string): boolean {
  const declares = (node: Node, type: string) =>
    /^(?:global|nonlocal)_statement$/.test(type) && tree.children(node).some((it) => tree.text(it) === name);
  const body = tree.field(func, 'body');
  return /\b(?:global|nonlocal)\b/.test(tree.text(body)) && tree.some(body, declares, (it) => tree.is(it, 'function'));
}
