// Draws moves at random, with no regard to whether they can be made.
import fs from 'node:fs';
import path from 'node:path';
import { type MoveRequest, scanRepo } from '@reforge/analysis/internal';
import { DefinitionFlag, dialectOf, type Language, languageOf, parseText, TOP_LEVEL } from '@reforge/parser/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import type { Dice } from '../dice.ts';

const { basename, dirname, extname, join } = path.posix;

export interface DrawnMove extends MoveRequest {
  kind: 'file' | 'symbols' | 'split' | 'folder' | 'merge' | 'package';
  language: Language;
}

/** Files and symbols take turns, where a language has both. `sources` picks the files that the checks compile. */
export async function drawMoves(checkout: Checkout, sources: RegExp, count: number, dice: Dice): Promise<DrawnMove[]> {
  const files = trackedFiles(checkout).filter((it) => dialectOf(it) && sources.test(it));
  const moves: DrawnMove[] = [];
  for (let tries = 0; moves.length < count && files.length > 0 && tries < count * 20; tries++) {
    const from = dice.pick(files)!;
    const language = languageOf(dialectOf(from)!);
    const isJvm = language === 'java' || language === 'kotlin';
    const isWhole = isJvm || (language !== 'go' && moves.length % 2 === 0);
    const move = isWhole ? drawFileMove(from, files, dice) : await drawSymbolMove(checkout, from, files, dice);
    const isRepeat = moves.some((it) => it.from === from && it.to === move?.to);
    // Nearly every class both uses its old package and is used by it.
    if (move && !isRepeat) moves.push({ ...move, language, allowPackageCycle: isJvm });
  }
  return moves;
}

/** Each god file, to be split whole. */
export async function drawSplits({ root }: Checkout, sources: RegExp): Promise<DrawnMove[]> {
  const { god_files = [] } = await scanRepo(root, { sections: ['god_files'] });
  return god_files.flatMap(({ file }) => {
    const language = languageOf(dialectOf(file)!);
    return sources.test(file) && hasSymbolMoves(language) ? { kind: 'split', language, from: file, to: file } : [];
  });
}

/** Folders, merges of a file into a sibling and, in Go, files that change package take turns. */
export function drawRegroups(checkout: Checkout, sources: RegExp, count: number, dice: Dice): DrawnMove[] {
  const files = trackedFiles(checkout).filter((it) => dialectOf(it) && sources.test(it));
  return dice
    .shuffle(files)
    .flatMap((from, at): DrawnMove[] => {
      const [language, folder] = [languageOf(dialectOf(from)!), dirname(from)];
      const kinds = language === 'go' ? 3 : hasSymbolMoves(language) ? 2 : 1;
      if (at % kinds === 2) return [{ kind: 'package', language, from, to: join(folder, 'moved', basename(from)) }];
      const sibling = dice.pick(siblingsOf(from, files));
      if (at % kinds === 1) return sibling ? [{ kind: 'merge', language, from, to: sibling }] : [];
      const to = dice.pick([`${folder}moved`, join(dirname(folder), 'moved', basename(folder))])!;
      return folder === '.' ? [] : [{ kind: 'folder', language, from: folder, to }];
    })
    .filter((it, at, all) => all.findIndex(({ from }) => from === it.from) === at)
    .slice(0, count);
}

function hasSymbolMoves(language: Language): boolean {
  return ['typescript', 'javascript', 'python', 'go'].includes(language);
}

function siblingsOf(from: string, files: readonly string[]): string[] {
  const isTest = (file: string) => /(?:^|[._/])test[._]/.test(file);
  return files.filter(
    (it) =>
      it !== from && dirname(it) === dirname(from) && extname(it) === extname(from) && isTest(it) === isTest(from),
  );
}

function drawFileMove(from: string, files: readonly string[], dice: Dice) {
  const alike = files.filter((it) => extname(it) === extname(from) && sourceSetOf(it) === sourceSetOf(from));
  const folders = [...new Set(alike.map((it) => dirname(it)))].filter((it) => it !== dirname(from));
  const places = [
    join(dirname(from), 'moved', basename(from)),
    join(dice.pick(folders) ?? dirname(from), basename(from)),
  ];
  const to = dice.pick(from.endsWith('.java') ? places : [...places, renamed(from, 'moved')])!;
  return files.includes(to) ? undefined : { kind: 'file' as const, from, to };
}

async function drawSymbolMove({ root }: Checkout, from: string, files: readonly string[], dice: Dice) {
  const text = fs.readFileSync(path.join(root, from), 'utf8');
  const { definitions } = await parseText({ dialect: dialectOf(from)!, text });
  const names = definitions.filter(
    (it) => it.parent === TOP_LEVEL && it.kind !== 'method' && !(it.flags & DefinitionFlag.Local),
  );
  const symbols = dice.shuffle([...new Set(names.map(({ name }) => name))]).slice(0, dice.pick([1, 1, 2, 3]));
  const to = dice.pick([renamed(from, 'part'), dice.pick(siblingsOf(from, files)) ?? renamed(from, 'part')])!;
  return symbols.length > 0 ? { kind: 'symbols' as const, from, to, symbols } : undefined;
}

/** A prefix leaves alone the suffixes that mark tests and platforms. */
function renamed(file: string, word: string): string {
  return join(dirname(file), basename(file).replace(/^(?:test_)?/, `$&${word}_`));
}

/** A move between a JVM module's source sets is one between class paths. */
function sourceSetOf(file: string): string {
  return /^.*\/(?:java|kotlin)\//.exec(file)?.[0] ?? file.split('/')[0]!.replace(/.*\..*/, '');
}
