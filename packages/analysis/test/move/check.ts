// Each check moves code in a small repository written in one string, and gives all that comes of it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { planMove } from '../../src/index.ts';

/** Every file that changes, as it would be; then the reviews and warnings. Or else the refusal. */
export async function moved(fixture, from, to, symbols = undefined, options = {}) {
  try {
    const { edits, needs_review, warnings } = await planMove(tempFolder(fixture), { from, to, symbols, ...options });
    return [
      '\n',
      ...edits.map(({ file, after }) => (after ? `-- ${file} --\n${after}` : `-- ${file} is gone --\n`)),
      ...needs_review.map(({ file, line, reason }) => `review ${file}:${line}: ${reason}\n`),
      ...warnings.map((it) => `warning: ${it}\n`),
    ].join('');
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw error;
  }
}

/** Only the reviews, or the refusal. */
export async function reviews(...move) {
  return (await moved(...move)).split('\n').filter((it) => /^review |^[A-Z_]+: /.test(it));
}

/** Makes a move that needs no review, and gives what `main.js` prints before and after. */
export async function printed(fixture, from, to, symbols = undefined) {
  const root = tempFolder(fixture);
  const run = () => execFileSync(process.execPath, ['main.js'], { cwd: root, encoding: 'utf8' });
  const before = run();
  const plan = await planMove(root, { from, to, symbols });
  if (plan.needs_review.length > 0) throw new Error(`needs review: ${plan.needs_review[0].reason}`);
  write(root, plan);
  return [before, run()];
}

function write(root, { edits }) {
  for (const { file, after } of edits) {
    if (after) writeFiles(root, { [file]: after });
    else fs.rmSync(path.join(root, file));
  }
}

/** What differs once the file has moved there and back. */
export async function afterRoundTrip(fixture, from, to, options = {}) {
  const root = tempRepo(fixture);
  for (const request of [
    { from, to },
    { from: to, to: from },
  ]) {
    write(root, await planMove(root, { ...request, ...options }));
  }
  return git(root, 'status', '--porcelain') && git(root, 'status', '--porcelain') + git(root, 'diff');
}
