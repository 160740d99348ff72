// What install, uninstall and doctor print.
import path from 'node:path';
import { isInside, toSlashes } from '@reforge/host/internal';
import { type Change, changedLines, type Diagnosis, type InstallResult } from '@reforge/setup/internal';
import { harmless, type Paint } from '../terminal.ts';
import { renderRows } from './layout.ts';

export function installReport(result: InstallResult, dryRun: boolean, paint: Paint): string[] {
  const { root, launch, changes, nextSteps } = result;
  const copied = `Reforge runs from a cache that may be cleared, so editors get a copy in ${launch.copy?.to}.`;
  const ending = dryRun
    ? [DRY_RUN]
    : [
        `The server starts and answers: ${launch.node} ${launch.script} mcp`,
        ...nextSteps.map((it) => `Next, in ${it}.`),
      ];
  return [
    ...changeLines(root, changes, dryRun, 'your version stays; --force replaces it', paint),
    '',
    ...[...(launch.copy ? [copied] : []), ...ending].map(harmless),
  ];
}

export function uninstallReport(result: { root: string; changes: Change[] }, dryRun: boolean, paint: Paint): string[] {
  const { root, changes } = result;
  if (changes.length === 0) return [harmless(`Nothing of Reforge's was found for ${root}.`)];
  const lines = changeLines(root, changes, dryRun, 'you wrote or edited it; --force removes it', paint);
  return dryRun ? [...lines, '', DRY_RUN] : lines;
}

export function doctorReport({ checks }: Diagnosis, paint: Paint): string[] {
  const styles = { ok: 'green', warning: 'yellow', fault: 'red' } as const;
  const rows = checks.map(({ status, name, detail, remedy }) => ({
    cells: [{ text: status, style: styles[status] }, name, detail],
    details: remedy ? [`to mend: ${remedy}`] : [],
  }));
  const faults = checks.filter(({ status }) => status === 'fault').length;
  return [...renderRows(rows, paint), '', `${faults || 'No'} ${faults === 1 ? 'fault' : 'faults'}.`];
}

const DRY_RUN = 'This was a dry run: nothing was written.';

function changeLines(root: string, changes: Change[], dryRun: boolean, whyKept: string, paint: Paint): string[] {
  const rows = changes.map((change) => {
    const { action, target, kind, file, warning } = change;
    const notes = [...(action === 'kept' ? [whyKept] : []), ...(warning ? [`warning: ${warning}`] : [])];
    const style = action === 'kept' ? 'yellow' : action === 'unchanged' ? 'dim' : 'green';
    const shown = isInside(root, file) ? toSlashes(path.relative(root, file)) : file;
    return {
      cells: [{ text: action, style } as const, `${target} ${kind}`, shown],
      details: [...notes, ...(dryRun && /\.(jsonc?|toml)$/.test(file) ? changedLines(change) : [])],
    };
  });
  return renderRows(rows, paint);
}
