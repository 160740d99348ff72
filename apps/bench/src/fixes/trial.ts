// Lets one tool clean a clone of a checkout, and checks what it leaves with the checkout's own commands.
import fs from 'node:fs';
import path from 'node:path';
import { type HealthScore, scoreHealth } from '@reforge/analysis/internal';
import { runProcess } from '@reforge/host/internal';
import { fixRepo } from '@reforge/workflows/internal';
import { type Checkout, git, headCommit } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { inScratchClone, nameCommitter } from '../scratch.ts';

interface Fixer {
  name: string;
  /** It applies only where the root has this file. */
  manifest?: string;
  /** Gives what went wrong, if anything did. */
  fix(root: string): Promise<string | null>;
}

export interface Outcome {
  before: HealthScore['deductions'];
  after: HealthScore['deductions'];
  commits: number;
  /** The commits, with their diffs. A deleted file is only named. */
  log: string;
  failures: string[];
  seconds: number;
}

/** Reforge, and then its peers. */
export const FIXERS: readonly Fixer[] = [
  {
    name: 'reforge',
    fix: async (root) =>
      (await fixRepo(root, { commit: true }, { passesCheckpoints: true, commitBudgets: new Map() })).error,
  },
  peer('knip', '--fix', '--allow-remove-files'),
  peer('fallow', 'fix', '--yes'),
];

export async function tryFixer(fixer: Fixer, checkout: Checkout, checks: Checks): Promise<Outcome | undefined> {
  if (fixer.manifest && !fs.existsSync(path.join(checkout.root, fixer.manifest))) return undefined;
  return inScratchClone(checkout, async (root) => {
    nameCommitter(root);
    const range = `${headCommit(checkout)}..`;
    const { deductions: before } = await scoreHealth(root);
    const newFailures = recordBaseline(root, checks);
    const started = performance.now();
    const error = await fixer.fix(root);
    const seconds = Math.round((performance.now() - started) / 1000);
    return {
      before,
      after: (await scoreHealth(root)).deductions,
      commits: Number(git(root, 'rev-list', '--count', range)),
      log: git(root, 'log', '--reverse', '--stat', '--patch', '--irreversible-delete', range),
      failures: [...(error ? [error] : []), ...newFailures()],
      seconds,
    };
  });
}

/** An exit code of 1 only says that findings are left. */
function peer(name: string, ...args: string[]): Fixer {
  return {
    name,
    manifest: 'package.json',
    async fix(root) {
      const { exitCode, stderr } = await runProcess(name, args, { cwd: root });
      return exitCode === 0 || exitCode === 1 ? null : `${name} failed: ${stderr.trim().split('\n')[0]}`;
    },
  };
}
