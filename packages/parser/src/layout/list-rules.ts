// Which nodes of each grammar are lists, and what becomes of one that loses its last item.
import type { Language } from '../dialects.ts';
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { ItemList } from './layout.ts';

export interface ListRule extends Partial<Pick<ItemList, 'hasCommas' | 'whenEmpty' | 'kind' | 'branchOf'>> {
  /** The field that the items fill. Default: every named child is one. */
  field?: string;
}

type Rules = Record<string, ListRule | ((tree: SyntaxTree, node: Node) => ListRule)>;

const BODY: ListRule = {};
const MEMBERS: ListRule = { kind: 'members' };
const GROUP: ListRule = { whenEmpty: 'goes' };
const ENTRIES: ListRule = { hasCommas: true };
const PARTS: ListRule = { hasCommas: true, whenEmpty: 'goes' };
const NAMES: ListRule = { ...PARTS, kind: 'names' };

const SCRIPT: Rules = {
  statement_block: BODY,
  class_body: MEMBERS,
  interface_body: MEMBERS,
  object_type: MEMBERS,
  lexical_declaration: PARTS,
  variable_declaration: PARTS,
  import_clause: PARTS,
  named_imports: NAMES,
  export_clause: NAMES,
  object_pattern: NAMES,
  object: ENTRIES,
  enum_body: ENTRIES,
};

export const LIST_RULES: Record<Language, Rules> = {
  typescript: SCRIPT,
  javascript: SCRIPT,
  python: {
    block: pythonBlock,
    import_statement: { ...PARTS, field: 'name' },
    import_from_statement: { ...NAMES, field: 'name' },
    list: (tree, node) => (isAddition(tree, node) ? PARTS : ENTRIES),
    tuple: (tree, node) => ({ ...(isAddition(tree, node) ? PARTS : ENTRIES), kind: 'tuple' }),
    expression_list: { ...PARTS, kind: 'tuple' },
  },
  go: {
    import_spec_list: GROUP,
    var_spec_list: GROUP,
    const_declaration: GROUP,
    type_declaration: GROUP,
    interface_type: BODY,
    statement_list: BODY,
    block: BODY,
  },
  rust: {
    declaration_list(tree, node) {
      const holder = tree.parent(node);
      const isInherent = tree.type(holder) === 'impl_item' && tree.field(holder, 'trait') === NONE;
      return isInherent || tree.type(holder) === 'foreign_mod_item' ? GROUP : BODY;
    },
    block: BODY,
    use_list: NAMES,
    enum_variant_list: ENTRIES,
  },
  java: {
    class_body: BODY,
    interface_body: BODY,
    annotation_type_body: BODY,
    enum_body_declarations: BODY,
    block: BODY,
    field_declaration: { ...PARTS, field: 'declarator' },
    constant_declaration: { ...PARTS, field: 'declarator' },
  },
  kotlin: {
    // An object expression must keep its braces.
    class_body: (tree, node) => (tree.type(tree.parent(node)) === 'object_literal' ? BODY : { whenEmpty: 'braces' }),
    enum_class_body: BODY,
    block: BODY,
  },
};

/** An `if` with no call in its conditions, as `if TYPE_CHECKING:` is, goes with the last of what it guards. */
function pythonBlock(tree: SyntaxTree, block: Node): ListRule {
  const holder = tree.parent(block);
  const statement = /^el(?:if|se)_clause$/.test(tree.type(holder)) ? tree.parent(holder) : holder;
  if (tree.type(statement) !== 'if_statement') return { whenEmpty: 'pass' };
  const clauses = [statement];
  for (let child = statement + 1; child < tree.after(statement); child = tree.after(child))
    if (tree.type(child) === 'elif_clause') clauses.push(child);
  const runsCode = clauses.some((it) => /\w\(|:=/.test(tree.text(tree.field(it, 'condition'))));
  return { whenEmpty: 'pass', ...(!runsCode && { branchOf: tree.start(statement) }) };
}

/** As in `__all__ += [...]` and `__all__.extend([...])`. */
function isAddition(tree: SyntaxTree, list: Node): boolean {
  return ['augmented_assignment', 'argument_list'].includes(tree.type(tree.parent(list)));
}
