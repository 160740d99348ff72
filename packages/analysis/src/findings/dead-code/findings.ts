// The shapes of the findings about unused code.
import type { DefinitionKind } from '@reforge/parser/internal';
import type { DependencyScope, Ecosystem } from '../../base/project.ts';

/** Surest first. */
export const CONFIDENCES = ['high', 'medium', 'low'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/**
 * Why a finding is `high`. `sealed`: the language keeps outside code away. `closed_project`: all that loads the
 * project's code is understood. `type_never_leaves`: no outside code is ever given the type that has the member.
 */
export type Proof = 'sealed' | 'closed_project' | 'type_never_leaves';

export interface DeadCode {
  symbol: string;
  parent?: string;
  kind: DefinitionKind;
  file: string;
  line: number;
  end_line: number;
  confidence: Confidence;
  /** On each `high` finding. */
  proof?: Proof;
  reason: string;
  /** What must go with it. */
  remove_with?: Companion[];
}

export interface Companion {
  symbol: string;
  /** An `import` or an `export` is the one entry that names the symbol, on that line. */
  kind: DefinitionKind | 'import' | 'export';
  file: string;
  line: number;
  end_line?: number;
}

export interface UnusedFile {
  file: string;
  confidence: Confidence;
  /** On each `high` finding. */
  proof?: Proof;
  reason: string;
  /** The unused files that import it, directly or not, and so must go with it. */
  remove_with?: { file: string }[];
}

/** No other file takes it from this one. */
export interface UnusedExport {
  symbol: string;
  file: string;
  line: number;
}

export interface UnusedDependencyFinding {
  name: string;
  ecosystem: Ecosystem;
  scope: DependencyScope;
  file: string;
  confidence: Confidence;
  /** On each `high` finding. */
  proof?: Proof;
  reason: string;
}

export function isAtLeast(confidence: Confidence, least: Confidence): boolean {
  return CONFIDENCES.indexOf(confidence) <= CONFIDENCES.indexOf(least);
}

/** Those that are sure enough: surest first, and otherwise in the order given. */
export function surestFirst<T extends { confidence: Confidence }>(findings: readonly T[], least: Confidence): T[] {
  const levels = CONFIDENCES.filter((it) => isAtLeast(it, least));
  return levels.flatMap((level) => findings.filter(({ confidence }) => confidence === level));
}
