// What a dialect supplies to have its files read.
import type { SyntaxTree } from '../syntax/tree.ts';
import type { Walker } from './walker.ts';

/** Rewrites text without moving any of it, so that offsets still hold. It may only append. */
export type Mask = (text: string) => string;

/** A mask that may parse other texts to find its places. */
export type Repair = (text: string, parse: (text: string) => SyntaxTree) => string;

export interface Frontend {
  /** As in `tree-sitter-<grammar>.wasm`. */
  grammar: string | ((text: string) => string);
  /** Applied before every parse. */
  prepare?: Mask;
  /** Hides valid syntax that the grammar fails on. Tried in turn on a file with errors, each kept if it helps. */
  repairs?: readonly Repair[];
  /** Parses again with masks that only a tree can place. `text` is the file as it was before any mask. */
  refine?(tree: SyntaxTree, parse: (text: string) => SyntaxTree, text: string): SyntaxTree;
  /** `text` is the file as it was before any mask. */
  walk(tree: SyntaxTree, text: string): Walker;
  shapes: Shapes;
  /** Its language's roots say what outside code may call, so nothing reads `facts.transfers`. */
  skipsTransfers?: boolean;
}

/** The node types by which copies are recognised. */
export interface Shapes {
  /** Functions, methods and lambdas. */
  functions: readonly string[];
  /** Lists of statements. */
  blocks: readonly string[];
  identifiers: readonly string[];
  literals: readonly string[];
}

/** As many spaces as `text` is long, with its line ends kept. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
