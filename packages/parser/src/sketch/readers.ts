// Readers for the forms that languages share, found by a node's kind.
import type { Kind, NodeKinds } from '../syntax/kinds.ts';
import { NONE, type Node } from '../syntax/tree.ts';
import type { RecordTerm, Term } from './sketch.ts';
import { NULL_TERM, type Readers, type Sketcher } from './sketcher.ts';

type Reader = (s: Sketcher, node: Node) => Term | undefined;

export const name = (s: Sketcher, node: Node): Term => s.name(s.text(node), s.tree.start(node));
export const list: Reader = (s, node) => ({ kind: 'list', items: s.readAll(node) });
/** A node that has the value of its first child, or of its last. */
export const first: Reader = (s, node) => s.readAll(node)[0];
export const last: Reader = (s, node) => s.readAll(node).at(-1);

export const conditional: Reader = (s, node) => {
  s.field(node, 'condition');
  return { kind: 'choice', options: [s.field(node, 'consequence'), s.field(node, 'alternative')] };
};

export const binary: Reader = (s, node) => {
  const sides = [s.field(node, 'left'), s.field(node, 'right')];
  const operator = operatorOf(s, node);
  if (operator === '+') return s.joined(node, sides);
  return ['||', '??', '?:', 'or'].includes(operator) ? { kind: 'choice', options: sides } : undefined;
};

export function assignment(s: Sketcher, node: Node): Term {
  const [target, value] = [s.field(node, 'left'), s.field(node, 'right')];
  s.assign(target, operatorOf(s, node) === '+=' ? s.joined(node, [target, value]) : value, node);
  return value;
}

export function string(s: Sketcher, node: Node, children = s.tree.children(node)): Term {
  const partOf = (child: Node) => {
    if (s.tree.is(child, 'interpolation')) return s.read(s.tree.firstNamed(child));
    return s.tree.is(child, 'text') ? s.text(child) : unescaped(s.text(child));
  };
  return s.joined(node, children.map(partOf));
}

/** `a["b"]` is `a.b`. */
export function subscript(s: Sketcher, object: Term, index: Node): Term {
  const key = s.read(index);
  const name = key.kind === 'text' && typeof key.parts[0] === 'string' ? key.parts[0] : '[]';
  return { kind: 'member', object, name, at: -1 };
}

/** What a loop over the value is given. */
export function elementOf(object: Term): Term {
  return { kind: 'member', object, name: '[]', at: -1 };
}

/** Named arguments, and what nodes of the type `spread` unpack among them, become one last record. */
export function readArguments(s: Sketcher, nodes: Node[], spread?: string): Term[] {
  const { tree } = s;
  const values: Term[] = [];
  const named: RecordTerm = { kind: 'record', fields: [], spreads: [], isArguments: true };
  for (const node of nodes) {
    const isSpread = tree.type(node) === spread;
    const mayBeNamed = tree.is(node, 'namedArgument');
    const value = s.read(isSpread || mayBeNamed ? (tree.children(node).at(-1) ?? NONE) : node);
    if (mayBeNamed && tree.has(node, '=')) named.fields.push(s.entry(tree.firstNamed(node), value));
    else (isSpread ? named.spreads : values).push(value);
  }
  return named.fields.length + named.spreads.length > 0 ? [...values, named] : values;
}

/** Reads the field `arguments`. */
export function call(s: Sketcher, node: Node, callee = s.read(s.tree.firstNamed(node)), spread?: string): Term {
  return s.call(node, callee, readArguments(s, s.tree.children(s.tree.field(node, 'arguments')), spread));
}

const BY_KIND: Partial<Record<Kind, Reader>> = {
  name,
  null: () => NULL_TERM,
  string,
  list,
  wrapper: first,
  member: (s, node) => s.member(s.read(s.tree.firstNamed(node)), s.tree.after(node) - 1),
  call,
  binary,
  assignment,
  return(s, node) {
    s.within?.returns.push(...s.readAll(node).slice(-1));
    return NULL_TERM;
  },
};

/** A language adds readers for its declarations, and replaces those that do not fit it. */
export function readersFor(kinds: NodeKinds): Readers {
  return Object.fromEntries(
    Object.entries(BY_KIND).flatMap(([kind, reader]) =>
      kinds[kind as Kind]!.split(/\s+/).map((type) => [type, reader]),
    ),
  );
}

function operatorOf({ tree }: Sketcher, node: Node): string {
  return tree.type(tree.after(tree.field(node, 'left')));
}

/** White space stays as long as it was written, so that offsets into the text hold. */
function unescaped(sequence: string): string {
  return /^\\[nrt\n]/.test(sequence) ? '  ' : sequence.replace(/^\\/, '');
}
