// Prints findings in the formats that GitHub and GitLab read.
import {
  type Report,
  toCodeQuality,
  toMarkdown,
  toSarif,
  toWorkflowCommands,
  warningsOf,
} from '@reforge/workflows/internal';
import { harmless, printJson, printLines } from '../terminal.ts';

export interface ForgeFlags {
  format: 'sarif' | 'gitlab' | 'github' | 'markdown';
  limit: number;
  version: string;
}

export function printForForge(report: Report, { format, limit, version }: ForgeFlags): void {
  if (format === 'sarif') printJson(toSarif(report, version));
  else if (format === 'gitlab') printJson(toCodeQuality(report));
  else printLines(format === 'github' ? toWorkflowCommands(report) : toMarkdown(report, limit));
  if (format === 'github') return;
  // The others go to a file, and the job's log should still say what went wrong.
  const unread = report.incomplete?.length ?? 0;
  const notes = [
    ...warningsOf(report),
    ...(unread > 0 ? [`files not fully read: ${unread}; reforge scan lists them`] : []),
  ];
  for (const note of notes) process.stderr.write(`reforge: warning: ${harmless(note)}\n`);
}
