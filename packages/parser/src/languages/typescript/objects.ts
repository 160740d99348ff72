// Object literals. The methods of one that a declaration names are symbols.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { unwrapAccessor } from './classes.ts';
import { hasEffect } from './effects.ts';
import { readFunction } from './functions.ts';
import { readMemberName } from './types.ts';
import { FUNCTION_VALUES, type ScriptWalker, unwrapped } from './walker.ts';
import { isWrappedFunction } from './wrappers.ts';

const SEALS = /^Object\.(?:freeze|seal)$/;
const TYPE_TAG = /@(?:type|satisfies|implements)\b/;
/** Objects lie no deeper than this in one that is written by hand. */
const MAX_DEPTH = 8;
/** The keys of a longer table of plain data would only bloat the facts. */
const MAX_KEYS = 50;

export const objectHandlers: Handlers<ScriptWalker> = {
  object(w, node, expected) {
    const named = w.namedObjects.get(node);
    const written = w.tree.children(node);
    const keepsData =
      named !== undefined && (written.length <= MAX_KEYS || written.some((it) => memberKind(w.tree, it)));
    const entries = written.map((entry) => {
      const kind = named && memberKind(w.tree, entry);
      if (kind) return readMember(w, entry, kind, expected, named.isTyped);
      return readEntry(w, entry, expected, keepsData);
    });
    return w.build.record(entries.filter((entry) => entry !== NOTHING));
  },
};

/** Call before reading the value of the current definition. If that is an object literal, its methods become symbols. */
export function nameObject(w: ScriptWalker, value: Node, isDeclared: boolean): void {
  const { tree } = w;
  const literal = literalIn(tree, value);
  if (literal === NONE) return;
  const { docStart, docEnd } = w.definitions[w.owner]!;
  let isTyped = isDeclared || TYPE_TAG.test(tree.source.slice(docStart, docEnd));
  for (let at = literal; at !== value; ) {
    at = tree.parent(at);
    isTyped ||= /^(?:as|satisfies)_/.test(tree.type(at)) && !tree.has(at, 'const');
    isTyped ||= tree.field(at, 'type_arguments') !== NONE;
  }
  w.namedObjects.set(literal, { isTyped });
}

function literalIn(tree: SyntaxTree, value: Node): Node {
  let inner = unwrapped(tree, value);
  if (tree.type(inner) === 'call_expression' && SEALS.test(tree.text(tree.field(inner, 'function'))))
    inner = unwrapped(tree, tree.firstNamed(tree.field(inner, 'arguments')));
  return tree.type(inner) === 'object' ? inner : NONE;
}

function keyOf(tree: SyntaxTree, entry: Node): Node {
  return tree.field(entry, tree.type(entry) === 'pair' ? 'key' : 'name');
}

/** A `field` is an inner object with methods. Plain data is no symbol. */
function memberKind(tree: SyntaxTree, entry: Node, depth = 0): 'method' | 'field' | undefined {
  if (tree.type(keyOf(tree, entry)) !== 'property_identifier') return undefined;
  const value = tree.field(entry, 'value');
  if (value === NONE || FUNCTION_VALUES.has(tree.type(value)) || isWrappedFunction(tree, value)) return 'method';
  const entries = depth < MAX_DEPTH ? tree.children(literalIn(tree, value)) : [];
  return entries.some((it) => memberKind(tree, it, depth + 1)) ? 'field' : undefined;
}

function readMember(w: ScriptWalker, entry: Node, kind: 'method' | 'field', expected: Expr, isTyped: boolean): Expr {
  const { tree, build } = w;
  const nameNode = keyOf(tree, entry);
  const value = tree.field(entry, 'value');
  const func = value === NONE ? entry : FUNCTION_VALUES.has(tree.type(value)) ? value : NONE;
  const wanted = build.implied(expected, tree.text(nameNode));
  const self = isTyped ? expected : w.selfOfObject(w.owner);
  const count = w.definitions.length;
  const index = w.defineOrExtend({
    kind,
    node: entry,
    nameNode,
    body: func === NONE ? value : tree.field(func, 'body'),
    flags:
      (isTyped ? DefinitionFlag.Override : 0) |
      (kind === 'method' && func === NONE && hasEffect(tree, value) ? DefinitionFlag.Effect : 0),
  });
  w.within(index, (definition) => {
    if (kind === 'field') nameObject(w, value, isTyped);
    const read = () => unwrapAccessor(w, entry, readFunction(w, func, wanted));
    const isBound = func !== NONE && tree.type(func) !== 'arrow_function';
    const held = isBound ? w.withSelf(self, read) : w.visit(value, wanted);
    definition.value = index < count ? build.union(definition.value, held) : held;
  });
  return build.field(w.name(nameNode), build.definition(index));
}

function readEntry(w: ScriptWalker, entry: Node, expected: Expr, keepsData: boolean): Expr {
  const { tree, build } = w;
  const type = tree.type(entry);
  if (type === 'shorthand_property_identifier') return build.field(w.name(entry), w.visit(entry));
  if (type !== 'pair' && type !== 'method_definition')
    return w.visit(type === 'spread_element' ? tree.firstNamed(entry) : entry);

  const name = readMemberName(w, entry, keyOf(tree, entry));
  if (type === 'method_definition') {
    const method = w.withSelf(expected, () => readFunction(w, entry, build.implied(expected, name)));
    return build.field(build.intern(name), unwrapAccessor(w, entry, method));
  }
  const node = tree.field(entry, 'value');
  const takesContext =
    FUNCTION_VALUES.has(tree.type(node)) || tree.type(node) === 'object' || tree.type(node) === 'array';
  const value = w.visit(node, takesContext ? build.implied(expected, name) : UNKNOWN);
  if (value !== OUTSIDE) return build.field(build.intern(name), value);
  // Anything may be assigned to it later, so only its key is kept.
  return keepsData ? build.field(build.intern(name), NOTHING) : NOTHING;
}
