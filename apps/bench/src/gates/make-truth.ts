// Asks a checkout's compiler which drawn edits break it, and which of its commits built.
import { dialectOf, parseText } from '@reforge/parser/internal';
import { type Checkout, git, headCommit } from '../checkouts.ts';
import { type Checks, failuresOf, recordBaseline } from '../checks.ts';
import { Dice } from '../dice.ts';
import { writeFiles } from '../files.ts';
import { checkOut, inScratchClone } from '../scratch.ts';
import { type Draft, RECIPES } from './edits.ts';
import { survey } from './subjects.ts';
import type { Breakage, GateTruth } from './truth.ts';

export interface TruthOptions {
  /** Without them there are no edits, and every commit is taken to have built. */
  checks: Checks | undefined;
  edits: number;
  commits: number;
  seed: string;
}

/** How many harmless edits in a row make a kind give up. */
const PATIENCE = 6;
const KEPT_FAILURES = 3;

export function makeTruth(checkout: Checkout, options: TruthOptions): Promise<GateTruth> {
  const head = headCommit(checkout);
  return inScratchClone(checkout, async (root) => {
    const breakages = await findBreakages({ ...checkout, root }, options);
    return { head, breakages, commits: findCommitsThatBuilt(root, options) };
  });
}

/** The kinds take turns. */
async function findBreakages(clone: Checkout, { checks, edits, seed }: TruthOptions): Promise<Breakage[]> {
  const surveyed = checks && edits > 0 ? await survey(clone) : undefined;
  if (!checks || !surveyed) return [];
  const newFailures = recordBaseline(clone.root, checks);
  const turns = RECIPES.map(({ kind, drafts }, at) => ({
    kind,
    drafts: drafts(surveyed, new Dice(`${seed} ${clone.name} ${at}`))[Symbol.iterator](),
  }));
  const breakages: Breakage[] = [];
  while (breakages.length < edits && turns.length > 0) {
    const turn = turns.shift()!;
    const found = await firstRejected(clone.root, turn.drafts, newFailures);
    if (!found) continue;
    breakages.push({ kind: turn.kind, ...found });
    turns.push(turn);
    console.error(`${clone.name}: ${breakages.length} of ${edits}: ${turn.kind}, ${found.subject}`);
  }
  return breakages;
}

async function firstRejected(root: string, drafts: Iterator<Draft>, newFailures: () => string[]) {
  for (let harmless = 0; harmless < PATIENCE; ) {
    const { done, value: draft } = drafts.next();
    if (done) break;
    // A syntax error would be caught for the wrong reason.
    if (!(await parses(draft))) continue;
    writeFiles(root, Object.entries(draft.files));
    const failures = newFailures().slice(0, KEPT_FAILURES);
    checkOut(root, 'HEAD');
    if (failures.length > 0) return { ...draft, failures };
    harmless++;
  }
  return undefined;
}

async function parses({ files }: Draft): Promise<boolean> {
  for (const [file, text] of Object.entries(files))
    if (text !== null && (await parseText({ dialect: dialectOf(file)!, text })).gaps.length > 0) return false;
  return true;
}

/** The newest of the main line that change source. One built if it has no failure that the one before it lacks. */
function findCommitsThatBuilt(root: string, { checks, commits: count }: TruthOptions): string[] {
  const log = git(
    root,
    'log',
    '--first-parent',
    '--min-parents=1',
    `-${count * 20}`,
    '--no-renames',
    '--name-only',
    '--diff-merges=first-parent',
    '--format=%x00%H',
  );
  const entries = log.split('\0').map((it) => it.split('\n'));
  const candidates = entries.filter(([, ...files]) => files.some(dialectOf)).map(([commit]) => commit!);
  if (!checks || count === 0) return candidates.slice(0, count).reverse();
  const failuresAt = (commit: string) => {
    checkOut(root, commit);
    return checks.commands.map((command) => failuresOf(root, command));
  };
  const built: string[] = [];
  let after = failuresAt('HEAD');
  for (const commit of candidates.slice(0, count * 2)) {
    if (built.length === count) break;
    const before = failuresAt(`${commit}^`);
    const isNoWorse = after.every(
      (it, at) => !it.unexplained && it.named.every((line) => before[at]!.named.includes(line)),
    );
    if (isNoWorse) built.unshift(commit);
    console.error(`${commit.slice(0, 9)}: ${isNoWorse ? 'built' : 'left out'}`);
    after = before;
  }
  return built;
}
