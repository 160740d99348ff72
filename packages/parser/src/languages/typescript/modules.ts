// `import` and `export` statements.
import type { Handlers } from '../../extract/walker.ts';
import { Expressions, Op, Want } from '../../facts/expressions.ts';
import { type ImportKind, TOP_LEVEL, Use } from '../../facts/facts.ts';
import { References } from '../../facts/tables.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { exportValue } from './assignments.ts';
import type { ScriptWalker } from './walker.ts';

export const moduleHandlers: Handlers<ScriptWalker> = {
  import_statement: readImport,
  export_statement: readExport,
  import_alias(w, node) {
    const [nameNode = NONE, target = NONE] = w.tree.children(node);
    w.within(w.defineStatement({ kind: 'variable', node, nameNode }), (definition) => {
      definition.value = w.visit(target);
    });
  },
};

/** TypeScript drops an import whose names are used as types alone, so it loads nothing at run time. */
export function markErasedImports(w: ScriptWalker): void {
  const expressions = new Expressions({ expressions: w.build.rows.view(), names: w.build.names });
  const references = new References(w.references.view());
  const values = new Set<string>();
  for (let at = 0; at < references.count; at++) {
    const expr = references.expr(at);
    const isValue = expressions.op(expr) === Op.Name && expressions.want(expr) !== Want.Type;
    if (isValue && !w.typePositions.has(references.offset(at))) values.add(expressions.name(expr));
  }
  for (const binding of w.imports) {
    const isJsxFactory = w.hasJsx && /^(React|h|jsx)$/.test(binding.alias);
    if (binding.alias && binding.kind === 'runtime' && !values.has(binding.alias) && !isJsxFactory)
      binding.kind = 'type';
  }
}

/** `export { a }` and `module.exports = { a }` make `a` as public as `export` before it does. */
export function markListedExports(w: ScriptWalker): void {
  const { build } = w;
  const listed = new Set(
    w.exports
      .filter(({ value }) => build.op(value) === Op.Name)
      .map(({ value }) => build.names[build.operand(value, 0)]),
  );
  for (const definition of w.definitions) {
    if (definition.parent === TOP_LEVEL && listed.has(definition.name)) definition.visibility = 'public';
  }
}

function kindOf({ tree, isAmbient }: ScriptWalker, ...nodes: Node[]): ImportKind {
  return isAmbient || nodes.some((node) => tree.has(node, 'type') || tree.has(node, 'typeof')) ? 'type' : 'runtime';
}

function readImport(w: ScriptWalker, statement: Node): void {
  const { tree } = w;
  const clause = tree.firstNamed(statement);
  const source = tree.field(tree.type(clause) === 'import_require_clause' ? clause : statement, 'source');
  const specifier = w.literalText(source) ?? '';
  const count = w.imports.length;
  w.isModule ||= w.owner === TOP_LEVEL;
  const bind = (node: Node, name: string, nameNode: Node, aliasNode: Node) => {
    const binding = w.addImport(node, {
      specifier,
      name,
      alias: tree.text(aliasNode),
      kind: kindOf(w, statement, node),
    });
    w.refer(binding, nameNode, Use.Import);
  };
  for (const part of clause === source ? [] : tree.children(clause)) {
    const type = tree.type(part);
    if (type === 'identifier') bind(part, tree.type(clause) === 'import_clause' ? 'default' : '', part, part);
    if (type === 'namespace_import') bind(part, '', tree.firstNamed(part), tree.firstNamed(part));
    for (const named of type === 'named_imports' ? tree.children(part, 'import_specifier') : []) {
      const name = tree.field(named, 'name');
      bind(named, w.keyText(name), name, tree.field(named, 'alias') === NONE ? name : tree.field(named, 'alias'));
    }
  }
  if (w.imports.length === count) w.addImport(statement, { specifier, kind: kindOf(w, statement) });
}

function readExport(w: ScriptWalker, statement: Node): void {
  const { tree } = w;
  const declaration = tree.field(statement, 'declaration');
  const value = tree.has(statement, '=') ? tree.firstNamed(statement) : tree.field(statement, 'value');
  w.isModule ||= w.owner === TOP_LEVEL;
  if (declaration !== NONE) w.visit(declaration);
  else if (value !== NONE && w.owner !== TOP_LEVEL) w.visit(value);
  else if (value !== NONE) exportValue(w, tree.has(statement, '=') ? '=' : 'default', value, statement, NONE);
  else if (!tree.has(statement, 'namespace')) readExportList(w, statement);
}

function readExportList(w: ScriptWalker, statement: Node): void {
  const { tree } = w;
  const specifier = w.literalText(tree.field(statement, 'source'));
  const entries = tree.children(tree.child(statement, 'export_clause'), 'export_specifier');
  for (const entry of entries) {
    const name = tree.field(entry, 'name');
    const alias = tree.field(entry, 'alias');
    const value =
      specifier === undefined
        ? w.freeName(w.name(name), Want.Any)
        : w.addImport(entry, { specifier, name: w.keyText(name), kind: kindOf(w, statement, entry) });
    w.refer(value, name, w.owner === TOP_LEVEL ? Use.Export : Use.Value);
    if (w.owner === TOP_LEVEL) w.addExport(w.keyText(alias === NONE ? name : alias), value, entry);
  }
  if (specifier === undefined || entries.length > 0) return;
  const namespace = tree.child(statement, 'namespace_export');
  const module = w.addImport(statement, { specifier, kind: kindOf(w, statement) });
  if (w.owner !== TOP_LEVEL || tree.has(statement, 'export_clause')) return;
  w.addExport(namespace === NONE ? '*' : w.keyText(tree.after(namespace) - 1), module, statement);
}
