// What part a word plays in TypeScript and JavaScript.

import { UNKNOWN } from '../../facts/expressions.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import {
  asAlias,
  asDeclaration,
  calleeBefore,
  type KeyOwner,
  type OccurrenceRules,
  pairOf,
} from '../../usage/occurrences.ts';
import { lastNameIn, valueAt } from '../../usage/trace.ts';

const DECLARATIONS =
  /^(?:function|method|abstract_method|generator_function|property|public_field|field)_(?:declaration|definition|signature)$/;
const MOCKS = /^(?:jest|vi|mock)\.(?:mock|doMock|unstable_mockModule|module)$/;
const TITLED = /^(?:describe|it|test|suite|bench|Deno\.test)(?:\.\w+)?$/;

export const OCCURRENCES: OccurrenceRules = {
  roleOf(tree, name, parent) {
    const [type, outer, holder] = [tree.type(name), tree.type(parent), tree.parent(parent)];
    if (type === 'shorthand_property_identifier')
      return { role: 'shorthand', start: tree.start(name), owner: ownerOf(tree, parent) };
    if (type === 'shorthand_property_identifier_pattern') return { role: 'shorthand-pattern', start: tree.start(name) };
    if (outer === 'import_specifier' || outer === 'export_specifier') return asAlias(tree, name);
    if (outer === 'pair' || outer === 'pair_pattern') {
      const [key = NONE, side = NONE] = tree.children(parent);
      const pair = pairOf(tree, name, key, side, tree.type(side) === 'assignment_pattern' ? side + 1 : side);
      return name === key ? { role: 'key', pair, owner: ownerOf(tree, holder) } : { role: 'name', pair };
    }
    const isEntry = /^(?:object|object_type)$/.test(tree.type(holder)) && tree.fieldName(name) === 'name';
    if (isEntry || outer === 'jsx_attribute') return { role: 'key', owner: ownerOf(tree, holder) };
    return asDeclaration(tree, name, DECLARATIONS, /^(?:export_statement|ambient_declaration)$/);
  },
  roleInString(tree, string, word) {
    const [holder, field, callee] = [tree.parent(string), tree.fieldName(string), calleeBefore(tree, string)];
    if (field === 'key' && tree.type(tree.parent(holder)) === 'object' && tree.text(string).slice(1, -1) === word)
      return { role: 'key', owner: ownerOf(tree, tree.parent(holder)) };
    if (field === 'source' || callee === 'require' || callee === 'import') return 'specifier';
    return tree.type(holder) === 'expression_statement' || TITLED.test(callee) ? { role: 'prose' } : undefined;
  },
  placeOf(tree, string) {
    const holder = tree.parent(string);
    if (tree.text(tree.field(holder, 'operator')) === 'in')
      return { place: 'other', object: valueAt(tree, tree.field(holder, 'right')) };
    // As in `Pick<T, 'a' | 'b'>`.
    const list = tree.ancestor(string, (it) => !/^(?:literal|union)_type$/.test(tree.type(it)));
    const isPicked = tree.is(list, 'typeArguments') && /^(?:Pick|Omit)$/.test(tree.text(tree.previous(list)));
    return isPicked ? { place: 'picked', object: valueAt(tree, tree.firstNamed(list)) } : undefined;
  },
  roleInToken: (tree, token) => (tree.type(token) === 'jsx_text' ? { role: 'prose' } : undefined),
  // The text of a template literal type.
  strings: /^string_fragment$/,
};

/** `holder` is what has the entries. A pattern has no owner, as its keys are references. */
function ownerOf(tree: SyntaxTree, holder: Node): KeyOwner | undefined {
  const type = tree.type(holder);
  if (type.startsWith('jsx_')) return { kind: 'tag', name: lastNameIn(tree, tree.field(holder, 'name')) };
  if (type !== 'object') return type === 'object_type' ? { kind: 'type' } : undefined;
  const list = tree.ancestor(holder, (it) => tree.is(it, 'arguments') || tree.type(it) === 'object');
  const isMock = MOCKS.test(tree.text(tree.field(tree.parent(list), 'function')));
  const mocked = isMock ? tree.text(tree.firstNamed(list)).replace(/^(?:import\()?["'`]|["'`]\)?$/g, '') : undefined;
  // What only `satisfies` a type keeps its own, so the code that reads its keys is not bound to that type.
  const keepsType = tree.ancestor(holder, (it) => tree.type(it) === 'satisfies_expression') !== NONE;
  return { kind: 'literal', expected: keepsType ? UNKNOWN : (tree.trace?.get(holder)?.expected ?? UNKNOWN), mocked };
}
