// `reforge check`.
import { counted } from '@reforge/host/internal';
import { checkRepo, headline, updateBaseline } from '@reforge/workflows/internal';
import { EXIT } from '../exit-status.ts';
import { withProgressBar } from '../progress-bar.ts';
import { checkReport } from '../reports/check.ts';
import { printForForge } from '../reports/forges.ts';
import { renderRemarks } from '../reports/layout.ts';
import { choosePaint, harmless, printJson, printLines } from '../terminal.ts';
import { filtersOf, type ScanFlags } from './scan.ts';

interface CheckFlags extends ScanFlags {
  failOn?: string[];
  minScore?: number;
  base?: string;
  baseline?: string | false;
  updateBaseline?: true;
}

/** Returns the exit status. */
export async function check(folder: string, flags: CheckFlags): Promise<number> {
  if (flags.updateBaseline) return update(folder, flags);
  const { format, config: configFile, minScore, base, baseline } = flags;
  const args = { ...filtersOf(flags), failOn: flags.failOn?.flatMap((it) => it.split(',')), minScore, base, baseline };
  const result = await withProgressBar((onProgress) => checkRepo(folder, args, { configFile, onProgress }));
  if (format === 'text') printLines(checkReport(result, flags.limit, choosePaint()));
  else if (format === 'json') printJson(result);
  else printForForge(result, { ...flags, format });
  if (!result.passed && format !== 'text' && format !== 'github') process.stderr.write(`${headline(result)}\n`);
  return result.passed ? EXIT.fine : EXIT.gateFailed;
}

async function update(folder: string, flags: CheckFlags): Promise<number> {
  const args = { ...filtersOf(flags), baseline: flags.baseline || undefined };
  const result = await withProgressBar((onProgress) =>
    updateBaseline(folder, args, { configFile: flags.config, onProgress }),
  );
  const wrote = `Wrote ${counted(result.findings, 'finding')} to ${harmless(result.baseline)}`;
  if (flags.format === 'json') printJson(result);
  else printLines([wrote, ...renderRemarks(result, choosePaint())]);
  return EXIT.fine;
}
