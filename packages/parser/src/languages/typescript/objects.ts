// Object literals. The methods of one that a declaration names are symbols.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { DefinitionFlag } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { unwrapAccessor } from './classes.ts';
import { hasEffect } from './effects.ts';
import { readFunction } from './functions.ts';
import { keyOf, optionsIn, readWatched } from './options.ts';
import { readMemberName } from './types.ts';
import { FUNCTION_VALUES, type NamedObject, type ScriptWalker, unwrapped } from './walker.ts';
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
      if (named?.sections && w.tree.text(keyOf(w.tree, entry)) === 'watch')
        readWatched(w, w.tree.field(entry, 'value'), named.instance!);
      const kind = named && memberKind(w.tree, entry);
      // A lent object is one member, which has a getter and a setter.
      if (kind) return readMember(w, entry, named.isLent ? 'method' : kind, expected, named);
      return readEntry(w, entry, expected, keepsData);
    });
    const record = w.build.record(entries.filter((entry) => entry !== NOTHING));
    if (named) named.value = record;
    return record;
  },
};

/** Reads the value of the current variable. If that is an object literal, or is made from options, their methods become symbols. */
export function readNamedValue(w: ScriptWalker, value: Node, isDeclared: boolean, read: () => Expr): Expr {
  const options = isDeclared ? undefined : optionsIn(w, value);
  if (!options) {
    nameObject(w, value, isDeclared);
    return read();
  }
  const named: NamedObject = { isTyped: false, instance: options.instance, sections: options.sections };
  w.namedObjects.set(options.literal, named);
  read();
  return options.declared(named.value ?? UNKNOWN);
}

function nameObject(w: ScriptWalker, value: Node, isDeclared: boolean): void {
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

/** A `field` is an inner object with methods. Plain data is no symbol. */
function memberKind(tree: SyntaxTree, entry: Node, depth = 0): 'method' | 'field' | undefined {
  if (tree.type(keyOf(tree, entry)) !== 'property_identifier') return undefined;
  const value = tree.field(entry, 'value');
  if (value === NONE || FUNCTION_VALUES.has(tree.type(value)) || isWrappedFunction(tree, value)) return 'method';
  const entries = depth < MAX_DEPTH ? tree.children(literalIn(tree, value)) : [];
  return entries.some((it) => memberKind(tree, it, depth + 1)) ? 'field' : undefined;
}

function readMember(w: ScriptWalker, entry: Node, kind: 'method' | 'field', expected: Expr, holder: NamedObject): Expr {
  const { tree, build } = w;
  const { isTyped, instance, isLent } = holder;
  const nameNode = keyOf(tree, entry);
  const value = tree.field(entry, 'value');
  const func = value === NONE ? entry : FUNCTION_VALUES.has(tree.type(value)) ? value : NONE;
  const wanted = build.implied(expected, tree.text(nameNode));
  const self = instance ?? (isTyped ? expected : w.selfOfObject(w.owner));
  if (isLent) w.lent.set(tree.text(nameNode), self);
  const count = w.definitions.length;
  const index = w.defineOrExtend({
    kind,
    node: entry,
    nameNode,
    body: func === NONE ? value : tree.field(func, 'body'),
    flags:
      (isTyped ? DefinitionFlag.Override : 0) |
      (isLent ? DefinitionFlag.Lent : 0) |
      (kind === 'method' && func === NONE && hasEffect(tree, value) ? DefinitionFlag.Effect : 0),
  });
  w.within(index, (definition) => {
    if (kind === 'field') nameInnerObject(w, tree.text(nameNode), value, holder);
    const read = () => unwrapAccessor(w, entry, readFunction(w, func, wanted));
    const isBound = func !== NONE && tree.type(func) !== 'arrow_function';
    const held = isBound ? w.withSelf(self, read) : w.visit(value, wanted);
    definition.value = index < count ? build.union(definition.value, held) : held;
  });
  return build.field(w.name(nameNode), build.definition(index));
}

function nameInnerObject(w: ScriptWalker, key: string, value: Node, holder: NamedObject): void {
  const { isTyped, instance, sections } = holder;
  const isLent = sections?.includes(key) ?? false;
  // A watcher may be an object with a handler. Any other inner object is its own `this`.
  if (instance !== undefined && (isLent || key === 'watch' || !sections))
    w.namedObjects.set(literalIn(w.tree, value), { isTyped, instance, isLent });
  else nameObject(w, value, isTyped);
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
