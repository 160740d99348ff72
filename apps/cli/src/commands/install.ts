// `reforge install` and `reforge uninstall`.
import * as setup from '@reforge/setup/internal';
import { installReport, uninstallReport } from '../reports/setup.ts';
import { choosePaint, printLines } from '../terminal.ts';

interface SetupFlags {
  target?: string[];
  hooks?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

export async function install(folder: string, { target, ...flags }: SetupFlags): Promise<void> {
  const result = await setup.install(folder, { ...flags, targets: target ?? [], program: process.argv[1]! });
  printLines(installReport(result, flags.dryRun ?? false, choosePaint()));
}

export function uninstall(folder: string, { target, ...flags }: SetupFlags): void {
  const result = setup.uninstall(folder, { ...flags, targets: target });
  printLines(uninstallReport(result, flags.dryRun ?? false, choosePaint()));
}
