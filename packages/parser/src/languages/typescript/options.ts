// The options of a Vue component or a Pinia store, whose methods the framework lends to an instance.
import { CALLED, type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { TOP_LEVEL, Use } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { type ScriptWalker, unwrapped } from './walker.ts';

export interface Options {
  literal: Node;
  /** The keys whose entries become members of the instance. */
  sections: string[];
  instance: Expr;
  /** What the declaration holds, given the literal's value. */
  declared(record: Expr): Expr;
}

const COMPONENT = /^(?:define(?:Nuxt)?Component|Vue\.(?:extend|defineComponent))$/;
/** With one of these, code or markup that is not in the file uses the instance. */
const BORROWS = new Set(['mixins', 'extends', 'template']);
/** The instance is looked into by a key that is not spelled out. */
const COMPUTED_KEY = /\b(?:_?this|vm|self|that)\s*(?:as any\))?(?:\?\.)?\[/;

/** Whether the file's template is in it, and sees only an instance that is made from options. */
export function hasOwnInstance(text: string): boolean {
  return !/<script\b[^>]*\ssetup\b|<template\b[^>]*\ssrc=/.test(text) && !COMPUTED_KEY.test(text);
}

/** The options that the value of the current definition is made from, if all that their instance has is written there. */
export function optionsIn(w: ScriptWalker, value: Node): Options | undefined {
  const { tree, build } = w;
  const { name, parent } = w.definitions[w.owner]!;
  const inner = unwrapped(tree, value);
  const isCall = tree.type(inner) === 'call_expression';
  const calleeNode = isCall ? tree.field(inner, 'function') : NONE;
  const callee = tree.type(calleeNode) === 'call_expression' ? '' : tree.text(calleeNode);
  const isStore = callee === 'defineStore' && !w.hasOwnInstance && !COMPUTED_KEY.test(tree.text(inner));
  const isComponent = w.hasOwnInstance && name === 'default' && (!isCall || COMPONENT.test(callee));
  if (parent !== TOP_LEVEL || !(isStore || isComponent)) return undefined;
  const literal = isCall ? (tree.children(tree.field(inner, 'arguments')).at(-1) ?? NONE) : inner;
  if (tree.type(literal) !== 'object') return undefined;
  const entries = new Map(tree.children(literal).map((it) => [keyName(w, it), tree.field(it, 'value')]));
  if (tree.has(literal, 'spread_element') || [...entries.keys()].some((it) => BORROWS.has(it))) return undefined;

  const isWritten = (key: string) => tree.type(entries.get(key) ?? NONE) === 'object';
  const sections = (isStore ? ['actions', 'getters'] : ['methods', 'computed']).filter(isWritten);
  const option = (key: string) => build.member(build.definition(w.owner), build.intern(key));
  const state = isStore && entries.has('state') ? [build.call(option('state'))] : [];
  const instance = build.record([...sections.map(option), ...state]);
  const use = build.field(build.intern(CALLED), build.function([], instance));
  return { literal, sections, instance, declared: (record) => (isStore ? build.record([record, use]) : record) };
}

/** A watcher's key names what it watches, or starts a path with it. */
export function readWatched(w: ScriptWalker, watchers: Node, instance: Expr): void {
  for (const entry of w.tree.children(watchers)) {
    const key = keyOf(w.tree, entry);
    const [name] = /^[\w$]+/.exec(keyName(w, entry)) ?? [];
    const offset = w.tree.start(key) + Number(w.tree.type(key) === 'string');
    if (name) w.referAt(w.build.member(instance, w.build.intern(name)), offset, Use.Value);
  }
}

/** What a name in the template means, if the instance has it. A component that borrows may have any name. */
export function instanceMember(w: ScriptWalker, name: string, borrows: boolean): Expr | undefined {
  const receiver = (w.hasOwnInstance ? w.lent.get(name) : undefined) ?? (borrows ? UNKNOWN : undefined);
  return receiver === undefined ? undefined : w.build.member(receiver, w.build.intern(name));
}

export function keyOf(tree: SyntaxTree, entry: Node): Node {
  return tree.field(entry, tree.type(entry) === 'pair' ? 'key' : 'name');
}

function keyName(w: ScriptWalker, entry: Node): string {
  return w.keyText(w.tree.type(entry) === 'shorthand_property_identifier' ? entry : keyOf(w.tree, entry));
}
