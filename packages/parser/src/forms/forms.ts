// A file's tokens and the parts of its functions, by which copies are compared and made one.
import type { Span } from '../syntax/tree.ts';

export interface Forms {
  /** In order, without comments, semicolons and trailing commas. */
  tokens: Token[];
  /** Each before those inside it. */
  functions: FunctionForm[];
}

export interface Token extends Span {
  text: string;
  /**
   * A `literal` is whole, and `text` is a part of a string that also holds code. A `name` may be a variable, and a `key`
   * is any other identifier that follows no dot. A `shorthand` is both.
   */
  role: 'literal' | 'text' | 'name' | 'shorthand' | 'member' | 'key' | 'mark';
  /** The type of the node that holds it, and how deep that lies. Equal tokens in equal places make equal trees. */
  holder: string;
  depth: number;
  /** It is in a tag or in an element, outside any braces. */
  isMarkup: boolean;
  /** Where the expression stands that ends with it. A mark has none. */
  context: Context | undefined;
}

export interface Context {
  /** No variable could stand here: it is a type, a pattern or a key. */
  isFixed: boolean;
  isAssigned: boolean;
  /** The variable, key, attribute or parameter that is given the value. May be empty. */
  label: string;
  /** The call of which it is an argument. */
  call: { span: Span; callee: Span; index: number; count: number } | undefined;
}

export interface FunctionForm extends Span {
  /** The statement or member that holds nothing else, with its decorators. For a callback, the function itself. */
  declaration: Span;
  standing: 'top' | 'statement' | 'other';
  name: Span | undefined;
  /** What it would be called after its place, if it has no name. May be empty. */
  label: string;
  /** The callee, if it is declared as the first argument of a call. */
  wrapper: string;
  decorators: Span[];
  receiver: ParameterForm | undefined;
  typeParameters: Span | undefined;
  /** With its brackets, if it has any. */
  list: Span | undefined;
  parameters: ParameterForm[];
  result: Span | undefined;
  body: Span;
  /** The string with which the body begins. */
  docstring: Span | undefined;
  /** Whether a statement of its own returns a value. */
  returns: boolean;
}

export interface ParameterForm extends Span {
  type: Span | undefined;
  value: Span | undefined;
}
