// What a dialect supplies to have its files read.
import type { Operations } from '../execution/operations.ts';
import type { DocstringTest } from '../extract/fingerprints.ts';
import type { Walker } from '../extract/walker.ts';
import type { ListRules } from '../layout/list-rules.ts';
import type { RegionRules } from '../regions/rules.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { SignatureRules } from '../signatures/rules.ts';
import type { SketchRules } from '../sketch/sketcher.ts';
import type { NodeKinds } from '../syntax/kinds.ts';
import type { Mask, Repair } from '../syntax/masks.ts';
import type { SyntaxTree } from '../syntax/tree.ts';
import type { FlowRules } from '../usage/flows.ts';
import type { OccurrenceRules } from '../usage/occurrences.ts';

type Parse = (text: string) => SyntaxTree;

/** Wherever a part is given `text`, that is the file as it was before any mask. */
export interface Frontend {
  /** As in `tree-sitter-<grammar>.wasm`. */
  grammars: readonly string[];
  /** For a dialect that has several. */
  chooseGrammar?(text: string): string;
  kinds: NodeKinds;
  /** Applied before every parse. */
  prepare?: Mask;
  /** Hides valid syntax that the grammar fails on. Tried in turn on a file with errors, each kept if it helps. */
  repairs?: readonly Repair[];
  /** Parses again with masks that only a tree can place. */
  refine?(tree: SyntaxTree, parse: Parse): SyntaxTree;
  /** Copies may differ in these, as in comments. */
  isDocstring?: DocstringTest;
  walk(tree: SyntaxTree, text: string): Walker;
  /** Imports the language's `inspector.ts`. A scan never needs that, so the worker's bundle leaves it out. */
  loadInspector(): Promise<Inspector>;
}

/** What edits and service links need to know of a few files, beyond their facts. */
export interface Inspector {
  lists: ListRules;
  operations(tree: SyntaxTree): Operations;
  occurrences: OccurrenceRules;
  flows: FlowRules;
  signatures: SignatureRules;
  sketch(text: string, parse: Parse): SketchRules;
  /** For a language in which no symbol stands for a prop, or for a key of a result. */
  shapes?(tree: SyntaxTree, text: string): Shapes;
  /** For a language in which statements can be taken out into a function. */
  regions?: RegionRules;
}
