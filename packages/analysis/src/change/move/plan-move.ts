// Plans the move of a file, or of some of its symbols, with every import that must change.

import fs from 'node:fs';
import path from 'node:path';
import { wouldIgnore } from '@reforge/gitops/internal';
import { attempt, ReforgeError } from '@reforge/host/internal';
import { dialectOf, LANGUAGES, languageOf } from '@reforge/parser/internal';
import { isVendoredFolder } from '../../base/file-roles.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { listed, Move, refuse } from '../../edit/move/move.ts';
import { moduleStem, reviewOldPaths } from '../../edit/move/old-place.ts';
import { Precautions } from '../../edit/move/precautions.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Moving } from '../../languages/contract/moving.ts';
import { supportOf } from '../../languages/index.ts';
import { planOf } from '../plan/plan.ts';
import { outcomeOf, reviewOutcome } from './check-outcome.ts';
import { reviewGlobsAndScans } from './globs.ts';
import { reviewLinks } from './links.ts';
import { loadingDifferences, reviewDifferences } from './order/differences.ts';

export interface MoveStep {
  from: string;
  /** A file. For a whole file, it may be a folder. */
  to: string;
  /** Top-level names. Without them, the whole file moves. */
  symbols?: readonly string[] | undefined;
}

export interface MoveRequest extends MoveStep {
  /** For languages, such as Kotlin and Java, that compile and load packages which import each other. */
  allowPackageCycle?: boolean | undefined;
}

/** Writes nothing. Throws `CANNOT_MOVE` or `WOULD_MAKE_CYCLE`, with the reason, for a move that it refuses. */
export async function planMoveIn(view: View, options: MoveRequest): Promise<NamedPlan> {
  const { symbols } = options;
  if (symbols?.length === 0)
    throw new ReforgeError('BAD_ARGUMENT', 'symbols is empty', 'name some, or leave it out to move the whole file');
  const from = findSourceFile(view, options.from);
  const to = await destinationOf(view, from, options);
  const { moving } = supportOf(from.language);
  if (!moving) refuseLanguage(from, symbols);
  const { move, after, differences } = await bestTry(moving, view, from, to, options);
  reviewOldPaths(move);
  await reviewGlobsAndScans(moving, move);
  reviewLinks(move);
  reviewOutcome(move, after);
  reviewDifferences(move, differences);

  const words = symbols ?? [moduleStem(move, from.path)];
  const couldMatter = (file: string) => words.some((it) => view.graph.texts.read(file).includes(it));
  const spots = blindSpots(view.graph).filter(({ file, reason }) =>
    reason.startsWith('cannot resolve')
      ? file === from.path || reason.includes(moduleStem(move, from.path))
      : couldMatter(file),
  );
  const message = `Move ${symbols ? listed(symbols) : view.show(from.path)} to ${view.show(move.to)}`;
  return { ...planOf(move.draft), ...incompleteField(view, spots), message };
}

/** The plain move, unless that changes what programs do while they load and one with precautions does not. */
async function bestTry(moving: Moving, view: View, from: SourceFile, to: string, request: MoveRequest) {
  const { symbols, allowPackageCycle = false } = request;
  const tryWith = async (precautions?: Precautions) => {
    const move = new Move(moving.extension, view, from, to, precautions);
    await (symbols ? moveSymbols(moving, move, symbols) : moveFile(moving, move));
    const after = await outcomeOf(moving, move, allowPackageCycle);
    return { move, after, differences: await loadingDifferences(move, after) };
  };
  const plain = await tryWith();
  // Precautions are imports that stay, and those do not order the files of a package.
  if (supportOf(from.language).loading.unit === 'package' || plain.differences.length === 0) return plain;
  try {
    const careful = await tryWith(new Precautions(plain.move, plain.differences));
    // Where neither is without fault, one that still loads everything is the better start for a review.
    const losesCode = ({ differences }: typeof plain) => differences.some(({ kind }) => kind === 'lost');
    return careful.differences.length === 0 || (losesCode(plain) && !losesCode(careful)) ? careful : plain;
  } catch (error) {
    if (error instanceof ReforgeError && error.code === 'WOULD_MAKE_CYCLE') return plain;
    throw error;
  }
}

function refuseLanguage({ language }: SourceFile, symbols?: readonly string[]): never {
  const titles = [...new Set(LANGUAGES.map(supportOf))].flatMap(({ moving }) => moving?.symbols?.titles ?? []);
  if (symbols)
    refuse(
      `symbols cannot be moved in ${language}`,
      `they can in ${titles.slice(0, -1).join(', ')} and ${titles.at(-1)}`,
    );
  const remedy = supportOf(language).moving?.symbols ? 'name symbols to move inside the package' : 'move it yourself';
  refuse(`a ${language} file cannot be moved whole`, `${remedy}, then call validate_change`);
}

function moveFile(moving: Moving, move: Move): Promise<void> {
  const { from, to } = move;
  if (!moving.moveFile) refuseLanguage(from);
  if (move.graph.tree.has(to))
    refuse(`${move.show(to)} exists`, 'choose another path, or name the symbols to move into it');
  move.paths.set(from.path, to);
  return moving.moveFile(move);
}

function moveSymbols(moving: Moving, move: Move, names: readonly string[]): Promise<void> {
  const { from, to, view } = move;
  if (!moving.symbols) refuseLanguage(from, names);
  for (const file of view.graph.tree.has(to) ? [from, findSourceFile(view, move.show(to))] : [from]) {
    const [gap] = file.facts.gaps;
    if (gap)
      refuse(`${move.show(file.path)} cannot be read at line ${lineOf(file, gap.start)}`, 'mend its syntax first');
    if (file.role === 'generated') refuse(`${move.show(file.path)} is generated`, 'change what it is generated from');
  }
  return moving.symbols.move(move, names);
}

async function destinationOf(view: View, from: SourceFile, request: MoveRequest): Promise<string> {
  const { tree } = view.graph;
  const onDisk = (file: string) =>
    tree.overlay?.get(file) === null ? undefined : attempt(() => fs.lstatSync(path.join(tree.top, file)));
  const given = view.locate(request.to);
  const isFolder = /[\\/]$/.test(request.to) || onDisk(given)?.isDirectory();
  const to = isFolder ? joinPath(given, baseName(from.path)) : given;
  const dialect = dialectOf(to);
  const shown = view.show(to);
  if (to === from.path) refuse(`${shown} is where the code is already`, 'name another file as to');
  if (!dialect || supportOf(languageOf(dialect)).family !== from.family)
    refuse(`${shown} is not a ${from.language} file`, "give it the language's extension, or end a folder with /");
  const foreign = new RegExp(`(?:^|/)(?:\\.git/|${view.graph.patterns.installed.source})`);
  if (isVendoredFolder(folderOf(to)) || foreign.test(to))
    refuse(`${shown} lies outside the repository's own code`, 'choose another folder');
  if (onDisk(to) && !tree.has(to))
    refuse(`${shown} exists, and is ignored or differs in case alone`, 'choose another path');
  const home = tree.memberAt(to);
  const inner = foldersAbove(to).filter((it) => it !== '' && tree.memberAt(folderOf(it)) === home);
  const isNested =
    inner.some((it) => onDisk(joinPath(it, '.git'))) || view.graph.unread.some(({ file }) => inner.includes(file));
  const isAway = tree.isAway(to) || isNested || (!tree.has(to) && (await wouldIgnore(view.root, shown)));
  if (isAway || tree.isAway(from.path))
    refuse(
      `${isAway ? shown : view.show(from.path)} is ignored by git, in a submodule, or outside the sparse checkout`,
      'choose a file that git would commit here',
    );
  const obstacle = foldersAbove(to).find((it) => onDisk(it)?.isFile());
  if (obstacle) refuse(`${view.show(obstacle)} is a file, not a folder`, 'choose another path');
  return to;
}
