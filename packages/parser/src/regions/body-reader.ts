// Describes runs of statements in one file's functions, as plain data.
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import { ControlFlow } from './control-flow.ts';
import { type Extent, localOf } from './locals.ts';
import type { Bodies, Holder, Place, Region, Signature, Statement, Trait } from './regions.ts';
import { type RegionRules, UNKNOWN_ORIGIN } from './rules.ts';
import { readTokens, type Tokens } from './tokens.ts';
import { isWrite, Variables } from './variables.ts';

const NO_FUNCTION = { parameters: [], results: undefined, isGeneric: false };

export class BodyReader implements Bodies {
  readonly #tree: SyntaxTree;
  readonly #text: string;
  readonly #rules: RegionRules;
  readonly #flow: ControlFlow;
  readonly #variables: Variables;
  readonly #statements = new Map<Statement, { node: Node; tokens: Tokens }>();
  readonly #byNode = new Map<Node, Statement>();

  constructor(tree: SyntaxTree, text: string, rules: RegionRules) {
    [this.#tree, this.#text, this.#rules] = [tree, text, rules];
    this.#flow = new ControlFlow(tree, rules);
    this.#variables = new Variables(tree, rules);
  }

  listsIn({ start, end }: Span): Statement[][] {
    const [tree, flow] = [this.#tree, this.#flow];
    const lists: Statement[][] = [];
    tree.scan(ROOT, (node) => {
      if (tree.end(node) <= start || tree.start(node) >= end) return false;
      const inside = flow.statementsOf(node)?.filter((it) => tree.start(it) >= start && tree.end(it) <= end) ?? [];
      const scope = tree.ancestor(
        node,
        (it) => tree.is(it, 'function') || !!this.#rules.closedScopes?.test(tree.type(it)),
      );
      if (inside.length > 0 && tree.is(scope, 'function')) lists.push(inside.map((it) => this.#statement(it)));
      return true;
    });
    return lists;
  }

  regionOf(first: Statement, last: Statement): Region {
    const [tree, rules, flow, variables] = [this.#tree, this.#rules, this.#flow, this.#variables];
    const extent = this.#extentOf(this.#statements.get(first)!.node, this.#statements.get(last)!.node);
    const { statements, completes, guard, func } = extent;
    const tokens = statements.map((it) => this.#statements.get(this.#statement(it))!.tokens);
    const names = tokens.flatMap((it) => it.names).map((node) => ({ node, ...variables.at(node)! }));
    const bindings = [...new Set(names.map(({ binding }) => binding))];
    const testsAfter = (node: Node) => rules.testsOf(tree, node, undefined, flow.completes);
    return {
      start: first.start,
      end: last.end,
      statements: statements.map((it) => tree.span(it)),
      locals: bindings.map((it) => localOf(extent, it)),
      uses: names.map(({ node, binding, mention }) => ({
        ...tree.span(node),
        local: bindings.indexOf(binding),
        isWrite: isWrite(mention),
        declares: mention.declares,
      })),
      literals: tokens.flatMap((it) => it.literals),
      returns: tokens.flatMap((it) => it.returns),
      ...this.#survey(extent),
      completes,
      endsFunction: flow.endsFunction(statements.at(-1)!),
      isGuarded: guard !== NONE,
      known: {
        before: flow
          .upTo(extent.first, ROOT)
          .filter((at) => tree.parent(at) !== ROOT)
          .flatMap((at) => [
            ...rules.testsOf(tree, tree.parent(at), at, flow.completes),
            ...flow.before(at).flatMap(testsAfter),
          ]),
        after: statements.flatMap(testsAfter),
      },
      function: this.#holder(func),
      places: this.#places(extent.first),
    };
  }

  signatureAt(offset: number): Signature | undefined {
    const [tree, rules, { read }] = [this.#tree, this.#rules, this.#variables];
    let name = NONE;
    tree.scan(ROOT, (node) => {
      if (tree.start(node) === offset && tree.is(node, 'identifier')) name = node;
      return tree.start(node) <= offset && offset < tree.end(node);
    });
    if (name === NONE) return undefined;
    return {
      value: rules.valueOf(tree, name, read),
      ...(rules.signatureOf(tree, tree.parent(name), read) ?? NO_FUNCTION),
    };
  }

  #statement(node: Node): Statement {
    if (!this.#byNode.has(node)) {
      const tokens = readTokens(this.#tree, this.#rules, this.#variables, node);
      const statement = { ...this.#tree.span(node), shape: tokens.shape };
      this.#byNode.set(node, statement);
      this.#statements.set(statement, { node, tokens });
    }
    return this.#byNode.get(node)!;
  }

  #extentOf(first: Node, last: Node): Extent {
    const [tree, rules, flow] = [this.#tree, this.#rules, this.#flow];
    const statements = flow.statementsOf(tree.parent(first))!.filter((it) => first <= it && it <= last);
    const func = flow.functionAround(first);
    const guard = flow.upTo(tree.parent(first), func).find((it) => rules.isGuarded(tree, it)) ?? NONE;
    const completes = statements.every(flow.completes);
    return { tree, rules, flow, statements, first, end: tree.after(last), func, completes, guard };
  }

  #survey(extent: Extent): Pick<Region, 'traits' | 'obstacle' | 'calls'> {
    const { tree, rules, flow, first, end, func } = extent;
    const traits = new Set<Trait>();
    const calls: Region['calls'] = [];
    let obstacle = this.#obstacleAround(extent);
    for (let node = first; node < end; node++) {
      const type = tree.type(node);
      obstacle ??= rules.obstacleOf(tree, node, type);
      const target = rules.targetOf(tree, node, type);
      if (target !== undefined && target < first) obstacle ??= `has a ${tree.text(node + 1)} that leaves it`;
      const trait = rules.traitOf(tree, node, type);
      const hides = (it: Node) => tree.is(it, 'function') && (trait !== 'receiver' || rules.bindsReceiver(tree, it));
      if (trait && !flow.upTo(node, func).some(hides)) traits.add(trait);
      if (tree.is(node, 'call') && flow.functionAround(node) === func)
        calls.push({ ...tree.span(node), callee: tree.text(tree.firstNamed(node)) });
    }
    return { traits, obstacle, calls };
  }

  #obstacleAround({ tree, rules, flow, first, statements, func }: Extent): string | undefined {
    const { start, end } = tree.span(func);
    const isDamaged = tree.flat.errors.some((offset) => start <= offset && offset <= end);
    const span = [tree.start(first), tree.end(statements.at(-1)!)];
    if (isDamaged || tree.source.slice(...span) !== this.#text.slice(...span))
      return 'has syntax that cannot be read in full';
    const functions = flow.upTo(func, ROOT).filter((it) => tree.is(it, 'function'));
    return functions.map((it) => rules.obstacleAround(tree, it)).find(Boolean);
  }

  #holder(func: Node): Holder {
    const [tree, rules] = [this.#tree, this.#rules];
    const functions = this.#flow.upTo(func, ROOT).filter((it) => tree.is(it, 'function'));
    const nameOf = (it: Node) => tree.text(tree.field(it, 'name')) || tree.text(tree.field(tree.parent(it), 'name'));
    const method = functions.find((it) => rules.methodOf(tree, it) || rules.bindsReceiver(tree, it));
    return {
      ...tree.span(func),
      name: functions.map(nameOf).find(Boolean) ?? '',
      isAsync: tree.has(func, 'async'),
      signature: { value: UNKNOWN_ORIGIN, ...(rules.signatureOf(tree, func, this.#variables.read) ?? NO_FUNCTION) },
      method: method === undefined ? undefined : rules.methodOf(tree, method),
    };
  }

  #places(first: Node): Place[] {
    const [tree, rules, flow] = [this.#tree, this.#rules, this.#flow];
    const places: Place[] = [];
    let [listsCaptures, hasOtherReceiver] = [false, false];
    for (const node of flow.upTo(first, ROOT)) {
      const list = tree.parent(node);
      listsCaptures ||= tree.is(node, 'function') && rules.listsCaptures(tree, node);
      hasOtherReceiver ||= tree.is(node, 'function') && rules.bindsReceiver(tree, node);
      const isLocal = tree.is(list, 'block') && flow.functionAround(list) !== NONE;
      if (isLocal || list === ROOT)
        places.push({ ...tree.span(node), list: tree.span(list), isLocal, listsCaptures, hasOtherReceiver });
    }
    return places;
  }
}
