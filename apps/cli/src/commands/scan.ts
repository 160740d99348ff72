// `reforge scan`.
import { listFindings, scanRepo } from '@reforge/workflows/internal';
import { withProgressBar } from '../progress-bar.ts';
import { type ForgeFlags, printForForge } from '../reports/forges.ts';
import { scanReport } from '../reports/scan.ts';
import { choosePaint, printJson, printLines } from '../terminal.ts';

export interface ScanFlags extends Omit<ForgeFlags, 'format'> {
  format: 'text' | 'json' | ForgeFlags['format'];
  config?: string;
  minConfidence: 'high' | 'medium' | 'low';
  language?: string[];
  path?: string[];
  tests?: boolean;
}

export async function scan(folder: string, flags: ScanFlags): Promise<void> {
  const { format, config: configFile } = flags;
  const filters = filtersOf(flags);
  if (format !== 'text' && format !== 'json') {
    const list = await withProgressBar((onProgress) => listFindings(folder, filters, { configFile, onProgress }));
    return printForForge(list, { ...flags, format });
  }
  const result = await withProgressBar((onProgress) => scanRepo(folder, filters, { configFile, onProgress }));
  if (format === 'json') printJson(result);
  else printLines(scanReport(result, flags.limit, choosePaint()));
}

export function filtersOf({ language: languages, path: paths, tests: includeTests, minConfidence }: ScanFlags) {
  return { languages, paths, includeTests, minConfidence };
}
