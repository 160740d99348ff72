// Removes all that is unused from cluttered programs. Each must print the same, and a second removal find nothing.
import path from 'node:path';
import { type EditPlan, planRemoval } from '@reforge/analysis/internal';
import { Dice } from '../../dice.ts';
import { applyEdits, writeFiles } from '../../files.ts';
import { inScratchFolder } from '../../scratch.ts';
import type { Language, Program } from '../program.ts';
import { attempt, compare, type Trial } from '../trials.ts';
import { addPackages, addUnusedImports, notInstalled } from './clutter.ts';

/** One for each of `count` seeds whose program still runs with its clutter. */
export function unusedTrials(language: Language, count: number, firstSeed: number): Promise<Trial[]> {
  return inScratchFolder('unused', async (scratch) => {
    const programs = Array.from({ length: count }, (_, at) => {
      const seed = firstSeed + at;
      const dice = new Dice(String(seed));
      const program = language.generate(dice);
      addUnusedImports(program, dice);
      if (program.files.has('package.json')) addPackages(program, dice);
      const root = path.join(scratch, String(seed));
      writeFiles(root, program.files);
      return { seed, root, program };
    });
    const runs = language.run(programs.map(({ root }) => root));
    const trials: Trial[] = [];
    for (const { seed, root, program } of programs.filter((_, at) => !runs[at]!.error)) {
      const outcome = await attempt(root, () => planRemoval(root));
      const edits = outcome.edits && [...outcome.edits, ...uninstalls(program, outcome.edits)];
      const left = edits && (await leftAfter(program, edits, `${root}-again`));
      const difference = left ? { difference: `a second removal changes ${left}` } : {};
      trials.push({ seed, program, edit: { kind: 'removal' }, ...outcome, ...(edits && { edits }), ...difference });
    }
    compare(language, trials, scratch);
    return trials;
  });
}

/** The edited program runs on a fresh install. */
function uninstalls({ files }: Program, edits: EditPlan['edits']): EditPlan['edits'] {
  const manifest = edits.find(({ file }) => file === 'package.json')?.after;
  const gone = manifest ? notInstalled(files, Buffer.from(manifest).toString()) : [];
  return gone.map((file) => ({ file, before: Buffer.from(files.get(file)!), after: null }));
}

async function leftAfter({ files }: Program, edits: EditPlan['edits'], root: string): Promise<string> {
  writeFiles(root, files);
  applyEdits(root, edits);
  return (await planRemoval(root)).edits.map(({ file }) => file).join(', ');
}
