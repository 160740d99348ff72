// The `accuracy` command: Reforge's graph beside a compiler's, for each checkout.
import { scanRepo, traceDependents } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { checkouts, command, flag } from '../command.ts';
import { formatMisses, formatScores } from './report.ts';
import { type Answers, meetsTargets, scoreAnswers } from './score.ts';
import { ensureTruth } from './truth.ts';

const OPTIONS = { checkouts, truth: v.string(), misses: flag, 'truth-only': flag };

export const run = command('accuracy CHECKOUTS TRUTH', OPTIONS, async (options, record) => {
  let passed = true;
  for (const checkout of options.checkouts) {
    const truth = await ensureTruth(checkout, options.truth);
    console.log(`${truth.repo} at ${truth.commit.slice(0, 9)}, ${truth.files.length} files, by ${truth.oracle}\n`);
    if (options['truth-only']) continue;
    const scores = await scoreAnswers(truth, await askReforge(checkout.root));
    console.log(`${formatScores(scores)}\n`);
    if (options.misses) for (const miss of formatMisses(scores)) console.log(miss);
    const counts = scores.flatMap(({ measure, right, missed, extra }) => [
      [`${measure}: right`, right],
      [`${measure}: missed`, missed.length],
      [`${measure}: extra`, extra.length],
    ]);
    record(checkout.name, Object.fromEntries(counts));
    passed &&= scores.every(meetsTargets);
  }
  return passed;
});

async function askReforge(root: string): Promise<Answers> {
  const { dep_graph } = await scanRepo(root, { sections: ['dep_graph'] });
  return {
    edges: dep_graph?.edges ?? [],
    async dependentsOf({ file, name, line }) {
      try {
        return (await traceDependents(root, { path: file, symbol: name, line, depth: 1 })).dependents;
      } catch (error) {
        if (!(error instanceof ReforgeError)) throw error;
        // A symbol that Reforge does not know costs it all of that symbol's users.
        console.error(`${file}:${line} ${name}: ${error.message}`);
        return [];
      }
    },
  };
}
