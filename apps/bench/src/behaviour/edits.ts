// Draws removals, renames and moves for a program, knowing nothing of what its code does.
import path from 'node:path';
import {
  type EditPlan,
  type MergeRequest,
  type MoveRequest,
  planMerge,
  planMove,
  planRemoval,
  planRename,
} from '@reforge/analysis/internal';
import type { Dice } from '../dice.ts';
import type { Declared, Language, Program } from './program.ts';
import { LOCALS } from './words.ts';

export type Edit =
  | { kind: 'removal'; paths?: string[]; symbols?: string[] }
  | { kind: 'rename'; symbol: string; file: string; newName: string }
  | ({ kind: 'extraction' } & MergeRequest)
  | ({ kind: 'move' } & MoveRequest);

/** Of renames, to a name that the program has already, which may collide or be captured. */
const SHARE_OF_USED_NAMES = 0.1;

/** For each kind, more edits than are needed, since some will have nothing to do. */
export function drawEdits(program: Program, language: Language, dice: Dice): Edit[][] {
  if (program.blocks) return [[{ kind: 'extraction', locations: program.blocks, name: 'shared' }]];
  const removals: Edit[] = [
    ...program.sources.map((file): Edit => ({ kind: 'removal', paths: [file] })),
    ...program.symbols.map((it): Edit => ({ kind: 'removal', symbols: [`${it.file}#${qualified(it)}`] })),
  ];
  return [
    [{ kind: 'removal' }, ...dice.shuffle(removals)],
    dice.shuffle(program.symbols).map((it) => drawRename(program, it, dice)),
    program.sources.map(() => drawMove(program, language, dice)),
  ];
}

export function plan(root: string, edit: Edit): Promise<EditPlan> {
  if (edit.kind === 'extraction') return planMerge(root, edit);
  if (edit.kind === 'removal') return planRemoval(root, edit);
  return edit.kind === 'rename' ? planRename(root, edit) : planMove(root, edit);
}

function qualified({ parent, name }: Declared): string {
  return parent ? `${parent}.${name}` : name;
}

function drawRename({ symbols }: Program, symbol: Declared, dice: Dice): Edit {
  const { name, file } = symbol;
  const used = [...LOCALS, ...symbols.map((it) => it.name)].filter((it) => it !== name);
  const fresh = name + (name === name.toUpperCase() ? '_NEW' : name.includes('_') ? '_new' : 'New');
  const newName = dice.chance(SHARE_OF_USED_NAMES) ? dice.pick(used)! : fresh;
  return { kind: 'rename', symbol: qualified(symbol), file, newName };
}

function drawMove({ files, sources, symbols }: Program, { movesInsideFolder }: Language, dice: Dice): Edit {
  const { dirname, basename, extname, join } = path.posix;
  const topLevel = symbols.filter(({ parent }) => !parent);
  const isWhole = !movesInsideFolder && dice.chance(0.4);
  // An empty `__init__.py` holds nothing to move.
  const from = isWhole ? dice.pick(sources.filter((it) => files.get(it)))! : dice.pick(topLevel)!.file;
  const others = sources.filter((it) => it !== from && (!movesInsideFolder || dirname(it) === dirname(from)));
  const near = dirname(dice.pick(others) ?? from);
  const folder = !movesInsideFolder && dice.chance(0.3) ? join(near, 'shared') : near;
  const fresh = join(folder, `moved${extname(from)}`);
  if (isWhole) {
    const namesake = join(folder, basename(from));
    return { kind: 'move', from, to: !sources.includes(namesake) && dice.chance(0.5) ? namesake : fresh };
  }
  const names = dice.shuffle(topLevel.filter(({ file }) => file === from)).map(({ name }) => name);
  const to = (dice.chance(0.4) && dice.pick(others)) || fresh;
  return { kind: 'move', from, to, symbols: names.slice(0, dice.pick([1, 1, 2, 3])) };
}
