// Merges the copies in each of many generated programs, and compares what each prints before and after.
import path from 'node:path';
import { planMerge } from '@reforge/analysis/internal';
import { Dice } from '../../dice.ts';
import { writeFiles } from '../../files.ts';
import { inScratchFolder } from '../../scratch.ts';
import type { Language } from '../program.ts';
import { attempt, compare, type Trial } from '../trials.ts';
import type { Writer } from './dialects.ts';
import { drawModel, MARK } from './program.ts';

const MARKED = new RegExp(` ${MARK} \\d$`);

/** One for each of `count` seeds. */
export function mergeTrials(language: Language, writers: readonly Writer[], count: number, firstSeed: number) {
  return inScratchFolder('merges', async (scratch) => {
    const trials: Trial[] = [];
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const dice = new Dice(String(seed));
      const files = dice.pick(writers)!(drawModel(dice));
      const root = path.join(scratch, String(seed));
      writeFiles(root, files);
      const locations = [...files].flatMap(([file, text]) =>
        text.split('\n').flatMap((line, at) => (MARKED.test(line) ? { file, line: at + 1 } : [])),
      );
      const program = { files, sources: [...files.keys()], symbols: [] };
      const outcome = await attempt(root, () => planMerge(root, { locations }));
      trials.push({ seed, program, edit: { kind: 'merge', locations }, ...outcome });
    }
    compare(language, trials, scratch);
    return trials;
  });
}
