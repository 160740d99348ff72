// What a language says about its nodes so that its signatures, calls and local variables can be found.
import type { Node, Span, SyntaxTree } from '../syntax/tree.ts';
import type { BareName, CallSyntax, ParameterSyntax } from './signatures.ts';

export interface SignatureRules {
  /** What stands before and after an expression to make it the only argument of the first call of a file. */
  frame: readonly [before: string, after: string];
  functionAt(tree: SyntaxTree, node: Node, type: string): FunctionNodes | undefined;
  /** `nodes` are those between two commas, and `index` counts those before. `hidden` is what a mask took from their start. */
  parameterOf(tree: SyntaxTree, nodes: Node[], index: number, hidden: string): ParameterNodes;
  callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined;
  /** The nodes of a list, with its commas. By default, its children but for the brackets. */
  partsOf?(tree: SyntaxTree, list: Node): Node[];
  /** Node types that unpack a list, and a map, among arguments. */
  spreads: { list: string; keywords?: string };
  /** Whether the node itself, apart from its children, may do more than read. */
  isEffect(tree: SyntaxTree, node: Node, type: string): boolean;
  typeOf?(tree: SyntaxTree, value: Node): string | undefined;
  /** The names that the node holds. A plain identifier that is a variable gives `true`. */
  namesAt(tree: SyntaxTree, node: Node, type: string, text: string): boolean | NameForm | WrittenName[];
  /** Undefined unless the name declares a local variable. */
  bindingOf(tree: SyntaxTree, name: Node): Binding | undefined;
  /** Whether the name is `assigned` here, or `lent` to code that may assign it later. */
  writeOf(tree: SyntaxTree, name: Node): 'assigned' | 'lent' | undefined;
}

export type NameForm = BareName['form'];
export type WrittenName = Span & { form: NameForm };

export interface FunctionNodes {
  /** The list with its brackets, or a lone parameter that has none. */
  list: Node;
  isBare?: boolean;
  names: Node[];
  body: Node;
  /** What holds it and its overload signatures. */
  group?: Node;
  /** Its list of type parameters. */
  generic?: Node;
  hasDeclaredType?: boolean;
}

export interface ParameterNodes {
  kind?: ParameterSyntax['kind'];
  /** An identifier or a pattern. */
  name: Node;
  type?: Node;
  default?: Node;
  isOptional?: boolean;
  isField?: boolean;
}

export interface CallNodes extends Partial<Pick<CallSyntax, 'constructs' | 'passesReceiver'>> {
  /** The last name of the callee. */
  callee: Node;
  /** `NONE` if there are no brackets. Then they would go after `before`. */
  list: Node;
  before?: Node;
  /** The list is one expression, whose brackets are those of the call. */
  isOneArgument?: boolean;
  trailing?: Node;
  /** The name of a function that it may call in turn, with its first argument as the receiver. */
  through?: Node;
}

export interface Binding {
  /** Two declarations of a name with one holder declare one variable. */
  holder: Node;
  /** By default, all of the holder. */
  scope?: Span[];
  isParameter?: boolean;
  type?: Node;
  /** A statement that declares only this variable. */
  statement?: Node;
}
