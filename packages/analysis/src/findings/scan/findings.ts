// Every kind of finding, ranked. Plans, such as cuts and splits, are made only for those that are shown.
import { findBoundaryViolations } from '../boundaries.ts';
import { findComplexFunctions } from '../complexity/index.ts';
import { findKnots } from '../cycles/index.ts';
import { findDeadCode, findUnusedFiles } from '../dead-code/dead-symbols.ts';
import type { Confidence } from '../dead-code/findings.ts';
import { findUnusedDependencies } from '../dead-code/unused-dependencies.ts';
import { findUnusedExports } from '../dead-code/unused-exports.ts';
import { findUndeclaredDependencies } from '../dependencies/undeclared-dependencies.ts';
import { findUnusedImports } from '../dependencies/unused-imports.ts';
import { findClones } from '../duplicates/index.ts';
import { findOversized } from '../god-files/index.ts';
import type { Selection } from '../selection.ts';

export const FINDING_KINDS = [
  'dead_code',
  'unused_files',
  'unused_exports',
  'unused_dependencies',
  'duplicates',
  'god_files',
  'circular',
  'boundary_violations',
  'complex_functions',
  'unused_imports',
  'undeclared_dependencies',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

const FINDERS = {
  dead_code: findDeadCode,
  unused_files: findUnusedFiles,
  unused_exports: findUnusedExports,
  unused_dependencies: findUnusedDependencies,
  duplicates: findClones,
  god_files: findOversized,
  circular: findKnots,
  boundary_violations: findBoundaryViolations,
  complex_functions: findComplexFunctions,
  unused_imports: findUnusedImports,
  undeclared_dependencies: findUndeclaredDependencies,
} satisfies Record<FindingKind, unknown>;

export type Found<Kind extends FindingKind> = ReturnType<(typeof FINDERS)[Kind]>[number];
export type Findings = { [Kind in FindingKind]: Found<Kind>[] };

export function findAll(selection: Selection, minConfidence?: Confidence): Findings {
  return Object.fromEntries(FINDING_KINDS.map((kind) => [kind, findKind(kind, selection, minConfidence)])) as Findings;
}

export function findKind<Kind extends FindingKind>(
  kind: Kind,
  selection: Selection,
  minConfidence?: Confidence,
): Found<Kind>[] {
  return FINDERS[kind](selection, minConfidence);
}
