// `import` statements and `__all__`.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { PythonWalker } from './walker.ts';

const HOLDS_NAMES = /^(?:list|tuple|expression_list|binary_operator|parenthesized_expression|argument_list)$/;

export const importHandlers: Handlers<PythonWalker> = {
  import_statement(w, statement) {
    for (const entry of w.tree.fields(statement, 'name')) {
      bindImport(w, entry, dottedText(w, importedPath(w, entry)), '');
    }
  },
  import_from_statement(w, statement) {
    const { tree } = w;
    const specifier = dottedText(w, tree.field(statement, 'module_name'));
    const star = tree.child(statement, 'wildcard_import');
    if (star !== NONE) w.addImport(star, { specifier, name: '*', kind: kindOf(w) });
    for (const entry of tree.fields(statement, 'name')) {
      const path = importedPath(w, entry);
      // What a class body imports is a member, whose uses are not followed.
      w.refer(bindImport(w, entry, specifier, tree.text(path)), path, w.classBody ? Use.Value : Use.Import);
    }
  },
  future_import_statement() {},
};

/** The identifier that one entry of an import statement binds. */
export function importedAlias({ tree }: PythonWalker, entry: Node): Node {
  return tree.type(entry) === 'aliased_import' ? tree.field(entry, 'alias') : entry + 1;
}

/** Reads what is given to `__all__`. A part that is not written out becomes an export of `*`. */
export function readExportList(w: PythonWalker, list: Node): void {
  const { tree, build } = w;
  tree.scan(list, (node, type) => {
    if (HOLDS_NAMES.test(type)) return true;
    if (!tree.isNamed(node) || type === 'line_continuation') return false;
    const name = w.literalText(node);
    if (name === undefined) w.visit(node);
    const start = name === undefined ? tree.start(node) : w.contentStart(node);
    const value = name === undefined ? UNKNOWN : w.referAt(build.name(build.intern(name)), start, Use.Export);
    w.exports.push({ name: name ?? '*', value, start });
    return false;
  });
}

function importedPath({ tree }: PythonWalker, entry: Node): Node {
  return tree.type(entry) === 'aliased_import' ? entry + 1 : entry;
}

function dottedText({ tree }: PythonWalker, node: Node): string {
  return tree.text(node).replace(/[\s\\]/g, '');
}

function kindOf(w: PythonWalker) {
  return w.isTypeChecking ? 'type' : w.frame ? 'lazy' : 'runtime';
}

function bindImport(w: PythonWalker, entry: Node, specifier: string, name: string): Expr {
  const aliasNode = importedAlias(w, entry);
  const alias = w.isAtModuleLevel ? w.tree.text(aliasNode) : '';
  const imported = w.addImport(entry, { specifier, name, alias, kind: kindOf(w) });
  if (w.classBody) w.classBody.visible.set(w.name(aliasNode), [imported]);
  else if (!w.isAtModuleLevel) w.setLocalSymbol(w.name(aliasNode), imported);
  return imported;
}
