// The shapes of what validating a change finds.
import type { DefinitionKind } from '@reforge/parser';
import type { BlindSpot } from '../../base/file-tree.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import type { Duplicate } from '../../findings/duplicates/index.ts';
import type { Certainty } from '../../graph/graph.ts';

export interface Validation {
  root: string;
  /** STOP: something is broken. CAUTION: something may be, or the code got worse. */
  assessment: 'GO' | 'CAUTION' | 'STOP';
  summary: string;
  /** What the files were compared with. */
  base: string;
  checked_paths: string[];
  broken_imports: BrokenImport[];
  missed_dependents: MissedDependent[];
  syntax_errors: SyntaxFault[];
  /** Each as `[a, b, a]`. */
  new_cycles: string[][];
  new_dead_code: DeadCode[];
  new_duplicates: Duplicate[];
  /** Untouched users of a signature whose types changed. Types are not checked. */
  needs_review?: { file: string; line: number; reason: string }[];
  changed_symbols: ChangedSymbol[];
  /** Test files that reach the change, nearest first. */
  tests: string[];
  incomplete?: BlindSpot[];
}

interface Fault {
  file: string;
  line: number;
  reason: string;
  /** Why it may work all the same. A fault without a doubt makes the assessment STOP. */
  doubt?: string;
}

export interface BrokenImport extends Fault {
  /** The specifier, as it is written. */
  import: string;
  /** The name that is missing, if the module itself is there. */
  name?: string;
  renamed_to?: string;
  moved_to?: string;
}

export interface MissedDependent extends Fault {
  symbol: string;
  /** All of them, when there is more than one. */
  lines?: number[];
  certainty: Certainty;
  renamed_to?: string;
  moved_to?: string;
}

export type SyntaxFault = Fault;

export interface ChangedSymbol {
  /** A name, or `Parent.name`. */
  symbol: string;
  kind: DefinitionKind;
  file: string;
  /** In the base, for one that was removed. */
  line: number;
  change: 'removed' | 'renamed' | 'moved' | 'signature' | 'body' | 'added';
  /** Its old name or file. */
  from?: string;
}

/** A finding with repository paths, and the changed file that brought it about, if that is another. */
export type Found<T> = T & { cause?: string | undefined };
