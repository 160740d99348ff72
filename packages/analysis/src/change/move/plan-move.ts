// Plans the move of a folder, of a file, or of some of its symbols, with every import that must change.

import { ReforgeError } from '@reforge/host/internal';
import { dialectOf, LANGUAGES, languageOf } from '@reforge/parser/internal';
import { baseName, joinPath } from '../../base/paths.ts';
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
import { planWithDocs } from '../docs/moved.ts';
import { outcomeOf, reviewOutcome } from './check-outcome.ts';
import { planFolderMove } from './folder/plan-folder.ts';
import { reviewGlobsAndScans } from './globs.ts';
import { reviewLinks } from './links.ts';
import { loadingDifferences, reviewDifferences } from './order/differences.ts';
import { checkPlace, isFolder } from './places.ts';
import { afterRenames } from './renames.ts';

export interface MoveStep {
  /** A file or a folder. */
  from: string;
  /** The new path, a folder to go into, or a file to join. */
  to: string;
  /** Top-level names. Without them, the whole file moves. */
  symbols?: readonly string[] | undefined;
}

export interface MoveRequest extends MoveStep {
  /** For languages, such as Kotlin and Java, that compile and load packages which import each other. */
  allowPackageCycle?: boolean | undefined;
}

interface Caution {
  /** No import stays only to keep the order of loading. What that changes is reviewed. */
  keepsNoImports?: boolean;
}

/** Writes nothing. Throws `CANNOT_MOVE` or `WOULD_MAKE_CYCLE`, with the reason, for a move that it refuses. */
export async function planMoveIn(view: View, options: MoveRequest & Caution): Promise<NamedPlan> {
  const { symbols } = options;
  if (symbols?.length === 0)
    throw new ReforgeError('BAD_ARGUMENT', 'symbols is empty', 'name some, or leave it out to move the whole file');
  if (!symbols && view.graph.tree.hasFolder(view.locate(options.from))) return planFolderMove(view, options);
  const from = findSourceFile(view, options.from);
  const to = await destinationOf(view, from, options);
  const { moving } = supportOf(from.language);
  if (!moving) refuseLanguage(from, symbols);
  const probe = startMove(moving, view, from, to, options);
  const renames = await moving.renamesNeeded?.(probe, probe.isMerge ? [] : symbols);
  if (renames?.size) return afterRenames(view, renames, options, planMoveIn);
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
  if (move.isMerge && !move.deleted.has(from.path))
    move.draft.warn(`${move.source} stays, since it is still needed for more than what it declared.`);
  const message = move.isMerge
    ? `Merge ${move.source} into ${move.target}`
    : `Move ${symbols ? listed(symbols) : move.source} to ${move.target}`;
  return { ...(await planWithDocs(move, after)), ...incompleteField(view, spots), message };
}

function startMove(
  moving: Moving,
  view: View,
  from: SourceFile,
  to: string,
  { symbols }: MoveStep,
  precautions?: Precautions,
): Move {
  const move = new Move(moving.extension, view, from, to, precautions);
  move.isMerge = !symbols && view.graph.tree.has(to);
  return move;
}

/** The plain move, unless that changes what programs do while they load and one with precautions does not. */
async function bestTry(moving: Moving, view: View, from: SourceFile, to: string, request: MoveRequest & Caution) {
  const { symbols, allowPackageCycle = false } = request;
  const tryWith = async (precautions?: Precautions) => {
    const move = startMove(moving, view, from, to, request, precautions);
    await (symbols || move.isMerge ? moveSymbols(moving, move, symbols ?? []) : moveFile(moving, move));
    const after = await outcomeOf(moving, move, allowPackageCycle);
    return { move, after, differences: await loadingDifferences(move, after) };
  };
  const plain = await tryWith();
  if (request.keepsNoImports) return plain;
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
  refuse(`a ${language} file cannot be moved whole`, 'move it yourself, then call validate_change');
}

function moveFile(moving: Moving, move: Move): Promise<void> {
  move.paths.set(move.from.path, move.to);
  return moving.moveFile(move);
}

function moveSymbols(moving: Moving, move: Move, names: readonly string[]): Promise<void> {
  const { from, to, view } = move;
  if (move.isMerge && (!moving.symbols || from.facts.definitions.length === 0))
    refuse(
      `${move.target} exists, and ${move.source} has no symbols that could be moved into it`,
      'choose another path',
    );
  if (!moving.symbols) refuseLanguage(from, names);
  for (const file of view.graph.tree.has(to) ? [from, findSourceFile(view, move.show(to))] : [from]) {
    const [gap] = file.facts.gaps;
    if (gap)
      refuse(`${move.show(file.path)} cannot be read at line ${lineOf(file, gap.start)}`, 'mend its syntax first');
    if (file.role === 'generated') refuse(`${move.show(file.path)} is generated`, 'change what it is generated from');
  }
  return moving.symbols.move(move, names);
}

export async function destinationOf(view: View, from: SourceFile, request: MoveRequest): Promise<string> {
  const given = view.locate(request.to);
  const to = /[\\/]$/.test(request.to) || isFolder(view, given) ? joinPath(given, baseName(from.path)) : given;
  const dialect = dialectOf(to);
  const shown = view.show(to);
  if (to === from.path) refuse(`${shown} is where the code is already`, 'name another file as to');
  if (!dialect || supportOf(languageOf(dialect)).family !== from.family)
    refuse(`${shown} is not a ${from.language} file`, "give it the language's extension, or end a folder with /");
  await checkPlace(view, from.path, to);
  return to;
}
