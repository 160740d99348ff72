// What every named declaration shares: its scope, its visibility, its decorators and its docstring.
import type { Declaration } from '../../extract/walker.ts';
import { type Definition, DefinitionFlag, type Visibility } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { PythonWalker } from './walker.ts';

/** Defines a name, and binds it in the module, class or function that is being read. */
export function defineName(w: PythonWalker, declaration: Declaration): number {
  const { namespace } = w;
  const name = w.name(declaration.nameNode);
  const text = w.build.names[name]!;
  const index = w.define(declaration, {
    name: declaration.name,
    visibility: namespace ? visibilityOf(text) : 'private',
    flags:
      (declaration.flags ?? 0) | (!namespace ? DefinitionFlag.Local : isSpecial(text) ? DefinitionFlag.Implicit : 0),
  });
  const definition = w.build.definition(index);
  if (!namespace) {
    w.setLocalSymbol(name, definition);
    return index;
  }
  namespace.symbols.set(name, index);
  // A class body may still mean the earlier definitions of a name, as after `if` and `else`.
  if (!namespace.visible.get(name)?.push(definition)) namespace.visible.set(name, [definition]);
  return index;
}

export function visibilityOf(name: string): Visibility {
  return name.startsWith('_') && !isSpecial(name) ? 'private' : 'public';
}

/** The statement of a function or a class, with its decorators. */
export function declarationOf({ tree }: PythonWalker, node: Node): Pick<Declaration, 'node' | 'nameNode' | 'body'> {
  const holder = tree.parent(node);
  return {
    node: tree.type(holder) === 'decorated_definition' ? holder : node,
    nameNode: tree.field(node, 'name'),
    body: tree.field(node, 'body'),
  };
}

/** The expressions after each `@`. */
export function decoratorsOf({ tree }: Pick<PythonWalker, 'tree'>, statement: Node): Node[] {
  const isDecorated = tree.type(statement) === 'decorated_definition';
  return isDecorated ? tree.children(statement, 'decorator').map((it) => tree.firstNamed(it)) : [];
}

/** Reads the decorators into the definition, and sets the span of its docstring and the end of its signature. */
export function readHeader(w: PythonWalker, definition: Definition, node: Node, decorators: readonly Node[]): void {
  const { tree } = w;
  for (const decorator of decorators) {
    w.visit(decorator);
    const name = tree.text(tree.type(decorator) === 'call' ? decorator + 1 : decorator).replace(/\([\s\S]*\)/, '');
    if (!definition.decorators.includes(name)) definition.decorators = [...definition.decorators, name];
  }
  definition.signatureEnd = Math.min(definition.signatureEnd, tree.start(tree.child(node, ':')));
  const docstring = docstringOf(w, tree.field(node, 'body'));
  if (docstring === NONE) return;
  definition.docStart = tree.start(docstring);
  definition.docEnd = tree.end(docstring);
}

function docstringOf({ tree }: PythonWalker, body: Node): Node {
  const statement = tree.firstNamed(body);
  return tree.type(statement) === 'expression_statement' && tree.type(statement + 1) === 'string'
    ? statement + 1
    : NONE;
}

/** Python and its standard library call `__dunder__` and `_sunder_` names themselves. */
function isSpecial(name: string): boolean {
  return name.length > 2 && name.startsWith('_') && name.endsWith('_') && name.startsWith('__') === name.endsWith('__');
}
