// What a file's code reads, calls and assigns, and which of that waits until a function is called.
import type { Span } from '../syntax/tree.ts';

/** A language whose files run no code of note when they are imported may fill in only `statements`. */
export interface Operations {
  /** At the top level. Each line of a Go `var` group is one. */
  statements: Span[];
  /** By their start. */
  operations: Operation[];
  /** What does not run when the file is imported, such as the bodies of functions. In order, and none in another. */
  deferred: Span[];
  /** What may or may not run then, in the same form. */
  conditional: Span[];
}

/** The span of a call holds its arguments. */
export interface Operation extends Span {
  /**
   * An `await` holds up the whole file. An `other` is any further `await`, an assertion, a `global` or `using`
   * statement, or an import in a class.
   */
  kind: 'read' | 'call' | 'write' | 'throw' | 'await' | 'other';
  /** What is read, called or written to. It is empty for the other kinds. */
  subject: Span;
  /** The parts of `a.b().c[0]`, with `()` for a call and `[]` for an index. A head that is no name is empty. */
  path: { name: string; at: number }[];
  /** How many functions around it must be called before it runs. One that is called on the spot does not count. */
  depth: number;
  /** `own` is a value that the function around it made. A `borrowed` one is a parameter, a receiver or a capture. */
  head: 'own' | 'borrowed';
  /** Of a call: it stands as a statement or as a decorator, so it is there for its effect. */
  role?: 'statement' | 'decorator' | undefined;
  /** Of a call: the callee is a standard or well-known one that only makes a value. */
  isPure?: boolean;
  /** Of a read: the value is passed to the like of `map`. */
  isCalledBack?: boolean;
  /** Of a write: it gives a Python name its value, and so may be that name's declaration. */
  isBinding?: boolean;
  /** The key under which the outermost function around it stands in an object. A getter's begins with `get `. */
  member: string;
  /** The function around it is an argument of a call. */
  isInCallback: boolean;
  /** It stands in a branch or an error handler of the function around it. */
  isConditional: boolean;
}
