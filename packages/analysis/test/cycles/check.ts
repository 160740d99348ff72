// Each check breaks a cycle in a small repository written in one string, and gives all that comes of it.
import { ReforgeError } from '@reforge/host/internal';
import { tempFolder } from '@reforge/testkit';
import { planBreakCycle } from '../../src/internal.ts';

/** The subject, every file that changes, and what is left. Or else the refusal. */
export async function broken(fixture, file) {
  try {
    const plan = await planBreakCycle(tempFolder(fixture), { file });
    return [
      `${plan.message}\n`,
      ...plan.edits.map(({ file, after }) => (after ? `-- ${file} --\n${after}` : `-- ${file} is gone --\n`)),
      ...plan.needs_review.map(({ file, line, reason }) => `review ${file}:${line}: ${reason}\n`),
      ...plan.warnings.map((it) => `warning: ${it}\n`),
      ...(plan.remaining_cuts ?? []).map((it) => `left ${it.from}:${it.line} -> ${it.to}: ${it.reason}\n`),
    ].join('');
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw error;
  }
}
