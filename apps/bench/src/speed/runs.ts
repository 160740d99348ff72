// Runs trials in turn, so that a slow spell of the machine falls on all of them.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@reforge/host/internal';

/** By name, with the unit last: `CPU s`, `peak MB`. */
export type Figures = Record<string, number>;

export interface Trial {
  label: string;
  /** Sets up, untimed, and returns what takes one run's figures. */
  prepare(): Promise<() => Promise<Figures>>;
}

export interface Outcome {
  runs: Figures[];
  /** A trial that fails once is not run again, and has no medians. */
  failure?: string;
}

/** Tools that go by file times read again whatever is newer than this. */
const SETTLING_MS = 2100;

export async function runInTurn(
  trials: readonly Trial[],
  rounds: number,
  log: (line: string) => void,
): Promise<Map<Trial, Outcome>> {
  const outcomes = new Map(trials.map((trial): [Trial, Outcome] => [trial, { runs: [] }]));
  const runners = new Map<Trial, () => Promise<Figures>>();
  const attempt = async (trial: Trial, stage: string, work: () => Promise<unknown>) => {
    const outcome = outcomes.get(trial)!;
    if (outcome.failure !== undefined) return;
    log(`${stage}: ${trial.label}`);
    await work().catch((error) => {
      outcome.failure = messageOf(error);
      log(outcome.failure);
    });
  };
  for (const trial of trials) await attempt(trial, 'preparing', async () => runners.set(trial, await trial.prepare()));
  for (let round = 1; round <= rounds; round++) {
    for (const trial of round % 2 ? trials : trials.toReversed()) {
      await attempt(trial, `run ${round}`, async () => outcomes.get(trial)!.runs.push(await runners.get(trial)!()));
    }
  }
  return outcomes;
}

/** Waits until files that were just written no longer look new. */
export function settle(): Promise<void> {
  return sleep(SETTLING_MS);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** By nearest rank, so it is always one of the values. */
export function percentile95(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1]!;
}
