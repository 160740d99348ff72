// Finds the parts of each function in a tree, and the declaration that holds it.
import { nameFunction } from '../extract/function-names.ts';
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { Forms, FunctionForm, ParameterForm } from './forms.ts';
import { listTokens } from './tokens.ts';

export function findForms(tree: SyntaxTree, text: string): Forms {
  const functions: FunctionForm[] = [];
  tree.scan(ROOT, (node) => {
    const body = tree.is(node, 'function') ? bodyOf(tree, node) : NONE;
    if (body !== NONE) functions.push(formOf(tree, node, body));
    return true;
  });
  return { tokens: listTokens(tree, text), functions };
}

function bodyOf(tree: SyntaxTree, func: Node): Node {
  return tree.children(func).find((it) => tree.fieldName(it) === 'body' || tree.is(it, 'body')) ?? NONE;
}

function formOf(tree: SyntaxTree, func: Node, body: Node): FunctionForm {
  const spanOf = (node: Node | undefined) => (node === undefined || node === NONE ? undefined : tree.span(node));
  const children = tree.children(func);
  const inField = (pattern: RegExp) => children.find((it) => pattern.test(tree.fieldName(it)));
  const list = inField(/^parameters?$/) ?? children.find((it) => tree.is(it, 'parameters'));
  const isBare = list !== undefined && tree.is(list, 'identifier');
  const receiver = tree.firstNamed(tree.field(func, 'receiver'));
  const first = tree.firstNamed(tree.firstNamed(body));
  const hasDocstring = tree.is(first, 'string') && tree.text(tree.parent(first)) === tree.text(first);
  return {
    ...tree.span(func),
    ...declarationOf(tree, func),
    label: nameFunction(tree, func).name,
    receiver: receiver === NONE ? undefined : parameterOf(tree, receiver),
    typeParameters: spanOf(inField(/^type_parameters$/)),
    list: spanOf(list),
    parameters: (isBare ? [list] : tree.children(list ?? NONE)).map((it) => parameterOf(tree, it)),
    result: spanOf(inField(/^(?:return_type|result|type)$/)),
    body: tree.span(body),
    docstring: hasDocstring && tree.is(body, 'block') ? tree.span(first) : undefined,
    returns: tree.some(
      body,
      (it) => tree.is(it, 'return') && tree.firstNamed(it) !== NONE,
      (it) => tree.is(it, 'function'),
    ),
  };
}

function parameterOf(tree: SyntaxTree, node: Node): ParameterForm {
  const spanOf = (field: string) => (tree.field(node, field) === NONE ? undefined : tree.span(tree.field(node, field)));
  return { ...tree.span(node), type: spanOf('type'), value: spanOf('value') ?? spanOf('right') };
}

type Declared = Pick<FunctionForm, 'declaration' | 'standing' | 'name' | 'wrapper' | 'decorators'>;

function declarationOf(tree: SyntaxTree, func: Node): Declared {
  const { binding, name, wrapper } = bindingOf(tree, func);
  let node = binding;
  while (name !== NONE && holdsOnly(tree, tree.parent(node), node)) node = tree.parent(node);
  const parent = tree.parent(node);
  const decorators = decoratorsOf(tree, node, name === NONE ? func : name);
  const start = Math.min(tree.start(node), decorators[0]?.start ?? tree.start(node));
  const standing = name === NONE ? 'other' : parent === ROOT ? 'top' : tree.is(parent, 'block') ? 'statement' : 'other';
  const nameSpan = name === NONE ? undefined : tree.span(name);
  return { declaration: { start, end: tree.end(node) }, standing, name: nameSpan, wrapper, decorators };
}

/** The function itself if it has a name or none, or else the declaration of the variable that holds it. */
function bindingOf(tree: SyntaxTree, func: Node): { binding: Node; name: Node; wrapper: string } {
  const list = tree.parent(func);
  const isWrapped = tree.is(list, 'arguments') && tree.firstNamed(list) === func;
  let value = isWrapped ? tree.parent(list) : func;
  if (tree.is(tree.parent(value), 'pattern') && tree.children(tree.parent(value)).length === 1)
    value = tree.parent(value);
  const binding = tree.parent(value);
  const target = tree.unwrap(tree.firstNamed(binding), /_list$/);
  const isDeclared = tree.is(binding, 'binding') && !tree.is(binding, 'assignment') && tree.fieldName(target) !== 'key';
  const named = tree.field(binding, 'name') === NONE ? target : tree.field(binding, 'name');
  if (isDeclared && named !== func && tree.is(named, 'identifier'))
    return { binding, name: named, wrapper: isWrapped ? tree.text(tree.firstNamed(tree.parent(list))) : '' };
  return { binding: func, name: tree.field(func, 'name'), wrapper: '' };
}

function holdsOnly(tree: SyntaxTree, parent: Node, child: Node): boolean {
  if (parent <= ROOT || tree.is(parent, 'block') || tree.is(parent, 'arguments')) return false;
  const isAlone = tree.children(parent).every((it) => it === child || tree.is(it, 'decorator'));
  return isAlone && /^\s*;?$/.test(tree.source.slice(tree.end(child), tree.end(parent)));
}

/** Some grammars keep them inside the declaration, and others before it. */
function decoratorsOf(tree: SyntaxTree, declaration: Node, name: Node): Span[] {
  const spans: Span[] = [];
  for (let it = tree.previous(declaration); tree.is(it, 'decorator'); it = tree.previous(it))
    spans.unshift(tree.span(it));
  for (let it = declaration; it < name; it = tree.is(it, 'decorator') ? tree.after(it) : it + 1)
    if (tree.is(it, 'decorator')) spans.push(tree.span(it));
  return spans;
}
