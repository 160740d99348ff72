// The kinds of node that every language has. Shared code asks for a node's kind, and never for a grammar's own type.

/** For each kind, a grammar's named node types, with spaces between them. A type may be of several kinds. */
export interface NodeKinds {
  /** Functions, methods and lambdas. */
  function: string;
  /** Lists of statements. */
  block: string;
  /** What a variable that is declared in it does not outlive. */
  scope: string;
  /** Any name: of a variable, a type or a member. */
  identifier: string;
  /** A name that is a value by itself, such as a variable or `this`. */
  name: string;
  /** What a copy of some code may change and still be a copy. */
  literal: string;
  null: string;
  string: string;
  /** The parts of strings, patterns and markup that are not code. */
  text: string;
  /** Code inside a string. */
  interpolation: string;
  list: string;
  /** Has the value of its first child. */
  wrapper: string;
  /** The object is the first child, and the name the last. */
  member: string;
  index: string;
  /** The callee is the first child. */
  call: string;
  arguments: string;
  /** An argument that is named if it has a `=`. */
  namedArgument: string;
  /** Unpacks a list among arguments. */
  spread: string;
  typeArguments: string;
  /** These two have the fields `left` and `right`. */
  binary: string;
  assignment: string;
  /** Several targets of one assignment. */
  pattern: string;
  return: string;
  /** Decorators, annotations and attributes. */
  decorator: string;
  /** Its `else` is a child, or opens a child. */
  if: string;
  /** Loops, switches, catches and conditional expressions. */
  control: string;
  /** Those of them that choose one of several cases. */
  switch: string;
  /** Breaks the flow, and nests nothing further: `goto`, `elif`, a clause of a comprehension. */
  clause: string;
  /** `break` and `continue`, whose first child may be a `label`. */
  jump: string;
  label: string;
  /** Its field `name`, or else its first child, names a value: a declaration, an assignment, an entry, an attribute. */
  binding: string;
  /** Where no variable can stand for a literal or a name: types, patterns, the arguments of macros. */
  fixed: string;
  /** One word for a key and for the variable that is its value. */
  shorthand?: string;
  /** A function's parameters, in a grammar in which they fill no field. */
  parameters?: string;
  /** Opens or closes an element of markup. */
  tag?: string;
  /** Elements of markup that stand in code. */
  markup?: string;
  /** Code in a class that runs as a function does. */
  initializer?: string;
  /** A function's body, in a grammar in which that neither is a block nor fills the field `body`. */
  body?: string;
  /** Means no more than white space does. */
  filler?: string;
}

export type Kind = keyof NodeKinds;
