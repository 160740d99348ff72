// The `behaviour` command: does a generated program print the same after a random edit that was not refused?
import { parseArgs } from 'node:util';
import { ReforgeError } from '@reforge/host';
import { go } from './go/language.ts';
import { javascript } from './javascript/language.ts';
import { python } from './python/language.ts';
import { describe, headline, MAX_REFUSED, shareRefused, tabulate } from './report.ts';
import { isWrong, runTrials, type Trial } from './trials.ts';

const LANGUAGES = new Map(Object.entries({ javascript, python, go }));
const USAGE = `behaviour ${[...LANGUAGES.keys()].join('|')} [--cases N] [--seed N] [--refusals]`;

export async function run(args: string[]): Promise<boolean> {
  const options = {
    cases: { type: 'string', default: '2000' },
    seed: { type: 'string', default: '1' },
    refusals: { type: 'boolean' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [language, count, seed] = [LANGUAGES.get(positionals.join(' ')), Number(values.cases), Number(values.seed)];
  if (!language || !Number.isSafeInteger(count) || count < 1 || !Number.isSafeInteger(seed))
    throw new ReforgeError('USAGE', 'a language, a whole count and a whole seed are needed', `run ${USAGE}`);

  const trials: Trial[] = [];
  for await (const trial of runTrials(language, count, seed)) {
    trials.push(trial);
    if (isWrong(trial)) console.error(describe(trial));
    else if (trial.refusal && values.refusals) console.error(headline(trial));
  }
  console.log(tabulate(trials));
  return !trials.some(isWrong) && shareRefused(trials) < MAX_REFUSED;
}
