// Changes the parameters of random functions of a checkout, and builds and tests the result.
import fs from 'node:fs';
import path from 'node:path';
import { planSignature, type SignaturePlan, validateEdits } from '@reforge/analysis/internal';
import { dialectOf, lineAt, parseText } from '@reforge/parser/internal';
import { findBreaking, refusalOf, write } from '../batches.ts';
import { type Checkout, git } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { Dice } from '../dice.ts';
import { type Subject, surveyAny } from '../gates/subjects.ts';
import { checkOut, inScratchClone } from '../scratch.ts';
import { type Changes, drawChanges } from './draw.ts';

/** Besides what the survey leaves out: source sets of tests, and declarations of outside code. */
const ASIDE = /[a-z]Test\/|\.d\.ts$/;

interface Case {
  subject: Subject;
  /** Among the definitions of its name in its file. Other changes may shift its line. */
  index: number;
  changes: Changes;
}

export interface Trial extends Case {
  outcome: 'refused' | 'review' | 'passes' | 'breaks';
  /** The refusal, the first doubt, or the first new failure. */
  detail: string;
  /** Whether removing a parameter that was added gave the old bytes. */
  isRestored?: boolean;
  /** Whether all that is left for review could be given to a compiler. */
  isSettleable?: boolean;
}

/** Without `checks`, nothing is built. */
export function trySignatures(
  checkout: Checkout,
  checks: Checks | undefined,
  count: number,
  seed: string,
): Promise<Trial[]> {
  return inScratchClone(checkout, async (root) => {
    const trials: Trial[] = [];
    for (const drawn of await drawCases({ ...checkout, root }, count, seed)) {
      trials.push({ ...drawn, ...(await attempt(root, drawn)) });
      checkOut(root, 'HEAD');
    }
    if (!checks) return trials;
    const planClean = async (trial: Trial) => {
      const plan = await planFor(root, trial);
      if (plan.needs_review.length > 0) throw new Error('an earlier change is in its way');
      return plan;
    };
    const clean = trials.filter(({ outcome }) => outcome === 'passes');
    for (const [trial, detail] of await findBreaking(root, clean, planClean, recordBaseline(root, checks)))
      Object.assign(trial, { outcome: 'breaks', detail });
    return trials;
  });
}

async function drawCases(clone: Checkout, count: number, seed: string): Promise<Case[]> {
  const dice = new Dice(`${seed} ${clone.name}`);
  const { subjects, texts } = await surveyAny(clone);
  const cases: Case[] = [];
  for (const subject of dice.shuffle(subjects.filter(({ file }) => !ASIDE.test(file)))) {
    if (cases.length === count) break;
    const changes = await drawChanges(subject.file, texts.get(subject.file)!, subject.nameStart, dice);
    if (changes) cases.push({ subject, changes, index: (await linesOf(clone.root, subject)).indexOf(subject.line) });
  }
  return cases;
}

/** Of the definitions that have the subject's name. */
async function linesOf(root: string, { file, name }: Subject): Promise<number[]> {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const { definitions, lineStarts } = await parseText({ dialect: dialectOf(file)!, text });
  return definitions.filter((it) => it.name === name).map(({ nameStart }) => lineAt(lineStarts, nameStart));
}

async function planFor(root: string, { subject, index, changes }: Case): Promise<SignaturePlan> {
  const line = (await linesOf(root, subject))[index];
  return planSignature(root, { symbol: subject.name, file: subject.file, line, ...changes });
}

async function attempt(root: string, drawn: Case): Promise<Omit<Trial, keyof Case>> {
  const plan = await planFor(root, drawn).catch(refusalOf);
  if (typeof plan === 'string') return { outcome: 'refused', detail: plan };
  const [doubt] = plan.needs_review;
  if (doubt)
    return {
      outcome: 'review',
      detail: `${doubt.file}:${doubt.line} ${doubt.reason}`,
      isSettleable: !plan.needsReader,
    };
  const { assessment, summary } = await validateEdits(root, { edits: plan.edits });
  if (assessment === 'STOP') return { outcome: 'refused', detail: `WOULD_BREAK: ${summary}` };
  const remove = drawn.changes.add?.map(({ name }) => name);
  if (!remove) return { outcome: 'passes', detail: '' };
  write(plan);
  const back = await planFor(root, { ...drawn, changes: { remove } }).catch(refusalOf);
  if (typeof back !== 'string') write(back);
  const left = typeof back === 'string' ? back : git(root, 'diff', '--unified=0').split('\n').slice(4, 8).join(' ');
  return { outcome: 'passes', detail: left, isRestored: left === '' };
}
