// Runs of statements inside functions, with all that crosses their edges: variables, jumps and tests of types.
import type { Span } from '../syntax/tree.ts';

/** The function bodies of one file. */
export interface Bodies {
  /** Each list of statements that has some inside the span, cut down to those. */
  listsIn(span: Span): Statement[][];
  /** Both are of one list. */
  regionOf(first: Statement, last: Statement): Region;
  /** What is written of the function, field or variable whose name starts at the offset. */
  signatureAt(offset: number): Signature | undefined;
}

export interface Statement extends Span {
  /** Equal for statements that differ only in layout, locals' names, free literals and the constants that they return. */
  shape: string;
}

export interface Region extends Span {
  statements: Span[];
  /** In the order of their first uses. */
  locals: RegionLocal[];
  uses: LocalUse[];
  /** Those in whose place a variable could stand. */
  literals: Literal[];
  returns: Return[];
  /** Outside nested functions. */
  calls: (Span & { callee: string })[];
  /** Why it can run nowhere but here, as the end of a sentence that starts with "it". */
  obstacle: string | undefined;
  traits: ReadonlySet<Trait>;
  /** Whether its last statement can be followed by another. */
  completes: boolean;
  /** Nothing of the function runs after it. */
  endsFunction: boolean;
  /** A handler in the function could catch what it throws. */
  isGuarded: boolean;
  /** The tests whose outcome is known where it starts, and those of its own whose outcome is known where it ends. */
  known: { before: Test[]; after: Test[] };
  function: Holder;
  /** The statements that hold it, innermost first, starting with its own first. The last is at the top level. */
  places: Place[];
}

/** `receiver` is a use of the object that only a method can make. `cleanup` is put off until the function ends. */
export type Trait = 'await' | 'receiver' | 'cleanup' | 'hook';

export interface Place extends Span {
  list: Span;
  /** Whether a function that is declared just before it would be a local one. */
  isLocal: boolean;
  /** A function between it and the region comes with a list of the locals that it uses. */
  listsCaptures: boolean;
  /** A function between it and the region has a receiver of its own. */
  hasOtherReceiver: boolean;
}

export interface Holder extends Span {
  /** Of the nearest function that has one. */
  name: string;
  isAsync: boolean;
  signature: Signature;
  method: Method | undefined;
}

export interface Method extends Span {
  /** Equal for the methods of one type in one file, or in one package if they may be spread over it. */
  owner: string;
  isStatic: boolean;
  isConstructor: boolean;
}

export interface Signature {
  /** Of a field or a variable. */
  value: Origin;
  parameters: { name: string; type: Origin }[];
  /** As they are written. Undefined for what is no function. */
  results: string[] | undefined;
  isGeneric: boolean;
}

export interface Variable {
  name: string;
  /** Of its name, where it is first declared. */
  offset: number;
  /** A `result` is read by every return. What is `fixed` cannot be passed as a value: a type, an import, a constant. */
  kind: 'variable' | 'parameter' | 'receiver' | 'result' | 'fixed';
  /** The word that declares it, if any. */
  keyword: string;
  scope: Span;
  value: Origin;
}

export interface RegionLocal extends Variable {
  /** It cannot be seen outside the region. */
  isInner: boolean;
  isDeclared: boolean;
  isWritten: boolean;
  /** The region needs the value that it had before. */
  isInput: boolean;
  /** Other code needs the value, or the declaration, that the region gives it. */
  isOutput: boolean;
  isReadInside: boolean;
  isReadOutside: boolean;
  isWrittenOutside: boolean;
  /** It is given a value more than once. */
  isReassigned: boolean;
  /** The region assigns a part of it, or calls a method of it. */
  isTouched: boolean;
  /** Why a copy of it could not take its place, as the end of a sentence that starts with its name. */
  hazard: string | undefined;
  /** The targets of the region's statement that first uses it, if that is a plain assignment to it. */
  opening: Span | undefined;
}

export interface LocalUse extends Span {
  /** Into `locals`. */
  local: number;
  isWrite: boolean;
  declares: boolean;
}

export interface Literal extends Span {
  type: 'string' | 'integer' | 'float' | 'boolean';
  /** As an argument would be written. */
  text: string;
  /** It stands in markup, where a variable needs braces. */
  isInMarkup: boolean;
  /** The key, keyword, attribute or variable that it is given to. */
  label: (Span & { text: string }) | undefined;
  /** The call that takes it, alone or joined to other text. */
  argument: { callee: Origin; text: string; position: number; count: number } | undefined;
}

export interface Return extends Span {
  /** The values up to the first that is not a constant. */
  constants: string[];
  /** The others. */
  rest: Span | undefined;
  /** The rest is one value, which is surely not null or false. */
  isPresent: boolean;
}

export interface Test {
  /** A name or a chain of members, with plain dots. */
  path: string;
  /** `present` if it is known to be neither null nor undefined; `kind` if its type or its value was asked about. */
  finding: 'present' | 'truth' | 'kind';
}

/** Where a value comes from, as far as its type can be told from that. Offsets are those of references. */
export type Origin =
  | { kind: 'unknown' }
  | { kind: 'type'; text: string; isWritten?: boolean }
  | { kind: 'constant'; type: string }
  | { kind: 'variable'; variable: Variable }
  | { kind: 'name'; name: string; offset: number }
  | { kind: 'member'; object: Origin; name: string; offset: number }
  | { kind: 'call'; callee: Origin; arguments: Origin[]; typeArguments: string[] }
  /** One of several values that are given at once. */
  | { kind: 'part'; of: Origin; position: number }
  | { kind: 'operation'; operator: string; operands: Origin[] };
