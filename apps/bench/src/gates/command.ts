// The `gates` command: does `validate_change` stop edits that break a build, and pass commits that built?
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { checkouts, checks, command, flag, seed, whole } from '../command.ts';
import { readData, writeFiles } from '../files.ts';
import { makeTruth } from './make-truth.ts';
import { formatMisses, formatTables, meetsTargets } from './report.ts';
import { judge, type Verdicts } from './score.ts';
import { GateTruth } from './truth.ts';

const MAKING = { checks: v.optional(checks), edits: whole(40, 0), commits: whole(40, 0), seed };
const OPTIONS = { checkouts, truth: v.string(), ...MAKING, misses: flag, 'truth-only': flag };

export const run = command('gates CHECKOUTS TRUTH', OPTIONS, async (options, record) => {
  const all: Verdicts[] = [];
  for (const checkout of options.checkouts) {
    const file = path.join(options.truth, `${checkout.name}.json`);
    if (!fs.existsSync(file)) {
      const made = await makeTruth(checkout, { ...options, checks: options.checks?.get(checkout.name) });
      writeFiles('.', [[file, JSON.stringify(made, null, 1)]]);
    }
    if (options['truth-only']) continue;
    const verdicts = await judge(checkout, readData(file, GateTruth, 'BAD_TRUTH'));
    if (options.misses) for (const line of formatMisses(verdicts)) console.log(line);
    record(checkout.name, { edits: verdicts.edits.length, commits: verdicts.commits.length });
    all.push(verdicts);
  }
  if (options['truth-only']) return true;
  console.log(formatTables(all));
  return meetsTargets(all);
});
