// `reforge doctor`.
import { diagnose } from '@reforge/setup/internal';
import { EXIT } from '../exit-status.ts';
import { doctorReport } from '../reports/setup.ts';
import { choosePaint, printJson, printLines } from '../terminal.ts';

export async function doctor(folder: string, { format, trust }: { format: string; trust?: boolean }): Promise<number> {
  const diagnosis = await diagnose(folder, { program: process.argv[1]!, trust });
  if (format === 'json') printJson(diagnosis);
  else printLines(doctorReport(diagnosis, choosePaint()));
  return diagnosis.healthy ? EXIT.fine : EXIT.gateFailed;
}
