// Breaks a cycle in each of many generated programs, and compares what each prints before and after.
import path from 'node:path';
import { planBreakCycle } from '@reforge/analysis/internal';
import { Dice } from '../../dice.ts';
import { writeFiles } from '../../files.ts';
import { inScratchFolder } from '../../scratch.ts';
import type { Language, Run } from '../program.ts';
import { attempt, compare, type Trial } from '../trials.ts';
import type { Writer } from './dialects.ts';
import { drawModel } from './program.ts';

/** One for each of `count` seeds whose program has a cycle, and runs all the same. */
export function cycleTrials(language: Language, writers: readonly Writer[], count: number, firstSeed: number) {
  return inScratchFolder('cycles', async (scratch) => {
    const programs = Array.from({ length: count }, (_, at) => {
      const seed = firstSeed + at;
      const dice = new Dice(String(seed));
      const model = drawModel(dice);
      const files = dice.pick(writers)!(model);
      const root = path.join(scratch, String(seed));
      writeFiles(root, files);
      const sources = [...files.keys()].filter((it) => model.modules.some(({ stem }) => path.parse(it).name === stem));
      return { seed, root, program: { files, sources, symbols: [] } };
    });
    const runs = language.run(programs.map(({ root }) => root));
    const trials: Trial[] = [];
    for (const { seed, root, program } of programs.filter((_, at) => isSound(runs[at]!))) {
      for (const file of program.sources) {
        const outcome = await attempt(root, () => planBreakCycle(root, { file }));
        if (outcome.refusal?.startsWith('NO_CYCLE')) continue;
        trials.push({ seed, program, edit: { kind: 'cycle', file }, ...outcome });
        break;
      }
    }
    compare(language, trials, scratch);
    return trials;
  });
}

/** CommonJS gives `undefined` for what a cycle withholds. To mend that is the purpose of the edit. */
function isSound({ error, output }: Run): boolean {
  return !error && !output.includes('undefined');
}
