// The `recall` command: plants dead code in a copy of each checkout, and counts what is reported.
import { ReforgeError } from '@reforge/host/internal';
import { LANGUAGES } from '@reforge/parser/internal';
import { checkouts, command, flag, seed, text, whole } from '../command.ts';
import { PEERS } from '../peers.ts';
import { formatTable, percent } from '../table.ts';
import { measureRecall, type Outcome } from './measure.ts';
import { PLANT_KINDS } from './planter.ts';

const TARGETS = { reported: 0.95, high: 0.8 };
const OPTIONS = { checkouts, applications: text, count: whole(10), seed, misses: flag, peers: flag, keep: flag };

export const run = command('recall CHECKOUTS...', OPTIONS, async (options, record) => {
  const outcomes: Outcome[] = [];
  for (const checkout of options.checkouts) {
    const isApplication = options.applications?.split(',').includes(checkout.name) ?? false;
    const settings = { ...options, isApplication, runsPeers: options.peers, keepsCopy: options.keep };
    const own = await measureRecall(checkout, settings);
    record(checkout.name, countsOf(own));
    outcomes.push(...own);
    for (const it of options.misses ? own.filter(({ confidence }) => confidence !== 'high') : [])
      console.error(`${it.confidence} ${it.kind}: ${it.checkout}/${it.file} ${it.symbols.join(', ')}: ${it.reason}`);
  }
  if (outcomes.length === 0)
    throw new ReforgeError('NO_PLANTS', 'no checkout has enough source files to plant in', 'name larger checkouts');
  printTable('checkout', [...new Set(outcomes.map((it) => it.checkout))], outcomes);
  printTable('language', LANGUAGES, outcomes);
  printTable('kind', PLANT_KINDS, outcomes);
  const { plants, reported, high } = countsOf(outcomes);
  const shares = sharesOf(outcomes);
  console.log(`${plants} plants: ${shares[0]} reported, ${shares[1]} high`);
  return reported / plants >= TARGETS.reported && high / plants >= TARGETS.high;
});

function printTable(key: 'checkout' | 'language' | 'kind', labels: readonly string[], outcomes: Outcome[]): void {
  const rows = labels.flatMap((label) => {
    const own = outcomes.filter((it) => it[key] === label);
    const peers = PEERS.map(({ languages }) => {
      const asked = own.filter((it) => languages.includes(it.language) && it.isFoundByPeer !== undefined);
      return percent(asked.filter((it) => it.isFoundByPeer).length, asked.length);
    });
    return own.length > 0 ? [[label, own.length, ...sharesOf(own), ...peers]] : [];
  });
  console.log(`${formatTable([key, 'plants', 'reported', 'high', ...PEERS.map((it) => it.command)], rows)}\n`);
}

function countsOf(outcomes: Outcome[]) {
  return {
    plants: outcomes.length,
    reported: outcomes.filter(({ confidence }) => confidence !== 'unreported').length,
    high: outcomes.filter(({ confidence }) => confidence === 'high').length,
  };
}

function sharesOf(outcomes: Outcome[]): string[] {
  const { plants, reported, high } = countsOf(outcomes);
  return [percent(reported, plants, TARGETS.reported), percent(high, plants, TARGETS.high)];
}
