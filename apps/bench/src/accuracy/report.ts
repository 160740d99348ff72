// Prints scores as a Markdown table, and misses one a line.
import { formatTable, percent } from '../table.ts';
import { type Score, TARGETS } from './score.ts';

export function formatScores(scores: Score[]): string {
  const rows = scores.map(({ measure, right, missed, extra }) => [
    measure,
    percent(right, right + extra.length, TARGETS[measure].precision),
    percent(right, right + missed.length, TARGETS[measure].recall),
    right,
    missed.length,
    extra.length,
  ]);
  return formatTable(['', 'precision', 'recall', 'right', 'missed', 'extra'], rows);
}

export function formatMisses(scores: Score[]): string[] {
  return scores.flatMap(({ measure, missed, extra }) => [
    ...missed.map((item) => `${measure}: missed ${item}`),
    ...extra.map((item) => `${measure}: extra ${item}`),
  ]);
}
