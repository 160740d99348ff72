// What the state holds: memory under any key, the history of health scores, and the log of fixes.
import { plainValue, type State } from './state-json.ts';
import { readState, updateState, type WithNotices } from './store.ts';

/** An entry of the health history. */
export interface HealthRecord {
  score: number | null;
  /** Names the way of scoring. The changelog compares only entries that agree on it. */
  formula?: string | number;
  [detail: string]: unknown;
}

/** An entry of the fix log. */
export interface FixRecord {
  message?: string;
  /** Set from `files` when there is just one. */
  file?: string;
  files?: readonly string[];
  commit?: string;
  [detail: string]: unknown;
}

/** `value` is null for a key that is not found. */
export function readMemory(root: string, key: string): WithNotices & { value: unknown; found: boolean } {
  const { state, notices } = readState(root);
  return { value: plainValue(state[key]), found: key in state, notices };
}

/** `value` is anything that JSON can hold. `previousValue` is null for a new key. */
export async function writeMemory(
  root: string,
  key: string,
  value: unknown,
): Promise<WithNotices & { previousValue: unknown }> {
  let previousValue: unknown;
  const { notices } = await updateState(root, (state) => {
    previousValue = plainValue(state[key]);
    state[key] = value ?? null;
  });
  return { previousValue, notices };
}

/** Appends to `health_history` with a timestamp, which also becomes `last_scan`. */
export function recordHealth(root: string, record: HealthRecord): Promise<WithNotices> {
  return updateState(root, (state) => {
    const timestamp = new Date().toISOString();
    state.health_history = [...entriesOf(state, 'health_history'), { timestamp, ...record }];
    state.last_scan = timestamp;
  });
}

/** Appends to `fix_log` with a timestamp. */
export function recordFix(root: string, record: FixRecord): Promise<WithNotices> {
  const file = record.file ?? (record.files?.length === 1 ? record.files[0] : undefined);
  return updateState(root, (state) => {
    state.fix_log = [...entriesOf(state, 'fix_log'), { timestamp: new Date().toISOString(), ...record, file }];
  });
}

/** Memory can overwrite a list with anything; such a value is kept as the list's first entry. */
export function entriesOf(state: State, key: string): unknown[] {
  const value = state[key] ?? [];
  return Array.isArray(value) ? value : [value];
}

/** Replaces some of `pending_fixes`, and leaves the rest, which may be an agent's own. */
export function replacePendingFixes(
  root: string,
  isReplaced: (entry: unknown) => boolean,
  records: readonly FixRecord[],
): Promise<WithNotices> {
  return updateState(root, (state) => {
    state.pending_fixes = [...entriesOf(state, 'pending_fixes').filter((it) => !isReplaced(it)), ...records];
  });
}
