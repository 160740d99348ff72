// The shapes of what validating a change finds.
import type { DefinitionKind } from '@reforge/parser/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import type { Duplicate } from '../../findings/duplicates/index.ts';
import type { BrokenImport, MissedDependent, SyntaxFault } from '../../languages/contract/faults.ts';

/** What a change broke, with a verdict. */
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
