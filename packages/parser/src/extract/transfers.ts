// Notes where values go, so that the analysis can follow an instance to outside code even where its type is lost.
import { EMPTY, type Expr, NOTHING, Op, OUTSIDE, UNKNOWN } from '../facts/expressions.ts';
import { Transfer } from '../facts/facts.ts';
import { byTypeId, NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { ExpressionBuilder } from './expression-builder.ts';
import { IntList } from './int-list.ts';

/** Is told of each child that has been read. */
export type TransferRule = (t: TransferCollector, child: Node, value: Expr, expected: Expr) => void;

/** By the type of a node whose children go somewhere. Calls, assignments and returns need no rule. */
export type TransferRules = Record<string, TransferRule>;

export const listed: TransferRule = (t, _, value) => t.add(Transfer.Local, value, UNKNOWN);
export const thrown: TransferRule = (t, _, value) => t.add(Transfer.Throw, value, UNKNOWN);

/** For a declaration that ends with its initialiser. */
export const declared: TransferRule = (t, node, value, expected) => {
  const { tree } = t;
  const parent = tree.parent(node);
  if (tree.after(node) !== tree.after(parent) || tree.fieldName(node) === 'type') return;
  if (expected !== UNKNOWN || tree.field(parent, 'type') !== NONE) t.add(Transfer.Local, value, expected);
};

interface Source {
  tree: SyntaxTree;
  build: ExpressionBuilder;
  owner: number;
}

export class TransferCollector {
  readonly rows = new IntList();
  readonly tree: SyntaxTree;
  readonly source: Source;
  /** Where the children of a node go: what an assignment writes to, or what a rule has noted. */
  readonly places = new Map<Node, Expr>();
  readonly #rules: (TransferRule | undefined)[];
  /** The right sides of the assignments that are being read. */
  readonly #assigned = new Map<Node, Expr>();
  #latest = NONE;

  constructor(source: Source, rules: TransferRules) {
    this.source = source;
    this.tree = source.tree;
    this.#rules = byTypeId(rules, source.tree.vocabulary);
  }

  noteCall(callee: Expr, args: Expr): void {
    const { build } = this.source;
    for (let cell = args, position = 0; cell !== EMPTY; cell = build.operand(cell, 1))
      this.add(position++, build.operand(cell, 0), callee);
  }

  /** For a walk that reads the target of an assignment last, and not as a value. */
  noteWrite(place: Expr): void {
    if (this.#assigned.has(this.#latest)) this.places.set(this.#latest, place);
  }

  /** Call when a node has been read. */
  noteValue(node: Node, value: Expr, expected: Expr): void {
    const { tree } = this;
    // This runs for every node, so it looks in the tables itself.
    const { types } = tree.flat;
    const { kinds } = tree.vocabulary;
    const parent = tree.parent(node);
    if (kinds.assignment![types[node]!]) this.#finishAssignment(node);
    if (parent === NONE) return;
    const holder = types[parent]!;
    if (kinds.assignment![holder]) this.#noteSide(node, value, expected);
    else if (kinds.return![holder]) this.add(Transfer.Result, value, expected);
    else this.#rules[holder]?.(this, node, value, expected);
  }

  /** `way` is a `Transfer`, or an argument's position. */
  add(way: number, value: Expr, place: Expr): void {
    if (value === OUTSIDE || value === NOTHING) return;
    if (way === Transfer.Local && (value === place || value === UNKNOWN)) return;
    for (const cell of [way, value, place, this.source.owner]) this.rows.push(cell);
  }

  #noteSide(side: Node, value: Expr, expected: Expr): void {
    const assignment = this.tree.parent(side);
    const field = this.tree.fieldName(side);
    if (field === 'right') {
      this.#assigned.set(assignment, value);
      this.#latest = assignment;
    }
    if (field === 'left') this.places.set(assignment, value);
    else if (expected !== UNKNOWN) this.places.set(assignment, expected);
  }

  #finishAssignment(node: Node): void {
    const { tree } = this;
    const value = this.#assigned.get(node);
    const place = this.places.get(node) ?? UNKNOWN;
    this.#assigned.delete(node);
    this.places.delete(node);
    if (value === undefined) return;
    const target = tree.field(node, 'left');
    const isVariable = tree.is(target, 'name') || tree.is(target, 'pattern');
    if (!isVariable || this.source.build.op(place) === Op.Name) this.add(Transfer.Write, value, place);
    else if (place !== UNKNOWN || tree.field(node, 'type') !== NONE) this.add(Transfer.Local, value, place);
  }
}
