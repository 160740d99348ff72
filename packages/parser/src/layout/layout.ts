// How a file's text falls into lists of things that can be taken out one by one. Only editors ask, so it is not cached.
import type { Span } from '../syntax/tree.ts';

export interface Layout {
  /** A list comes before the lists inside it. The first is the file's own. */
  lists: ItemList[];
  comments: Span[];
  /** With their quotes. A string that holds code may hold further strings. */
  strings: Span[];
  /** The parts of strings, patterns and markup that are not code. */
  literals: Span[];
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
