// How a file's text falls into lists of things that can be taken out one by one. Only editors ask, so it is not cached.
import type { ParseJob } from '../pool/job.ts';

export interface Layout {
  /** A list comes before the lists inside it. The first is the file's own. */
  lists: ItemList[];
  comments: Span[];
  /** With their quotes. A string that holds code may hold further strings. */
  strings: Span[];
  /** The parts of strings, patterns and markup that are not code. */
  literals: Span[];
}

/** Each list is in order. Actions and conditions are read for TypeScript, JavaScript and Python alone. */
export interface Execution {
  /** Wherever they stand, but for the standard calls that have no effect. One may hold another. */
  actions: Action[];
  /** What does not run when the file is loaded, such as the bodies of functions. */
  deferred: Span[];
  /** What may or may not run then. */
  conditional: Span[];
}

/** Code that may do more than make a value. */
export interface Action extends Span {
  /** A `command` is a call whose result is dropped. A `callback` is a name that is passed to the like of `map`. */
  kind: 'call' | 'command' | 'callback' | 'decorator' | 'write' | 'await' | 'other';
  /** What is called or written to. */
  subject: Span;
}

export interface Span {
  start: number;
  end: number;
}

/** Statements, members or entries. The span is what lies between its brackets, or after its keyword. */
export interface ItemList extends Span {
  /** Each with its attributes and its semicolon. */
  items: Span[];
  hasCommas: boolean;
  /**
   * Without any item: it `stays`; it `goes`, and takes the item that holds it along; its `braces` go; or it needs a
   * `pass`.
   */
  whenEmpty: 'stays' | 'goes' | 'braces' | 'pass';
  /** `names` are those of an import or an export. A `tuple` of one needs its comma. `members` are a class's. */
  kind?: 'names' | 'tuple' | 'members';
  /** Where the statement starts of which this is a branch, if that does nothing once every branch is empty. */
  branchOf?: number;
}

/** For a text whose facts could be read: no watchdog times this parse. */
export async function readLayout(job: ParseJob): Promise<Layout & { execution: Execution }> {
  return (await import('./find-lists.ts')).findLists(job);
}
