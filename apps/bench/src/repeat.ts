// The `repeat` command: runs a published benchmark again on its repositories, and compares the counts.
import path from 'node:path';
import { attempt, ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { runBenchmark } from './benchmarks.ts';
import { type Checkout, git, headCommit } from './checkouts.ts';
import { checkouts, command, flag, text } from './command.ts';
import { CORPUS, readCorpus, updateExpected } from './corpus.ts';

type Counts = Record<string, number>;

const OPTIONS = { set: v.string(), checkouts, only: text, update: flag, corpus: v.optional(v.string(), CORPUS) };

/** What follows `--` goes to the benchmark. Resolves to whether every checkout was there, and every count held. */
export function repeat(args: string[]): Promise<boolean> {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const run = command('repeat SET CHECKOUTS...', OPTIONS, (options) => repeatSets(options, args.slice(end + 1)));
  return run(args.slice(0, end));
}

async function repeatSets(options: v.InferOutput<v.ObjectSchema<typeof OPTIONS, string>>, extra: string[]) {
  const { sets, repositories, expected } = readCorpus(options.corpus);
  const chosen = Object.entries(sets).filter(([name]) => `${name}/`.startsWith(`${options.set}/`));
  if (chosen.length === 0)
    throw new ReforgeError('USAGE', `there is no set ${options.set}`, `name one of: ${Object.keys(sets).join(', ')}`);
  const members = repositories.filter((it) => chosen.some(([name]) => it.sets.includes(name)));
  const wanted = options.only?.split(',') ?? members.map(({ folder }) => folder);

  const problems: string[] = [];
  const ready = wanted.flatMap((name) => {
    const listed = members.find(({ folder }) => folder === name);
    if (!listed) throw new ReforgeError('USAGE', `${name} is not in ${options.set}`, 'see repositories.tsv');
    const checkout = options.checkouts.find((it) => it.name === name);
    const fault = checkout ? faultOf(checkout, listed.commit) : 'is missing';
    if (fault) problems.push(`${name} ${fault}: check out ${listed.repository} at ${listed.commit}`);
    return checkout && !fault ? { ...listed, ...checkout } : [];
  });
  // Said at once too, since a run can take hours.
  for (const problem of problems) console.error(problem);

  let compared = 0;
  for (const [set, { command: line, needsChecks, missesTarget }] of chosen) {
    const present = ready.filter((it) => it.sets.includes(set));
    if (present.length === 0) continue;
    if (needsChecks && !extra.some((it) => it.startsWith('--checks'))) {
      problems.push(`${set} was not run: add -- --checks FILE`);
      continue;
    }
    console.log(`\n## ${set}\n`);
    const words = line.split(' ').map((it) => (it.startsWith('./') ? path.resolve(options.corpus, it) : it));
    const measured: Record<string, Counts> = {};
    const args = [...words, ...present.map((it) => `--checkouts=${it.link}`), ...extra];
    const isMet = await runBenchmark(args, (name, counts) => {
      measured[`${set} ${name}`] = counts;
    });
    if (!isMet && !missesTarget) problems.push(`${set} misses its target`);
    if (options.update) updateExpected(options.corpus, measured);
    for (const key of present.map(({ name }) => `${set} ${name}`)) {
      if (!measured[key]) problems.push(`${key} was not measured: it may need an entry in --checks`);
      else if (expected[key]) {
        compared++;
        const changes = differences(expected[key], measured[key]).map((it) => `${key}: ${it}`);
        if (options.update) for (const change of changes) console.log(`updated ${change}`);
        else problems.push(...changes);
      } else if (missesTarget && !options.update) problems.push(`${key} has no expected counts to be judged by`);
    }
  }
  const summary = `checkouts: ${ready.length} of ${wanted.length}; rows of counts compared: ${compared}`;
  console.log(['', ...problems, `${problems.length === 0 ? 'held' : 'NOT HELD'} (${summary})`].join('\n'));
  return problems.length === 0;
}

function faultOf(checkout: Checkout, commit: string): string | undefined {
  const head = attempt(() => headCommit(checkout));
  if (head !== commit) return head ? `is at ${head}` : 'has no commit';
  const changes = git(checkout.root, '--no-optional-locks', 'status', '--porcelain', '--untracked-files=no');
  return changes ? 'has uncommitted changes' : undefined;
}

function differences(expected: Counts, measured: Counts): string[] {
  const changed = Object.keys({ ...expected, ...measured }).filter((name) => expected[name] !== measured[name]);
  return changed.map((name) => `${name} is ${measured[name] ?? 'absent'}, not ${expected[name] ?? 'absent'}`);
}
