// What a language says about its nodes so that its operations can be found.
import type { Node, SyntaxTree } from '../syntax/tree.ts';
import type { Operation } from './operations.ts';

/** Each pattern is matched against a node's type. */
export interface ExecutionRules {
  /** These give a function a variable. */
  declarations: RegExp;
  /** Branches and error handlers. */
  branches: RegExp;
  /** What else has parts that may not run, such as loops. */
  optional: RegExp;
  /** Nothing in these runs. */
  inert: RegExp;
  /** A call that is a child of these stands as a statement. */
  statements: RegExp;
  /** What a node does, if its kind does not say. A `binding` is a write that may be the declaration of a name. */
  actionOf(tree: SyntaxTree, node: Node, type: string): Operation['kind'] | 'binding' | undefined;
  isPureCall(tree: SyntaxTree, call: Node): boolean;
  /** The names by which a function knows the object that it is making, if it is a constructor. */
  newObjectNames(tree: SyntaxTree, func: Node): string[];
  isGetter?(tree: SyntaxTree, func: Node): boolean;
  /** These name variables that belong to an outer function. */
  captures?: RegExp;
  /** Whether the node only throws the value of its child away. */
  discards?(tree: SyntaxTree, node: Node): boolean;
  /**
   * When a node runs, if not with the code around it: with each `call` of the function that is its parent, for each
   * `instance` of its class, with the `definition` of the function around it, or only if the file is the `program`.
   */
  timeOf?(tree: SyntaxTree, node: Node, type: string): 'call' | 'instance' | 'definition' | 'program' | undefined;
}
