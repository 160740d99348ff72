// The `moves` command: does a repository still build after a move that needs no review?
import * as v from 'valibot';
import { checkouts, checks, command, flag, seed, text, whole } from '../command.ts';
import { Dice } from '../dice.ts';
import { readData } from '../files.ts';
import { inScratchClone } from '../scratch.ts';
import { printRows, type Row } from '../table.ts';
import { drawMoves, drawRegroups, drawSplits } from './draw.ts';
import { prepareTrials, type Trial } from './trial.ts';

const SHOWN = 4;
const OPTIONS = {
  checkouts,
  checks: v.optional(checks),
  sources: text,
  moves: whole(10),
  seed,
  splits: flag,
  regroups: flag,
};

/** Without any checks, moves are only planned and moved back. */
export const run = command('moves CHECKOUTS [CHECKS]', OPTIONS, async (options, record) => {
  const patterns = options.sources ? readData(options.sources, v.record(v.string(), v.string()), 'BAD_SOURCES') : {};
  const [rows, all]: [Row[], Trial[]] = [[], []];
  for (const checkout of options.checkouts.filter(({ name }) => options.checks?.has(name) ?? true)) {
    const { name } = checkout;
    const trials: Trial[] = [];
    await inScratchClone(checkout, async (root) => {
      const sources = new RegExp(patterns[name] ?? '');
      const dice = new Dice(`${options.seed} ${name}`);
      const moves = options.splits
        ? dice.shuffle(await drawSplits({ name, root }, sources)).slice(0, options.moves)
        : await (options.regroups ? drawRegroups : drawMoves)({ name, root }, sources, options.moves, dice);
      const attempt = prepareTrials(root, options.checks?.get(name)?.commands ?? []);
      for (const move of moves) {
        trials.push(await attempt(move));
        console.error(`${name}: ${describe(trials.at(-1)!)}`);
      }
    });
    record(name, countsOf(trials));
    rows.push({ [options.checks ? 'repository' : 'repository (not built)']: name, ...countsOf(trials) });
    all.push(...trials);
  }
  printRows([...rows, { repository: 'all', ...countsOf(all) }]);
  const isSound = ({ outcome, failures, unrestored = [] }: Trial) =>
    outcome !== 'clean' || failures.length + unrestored.length === 0;
  return all.length > 0 && all.every(isSound);
});

function countsOf(trials: readonly Trial[]) {
  const having = (outcome: Trial['outcome']) => trials.filter((it) => it.outcome === outcome);
  const broken = (some: Trial[]) => some.filter(({ failures }) => failures.length > 0).length;
  return {
    moves: trials.length,
    refused: having('refused').length,
    'needed review': having('review').length,
    'of those, broke': broken(having('review')),
    clean: having('clean').length,
    'clean, but broke': broken(having('clean')),
    'files moved back': trials.filter(({ unrestored }) => unrestored).length,
    restored: trials.filter(({ unrestored }) => unrestored?.length === 0).length,
    ...(trials.some(({ move }) => move.kind === 'split') && {
      'clean, and no god file is left': having('clean').filter(({ isCured }) => isCured).length,
    }),
  };
}

function describe({ move: { kind, from, to, symbols }, outcome, remarks, failures, unrestored = [] }: Trial): string {
  const lists = [remarks, failures.map((it) => `FAILS ${it}`), unrestored.map((it) => `NOT RESTORED ${it}`)];
  const title = `${outcome} ${kind}: ${from}${symbols ? ` [${symbols.join(' ')}]` : ''} -> ${to}`;
  return [title, ...lists.flatMap((it) => it.slice(0, SHOWN))].join('\n    ');
}
