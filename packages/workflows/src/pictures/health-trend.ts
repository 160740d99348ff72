// Today's health score, beside the saved ones that can be compared with it.
import { type AnalysisOptions, type HealthScore, scoreHealth } from '@reforge/analysis/internal';
import { readMemory } from '@reforge/state/internal';

export interface HealthTrend extends Pick<HealthScore, 'score' | 'deductions' | 'caveat'> {
  /** A picture that an earlier release wrote has none. */
  fixes?: HealthScore['fixes'];
  /** Oldest first, without today's. */
  history: { timestamp: string; score: number }[];
}

/** Saves nothing. */
export async function healthTrend(root: string, options: AnalysisOptions): Promise<HealthTrend> {
  const { score, formula, deductions, fixes, caveat } = await scoreHealth(root, options);
  // Memory can hold anything under this key.
  const entries = [readMemory(root, 'health_history').value].flat() as (Record<string, unknown> | null)[];
  const history = entries.flatMap((entry) => {
    const time = typeof entry?.timestamp === 'string' ? Date.parse(entry.timestamp) : Number.NaN;
    if (Number.isNaN(time) || entry?.formula !== formula || typeof entry.score !== 'number') return [];
    return { timestamp: new Date(time).toISOString(), score: entry.score };
  });
  return { score, deductions, fixes, ...(caveat && { caveat }), history };
}
