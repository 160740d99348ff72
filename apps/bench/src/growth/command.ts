// The `growth` command: makes each input at two sizes, ten times apart, and compares the CPU that a call takes on them.
import path from 'node:path';
import { compileRegex, ReforgeError, withCommas } from '@reforge/host/internal';
import * as v from 'valibot';
import { git } from '../checkouts.ts';
import { command } from '../command.ts';
import { writeFiles } from '../files.ts';
import { commitAll, inScratchFolder } from '../scratch.ts';
import { CPU, measure, PEAK } from '../speed/measure.ts';
import { builtBin } from '../speed/peers.ts';
import { formatTable } from '../table.ts';
import type { Input } from './input.ts';
import { PROOFS } from './proofs.ts';
import { STRUCTURES } from './structures.ts';
import { TEXTS } from './texts.ts';
import { UNUSED } from './unused.ts';

export const INPUTS: Record<string, Input> = { ...TEXTS, ...UNUSED, ...PROOFS, ...STRUCTURES };

const MAX_RATIO = 13;
/** A file over the default limit would not be parsed, and so would seem to cost nothing. */
const CONFIG = { 'reforge.toml': '[scan]\nmax_file_size_kb = 100000\n' };
const POSITIVE = 'must be a number above 0';
const OPTIONS = {
  pattern: v.optional(v.string(), ''),
  scale: v.optional(v.pipe(v.string(), v.transform(Number), v.finite(POSITIVE), v.gtValue(0, POSITIVE)), '1'),
};

export const run = command('growth [PATTERN]', OPTIONS, async ({ pattern: source, scale }) => {
  const pattern = compileRegex(source);
  const chosen = Object.entries(INPUTS).filter(([name]) => pattern.test(name));
  if (chosen.length === 0)
    throw new ReforgeError('USAGE', `no input matches ${pattern}`, `name some of ${Object.keys(INPUTS).join(', ')}`);

  const rows: string[][] = [];
  let passed = true;
  for (const [name, input] of chosen) {
    const tenth = Math.max(Math.round((input.size * scale) / 10), 2);
    const small = await costOf(input, tenth);
    const large = await costOf(input, 10 * tenth);
    const ratio = large[CPU]! / small[CPU]!;
    const figures = [small[CPU]!.toFixed(2), large[CPU]!.toFixed(2), ratio.toFixed(1), large[PEAK]!.toFixed(0)];
    if (ratio > MAX_RATIO) figures[2] += ' (over)';
    passed &&= ratio <= MAX_RATIO;
    rows.push([`\`${name}\``, `${withCommas(10 * tenth)} ${input.unit}`, ...figures]);
    console.error(rows.at(-1)!.join('  '));
  }
  console.log(formatTable(['input', 'size', 'CPU s, a tenth', 'CPU s', 'ratio', 'peak MB'], rows));
  return passed;
});

/** Of one `reforge call`, with an empty cache. It fails if the call does. */
function costOf(input: Input, size: number) {
  return inScratchFolder('growth', (scratch) => {
    const root = path.join(scratch, 'repo');
    writeFiles(root, Object.entries({ ...CONFIG, ...input.files(size) }));
    git(root, 'init', '--quiet');
    commitAll(root);
    writeFiles(root, Object.entries(input.edits?.(size) ?? {}));
    const [tool, args] = input.call?.(size) ?? ['scan_repo', {}];
    return measure({
      command: [process.execPath, builtBin('reforge'), 'call', tool, '-', '--root', root],
      input: JSON.stringify(args),
      cwd: root,
      env: { REFORGE_CACHE_DIR: path.join(scratch, 'cache'), REFORGE_STATE_DIR: path.join(scratch, 'state') },
    });
  });
}
