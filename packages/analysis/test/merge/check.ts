// Each check merges copies in a small repository written in one string, and gives all that comes of it.
import { ReforgeError } from '@reforge/host/internal';
import { tempFolder } from '@reforge/testkit';
import { planMerge } from '../../src/internal.ts';

/** `places` are written `file:line`. Gives the subject, every file that changes, and the warnings; or the refusal. */
export function merged(fixture, places, options = {}) {
  const locations = places.split(' ').map((it) => ({ file: it.split(':')[0], line: Number(it.split(':')[1]) }));
  return outcome(planMerge(tempFolder(fixture), { locations, ...options }));
}

export async function outcome(planning) {
  try {
    const { message, edits, warnings, needs_review } = await planning;
    const files = edits.map(({ file, after }) => (after ? `-- ${file} --\n${after}` : `-- ${file} is gone --\n`));
    const reviews = needs_review.map(({ file, line, reason }) => `review ${file}:${line}: ${reason}\n`);
    return [`${message}\n`, ...files, ...reviews, ...warnings.map((it) => `warning: ${it}\n`)].join('');
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw error;
  }
}
