// `reforge health`.
import { getHealthScore } from '@reforge/workflows/internal';
import { withProgressBar } from '../progress-bar.ts';
import { healthReport } from '../reports/health.ts';
import { choosePaint, printJson, printLines } from '../terminal.ts';

interface HealthFlags {
  format: 'text' | 'json';
  config?: string;
  save: boolean;
}

export async function health(folder: string, { format, config, save }: HealthFlags): Promise<void> {
  const context = { configFile: config, readOnly: !save };
  const result = await withProgressBar((onProgress) => getHealthScore(folder, { ...context, onProgress }));
  if (format === 'json') printJson(result);
  else printLines(healthReport(result, choosePaint()));
}
