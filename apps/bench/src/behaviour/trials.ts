// Plans random edits of generated programs, and compares what each program prints before and after.
import path from 'node:path';
import { type EditPlan, type MergeRequest, validateEdits } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { Dice } from '../dice.ts';
import { applyEdits, writeFiles } from '../files.ts';
import { inScratchFolder } from '../scratch.ts';
import { drawEdits, type Edit, plan } from './edits.ts';
import type { Language, Program, Run } from './program.ts';
import type { Regroup } from './regroups/draw.ts';

export interface Trial {
  /** Of the program. As the first seed of a run, it gives this trial again. */
  seed: number;
  program: Program;
  edit:
    | Edit
    | Regroup
    | { kind: 'cycle'; file: string }
    | { kind: 'signature'; symbol: string }
    | ({ kind: 'merge' } & MergeRequest);
  /** The error, the validation's `STOP`, or the first place left for review. */
  refusal?: string;
  /** Absent if planning threw. */
  edits?: EditPlan['edits'];
  /** How the edited program differs in what it does, or how planning crashed. A refused plan is run too. */
  difference?: string;
}

/** Of each kind, for one program. */
const EDITS = 4;
/** So many trials share a process of the runtime. */
const BATCH = 240;

export function isWrong({ refusal, difference }: Trial): boolean {
  return refusal === undefined && difference !== undefined;
}

/** Programs have the seeds from `firstSeed` up. */
export async function* runTrials(language: Language, count: number, firstSeed: number): AsyncGenerator<Trial> {
  for (let [left, seed] = [count, firstSeed]; left > 0; ) {
    yield* await inScratchFolder('behaviour', async (scratch) => {
      const trials: Trial[] = [];
      while (trials.length < Math.min(left, BATCH)) trials.push(...(await planAll(language, seed++, scratch)));
      const batch = trials.slice(0, left);
      compare(language, batch, scratch);
      left -= batch.length;
      return batch;
    });
  }
}

async function planAll(language: Language, seed: number, scratch: string): Promise<Trial[]> {
  const dice = new Dice(String(seed));
  const program = language.generate(dice);
  const root = path.join(scratch, String(seed));
  writeFiles(root, program.files);
  const trials: Trial[] = [];
  const seen = new Set<string>();
  for (const edits of drawEdits(program, language, dice)) {
    const enough = trials.length + EDITS;
    for (const edit of edits) {
      const outcome = await attempt(root, () => plan(root, edit));
      // Two requests with one plan are one case, and a plan that changes nothing is none.
      const key = outcome.edits?.map(({ file, after }) => `${file}\0${after}`).join('\0') ?? JSON.stringify(edit);
      if (key === '' || seen.has(key)) continue;
      seen.add(key);
      if (trials.push({ seed, program, edit, ...outcome }) === enough) break;
    }
  }
  return trials;
}

export async function attempt(
  root: string,
  planner: () => Promise<EditPlan>,
): Promise<Pick<Trial, 'refusal' | 'edits' | 'difference'>> {
  try {
    const {
      edits,
      needs_review: [review],
    } = await planner();
    if (review) return { edits, refusal: `NEEDS_REVIEW: ${review.file}:${review.line} ${review.reason}` };
    const validation = edits.length > 0 ? await validateEdits(root, { edits }) : undefined;
    return validation?.assessment === 'STOP' ? { edits, refusal: `STOP: ${validation.summary}` } : { edits };
  } catch (error) {
    if (error instanceof ReforgeError) return { refusal: `${error.code}: ${error.problem}` };
    return { difference: `planning crashed: ${error instanceof Error ? error.stack : error}` };
  }
}

export function compare(language: Language, trials: Trial[], scratch: string): void {
  const seeds = [...new Set(trials.map(({ seed }) => seed))];
  const planned = trials.filter(({ edits }) => edits);
  const edited = planned.map(({ program, edits }, at) => {
    const root = path.join(scratch, `edited-${at}`);
    writeFiles(root, program.files);
    applyEdits(root, edits!);
    return root;
  });
  const runs = language.run([...seeds.map((seed) => path.join(scratch, String(seed))), ...edited]);
  for (const [at, trial] of planned.entries()) {
    const before = runs[seeds.indexOf(trial.seed)]!;
    if (before.error) throw new Error(`the program of seed ${trial.seed} fails before any edit: ${before.error}`);
    const difference = differenceOf(before, runs[seeds.length + at]!);
    if (difference) trial.difference = difference;
  }
}

function differenceOf(before: Run, after: Run): string | undefined {
  if (after.error) return after.error;
  if (before.output === after.output) return undefined;
  const [was, is] = [before.output.split('\n'), after.output.split('\n')];
  const at = was.findIndex((line, index) => line !== is[index]);
  return `line ${at + 1} of the output was ${JSON.stringify(was[at])}, and is ${JSON.stringify(is[at])}`;
}
