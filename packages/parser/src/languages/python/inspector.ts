// What edits and service links need to know of Python.

import { findOperations } from '../../execution/find-operations.ts';
import type { ExecutionRules } from '../../execution/rules.ts';
import { UNKNOWN } from '../../facts/expressions.ts';
import { ENTRIES, type ListRule, NAMES, PARTS } from '../../layout/list-rules.ts';
import type { Node, SyntaxTree } from '../../syntax/tree.ts';
import { isJoinedToText, stored, thrown, yielded } from '../../usage/flows.ts';
import { asAlias, asDeclaration, type Role } from '../../usage/occurrences.ts';
import { callAround, lastNameIn } from '../../usage/trace.ts';
import type { Inspector } from '../frontend.ts';
import { isPureCall } from './effects.ts';
import { REGIONS } from './regions/index.ts';
import { findShapes } from './shapes.ts';
import { SIGNATURES } from './signatures.ts';
import { SKETCH } from './sketch.ts';

const INERT = /^(?:import_\w+|global_statement)$/;
const INERT_OR_ANNOTATION = /^(?:import_\w+|global_statement|type)$/;

const EXECUTION: Omit<ExecutionRules, 'inert'> = {
  declarations: /^assignment$/,
  branches: /^(?:if_statement|match_statement|except_clause)$/,
  optional: /^(?:for|while|try|with)_statement$/,
  statements: /^(?:expression_statement|module|block)$/,
  captures: /^nonlocal_statement$/,
  actionOf(tree, node, type) {
    if (type === 'assignment' || type === 'named_expression') return 'binding';
    if (type === 'delete_statement') return 'write';
    if (type === 'raise_statement') return 'throw';
    if (type === 'assert_statement' || type === 'global_statement') return 'other';
    const isImport = type === 'import_statement' || type === 'import_from_statement';
    return isImport && tree.type(tree.parent(tree.parent(node))) === 'class_definition' ? 'other' : undefined;
  },
  isPureCall,
  newObjectNames: (tree, func) =>
    /^__(?:post_)?init__$/.test(tree.text(tree.field(func, 'name'))) ? ['self', 'super'] : [],
  timeOf(tree, node, type) {
    const condition = type === 'block' ? tree.text(tree.field(tree.parent(node), 'condition')) : '';
    return /^__name__\s*==\s*.__main__.$/.test(condition) ? 'program' : undefined;
  },
};

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
    block: blockRule,
    import_statement: { ...PARTS, field: 'name' },
    import_from_statement: { ...NAMES, field: 'name' },
    list: (tree, node) => (isAddition(tree, node) ? PARTS : ENTRIES),
    tuple: (tree, node) => ({ ...(isAddition(tree, node) ? PARTS : ENTRIES), kind: 'tuple' }),
    expression_list: { ...PARTS, kind: 'tuple' },
  },
  operations(tree) {
    const defersAnnotations = /^from __future__ import .*\bannotations\b/m.test(tree.source);
    return findOperations(tree, { ...EXECUTION, inert: defersAnnotations ? INERT_OR_ANNOTATION : INERT });
  },
  occurrences: {
    roleOf,
    // A docstring, unless it holds a doctest.
    roleInString: (tree, string) =>
      tree.type(tree.parent(string)) === 'expression_statement' && !tree.text(string).includes('>>>')
        ? { role: 'prose' }
        : undefined,
    strings: /^concatenated_string$/,
  },
  flows: {
    holders: {
      assignment: stored,
      raise_statement: thrown,
      yield: yielded,
      // As in `"%s" % (value, other)`.
      tuple: (tree, _, tuple) => (isJoinedToText(tree, tree.parent(tuple)) ? { into: 'text' } : undefined),
      dictionary_splat(tree, _, splat) {
        const call = callAround(tree, splat);
        return call && { into: 'arguments', ...call };
      },
    },
    transparent: /^parenthesized_expression$/,
  },
  shapes: findShapes,
  sketch: () => SKETCH,
  regions: REGIONS,
};

function roleOf(tree: SyntaxTree, name: Node, parent: Node): Role | undefined {
  const outer = tree.type(parent);
  if (outer === 'global_statement') return { role: 'global' };
  if (outer === 'aliased_import') return asAlias(tree, name);
  if (outer !== 'keyword_pattern' || name !== parent + 1)
    return asDeclaration(tree, name, /^function_definition$/, /^decorated_definition$/);
  const pattern = tree.parent(tree.parent(parent));
  return { role: 'argument', callee: lastNameIn(tree, tree.firstNamed(pattern)), first: UNKNOWN };
}

/** An `if` with no call in its conditions, as `if TYPE_CHECKING:` is, goes with the last of what it guards. */
function blockRule(tree: SyntaxTree, block: Node): ListRule {
  const holder = tree.parent(block);
  const statement = /^el(?:if|se)_clause$/.test(tree.type(holder)) ? tree.parent(holder) : holder;
  if (tree.type(statement) !== 'if_statement') return { whenEmpty: 'pass' };
  const clauses = [statement, ...tree.children(statement, 'elif_clause')];
  const runsCode = clauses.some((it) => /\w\(|:=/.test(tree.text(tree.field(it, 'condition'))));
  return { whenEmpty: 'pass', ...(!runsCode && { branchOf: tree.start(statement) }) };
}

/** As in `__all__ += [...]` and `__all__.extend([...])`. */
function isAddition(tree: SyntaxTree, list: Node): boolean {
  return ['augmented_assignment', 'argument_list'].includes(tree.type(tree.parent(list)));
}
