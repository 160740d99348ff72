// Cleans a clone and renames random declarations in it, one commit after another, and checks it with its own commands.
import { type RefactorResult, type RemovalResult, removeDeadCode, renameSymbol } from '@reforge/workflows/internal';
import type { Checkout } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { drawSubjects, NEW_SUFFIX, newNameFor } from '../renames/trials.ts';
import { inScratchClone, nameCommitter } from '../scratch.ts';

export interface Step {
  subject: string;
  result: RefactorResult;
  seconds: number;
}

interface Work {
  cleaning: RemovalResult;
  renames: Step[];
  newFailures: string[];
}

export function workOn(
  checkout: Checkout,
  checks: Checks,
  { count, seed, report }: { count: number; seed: string; report: (step: Step) => void },
): Promise<Work> {
  return inScratchClone(checkout, async (root) => {
    nameCommitter(root);
    const newFailures = recordBaseline(root, checks, NEW_SUFFIX);
    const step = async <Result extends RefactorResult>(subject: string, work: () => Promise<Result>) => {
      const started = performance.now();
      const done = { subject, result: await work(), seconds: Math.round((performance.now() - started) / 1000) };
      report(done);
      return done;
    };
    const committing = { apply: true, commit: true };
    // Each step has a budget of its own, as a new process would.
    const context = () => ({ commitBudgets: new Map() });
    const cleaning = await step('clean', () => removeDeadCode(root, { ...committing, splitCommits: true }, context()));
    const renames: Step[] = [];
    for (const subject of await drawSubjects({ ...checkout, root }, count, seed)) {
      const { name: symbol, file, line } = subject;
      const args = { symbol, file, line, newName: newNameFor(subject), ...committing };
      renames.push(await step(`${file}:${line} ${symbol}`, () => renameSymbol(root, args, context())));
    }
    return { cleaning: cleaning.result, renames, newFailures: newFailures() };
  });
}
