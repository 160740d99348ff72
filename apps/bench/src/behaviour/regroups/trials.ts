// Rearranges each of many generated programs in several ways, and compares what each prints before and after.
import path from 'node:path';
import { openView, planMove, planSplitIn } from '@reforge/analysis/internal';
import { Dice } from '../../dice.ts';
import { writeFiles } from '../../files.ts';
import { inScratchFolder } from '../../scratch.ts';
import type { Language } from '../program.ts';
import { attempt, compare, type Trial } from '../trials.ts';
import { drawRegroups, type Regroup } from './draw.ts';

/** Generated files are short, so the limit that a split works to is too. */
const SETTINGS = '[scan]\ngod_file_lines = 20\n';

export function regroupTrials(language: Language, count: number, firstSeed: number): Promise<Trial[]> {
  return inScratchFolder('regroups', async (scratch) => {
    const trials: Trial[] = [];
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const dice = new Dice(String(seed));
      const program = language.generate(dice);
      program.files.set('reforge.toml', SETTINGS);
      const root = path.join(scratch, String(seed));
      writeFiles(root, program.files);
      for (const edit of drawRegroups(program, language.movesInsideFolder, dice))
        trials.push({ seed, program, edit, ...(await attempt(root, () => plan(root, edit))) });
    }
    compare(language, trials, scratch);
    return trials;
  });
}

async function plan(root: string, edit: Regroup) {
  return edit.kind === 'split' ? planSplitIn(await openView(root, {}), edit) : planMove(root, edit);
}
