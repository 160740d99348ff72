// The cognitive complexity and the length of each function, in one pass and without recursion.
import type { FunctionMeasure } from '../facts/facts.ts';
import { lineAt } from '../facts/lines.ts';
import { NONE, type Node, SyntaxTree } from '../syntax/tree.ts';
import { FlowRole, flowRoles } from './flow-roles.ts';
import { nameFunction } from './function-names.ts';

/** Most functions are smaller than this in both ways, and under any useful limit. The facts leave them out. */
const MIN_COMPLEXITY = 2;
const MIN_STATEMENTS = 3;
const MAX_GUARD = { lines: 4, length: 400 };
const LEAVES = /^if\b(?![\s\S]*\b(?:if|else|elif|for|while)\b)[\s\S]*\b(?:return|continue|break|throw|raise)\b/;
/** With so many callbacks that have no branch, a function lists them, as in a builder's notation. */
const MIN_DECLARED = 3;

/** Outer functions come before those inside them. */
export function measureFunctions(tree: SyntaxTree, text: string, lineStarts: Int32Array): FunctionMeasure[] {
  // Names are read from the text as it was before any mask.
  return new Measurer(new SyntaxTree(text, tree.flat, tree.vocabulary), lineStarts).run();
}

/** A function that is being read. Its figures are those that it would have if nothing were around it. */
class Unit {
  readonly node: Node;
  /** How many structures of the function around it are open where it stands. */
  readonly depth: number;
  /** Where each of its own open structures ends. */
  readonly open: Node[] = [];
  readonly callbacks: Unit[] = [];
  name = '';
  breaks = 0;
  /** The breaks that cost more when they are nested. */
  structures = 0;
  nesting = 0;
  /** The part of `nesting` that is easy to read: what outermost switches add, and that of guards. */
  easy = 0;
  guards = 0;
  /** Where the last outermost switch ends. */
  switchEnd = NONE;
  statements = 0;
  /** Of the functions inside it that are measured by themselves. */
  linesApart = 0;

  constructor(node: Node, depth: number) {
    this.node = node;
    this.depth = depth;
  }

  absorb(callback: Unit, depth: number): void {
    this.breaks += callback.breaks;
    this.structures += callback.structures;
    this.nesting += callback.nesting + depth * callback.structures;
    this.easy += callback.easy + depth * callback.guards;
    this.guards += callback.guards;
    this.linesApart += callback.linesApart;
  }
}

class Measurer {
  readonly #tree: SyntaxTree;
  readonly #lineStarts: Int32Array;
  readonly #roles: Uint16Array;
  readonly #found: FunctionMeasure[] = [];
  readonly #units: Unit[] = [];
  /** By boolean expression: the operator last met in the whole condition that it is a part of. */
  readonly #runs = new Map<Node, { operator: string }>();
  #elseIf = NONE;
  /** The end of the last statement, until a string is met in it. */
  #statementEnd = NONE;

  constructor(tree: SyntaxTree, lineStarts: Int32Array) {
    this.#tree = tree;
    this.#lineStarts = lineStarts;
    this.#roles = flowRoles(tree.vocabulary);
  }

  run(): FunctionMeasure[] {
    const { count, types, parents, afters } = this.#tree.flat;
    const roles = this.#roles;
    let unit: Unit | undefined;
    for (let node = 1; node < count; node++) {
      while (unit && node >= afters[unit.node]!) unit = this.#close();
      const role = roles[types[node]!]!;
      if (unit && node >= unit.switchEnd && role & FlowRole.Code && roles[types[parents[node]!]!]! & FlowRole.Block) {
        unit.statements++;
        this.#statementEnd = afters[node]!;
      }
      if (role & FlowRole.Function) {
        unit = new Unit(node, unit ? depthAt(unit, node) : 0);
        this.#units.push(unit);
      } else if (unit && role > FlowRole.Code) {
        this.#read(unit, node, role);
      }
    }
    while (unit) unit = this.#close();
    return this.#found.sort((a, b) => a.start - b.start);
  }

  #read(unit: Unit, node: Node, role: number): void {
    const tree = this.#tree;
    if (role & FlowRole.Structure) {
      if (node === this.#elseIf) return;
      unit.breaks++;
      unit.structures++;
      unit.nesting += depthAt(unit, node);
      if (this.#isGuard(node)) {
        unit.guards++;
        unit.easy += depthAt(unit, node);
      } else if (node < unit.switchEnd) {
        unit.easy++;
      } else if (unit.open.length === 0 && tree.is(node, 'switch')) {
        unit.switchEnd = tree.after(node);
      }
      unit.open.push(tree.after(node));
    } else if (role & FlowRole.Else) {
      this.#readElse(unit, node);
    } else if (role & FlowRole.Binary) {
      this.#readBinary(node);
    } else if (role & FlowRole.Logic) {
      const run = this.#runs.get(tree.parent(node));
      if (!run || run.operator === tree.type(node)) return;
      run.operator = tree.type(node);
      unit.breaks++;
    } else if (role & FlowRole.Clause || (role & FlowRole.Jump && tree.is(tree.firstNamed(node), 'label'))) {
      unit.breaks++;
    } else if (role & FlowRole.String && node < this.#statementEnd) {
      unit.statements--;
      this.#statementEnd = NONE;
    }
  }

  /** A short `if` that only leaves, as Go's checks of errors do. */
  #isGuard(node: Node): boolean {
    if (!this.#tree.is(node, 'if')) return false;
    const { start, end } = this.#tree.span(node);
    const lines = lineAt(this.#lineStarts, end - 1) - lineAt(this.#lineStarts, start) + 1;
    return lines <= MAX_GUARD.lines && end - start <= MAX_GUARD.length && LEAVES.test(this.#tree.text(node));
  }

  /** An `else` costs one, and the `if` that follows it nothing more. */
  #readElse(unit: Unit, keyword: Node): void {
    const tree = this.#tree;
    const parent = tree.parent(keyword);
    const isClause = keyword === parent + 1;
    if (!tree.is(isClause ? tree.parent(parent) : parent, 'if')) return;
    unit.breaks++;
    const next = this.#nextCode(keyword);
    if (tree.is(next, 'if')) this.#elseIf = next;
  }

  #readBinary(node: Node): void {
    const tree = this.#tree;
    const operator = this.#nextCode(node + 1);
    if (!(this.#roles[tree.flat.types[operator]!]! & FlowRole.Logic)) return;
    let right = this.#nextCode(operator);
    while (tree.is(right, 'wrapper')) right = tree.firstNamed(right);
    // `shown && <Tag />` is how markup is written, and is no condition to work out.
    if (tree.is(right, 'markup')) return;
    const outer = tree.ancestor(node, (it) => !tree.is(it, 'wrapper'));
    this.#runs.set(node, this.#runs.get(outer) ?? { operator: '' });
  }

  #nextCode(node: Node): Node {
    const tree = this.#tree;
    let next = tree.after(node);
    while (tree.isComment(next) || tree.is(next, 'filler')) next = tree.after(next);
    return next;
  }

  /** Returns the function around the one that ends. */
  #close(): Unit | undefined {
    const unit = this.#units.pop()!;
    const outer = this.#units.at(-1);
    this.#settleCallbacks(unit);
    if (unit.breaks === 0 && unit.statements === 0 && unit.linesApart === 0) return outer;
    const { name, standsAlone } = nameFunction(this.#tree, unit.node);
    unit.name = name;
    if (outer && !standsAlone) outer.callbacks.push(unit);
    else this.#report(unit, outer);
    return outer;
  }

  /** A function that only wraps one callback is that callback. One that only lists several is none of them. */
  #settleCallbacks(unit: Unit): void {
    const isWrapper = unit.structures === 0;
    const isList = isWrapper && unit.callbacks.filter(({ structures }) => structures > 0).length > 1;
    const plain = unit.callbacks.filter(({ structures }) => structures === 0).length;
    for (const callback of unit.callbacks) {
      if (isList && callback.structures > 0) {
        this.#report(callback, unit);
        continue;
      }
      unit.absorb(callback, isWrapper ? 0 : callback.depth + 1);
      if (callback.structures > 0 || plain < MIN_DECLARED) unit.statements += callback.statements;
    }
  }

  #report(unit: Unit, outer: Unit | undefined): void {
    const { node, name, statements, linesApart } = unit;
    const { start, end } = this.#tree.span(node);
    const lines = lineAt(this.#lineStarts, end - 1) - lineAt(this.#lineStarts, start) + 1;
    if (outer) outer.linesApart += lines - 1;
    const complexity = unit.breaks + unit.nesting;
    const nesting = unit.nesting - unit.easy;
    if (complexity >= MIN_COMPLEXITY || statements >= MIN_STATEMENTS)
      this.#found.push({ name, start, end, complexity, nesting, statements, ownLines: lines - linesApart });
  }
}

function depthAt({ open }: Unit, node: Node): number {
  while (open.length > 0 && open.at(-1)! <= node) open.pop();
  return open.length;
}
