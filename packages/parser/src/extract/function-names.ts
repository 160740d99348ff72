// What to call a function, from the place in which it is written.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';

export interface FunctionName {
  /** Its own name, what it is bound to, or the call that takes it. May be empty. */
  name: string;
  /** It has a name, or handles a named route or event: it is read by itself, and not as a step of the code around it. */
  standsAlone: boolean;
}

/** As in `memo(forwardRef(...))`. */
const MAX_WRAPPING_CALLS = 3;
const MAX_NAME_LENGTH = 60;
const TYPE_ARGUMENTS = /<.*>$/s;
const CALLEE = /(?:[\p{L}_$][\p{L}\d_$]*\.)?[\p{L}_$][\p{L}\d_$]*$/u;
/** `useCallback` and `React.memo` may give a function back. `items.map` runs it there and then. */
const WRAPPER = /^(?:\p{Lu}[^.]*\.)?[^.]+$/u;

export function nameFunction(tree: SyntaxTree, func: Node): FunctionName {
  const own = tree.field(func, 'name');
  if (own !== NONE) return { name: tree.text(own), standsAlone: true };
  let name = '';
  for (let value = func, calls = 0; calls <= MAX_WRAPPING_CALLS; calls++) {
    value = withWrappers(tree, value);
    const place = tree.parent(value);
    const target = tree.is(place, 'binding') ? targetOf(tree, place) : value;
    if (target !== value) return { name: shortText(tree, target).replace(/:\s.*/, ''), standsAlone: true };
    const call = tree.is(place, 'arguments') ? tree.parent(place) : place;
    const list = call === place ? argumentsBefore(tree, call, value) : place;
    if (list === NONE) break;
    const from = Math.max(tree.start(call), tree.start(list) - MAX_NAME_LENGTH);
    const written = tree.source.slice(from, tree.start(list)).replace(TYPE_ARGUMENTS, '').trimEnd();
    const [callee = ''] = CALLEE.exec(written) ?? [];
    const first = argumentValue(tree, tree.firstNamed(list));
    if (list !== value && tree.is(first, 'string'))
      return { name: `${callee}(${shortText(tree, first)})`, standsAlone: true };
    name ||= callee && `${callee}(…)`;
    if (callee !== written || !WRAPPER.test(callee)) break;
    value = call;
  }
  return { name, standsAlone: false };
}

function targetOf(tree: SyntaxTree, binding: Node): Node {
  const named = tree.field(binding, 'name');
  return named === NONE ? tree.firstNamed(binding) : named;
}

/** For a lambda that follows its call: the call's other arguments, or else the lambda. */
function argumentsBefore(tree: SyntaxTree, call: Node, lambda: Node): Node {
  const callee = tree.firstNamed(call);
  if (!tree.is(call, 'call') || callee === lambda) return NONE;
  const candidates = [...tree.children(call), ...(tree.is(callee, 'call') ? tree.children(callee) : [])];
  return candidates.find((child) => tree.is(child, 'arguments')) ?? lambda;
}

/** The outermost node that holds nothing but this one. */
function withWrappers(tree: SyntaxTree, node: Node): Node {
  let outer = node;
  for (let up = tree.parent(outer); up !== NONE && isMere(tree, up, outer); up = tree.parent(up)) outer = up;
  return outer;
}

function isMere(tree: SyntaxTree, parent: Node, child: Node): boolean {
  if (tree.is(parent, 'arguments') || tree.is(parent, 'block') || tree.firstNamed(parent) !== child) return false;
  // One token may follow, such as a closing bracket.
  return tree.is(parent, 'wrapper') || tree.after(parent) - tree.after(child) <= 1;
}

function argumentValue(tree: SyntaxTree, node: Node): Node {
  return tree.is(node, 'namedArgument') ? tree.firstNamed(node) : node;
}

function shortText(tree: SyntaxTree, node: Node): string {
  const start = tree.start(node);
  return tree.source.slice(start, Math.min(tree.end(node), start + MAX_NAME_LENGTH)).replace(/\s+/g, ' ');
}
