// The shapes of a fix: a call that is ready to make, or a task for whoever can judge it.
import { ReforgeError } from '@reforge/host/internal';
import type { Fault } from '../../findings/scan/debts.ts';

const FIX_KINDS = ['dead_code', 'circular', 'duplicates', 'god_files', 'complex_functions'] as const;

/** A finding, as a fix names it. */
export interface FixedFinding {
  kind: Fault;
  file: string;
  line: number;
  summary: string;
}

/** A fix that a tool makes. It has been planned, and left nothing to review. */
export interface ToolFix extends ToolCall {
  finding: FixedFinding;
  /** The points of health that the finding costs, and that come back if all of it goes. */
  score_gain: number;
  risk: Risk;
}

/** A fix that needs judgement. */
export interface ManualFix {
  finding: FixedFinding;
  score_gain: number;
  /** What to do, and why no tool does it. */
  manual: string;
  /** A call that plans it, for whoever has made the judgement. */
  draft?: ToolCall;
}

export interface ToolCall {
  tool: string;
  arguments: Record<string, unknown>;
}

export type Risk = 'low' | 'medium' | 'high';

const OTHER_NAMES = new Map<string, Fault>([
  ['unused', 'dead_code'],
  ['cycles', 'circular'],
]);

export function fixKindsNamed(written: readonly string[] = FIX_KINDS): Fault[] {
  const names = written.flatMap((it) => it.split(',')).map((it) => it.trim().toLowerCase().replaceAll('-', '_'));
  const kinds = names.map((name) => OTHER_NAMES.get(name) ?? FIX_KINDS.find((it) => it === name));
  const wrong = names.length === 0 ? '' : names[kinds.indexOf(undefined)];
  if (wrong !== undefined)
    throw new ReforgeError('BAD_ARGUMENT', `"${wrong}" is no kind of fix`, `choose from ${FIX_KINDS.join(', ')}`);
  return FIX_KINDS.filter((it) => kinds.includes(it));
}
