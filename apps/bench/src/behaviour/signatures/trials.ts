// Changes signatures in generated programs, and compares what each prints before and after.
import path from 'node:path';
import { planSignature, type SignatureRequest } from '@reforge/analysis/internal';
import { dialectOf, parseText } from '@reforge/parser/internal';
import { Dice } from '../../dice.ts';
import { writeFiles } from '../../files.ts';
import { inScratchFolder } from '../../scratch.ts';
import { drawChanges } from '../../signatures/draw.ts';
import type { Language, Program } from '../program.ts';
import { attempt, compare, type Trial } from '../trials.ts';
import type { Dialect } from './dialects.ts';
import { drawCall, drawRequest, drawRoutines } from './model.ts';

type Drawn = [Program, SignatureRequest[]];

const CHANGES = 4;

/** Odd seeds give a program that is all calls, and even ones an application with the language's idioms. */
export function signatureTrials(language: Language, dialect: Dialect, programs: number, firstSeed: number) {
  return inScratchFolder('signatures', async (scratch) => {
    const trials: Trial[] = [];
    for (let seed = firstSeed; seed < firstSeed + programs; seed++) {
      const dice = new Dice(String(seed));
      const [program, requests] = seed % 2 ? drawCalls(dice, dialect) : await drawApplication(dice, language);
      const root = path.join(scratch, String(seed));
      writeFiles(root, program.files);
      for (const request of requests) {
        const outcome = await attempt(root, () => planSignature(root, request));
        if (outcome.edits?.length !== 0)
          trials.push({ seed, program, edit: { kind: 'signature', ...request }, ...outcome });
      }
    }
    compare(language, trials, scratch);
    return trials;
  });
}

function drawCalls(dice: Dice, dialect: Dialect): Drawn {
  const routines = drawRoutines(dice, dialect);
  const calls = [...routines, ...routines, ...routines].map((it) => drawCall(dice, it, routines, dialect));
  const files = dialect.write(routines, dice.shuffle(calls));
  return [{ files, sources: [], symbols: [] }, routines.map((it) => drawRequest(dice, it, dialect))];
}

async function drawApplication(dice: Dice, language: Language): Promise<Drawn> {
  const program = language.generate(dice);
  const requests: SignatureRequest[] = [];
  for (const { file, name, parent } of dice.shuffle(program.symbols)) {
    if (requests.length === CHANGES) break;
    const text = program.files.get(file)!;
    const { definitions } = await parseText({ dialect: dialectOf(file)!, text });
    const [own, namesake] = definitions.filter((it) => it.name === name);
    const changes = own && !namesake && (await drawChanges(file, text, own.nameStart, dice));
    if (changes) requests.push({ symbol: parent ? `${parent}.${name}` : name, file, ...changes });
  }
  return [program, requests];
}
