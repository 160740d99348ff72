// Counts and describes the trials of the behaviour benchmark.
import { formatTable, percent } from '../table.ts';
import { isWrong, type Trial } from './trials.ts';

export const MAX_REFUSED = 0.2;

export function shareRefused(trials: readonly Trial[]): number {
  return trials.filter(({ refusal }) => refusal).length / trials.length;
}

export function tabulate(trials: readonly Trial[]): string {
  const rows = [...new Set(trials.map(({ edit }) => edit.kind)), 'all'].map((kind) => {
    const some = trials.filter(({ edit }) => kind === 'all' || edit.kind === kind);
    const refused = some.filter(({ refusal }) => refusal);
    const shown = refused.filter(({ edits }) => edits);
    const share = `${refused.length} (${percent(refused.length, some.length)})`;
    const harmless = shown.filter(({ difference }) => !difference);
    return [kind, some.length, some.filter(isWrong).length, share, shown.length, harmless.length];
  });
  return formatTable(['edit', 'cases', 'wrong', 'refused', 'of which with a plan', 'that printed the same'], rows);
}

export function headline({ seed, edit, refusal, difference }: Trial): string {
  return [`seed ${seed}`, JSON.stringify(edit), refusal, difference].filter(Boolean).join('\n    ');
}

/** With the whole program, and the files that the edit changed. */
export function describe(trial: Trial): string {
  const before = [...trial.program.files].map(([file, text]) => `-- ${file} --\n${text}`);
  const after = (trial.edits ?? []).map(({ file, after }) => `-- ${file}, edited --\n${after ?? '(deleted)\n'}`);
  return [headline(trial), ...before, ...after].join('\n');
}

/** Prints each wrong trial, and the counts. True if none is wrong. */
export function printTrials(trials: readonly Trial[], showsRefusals: boolean): boolean {
  for (const trial of trials)
    if (isWrong(trial)) console.error(describe(trial));
    else if (trial.refusal && showsRefusals) console.error(headline(trial));
  console.log(tabulate(trials));
  return !trials.some(isWrong);
}
