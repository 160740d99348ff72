// What a language says of its syntax, so that its regions can be read.
import type { Node, Span, SyntaxTree } from '../syntax/tree.ts';
import type { Literal, Method, Origin, Signature, Test, Trait, Variable } from './regions.ts';

export const UNKNOWN_ORIGIN: Origin = { kind: 'unknown' };

/** Gives the origin of a name, which may be that of a local. */
export type NameReader = (name: Node) => Origin;

export interface Declaration extends Pick<Variable, 'kind' | 'keyword'> {
  scope: Node;
  /** The part of the scope in which the name still means what it means outside. */
  hiddenIn?: Span;
  /** False if the variable has no value yet. */
  assigns: boolean;
  /** The variable is the whole function's, and keeps its value when it is declared again. */
  isHoisted?: boolean;
}

/** An `update` reads and writes. An `address` may do either at any later time; a `fill` does both at once. */
export type Access = 'read' | 'write' | 'update' | 'address' | 'fill';

export interface RegionRules {
  /** Undefined for a node that names no variable. Given a name's `type`, it also says what is done to a member. */
  accessOf(tree: SyntaxTree, node: Node, type: string): Access | Declaration | undefined;
  /** Whether the variable's name is also a key or a text, as in `{ user }`. */
  isSpelled(tree: SyntaxTree, name: Node): boolean;
  /** Whether assigning a variable declares it, so that it may have no value where it is in scope. */
  declaresByAssigning: boolean;
  /** Scopes that the functions inside them cannot see. */
  closedScopes: RegExp | undefined;
  /** Functions that exist from the start of their scope. */
  hoisted: RegExp | undefined;
  /** Whether the node's code may run after the statement that holds it has ended. */
  isClosure(tree: SyntaxTree, node: Node, type: string): boolean;
  /** Undefined for a node that is no list of statements. */
  statementsOf(tree: SyntaxTree, node: Node, type: string): Node[] | undefined;
  /** The parts of a statement of which one always runs to its end, if the statement does. */
  pathsOf(tree: SyntaxTree, node: Node, type: string): Node[] | undefined;
  /** The parts of its parent that have always run before the node does. Not asked of the statements of a list. */
  runBefore(tree: SyntaxTree, node: Node): Node[];
  /** Nodes of which some part may not run. */
  optional: RegExp;
  loops: RegExp;
  /** Nodes after whose last statement comes whatever follows them. */
  transparent: RegExp;
  /** Statements that never complete. */
  exits: RegExp;
  /** Whether a handler may go on from an error in the node. */
  isGuarded(tree: SyntaxTree, node: Node): boolean;
  /** The statement that a jump leaves or repeats. `NONE` if that is not known; undefined for what is no jump. */
  targetOf(tree: SyntaxTree, node: Node, type: string): Node | undefined;
  traitOf(tree: SyntaxTree, node: Node, type: string): Trait | undefined;
  /** Why a region with this node cannot be moved. */
  obstacleOf(tree: SyntaxTree, node: Node, type: string): string | undefined;
  /** Why no code can be taken out of this function. */
  obstacleAround(tree: SyntaxTree, func: Node): string | undefined;
  /** Whether the function has a receiver of its own. */
  bindsReceiver(tree: SyntaxTree, func: Node): boolean;
  /** Whether the function comes with a list of the locals that it uses. */
  listsCaptures(tree: SyntaxTree, func: Node): boolean;
  methodOf(tree: SyntaxTree, func: Node): Method | undefined;
  returnedBy(tree: SyntaxTree, statement: Node): Node[];
  /** Matches the text of a value that is the same wherever it is written. */
  constant: RegExp;
  isPresent(tree: SyntaxTree, value: Node): boolean;
  /** Undefined unless the node is a literal in whose place a variable could stand. */
  literalOf(tree: SyntaxTree, node: Node, type: string): Pick<Literal, 'type' | 'text' | 'isInMarkup'> | undefined;
  /** What is known of tested values inside `child`, or else after the whole of `node`. */
  testsOf(tree: SyntaxTree, node: Node, child: Node | undefined, completes: (node: Node) => boolean): Test[];
  originOf(tree: SyntaxTree, node: Node, read: NameReader): Origin;
  /** What the variable or field that is declared by this name holds. */
  valueOf(tree: SyntaxTree, name: Node, read: NameReader): Origin;
  /** Undefined for a node that is no function and declares none. */
  signatureOf(tree: SyntaxTree, node: Node, read: NameReader): Omit<Signature, 'value'> | undefined;
}

/** Whether the node is a part of a `try` whose errors another part of it sees. */
export function isTried(tree: SyntaxTree, node: Node): boolean {
  const parent = tree.parent(node);
  return (
    tree.type(parent) === 'try_statement' && (tree.fieldName(node) === 'body' || tree.has(parent, 'finally_clause'))
  );
}
