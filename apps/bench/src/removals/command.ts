// The `removals` command: how much of what maintainers removed as unused was reported at the commit before.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import type { Checkout } from '../checkouts.ts';
import { checkouts, command, flag, seed, text, whole } from '../command.ts';
import { readData, writeFiles } from '../files.ts';
import { PEERS } from '../peers.ts';
import { formatTable, percent, printRows } from '../table.ts';
import { type DrawOptions, drawRemovals, Removals } from './draw.ts';
import { askPeersAbout, measureRemovals, type Outcome } from './measure.ts';

const TARGET = 0.9;
const OPTIONS = { checkouts, truth: text, commits: whole(15), symbols: whole(5), seed, misses: flag, peers: flag };

export const run = command('removals CHECKOUTS...', OPTIONS, async (options, record) => {
  const outcomes: Outcome[] = [];
  for (const checkout of options.checkouts) {
    const own = await measureRemovals(checkout, await removalsOf(checkout, options), options);
    record(checkout.name, countsOf(own));
    outcomes.push(...own);
    for (const it of own.filter(({ reason }) => reason))
      console.error(
        `${it.checkout} ${it.commit.slice(0, 9)}^ ${it.file}:${it.line} ${it.kind} ${it.path.join('.')}: ${it.reason}`,
      );
  }
  if (outcomes.length === 0)
    throw new ReforgeError('NO_HISTORY', 'no commit removes unused symbols', 'name full clones of older applications');
  for (const key of ['checkout', 'language', 'kind'] as const) printTable(key, outcomes);
  if (outcomes.some((it) => 'isFoundByPeer' in it)) printPeers(outcomes);
  const { symbols, reported, high } = countsOf(outcomes);
  console.log(`${symbols} symbols: ${percent(reported, symbols, TARGET)} reported, ${percent(high, symbols)} high`);
  return reported / symbols >= TARGET;
});

/** A draw that is kept in `truth`, with the peers' answers, lets two builds be measured on the same symbols. */
async function removalsOf(checkout: Checkout, options: DrawOptions & { truth?: string | undefined; peers: boolean }) {
  const file = options.truth && path.join(options.truth, `${checkout.name}.json`);
  const isKept = file && fs.existsSync(file);
  const removals = isKept ? readData(file, Removals, 'BAD_TRUTH') : await drawRemovals(checkout, options);
  if (options.peers) await askPeersAbout(checkout, removals);
  if (file) writeFiles('.', [[file, JSON.stringify(removals)]]);
  return removals;
}

function countsOf(outcomes: Outcome[]) {
  return {
    symbols: outcomes.length,
    reported: outcomes.filter(({ confidence }) => confidence !== 'unreported').length,
    high: outcomes.filter(({ confidence }) => confidence === 'high').length,
  };
}

function printTable(key: 'checkout' | 'language' | 'kind', outcomes: Outcome[]): void {
  const rows = [...new Set(outcomes.map((it) => it[key]))].sort().map((label) => {
    const { symbols, reported, high } = countsOf(outcomes.filter((it) => it[key] === label));
    return [label, symbols, percent(reported, symbols), percent(high, symbols)];
  });
  console.log(`${formatTable([key, 'symbols', 'reported', 'high'], rows)}\n`);
}

/** Each peer is compared with Reforge on the symbols for which it could run. */
function printPeers(outcomes: Outcome[]): void {
  const rows = PEERS.map(({ command, languages }) => {
    const asked = outcomes.filter((it) => languages.includes(it.language) && it.isFoundByPeer !== undefined);
    const { symbols, reported } = countsOf(asked);
    const found = asked.filter((it) => it.isFoundByPeer).length;
    return { peer: command, symbols, 'the peer': percent(found, symbols), Reforge: percent(reported, symbols) };
  });
  printRows(rows);
  console.log();
}
