// Plants copies in a scratch copy of a checkout, and asks which of them are reported with their originals.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type Duplicate, scanRepo } from '@reforge/analysis/internal';
import { dialectOf, FileFlag, type Language, languageOf, parseText } from '@reforge/parser/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import { inScratchFolder } from '../scratch.ts';
import { disguise, MIN_STATEMENTS_FOR_NEAR, type PlantKind } from './disguise.ts';
import { type Original, originalsIn } from './originals.ts';

export interface Recall {
  language: Language;
  kind: PlantKind;
  planted: number;
  /** The originals, as `file:line name`. */
  missed: string[];
}

interface Candidate extends Original {
  file: string;
  language: Language;
}

interface Plant {
  original: Candidate;
  kind: PlantKind;
  /** The copy's last line. It follows its original directly. */
  copyEnd: number;
  /** How far the plants above have moved both. */
  shift: number;
}

/** Tests, and the folders in which nothing is reported. */
const NOT_PRODUCT_CODE =
  /test|spec\b|fixture|example|sample|demo|playground|snippet|migrat|vendor|third.?party|generated|docs?_src|[._](?:gen|pb|min)\./i;
const JVM_PACKAGE_PATH = /(?<=\/(?:java|kotlin)\/).*/;
/** With fewer, one miss would decide a language's figure. */
const MIN_CANDIDATES = 50;

/** Plants up to `count` copies of each kind in each language. */
export function measureRecall(checkout: Checkout, count: number, seed: string): Promise<Recall[]> {
  return inScratchFolder('clones', async (root) => {
    const files = trackedFiles(checkout).filter((file) => dialectOf(file));
    for (const file of files) fs.cpSync(path.join(checkout.root, file), path.join(root, file));
    const candidates = await candidatesIn(root, files);
    const languages = [...new Set(candidates.map(({ language }) => language))].sort();
    const plants: Plant[] = [];
    for (const language of languages) {
      const pool = candidates.filter((it) => it.language === language);
      if (pool.length >= Math.min(MIN_CANDIDATES, count)) plants.push(...(await plantAmong(root, pool, count, seed)));
    }
    // Some plants land among the tests that a source file holds.
    const { duplicates = [] } = await scanRepo(root, { sections: ['duplicates'], includeTests: true });
    return languages.flatMap((language) =>
      (['renamed', 'near'] as const).flatMap((kind) => {
        const own = plants.filter((plant) => plant.kind === kind && plant.original.language === language);
        const missed = own
          .filter((plant) => !isFound(plant, duplicates))
          .map(({ original: it }) => `${it.file}:${it.line} ${it.name}`);
        return own.length > 0 ? { language, kind, planted: own.length, missed } : [];
      }),
    );
  });
}

async function candidatesIn(root: string, files: readonly string[]): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const file of files.filter((it) => !NOT_PRODUCT_CODE.test(it.replace(JVM_PACKAGE_PATH, '')))) {
    const dialect = dialectOf(file)!;
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const facts = await parseText({ dialect, text });
    if (facts.gaps.length > 0 || facts.flags & (FileFlag.Generated | FileFlag.Ignored)) continue;
    candidates.push(...originalsIn(text, facts).map((it) => ({ ...it, file, language: languageOf(dialect) })));
  }
  return candidates;
}

/** A copy that does not parse is the disguise's fault, and is not planted. */
async function plantAmong(root: string, pool: readonly Candidate[], count: number, seed: string): Promise<Plant[]> {
  const hashOf = ({ file, line }: Candidate, label: string) =>
    createHash('sha256').update(`${seed} ${file} ${line} ${label}`).digest().readUInt32BE();
  const shuffled = pool.map((it) => ({ it, rank: hashOf(it, 'rank') })).sort((a, b) => a.rank - b.rank);
  const plants: Plant[] = [];
  const counts = { renamed: 0, near: 0 };
  for (const { it: original } of shuffled) {
    const kind =
      counts.near < counts.renamed && original.statementLines.length >= MIN_STATEMENTS_FOR_NEAR ? 'near' : 'renamed';
    const neighbours = plants.filter((plant) => plant.original.file === original.file);
    const overlaps = ({ original: other }: Plant) => other.line <= original.endLine && original.line <= other.endLine;
    if (counts[kind] === count || (kind === 'renamed' && counts.renamed > counts.near) || neighbours.some(overlaps))
      continue;
    const copy = disguise(original, kind, (label, limit) => hashOf(original, label) % limit)
      .trimEnd()
      .split('\n');
    const above = neighbours.filter((plant) => plant.original.line < original.line);
    const shift = above.reduce((sum, plant) => sum + plant.copyEnd - plant.original.endLine, 0);
    if (!(await insert(path.join(root, original.file), original.endLine + shift, copy))) continue;
    for (const plant of neighbours) if (!above.includes(plant)) plant.shift += copy.length;
    plants.push({ original, kind, copyEnd: original.endLine + copy.length, shift });
    counts[kind]++;
  }
  return plants;
}

async function insert(file: string, afterLine: number, lines: readonly string[]): Promise<boolean> {
  const text = fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .toSpliced(afterLine, 0, ...lines)
    .join('\n');
  const { gaps } = await parseText({ dialect: dialectOf(file)!, text });
  if (gaps.length === 0) fs.writeFileSync(file, text);
  return gaps.length === 0;
}

/** One finding must have a location in each of the two, which covers half of it or more. */
function isFound(
  { original: { file, line, endLine }, copyEnd, shift }: Plant,
  duplicates: readonly Duplicate[],
): boolean {
  const covers = ({ locations }: Duplicate, first: number, last: number) =>
    locations.some(
      (it) =>
        it.file === file &&
        2 * (Math.min(it.end_line, last + shift) - Math.max(it.line, first + shift) + 1) >= last - first + 1,
    );
  return duplicates.some((duplicate) => covers(duplicate, line, endLine) && covers(duplicate, endLine + 1, copyEnd));
}
