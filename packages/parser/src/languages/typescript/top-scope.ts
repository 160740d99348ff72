// What the names at the top of a file stand for, read from its tree alone: an import, a constant or something else.
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';

export type Binding =
  /** `name` is empty for a default import and for the whole module. */
  | { kind: 'import'; specifier: string; name: string }
  /** `value` is the initialiser, or the declaration of a function or a class. */
  | { kind: 'constant'; value: Node }
  | { kind: 'other' };

export interface TopScope {
  bindings: ReadonlyMap<string, Binding>;
  /** Has an `import` or an `export` statement. */
  isEsModule: boolean;
}

const scopes = new WeakMap<SyntaxTree, TopScope>();

export function topScopeOf(tree: SyntaxTree): TopScope {
  if (!scopes.has(tree)) scopes.set(tree, readTopScope(tree));
  return scopes.get(tree)!;
}

function readTopScope(tree: SyntaxTree): TopScope {
  const bindings = new Map<string, Binding>();
  let isEsModule = false;
  for (const statement of tree.children(ROOT)) {
    const type = tree.type(statement);
    isEsModule ||= type === 'import_statement' || type === 'export_statement';
    const declaration = type === 'export_statement' ? tree.field(statement, 'declaration') : statement;
    if (type === 'import_statement') bindNames(tree, statement, tree.field(statement, 'source'), bindings);
    else if (/^(?:class|function|generator_function)_declaration$/.test(tree.type(declaration))) {
      bindings.set(tree.text(tree.field(declaration, 'name')), { kind: 'constant', value: declaration });
    }
    for (const declarator of tree.children(declaration, 'variable_declarator')) {
      const [name, value] = [tree.field(declarator, 'name'), tree.field(declarator, 'value')];
      const callee = tree.field(value, 'function');
      const isRequire = tree.type(callee) === 'identifier' && tree.text(callee) === 'require';
      if (tree.type(name) === 'identifier' && !isRequire && tree.has(declaration, 'const')) {
        bindings.set(tree.text(name), { kind: 'constant', value });
      } else bindNames(tree, name, isRequire ? tree.firstNamed(tree.field(value, 'arguments')) : NONE, bindings);
    }
  }
  return { bindings, isEsModule };
}

/** Binds each name in an import statement or a pattern. `source` is the string that names their module, if any. */
function bindNames(tree: SyntaxTree, holder: Node, source: Node, bindings: Map<string, Binding>): void {
  const specifier = tree.type(source) === 'string' ? tree.text(source).slice(1, -1) : undefined;
  const bind = (alias: Node, name: string) =>
    bindings.set(
      tree.text(alias),
      specifier === undefined ? { kind: 'other' } : { kind: 'import', specifier, name: name === 'default' ? '' : name },
    );
  tree.scan(holder, (node, type) => {
    if (type === 'import_specifier') {
      bind(tree.children(node).at(-1)!, tree.text(tree.field(node, 'name')));
      return false;
    }
    if (type === 'shorthand_property_identifier_pattern') bind(node, tree.text(node));
    else if (type === 'identifier') bind(node, tree.text(tree.field(tree.parent(node), 'key')));
    return true;
  });
}
