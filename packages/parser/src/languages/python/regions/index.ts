// How statements run in a Python function, and what ties them to it.
import type { Method, Origin, Test } from '../../../regions/regions.ts';
import { isTried, type NameReader, type RegionRules, UNKNOWN_ORIGIN } from '../../../regions/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';
import { accessOf, isDeclaredOuter } from './names.ts';

const LITERALS: Record<string, 'string' | 'integer' | 'float' | 'boolean'> = {
  string: 'string',
  integer: 'integer',
  float: 'float',
  true: 'boolean',
  false: 'boolean',
};
const HOLDS_VALUE =
  /^(?:argument_list|keyword_argument|assignment|pair|list|tuple|subscript|(?:binary|boolean|comparison)_operator|conditional_expression)$/;
const SEES_LOCALS = /^(?:locals|eval|exec|sys\._getframe|inspect\.(?:currentframe|stack))\(|^vars\(\)/;
const COMPILED = /@[\w.]*\b(?:n?jit|script|vectorize|kernel)\b/;

export const REGIONS: RegionRules = {
  accessOf,
  isSpelled(tree, name) {
    const field = tree.ancestor(name, (it) => tree.is(it, 'interpolation'));
    return tree.has(field, '=') || /_definition$|^dotted_name$|parameters?$/.test(tree.type(tree.parent(name)));
  },
  declaresByAssigning: true,
  closedScopes: /^class_definition$/,
  hoisted: undefined,
  isClosure: (tree, node, type) =>
    type === 'generator_expression' ? !isConsumed(tree, node) : tree.is(node, 'function') && !isSortKey(tree, node),
  statementsOf: (tree, node, type) => (type === 'block' ? tree.children(node) : undefined),
  pathsOf(tree, node, type) {
    if (/^(?:elif|else|except)_clause$/.test(type)) return [tree.child(node, 'block')];
    if (type === 'with_statement') return swallows(tree, node) ? undefined : [tree.field(node, 'body')];
    if (type === 'try_statement') return [tree.field(node, 'body'), ...tree.children(node, 'except_clause')];
    if (type !== 'if_statement' || !tree.has(node, 'else_clause')) return undefined;
    return [tree.field(node, 'consequence'), ...tree.fields(node, 'alternative')];
  },
  runBefore(tree, node) {
    const parent = tree.parent(node);
    const [outer, type] = [tree.type(parent), tree.type(node)];
    if (outer === 'try_statement') return type === 'else_clause' ? [tree.field(parent, 'body')] : [];
    if (type !== 'block') return [];
    return outer === 'for_statement' ? [tree.field(parent, 'left')] : tree.children(parent).filter((it) => it < node);
  },
  optional:
    /^(?:for_statement|boolean_operator|conditional_expression|elif_clause|except_clause|generator_expression|\w+_comprehension)$/,
  loops: /^(?:for|while)_statement$/,
  transparent: /^(?:block|if_statement|el(?:if|se)_clause)$/,
  exits: /^(?:return|raise|break|continue)_statement$/,
  isGuarded: (tree, node) => isTried(tree, node) || swallows(tree, tree.parent(node)),
  targetOf(tree, node, type) {
    if (type !== 'break_statement' && type !== 'continue_statement') return undefined;
    const isLoopBody = (it: Node) =>
      tree.fieldName(it) === 'body' && /^(?:for|while)_/.test(tree.type(tree.parent(it)));
    return tree.parent(tree.ancestor(node, isLoopBody));
  },
  traitOf(tree, node, type) {
    if (type === 'await' || (type === 'async' && !tree.is(tree.parent(node), 'function'))) return 'await';

    // A name with two underscores is spelled otherwise outside its class.
    return type === 'identifier' && /^(?:super$|__class__$|__(?!.*__$))/.test(tree.text(node)) ? 'receiver' : undefined;
  },
  obstacleOf(tree, node, type) {
    if (type === 'yield') return 'yields';
    if (/^(?:global|nonlocal|match)_statement$/.test(type)) return `has a ${tree.text(node + 1)} statement`;
    if (type !== 'identifier') return undefined;
    const access = accessOf(tree, node, type);
    const isWrite = access === 'write' || access === 'update';
    return isWrite && isDeclaredOuter(tree, node) ? `assigns ${tree.text(node)}, which is not local` : undefined;
  },
  obstacleAround(tree, func) {
    if (COMPILED.test(decoratorsOf(tree, func))) return 'is in a function that a decorator compiles';
    if (tree.some(func, (it, type) => type === 'call' && SEES_LOCALS.test(tree.text(it))))
      return 'is in a function that reads its locals by name';
    return tree.some(func, (it, type) => unbinds(tree, it, type))
      ? 'is in a function that deletes or matches locals'
      : undefined;
  },
  bindsReceiver: () => false,
  listsCaptures: () => false,
  methodOf,
  returnedBy: (tree, statement) => tree.children(statement),
  constant: /^(?:None|True|False|""|''|-?\d+|\[\]|\{\})$/,
  isPresent: (tree, value) =>
    /^(?:dictionary|expression_list|tuple|string)$/.test(tree.type(value)) ||
    (tree.is(value, 'call') &&
      /^(?:\w*Response\w*|redirect|render|render_template|jsonify)$/.test(tree.text(value + 1))),
  literalOf(tree, node, type) {
    if (!Object.hasOwn(LITERALS, type) || !HOLDS_VALUE.test(tree.type(tree.parent(node)))) return undefined;
    const isInside = tree.ancestor(node, (it) => tree.type(it) === 'type' || tree.is(it, 'interpolation')) !== NONE;
    if (isInside || tree.has(node, 'interpolation') || tree.text(node).includes('\n')) return undefined;
    return { type: LITERALS[type]!, text: tree.text(node), isInMarkup: false };
  },
  testsOf(tree, node): Test[] {
    const condition = tree.type(node) === 'assert_statement' ? tree.firstNamed(node) : tree.field(node, 'condition');
    return (tree.text(condition).match(/[\w.]+/g) ?? []).map((path) => ({ path, finding: 'kind' }));
  },
  originOf,
  valueOf(tree, name, read) {
    const holder = tree.parent(name);
    const annotation = tree.field(holder, 'type');
    if (annotation !== NONE) return { kind: 'type', text: tree.text(annotation), isWritten: true };
    return tree.type(holder) === 'assignment' ? originOf(tree, tree.field(holder, 'right'), read) : UNKNOWN_ORIGIN;
  },
  signatureOf(tree, node) {
    if (tree.type(node) !== 'function_definition') return undefined;
    const nameOf = (it: Node) => /^\w*/.exec(tree.text(it))![0];
    const names = tree.children(tree.field(node, 'parameters')).map(nameOf);
    const result = tree.text(tree.field(node, 'return_type'));
    return {
      parameters: names.filter((it) => !/^(?:self|cls)$/.test(it)).map((name) => ({ name, type: UNKNOWN_ORIGIN })),
      results: result ? [result] : [],
      isGeneric: tree.field(node, 'type_parameters') !== NONE,
    };
  },
};

function originOf(tree: SyntaxTree, node: Node, read: NameReader): Origin {
  const type = tree.type(node);
  if (type === 'identifier') return read(node);
  if (tree.is(node, 'wrapper')) return originOf(tree, tree.firstNamed(node), read);
  if (type === 'call')
    return { kind: 'call', callee: originOf(tree, node + 1, read), arguments: [], typeArguments: [] };
  if (/^(?:list|dictionary|set)(?:_comprehension)?$/.test(type))
    return { kind: 'operation', operator: 'literal', operands: [] };
  if (type !== 'attribute') return UNKNOWN_ORIGIN;
  const name = tree.field(node, 'attribute');
  return { kind: 'member', object: originOf(tree, node + 1, read), name: tree.text(name), offset: tree.start(name) };
}

function methodOf(tree: SyntaxTree, func: Node): Method | undefined {
  const whole = tree.type(tree.parent(func)) === 'decorated_definition' ? tree.parent(func) : func;
  const owner = tree.parent(tree.parent(whole));
  if (tree.type(owner) !== 'class_definition') return undefined;
  const name = tree.text(tree.field(func, 'name'));
  const decorators = decoratorsOf(tree, func);
  const isStatic = decorators.includes('@classmethod');
  // Without the usual pair of decorator and name, what the first parameter holds is not known.
  const first = /^\w*/.exec(tree.text(tree.firstNamed(tree.field(func, 'parameters'))))![0];
  if (first !== (isStatic ? 'cls' : 'self') || decorators.includes('@staticmethod')) return undefined;
  return { ...tree.span(whole), owner: String(owner), isStatic, isConstructor: name === '__init__' };
}

function decoratorsOf(tree: SyntaxTree, func: Node): string {
  return tree
    .children(tree.parent(func), 'decorator')
    .map((it) => tree.text(it))
    .join('\n');
}

/** Patterns bind names in ways that are not followed here, and `del` takes them away. */
function unbinds(tree: SyntaxTree, node: Node, type: string): boolean {
  if (type === 'case_pattern') return /(?<![\w."'])(?!_\b)[a-z_]\w*(?![\w.(="'])/.test(tree.text(node));
  return type === 'delete_statement' && /(?:^del|,)\s*\w+\s*(?:,|$)/.test(tree.text(node));
}

function swallows(tree: SyntaxTree, statement: Node): boolean {
  return /suppress|raises|ignore|catch/i.test(tree.text(tree.child(statement, 'with_clause')));
}

function isConsumed(tree: SyntaxTree, generator: Node): boolean {
  const call = tree.ancestor(generator, (it) => !tree.is(it, 'arguments'));
  return (
    tree.is(call, 'call') &&
    /\b(?:sum|any|all|min|max|next|join|list|set|dict|tuple|sorted|extend)$/.test(tree.text(call + 1))
  );
}

function isSortKey(tree: SyntaxTree, func: Node): boolean {
  return tree.type(tree.parent(func)) === 'keyword_argument' && tree.text(tree.parent(func) + 1) === 'key';
}
