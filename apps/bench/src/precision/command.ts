// The `precision` command: deletes every `high` finding and runs the checkout's own checks; lists findings to read.
import { type DeadCode, type Subject, scanRepo, type UnusedFile } from '@reforge/analysis/internal';
import * as v from 'valibot';
import type { Checkout } from '../checkouts.ts';
import type { Checks } from '../checks.ts';
import { checkouts, checks, command, seed, whole } from '../command.ts';
import { Dice } from '../dice.ts';
import { tryDeleting } from './trial.ts';

type Finding = DeadCode | UnusedFile;

const OPTIONS = { checkouts, checks: v.optional(checks), sample: whole(60, 0), seed };

export const run = command('precision CHECKOUTS...', OPTIONS, async (options, record) => {
  let passed = true;
  const doubted: string[] = [];
  for (const checkout of options.checkouts) {
    const scan = await scanRepo(checkout.root, { sections: ['dead_code', 'unused_files'] });
    const findings = [...scan.dead_code!, ...scan.unused_files!];
    const high = findings.filter(({ confidence }) => confidence === 'high');
    const medium = findings.filter(({ confidence }) => confidence === 'medium');
    doubted.push(...medium.map((it) => `${checkout.name}/${describe(it)}`));
    console.log(`${checkout.name}: ${high.length} high, ${medium.length} medium`);
    record(checkout.name, { high: high.length, medium: medium.length });
    if (high.length > 0 && !(await check(checkout, high, options.checks?.get(checkout.name)))) passed = false;
  }
  const sample = new Dice(options.seed).shuffle(doubted).slice(0, options.sample).sort();
  if (sample.length > 0) console.log(`\n${sample.length} of ${doubted.length} medium findings, to read:`);
  for (const line of sample) console.log(`  ${line}`);
  return passed;
});

/** Whether nothing broke. */
async function check(checkout: Checkout, findings: readonly Finding[], checks: Checks | undefined): Promise<boolean> {
  if (!checks) {
    for (const finding of findings) console.log(`  to read: ${describe(finding)}`);
    return true;
  }
  const { blames, unremoved } = await tryDeleting(checkout, checks);
  const nameOf = ({ file, parent, symbol }: Subject) => `${file} ${parent ? `${parent}.` : ''}${symbol}`;
  for (const kept of unremoved) console.log(`  to read: ${nameOf(kept)}, not deleted: ${kept.reason}`);
  if (blames.length === 0) console.log(`  ${unremoved.length > 0 ? 'the rest' : 'all'} deleted, with no new failure`);
  for (const blame of blames) {
    for (const subject of blame.subjects) console.log(`  to blame: ${nameOf(subject)}`);
    console.log(blame.failures.join('\n').replace(/^/gm, '    '));
  }
  return blames.length === 0;
}

function describe(finding: Finding): string {
  if (!('symbol' in finding)) return `${finding.file}: ${finding.reason}`;
  const { file, line, parent, symbol, reason } = finding;
  return `${file}:${line} ${parent ? `${parent}.` : ''}${symbol}: ${reason}`;
}
