// Plants dead code in a scratch copy of a checkout, and asks what Reforge and its peers make of each plant.
import fs from 'node:fs';
import path from 'node:path';
import { type ScanResult, scanRepo, traceDependents } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, LANGUAGES, parseText } from '@reforge/parser/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import { Dice } from '../dice.ts';
import { askPeers } from '../peers.ts';
import { inScratchCopy } from '../scratch.ts';
import { PLANT_KINDS, type Plant, Planter } from './planter.ts';
import { Survey } from './survey.ts';

export interface RecallOptions {
  /** Of each kind, in each language. */
  count: number;
  seed: string;
  isApplication: boolean;
  runsPeers: boolean;
  keepsCopy: boolean;
}

export interface Outcome extends Plant, Verdict {
  checkout: string;
  /** Undefined if no peer ran. */
  isFoundByPeer?: boolean;
}

interface Verdict {
  confidence: 'high' | 'medium' | 'unreported';
  reason: string;
}

/** A language with fewer files is incidental to its checkout. */
const MIN_HOSTS = 5;
const SECTIONS = ['dead_code', 'unused_files'] as const;

export function measureRecall(checkout: Checkout, options: RecallOptions): Promise<Outcome[]> {
  const measure = async (root: string) => {
    const plants = await plantIn(root, checkout, options);
    const scan = await scanRepo(root, { sections: SECTIONS, minConfidence: 'low' });
    const outcomes: Outcome[] = [];
    for (const plant of plants) outcomes.push({ ...plant, checkout: checkout.name, ...(await verdictOn(plant, scan)) });
    if (options.runsPeers) await askPeers(root, outcomes, ({ symbols }) => symbols);
    return outcomes;
  };
  return inScratchCopy(checkout, measure, options.keepsCopy);
}

/** `root` is a copy of the checkout. */
export async function plantIn(
  root: string,
  checkout: Checkout,
  options: Pick<RecallOptions, 'count' | 'seed' | 'isApplication'>,
): Promise<Plant[]> {
  const survey = await Survey.of(root, trackedFiles(checkout), await scanRepo(root, { sections: SECTIONS }));
  const plants = LANGUAGES.filter((it) => survey.hosts(it).length >= MIN_HOSTS).flatMap((language) => {
    const dice = new Dice(`${options.seed} ${checkout.name} ${language}`);
    const planter = new Planter(survey, language, options.isApplication, dice);
    return PLANT_KINDS.flatMap((kind) => planter.plant(kind, options.count));
  });
  await write(root, plants);
  return plants;
}

async function write(root: string, plants: readonly Plant[]): Promise<void> {
  for (const file of new Set(plants.map((it) => it.file))) {
    const target = path.join(root, file);
    const insertions = plants.filter((it) => it.file === file).flatMap((it) => it.insertions);
    let text = fs.existsSync(target) ? fs.readFileSync(target, 'utf8') : '';
    // Where a Python class ends with its file, its methods come before what follows the class.
    const isIndented = (code: string) => Number(/^\n+[ \t]/.test(code));
    for (const it of insertions.sort((a, b) => b.offset - a.offset || isIndented(a.text) - isIndented(b.text)))
      text = text.slice(0, it.offset) + it.text + text.slice(it.offset);
    const { gaps } = await parseText({ dialect: dialectOf(file)!, text });
    if (gaps.length > 0)
      throw new ReforgeError('BAD_PLANT', `${file} does not parse with its plants`, 'run with --keep');
    fs.writeFileSync(target, text);
  }
}

/** A plant has the verdict of its least sure symbol, unless its whole file is reported as more sure. */
async function verdictOn({ file, symbols }: Plant, scan: ScanResult): Promise<Verdict> {
  const unused = scan.unused_files!.find((it) => it.file === file);
  const findings = symbols.map((name) =>
    scan.dead_code!.find((it) => it.file === file && it.symbol.replace('#', '') === name),
  );
  if (unused?.confidence === 'high' || findings.every((it) => it?.confidence === 'high'))
    return { confidence: 'high', reason: '' };
  const missed = findings.findIndex((it) => !it || it.confidence === 'low');
  const doubted = missed < 0 ? findings.find((it) => it!.confidence === 'medium') : unused;
  if (doubted) return { confidence: 'medium', reason: doubted.reason };
  return {
    confidence: 'unreported',
    reason: findings[missed]?.reason ?? (await usersOf(scan.root, file, symbols[missed]!)),
  };
}

async function usersOf(root: string, file: string, symbol: string): Promise<string> {
  const isHashPrivate = fs.readFileSync(path.join(root, file), 'utf8').includes(`#${symbol}(`);
  const { dependents } = await traceDependents(root, {
    path: file,
    symbol: isHashPrivate ? `#${symbol}` : symbol,
    depth: 1,
  });
  const user = dependents.find((it) => it.file !== file);
  return user
    ? `used by ${user.file}:${user.lines[0]} (${user.certainty})`
    : 'taken for a root, or reached by computed access';
}
