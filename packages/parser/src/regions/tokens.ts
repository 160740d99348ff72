// Reads a statement token by token: its shape, and the locals, literals and returns that the shape leaves out.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { Literal, Return } from './regions.ts';
import type { RegionRules } from './rules.ts';
import type { Variables } from './variables.ts';

export interface Tokens {
  shape: string;
  /** The names that are locals. */
  names: Node[];
  literals: Literal[];
  returns: Return[];
}

const PUNCTUATION = /^[,;]$/;

export function readTokens(tree: SyntaxTree, rules: RegionRules, variables: Variables, statement: Node): Tokens {
  const found: Omit<Tokens, 'shape'> = { names: [], literals: [], returns: [] };
  const parts: string[] = [];
  const ends: Node[] = [];
  let readTo = tree.start(statement);
  const leaf = (node: Node, part: string) => {
    // A grammar may leave text between its tokens, as in the format of an interpolation.
    parts.push(tree.source.slice(readTo, tree.start(node)).trim(), part);
    readTo = tree.end(node);
    return false;
  };
  const visit = (node: Node, type: string): boolean => {
    for (; ends.length > 0 && ends.at(-1)! <= node; ends.pop()) parts.push(')');
    if (tree.isComment(node)) return leaf(node, '');
    // Commas count where they mark holes or part the clauses of a loop.
    if (PUNCTUATION.test(type)) return leaf(node, tree.isNamed(tree.previous(node)) ? '' : afterToken(tree, node));
    if (type === 'return_statement' && tree.ancestor(node, (it) => tree.is(it, 'function')) < statement)
      return readReturn(node);
    const literal = rules.literalOf(tree, node, type);
    if (literal) {
      found.literals.push({ ...placeOf(tree, rules, variables, node), ...literal });
      return leaf(node, `<${literal.type}>`);
    }
    if (variables.at(node)) {
      found.names.push(node);
      return leaf(node, rules.isSpelled(tree, node) ? `<local ${tree.text(node)}>` : '<local>');
    }
    if (tree.after(node) === node + 1 || tree.is(node, 'text')) return leaf(node, textOf(tree, node));
    parts.push(`(${type}`);
    ends.push(tree.after(node));
    return true;
  };
  const readReturn = (node: Node) => {
    const values = rules.returnedBy(tree, node);
    const firstOther = values.findIndex((it) => !rules.constant.test(tree.text(it)));
    const rest = firstOther < 0 ? [] : values.slice(firstOther);
    found.returns.push({
      ...tree.span(node),
      constants: values.slice(0, values.length - rest.length).map((it) => tree.text(it)),
      rest: rest[0] === undefined ? undefined : { start: tree.start(rest[0]), end: tree.end(rest.at(-1)!) },
      isPresent: rest.length === 1 && rules.isPresent(tree, rest[0]!),
    });
    parts.push('return');
    for (const value of rest) {
      readTo = tree.start(value);
      tree.scan(value, visit);
    }
    readTo = tree.end(node);
    return false;
  };
  tree.scan(statement, visit);
  return { ...found, shape: [...parts.filter(Boolean), ...ends.map(() => ')')].join(' ') };
}

function afterToken(tree: SyntaxTree, separator: Node): string {
  return /^[,;[]$/.test(tree.type(tree.previous(separator))) ? tree.type(separator) : '';
}

/** In markup, a line break and the indentation around it count as nothing but a break. */
function textOf(tree: SyntaxTree, node: Node): string {
  const text = tree.text(node);
  return tree.is(tree.parent(node), 'markup') ? text.replace(/\s*\n\s*/g, '\n') : text.replaceAll('\r\n', '\n');
}

function placeOf(tree: SyntaxTree, rules: RegionRules, variables: Variables, node: Node) {
  const text = tree.text(node);
  const span = { start: tree.end(node) - text.trimStart().length, end: tree.start(node) + text.trimEnd().length };
  let value = node;
  const isAlone = (it: Node) => tree.children(it).length === 1 && tree.text(it) === tree.text(value);
  const isJoined = (it: Node) =>
    tree.is(it, 'binary') && /^(?:\+|\|\||\?\?|or)$/.test(tree.text(tree.field(it, 'operator')));
  while (isAlone(tree.parent(value)) || isJoined(tree.parent(value))) value = tree.parent(value);
  const holder = tree.parent(value);
  const isLabelled = tree.is(holder, 'binding') || tree.is(holder, 'namedArgument');
  const target = isLabelled ? tree.firstNamed(holder) : NONE;
  const name = target === NONE || target === value ? NONE : tree.after(target) - 1;
  const label = tree.is(name, 'identifier') ? { ...tree.span(name), text: tree.text(name) } : undefined;
  if (!tree.is(holder, 'arguments')) return { ...span, label, argument: undefined };
  const [callee, all] = [tree.firstNamed(tree.parent(holder)), tree.children(holder)];
  const origin = rules.originOf(tree, callee, variables.read);
  const argument = { callee: origin, text: tree.text(callee), position: all.indexOf(value), count: all.length };
  return { ...span, label, argument };
}
