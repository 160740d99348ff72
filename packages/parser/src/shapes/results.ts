// Finds the keys of the literals that functions return, and the keys that callers take from a result.
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { Take } from './shapes.ts';

export interface ResultRules {
  isFunction(type: string): boolean;
  /** Looks through what does not change a value, such as parentheses and `await`. */
  unwrap(tree: SyntaxTree, node: Node): Node;
  /** Empty for a null. Undefined unless it is a literal whose keys are all written out. */
  keysOf(tree: SyntaxTree, value: Node): string[] | undefined;
  /** The last name of what a call calls; `NONE` for any other node. */
  calleeOf(tree: SyntaxTree, node: Node): Node;
  /** The keys that a node reads from one of its children. */
  readBy(tree: SyntaxTree, node: Node): { object: Node; keys: Omit<Take, 'callee'>[] } | undefined;
  /** The name and the value of a node that gives a variable one. */
  assignedBy(tree: SyntaxTree, node: Node): { name: Node; value: Node } | undefined;
  /** Whether a use of a variable may give its value more keys, or bind the name anew. */
  mayChange(tree: SyntaxTree, use: Node): boolean;
}

/** Undefined unless every value that the function returns is a literal or a null, and one is a literal. */
export function returnedKeys(tree: SyntaxTree, func: Node, rules: ResultRules): string[] | undefined {
  const body = tree.field(func, 'body');
  const values = /block$/.test(tree.type(body)) ? [] : [body];
  let yields = false;
  tree.scan(values.length > 0 ? NONE : body, (node, type) => {
    if (type === 'return_statement' && tree.firstNamed(node) !== NONE) values.push(tree.firstNamed(node));
    yields ||= type === 'yield';
    return !rules.isFunction(type);
  });
  const lists = values.map((it) => rules.keysOf(tree, rules.unwrap(tree, it)));
  const keys = lists.flatMap((it) => it ?? []);
  return yields || lists.includes(undefined) || keys.length === 0 ? undefined : [...new Set(keys)];
}

/** From the call itself, or from a variable that holds its result and nothing else. */
export function findTakes(tree: SyntaxTree, rules: ResultRules): Take[] {
  const takes: Take[] = [];
  const scopeOf = (node: Node) =>
    Math.max(
      tree.ancestor(node, (it) => rules.isFunction(tree.type(it))),
      ROOT,
    );
  const takeFrom = (object: Node, callee: Node) => {
    const outer = tree.ancestor(object, (it) => rules.unwrap(tree, it) !== object);
    const read = rules.readBy(tree, outer);
    if (read && rules.unwrap(tree, read.object) === object)
      takes.push(...read.keys.map((it) => ({ ...it, callee: tree.start(callee) })));
  };
  const uses = new Map<string, Node[]>();
  const variables: { name: Node; callee: Node }[] = [];
  tree.scan(ROOT, (node, type) => {
    if (type.includes('identifier')) uses.get(tree.text(node))?.push(node) ?? uses.set(tree.text(node), [node]);
    if (rules.calleeOf(tree, node) !== NONE) takeFrom(node, rules.calleeOf(tree, node));
    const assigned = rules.assignedBy(tree, node);
    const callee = assigned ? rules.calleeOf(tree, rules.unwrap(tree, assigned.value)) : NONE;
    if (callee !== NONE) variables.push({ name: assigned!.name, callee });
    return true;
  });
  for (const { name, callee } of variables) {
    const scope = scopeOf(name);
    const others = (uses.get(tree.text(name)) ?? []).filter(
      (it) => it !== name && it > scope && it < tree.after(scope),
    );
    if (!others.some((it) => rules.mayChange(tree, it))) for (const it of others) takeFrom(it, callee);
  }
  return takes;
}
