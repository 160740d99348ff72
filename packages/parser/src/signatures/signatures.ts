// What changing a signature must know of a file: its lists of parameters and of arguments, and its local variables.
import type { Span } from '../syntax/tree.ts';

export interface Signatures {
  /** Every function, and every type of one, that has a list of parameters. In source order. */
  functions: FunctionSyntax[];
  /** In source order. */
  calls: CallSyntax[];
  /** Every bare name that may stand for a variable, in source order. */
  names: BareName[];
  locals: Local[];
}

/** The span is what lies between the brackets. Without brackets, it is where they would go. */
export interface BracketList<Item extends Span> extends Span {
  hasBrackets: boolean;
  /** Each with its modifiers and attributes, and without comments at its ends. */
  items: Item[];
}

export interface FunctionSyntax extends Span {
  /** The offsets of its own name, and of the name that it is bound to. */
  names: number[];
  /** The same for functions that stand side by side, as overload signatures do. */
  group: number;
  parameters: BracketList<ParameterSyntax>;
  hasBody: boolean;
  /** What it is bound to has a declared type, which gives the parameters once more. */
  hasDeclaredType: boolean;
  typeParameters: string[];
}

export interface ParameterSyntax extends Span {
  /** `keywords` takes any named argument. The last two are marks that end or start a part of the list. */
  kind: 'plain' | 'receiver' | 'rest' | 'keywords' | 'end of positional' | 'start of named';
  /** The pattern's text if it has no plain name, and empty if it has only a type. */
  name: string;
  /** Undefined unless it has a plain name. */
  nameStart: number | undefined;
  /** In `a, b int`, that of `a` lies outside it. */
  type: Span | undefined;
  default: ExpressionSyntax | undefined;
  isOptional: boolean;
  /** It also declares a field. */
  isField: boolean;
}

export interface CallSyntax {
  /** The offset of the last name of the callee. */
  callee: number;
  /** It calls the constructor of the `base` class, of `this` class, or of the `actual` class of the receiver. */
  constructs: 'base' | 'this' | 'actual' | undefined;
  /** Whether the first argument is the receiver: `always`, or `if any` is declared. Undefined if only types can tell. */
  passesReceiver: 'always' | 'if any' | 'never' | undefined;
  arguments: BracketList<ArgumentSyntax>;
  /** A last argument that stands after the brackets. */
  trailing: ArgumentSyntax | undefined;
}

export interface ArgumentSyntax extends Span {
  name: string | undefined;
  spread: 'list' | 'keywords' | undefined;
  value: ExpressionSyntax;
  /** It has used the brackets of the call as its own. */
  needsBrackets?: boolean;
}

export interface ExpressionSyntax extends Span {
  /** A `constant` is a literal or a function. An `effect` is whatever may do more than read. */
  does: 'constant' | 'read' | 'effect';
  /** If its effects are all calls: the offsets of their callees. */
  callees?: number[] | undefined;
  /** As it would be declared, where the expression itself shows it and overloads depend on it. */
  type: string | undefined;
}

export interface BareName extends Span {
  name: string;
  /** Undefined if nothing in a function around it declares the name. */
  local: Local | undefined;
  role: 'declaration' | 'read' | 'write';
  /** A `shorthand` is a key too. An `unsure` one may be something else, or is seen by the program as text. */
  form: 'plain' | 'shorthand' | 'unsure';
}

export interface Local {
  name: string;
  /** Where it is first declared. */
  start: number;
  /** Where the name means it, unless an inner one hides it. */
  scope: Span[];
  isParameter: boolean;
  type: string | undefined;
  /** The statement that declares only this variable, if that has no effect. */
  statement: Span | undefined;
  /** A closure or a pointer may assign it. */
  isShared: boolean;
  uses: BareName[];
}
