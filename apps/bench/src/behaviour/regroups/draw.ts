// Draws the moves that rearrange more than one file or symbol, knowing nothing of what a program's code does.
import path from 'node:path';
import type { MovesRequest } from '@reforge/analysis/internal';
import type { Dice } from '../../dice.ts';
import type { Program } from '../program.ts';

const { basename, dirname, extname, join } = path.posix;

export type Regroup =
  ({ kind: 'folder' | 'merge' | 'several' | 'package' } & MovesRequest) | { kind: 'split'; file: string };

/** One of each kind that the program offers. */
export function drawRegroups({ files, sources, symbols }: Program, hasPackages: boolean, dice: Dice): Regroup[] {
  const topLevel = symbols.filter(({ parent }) => !parent);
  const filled = [...new Set(topLevel.map(({ file }) => file))];
  const folders = [...new Set(sources.map((it) => dirname(it)))].filter((it) => it !== '.');
  const namesIn = (file: string) => dice.shuffle(topLevel.filter((it) => it.file === file).map(({ name }) => name));
  const [first, second] = dice.shuffle(filled);
  if (!first) return [];
  const [folder, other = '.'] = dice.shuffle(folders);
  const beside = (stem: string) => join(dirname(first), stem + extname(first));
  const longest = filled.reduce((a, b) => (files.get(b)!.length > files.get(a)!.length ? b : a));
  const regroups: Regroup[] = [{ kind: 'split', file: longest }];
  if (folder)
    regroups.push({
      kind: 'folder',
      from: folder,
      to: dice.pick([
        join(dirname(folder), 'moved'),
        join(dirname(folder), 'shared', basename(folder)),
        join(other.startsWith(folder) ? '.' : other, 'moved'),
      ])!,
    });
  if (second) regroups.push({ kind: 'merge', from: first, to: second });
  const moves = [
    { from: first, to: beside('part'), symbols: namesIn(first).slice(0, 1) },
    { from: beside('part'), to: beside('moved') },
  ];
  regroups.push({ kind: 'several', moves });
  if (hasPackages) {
    const to = join(dice.pick([other, 'moved'])!, `moved${extname(first)}`);
    regroups.push(
      { kind: 'package', from: first, to },
      { kind: 'package', from: first, to, symbols: namesIn(first).slice(0, 2) },
    );
  }
  return regroups;
}
