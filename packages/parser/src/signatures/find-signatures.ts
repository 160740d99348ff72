// Finds a file's lists of parameters and of arguments, by its language's rules.
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import { describeExpression } from './expressions.ts';
import { type Item, ListReader } from './lists.ts';
import { findLocals } from './locals.ts';
import type { CallNodes, FunctionNodes, SignatureRules } from './rules.ts';
import type {
  ArgumentSyntax,
  BracketList,
  CallSyntax,
  FunctionSyntax,
  ParameterSyntax,
  Signatures,
} from './signatures.ts';

export function findSignatures(tree: SyntaxTree, text: string, rules: SignatureRules): Signatures {
  const reader = new Reader(tree, text, rules);
  const functions: FunctionSyntax[] = [];
  const calls: CallSyntax[] = [];
  tree.scan(ROOT, (node, type) => {
    if (!tree.isNamed(node)) return false;
    const [declared, called] = [rules.functionAt(tree, node, type), rules.callAt(tree, node, type)];
    if (declared && declared.list !== NONE) functions.push(reader.function(node, declared));
    if (called) calls.push(reader.call(called));
    if (called?.through) calls.push(reader.call({ ...called, callee: called.through, passesReceiver: 'always' }));
    return true;
  });
  return { functions, calls: calls.sort((a, b) => a.callee - b.callee), ...findLocals(tree, text, rules) };
}

class Reader {
  readonly #tree: SyntaxTree;
  readonly #text: string;
  readonly #rules: SignatureRules;
  readonly #lists: ListReader;

  constructor(tree: SyntaxTree, text: string, rules: SignatureRules) {
    this.#tree = tree;
    this.#text = text;
    this.#rules = rules;
    this.#lists = new ListReader(tree, text, rules);
  }

  function(
    node: Node,
    { list, isBare, names, body, group, generic = NONE, hasDeclaredType = false }: FunctionNodes,
  ): FunctionSyntax {
    const tree = this.#tree;
    const read = isBare ? this.#listOfOne(list, tree.span(list), false) : this.#lists.read(list);
    const generics = tree.children(generic);
    return {
      ...tree.span(node),
      names: names.filter((it) => it !== NONE).map((it) => tree.start(it)),
      group: group ?? node,
      parameters: { ...read, items: read.items.map((item, index) => this.#parameter(item, index)) },
      hasBody: body !== NONE,
      hasDeclaredType,
      typeParameters: generics.flatMap((it) => /^(?:const\s+)?('?\w+)/.exec(tree.text(it).trim())?.[1] ?? []),
    };
  }

  call({ callee, list, before = callee, isOneArgument, trailing = NONE, ...call }: CallNodes): CallSyntax {
    const tree = this.#tree;
    const [start, end] = [tree.start(list) + 1, tree.end(list) - 1];
    const absent = { start: tree.end(before), end: tree.end(before), hasBrackets: false, items: [] };
    const read =
      list === NONE ? absent : isOneArgument ? this.#listOfOne(list, { start, end }, true) : this.#lists.read(list);
    return {
      callee: tree.start(callee),
      constructs: call.constructs,
      passesReceiver: call.passesReceiver,
      arguments: { ...read, items: read.items.map((it) => ({ ...this.#argument(it), needsBrackets: isOneArgument })) },
      trailing: trailing === NONE ? undefined : this.#argument({ ...tree.span(trailing), nodes: [trailing] }),
    };
  }

  #listOfOne(node: Node, span: Span, hasBrackets: boolean): BracketList<Item> {
    return { ...span, hasBrackets, items: [{ ...span, nodes: [node] }] };
  }

  #parameter({ start, end, nodes }: Item, index: number): ParameterSyntax {
    const tree = this.#tree;
    const found = this.#rules.parameterOf(tree, nodes, index, this.#text.slice(start, tree.start(nodes[0]!)));
    const { kind = 'plain', name, type = NONE, default: value = NONE } = found;
    return {
      start,
      end,
      kind,
      name: this.#text.slice(tree.start(name), tree.end(name)),
      nameStart: tree.is(name, 'identifier') ? tree.start(name) : undefined,
      type: type === NONE ? undefined : tree.span(type),
      default: value === NONE ? undefined : describeExpression(tree, this.#rules, [value], tree.span(value)),
      isOptional: value !== NONE || (found.isOptional ?? false),
      isField: found.isField ?? false,
    };
  }

  #argument({ start, end, nodes }: Item): ArgumentSyntax {
    const tree = this.#tree;
    const [first] = nodes as [Node];
    const isWrapped = tree.is(first, 'namedArgument');
    const isNamed = isWrapped && tree.has(first, '=');
    const values = isWrapped ? tree.children(first).slice(-1) : nodes;
    const valueStart = isNamed ? start + /^[^=]*=\s*/.exec(this.#text.slice(start, end))![0].length : start;
    const { list, keywords } = this.#rules.spreads;
    const type = tree.type(values[0] ?? NONE);
    return {
      start,
      end,
      name: isNamed ? this.#text.slice(tree.start(first + 1), tree.end(first + 1)) : undefined,
      spread: type === list ? 'list' : type === keywords ? 'keywords' : undefined,
      value: describeExpression(tree, this.#rules, values, { start: valueStart, end }),
    };
  }
}
