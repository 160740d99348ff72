// Renames random declarations of a checkout, compiles the result, and renames them back.
import { planRename, type RenamePlan } from '@reforge/analysis/internal';
import { findBreaking, refusalOf, write } from '../batches.ts';
import { type Checkout, git } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { Dice } from '../dice.ts';
import { type Subject, survey } from '../gates/subjects.ts';
import { checkOut, inScratchClone } from '../scratch.ts';

export interface Trial {
  subject: Subject;
  outcome: 'refused' | 'review' | 'builds' | 'breaks';
  /** The refusal, the first doubt, or the compiler's complaint. */
  detail: string;
  /** Whether renaming back gave the old bytes. Undefined for a refusal. */
  isRestored?: boolean;
  /** How many entries `needs_review` has, and whether a compiler could settle them all. */
  review?: { length: number; isSettleable: boolean };
}

/** Without `checks`, nothing is compiled. */
export function tryRenames(
  checkout: Checkout,
  checks: Checks | undefined,
  count: number,
  seed: string,
): Promise<Trial[]> {
  return inScratchClone(checkout, async (root) => {
    const trials: Trial[] = [];
    for (const subject of await drawSubjects({ ...checkout, root }, count, seed)) {
      trials.push(await thereAndBack(root, subject));
      checkOut(root, 'HEAD');
    }
    if (!checks) return trials;
    const clean = trials.filter(({ outcome }) => outcome === 'builds');
    const newFailures = recordBaseline(root, checks, NEW_SUFFIX);
    for (const [trial, detail] of await findBreaking(root, clean, (it) => rename(root, it.subject), newFailures))
      Object.assign(trial, { outcome: 'breaks', detail });
    return trials;
  });
}

export async function drawSubjects(clone: Checkout, count: number, seed: string): Promise<Subject[]> {
  const subjects = (await survey(clone))?.subjects.filter(({ kind }) => kind !== 'constructor') ?? [];
  return new Dice(`${seed} ${clone.name}`).shuffle(subjects).slice(0, count);
}

async function thereAndBack(root: string, subject: Subject): Promise<Trial> {
  const plan = await rename(root, subject).catch(refusalOf);
  if (typeof plan === 'string') return { subject, outcome: 'refused', detail: plan };
  write(plan);
  const file = plan.edits.find(({ movedFrom }) => movedFrom === subject.file)?.file ?? subject.file;
  const options = { symbol: newNameFor(subject), file, line: subject.line, newName: subject.name };
  const back = await planRename(root, options).catch(refusalOf);
  if (typeof back !== 'string') write(back);
  const left =
    typeof back === 'string'
      ? back
      : git(root, 'diff', '--unified=0').split('\n').slice(4, 8).join(' ') || git(root, 'status', '--short');
  const [doubt] = plan.needs_review;
  const detail = left || (doubt ? `${doubt.file}:${doubt.line} ${doubt.reason}` : '');
  return {
    subject,
    outcome: doubt ? 'review' : 'builds',
    detail,
    isRestored: left === '',
    review: doubt && { length: plan.needs_review.length, isSettleable: !plan.needsReader },
  };
}

function rename(root: string, subject: Subject): Promise<RenamePlan> {
  return planRename(root, {
    symbol: subject.name,
    file: subject.file,
    line: subject.line,
    newName: newNameFor(subject),
  });
}

/** What `newNameFor` adds. */
export const NEW_SUFFIX = /(?:_NEW|_new|New)\d+/g;

/** It keeps the style of the old one, by which Go and the linters go. */
export function newNameFor({ name, line }: Subject): string {
  return name + (name === name.toUpperCase() ? `_NEW${line}` : name.includes('_') ? `_new${line}` : `New${line}`);
}
