// What edits and service links need to know of TypeScript and JavaScript.

import { findOperations } from '../../execution/find-operations.ts';
import { isPlace } from '../../execution/paths.ts';
import type { ExecutionRules } from '../../execution/rules.ts';
import { BODY, ENTRIES, type ListRule, NAMES, PARTS } from '../../layout/list-rules.ts';
import type { Inspector } from '../frontend.ts';
import type { ComponentKind } from './components.ts';
import { FLOWS } from './flows.ts';
import { classifyMarkup } from './markup-occurrences.ts';
import { OCCURRENCES } from './occurrences.ts';
import { isPureCall } from './pure-calls.ts';
import { REGIONS } from './regions/index.ts';
import { findShapes } from './shapes/index.ts';
import { findComponentShapes } from './shapes/markup.ts';
import { SIGNATURES } from './signatures.ts';
import { SKETCH } from './sketch.ts';

const MEMBERS: ListRule = { kind: 'members' };

const EXECUTION: ExecutionRules = {
  declarations: /^variable_declarator$/,
  branches: /^(?:if_statement|switch_statement|catch_clause)$/,
  optional: /^(?:(?:try|with|for|for_in|while|do)_statement|ternary_expression|binary_expression)$/,
  inert:
    /^(?:import_\w+|export_clause|type_(?:annotation|arguments|parameters|alias_declaration)|interface_declaration|ambient_declaration)$/,
  statements: /^expression_statement$/,
  actionOf(tree, node, type) {
    if (type === 'throw_statement') return 'throw';
    if (type === 'using_declaration') return 'other';
    if (type === 'await_expression' || (type === 'for_in_statement' && tree.has(node, 'await'))) return 'await';
    if (type === 'update_expression' || (type === 'unary_expression' && tree.has(node, 'delete'))) return 'write';
    const isTag = tree.fieldName(node) === 'name' && tree.type(tree.parent(node)).startsWith('jsx');
    return isTag && isPlace(tree, node) ? 'read' : undefined;
  },
  isPureCall,
  newObjectNames: (tree, func) =>
    tree.text(tree.field(func, 'name')) === 'constructor' ? ['this', 'self', 'super'] : [],
  isGetter: (tree, func) => tree.has(func, 'get'),
  discards: (tree, node) => tree.type(node + 1) === 'void',
  timeOf(tree, node, type) {
    const parent = tree.parent(node);
    if (type === 'formal_parameters') return 'call';
    if (type === 'decorator') return tree.type(parent).endsWith('_parameter') ? 'definition' : undefined;
    const isField = tree.fieldName(node) === 'value' && tree.type(parent).endsWith('field_definition');
    return isField && !tree.has(parent, 'static') ? 'instance' : undefined;
  },
};

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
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
  },
  operations: (tree) => findOperations(tree, EXECUTION),
  occurrences: OCCURRENCES,
  flows: FLOWS,
  sketch: () => SKETCH,
  regions: REGIONS,
  shapes: findShapes,
};

export function componentInspector(kind: ComponentKind): Inspector {
  const classifyMasked = (text: string, word: string) => classifyMarkup(kind, text, word);
  return {
    ...inspector,
    occurrences: { ...OCCURRENCES, classifyMasked },
    shapes: (tree, text) => findComponentShapes(kind, tree, text),
  };
}
