// The shapes of what validating a change finds.
import type { DefinitionKind } from '@reforge/parser/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import type { BoundaryViolation } from '../../findings/boundaries.ts';
import type { ComplexFunction } from '../../findings/complexity/index.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import type { UndeclaredDependency } from '../../findings/dependencies/undeclared-dependencies.ts';
import type { UnusedImport } from '../../findings/dependencies/unused-imports.ts';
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
  /** `added` marks a symbol that the change wrote, as against one that it left without a user. */
  new_dead_code: (DeadCode & { added?: true })[];
  new_duplicates: Duplicate[];
  /** Imports that no manifest provides for, whether the import is new or the dependency is gone. */
  new_undeclared_dependencies?: UndeclaredDependency[];
  new_boundary_violations?: BoundaryViolation[];
  /** `added` marks an import that the change wrote, as against one that it left without a use. */
  new_unused_imports?: (UnusedImport & { added?: true })[];
  /** Functions that are over a limit, and were within it or absent before. */
  new_complex_functions?: ComplexFunction[];
  /** Untouched users of a signature whose types changed. Types are not checked. */
  needs_review?: { file: string; line: number; reason: string }[];
  changed_symbols: ChangedSymbol[];
  /** Test files that reach the change, nearest first. */
  tests: string[];
  /** Present if there are more than those. */
  tests_total?: number;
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
