// Renames random declarations of a checkout, compiles the result, and renames them back.
import { type EditPlan, planRename, type RenamePlan } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { type Checkout, git } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { Dice } from '../dice.ts';
import { applyEdits } from '../files.ts';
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

/** So many clean renames are compiled together, and one by one only if that fails. */
const BATCH = 20;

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
    const newFailures = checks ? recordBaseline(root, checks, NEW_SUFFIX) : () => [];
    const compile = async (batch: Trial[]): Promise<void> => {
      // An earlier rename of the batch may have taken this one's family or file along.
      const alone: Trial[] = [];
      for (const trial of batch) await rename(root, trial.subject).then(write, () => alone.push(trial));
      const [failure] = newFailures();
      checkOut(root, 'HEAD');
      const together = batch.filter((it) => !alone.includes(it));
      if (failure && batch.length === 1) Object.assign(batch[0]!, { outcome: 'breaks', detail: failure });
      const halves =
        failure && batch.length > 1
          ? [together.slice(0, together.length >> 1), together.slice(together.length >> 1)]
          : [];
      for (const part of [...halves, batch.length > 1 ? alone : []]) if (part.length > 0) await compile(part);
    };
    const clean = checks ? trials.filter(({ outcome }) => outcome === 'builds') : [];
    for (let at = 0; at < clean.length; at += BATCH) await compile(clean.slice(at, at + BATCH));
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

function write({ root, edits }: EditPlan): void {
  applyEdits(root, edits);
}

function refusalOf(error: unknown): string {
  if (error instanceof ReforgeError) return `${error.code}: ${error.problem}`;
  throw error;
}
