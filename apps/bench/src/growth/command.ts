// The `growth` command: makes each input at two sizes, ten times apart, and compares the CPU that a call takes on them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compileRegex, ReforgeError, withCommas } from '@reforge/host';
import { git } from '../checkouts.ts';
import { CPU, measure, PEAK } from '../speed/measure.ts';
import { builtBin } from '../speed/peers.ts';
import { formatTable } from '../table.ts';
import type { Files, Input } from './input.ts';
import { PROOFS } from './proofs.ts';
import { STRUCTURES } from './structures.ts';
import { TEXTS } from './texts.ts';
import { UNUSED } from './unused.ts';

export const INPUTS: Record<string, Input> = { ...TEXTS, ...UNUSED, ...PROOFS, ...STRUCTURES };

const USAGE = 'growth [PATTERN] [--scale N]';
const MAX_RATIO = 13;
/** A file over the default limit would not be parsed, and so would seem to cost nothing. */
const CONFIG = { 'reforge.toml': '[scan]\nmax_file_size_kb = 100000\n' };
const COMMITTER = ['user.name=bench', 'user.email=bench@example.com', 'commit.gpgsign=false', 'gc.auto=0'];

export async function run(args: string[]): Promise<boolean> {
  const options = { scale: { type: 'string', default: '1' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [pattern, scale] = [compileRegex(positionals[0] ?? ''), Number(values.scale)];
  const chosen = Object.entries(INPUTS).filter(([name]) => pattern.test(name));
  if (positionals.length > 1 || !(scale > 0 && scale < Number.POSITIVE_INFINITY))
    throw new ReforgeError('USAGE', 'at most one pattern, and a scale above 0, are needed', `run ${USAGE}`);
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
}

/** Of one `reforge call`, with an empty cache. It fails if the call does. */
async function costOf(input: Input, size: number) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'reforge-growth-')));
  const root = path.join(scratch, 'repo');
  try {
    write(root, { ...CONFIG, ...input.files(size) });
    git(root, 'init', '--quiet');
    git(root, 'add', '--all');
    git(root, ...COMMITTER.flatMap((it) => ['-c', it]), 'commit', '--quiet', '--no-verify', '--message', 'Start');
    write(root, input.edits?.(size) ?? {});
    const [tool, args] = input.call?.(size) ?? ['scan_repo', {}];
    return await measure({
      command: [process.execPath, builtBin('reforge'), 'call', tool, '-', '--root', root],
      input: JSON.stringify(args),
      cwd: root,
      env: { REFORGE_CACHE_DIR: path.join(scratch, 'cache'), REFORGE_STATE_DIR: path.join(scratch, 'state') },
    });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function write(root: string, files: Files): void {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
}
