// Copies of runs of statements: a short equal run is a seed, which grows both ways and over small changes.
import { mixHash, PieceFlag } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { Families, type Family } from './families.ts';
import { compare, substanceOf } from './likeness.ts';
import type { Limits, Size } from './limits.ts';
import { type Fragment, linesIn, type Pieces, piecesOf, tokensIn } from './pieces.ts';

/** The statements of one block, as rows. */
interface Block {
  file: SourceFile;
  pieces: Pieces;
  rows: number[];
}

interface Position {
  block: Block;
  at: number;
}

const SEED_TOKENS = 24;
/** How many statements to skip on each side to get past a change, smallest change first. */
const SKIPS = [
  [1, 1],
  [1, 0],
  [0, 1],
  [2, 2],
  [2, 1],
  [1, 2],
  [2, 0],
  [0, 2],
] as const;
/** Beyond a change, a shorter statement than this could match by chance. */
const MIN_RESUMING_TOKENS = 6;

export function copiedBlocks(files: readonly SourceFile[], limits: Limits): Family[] {
  const least = limits.block;
  const families = new Families(limits);
  const fragments = new Map<string, Fragment>();
  const intern = (fragment: Fragment) => {
    const key = `${fragment.file.id} ${fragment.first} ${fragment.last}`;
    if (!fragments.has(key)) fragments.set(key, fragment);
    return fragments.get(key)!;
  };
  const latest = new Map<number, Position>();
  for (const block of files.flatMap((file) => blocksIn(file, least.exact))) {
    // Where the match with each earlier block ended, so that no match is grown twice.
    let grownTo: Map<Block, number> | undefined;
    forEachSeed(block, (seed, at) => {
      const earlier = latest.get(seed);
      const here = { block, at };
      latest.set(seed, here);
      if (!earlier || at <= (grownTo?.get(earlier.block) ?? -1)) return;
      const { a, b, end } = grow(earlier, here);
      grownTo = (grownTo ?? new Map()).set(earlier.block, end);
      const likeness = isLong(a, least.exact) && isLong(b, least.exact) && compare(a, b, limits);
      if (likeness && isLong(a, least[likeness.kind]) && isLong(b, least[likeness.kind]))
        families.join({ a: intern(a), b: intern(b), ...likeness });
    });
  }
  return families.list();
}

function isLong(fragment: Fragment, { lines, tokens }: Size): boolean {
  return linesIn(fragment) >= lines && tokensIn(fragment) >= tokens && substanceOf(fragment) >= tokens;
}

function blocksIn(file: SourceFile, least: Size): Block[] {
  const pieces = piecesOf(file.facts);
  const blocks: Block[] = [];
  const endingAt = new Array<Block | undefined>(pieces.count);
  for (let row = 0; row < pieces.count; row++) {
    if (!pieces.is(row, PieceFlag.Statement)) continue;
    const block = (!pieces.is(row, PieceFlag.First) && endingAt[pieces.firstInside[row]! - 1]) || {
      file,
      pieces,
      rows: [],
    };
    if (block.rows.push(row) === 1) blocks.push(block);
    endingAt[row] = block;
  }
  return blocks.filter((block) => linesIn(fragmentOf(block, 0, block.rows.length - 1)) >= least.lines);
}

/** A seed is a hash of the fewest statements, from `at` on, that have `SEED_TOKENS`. */
function forEachSeed({ pieces, rows }: Block, visit: (seed: number, at: number) => void): void {
  for (let at = 0; at < rows.length; at++) {
    const first = pieces.firstInside[rows[at]!]!;
    let seed = 0;
    for (let next = at; next < Math.min(rows.length, at + SEED_TOKENS); next++) {
      seed = mixHash(seed, pieces.deepKeys[rows[next]!]!);
      if (pieces.tokens(first, rows[next]!) < SEED_TOKENS) continue;
      visit(seed >> 1, at);
      break;
    }
  }
}

/** The longest runs around two positions that match. In one block, the first run ends before the second begins. */
function grow(earlier: Position, later: Position): { a: Fragment; b: Fragment; end: number } {
  const isOneBlock = earlier.block === later.block;
  const lastOf = ({ block }: Position) => block.rows.length - 1;
  const [endA, endB] = extend(earlier, later, 1, [isOneBlock ? later.at - 1 : lastOf(earlier), lastOf(later)]);
  const [startA, startB] = extend(earlier, later, -1, [0, isOneBlock ? endA + 1 : 0]);
  return { a: fragmentOf(earlier.block, startA, endA), b: fragmentOf(later.block, startB, endB), end: endB };
}

/** The furthest statements that still match in one direction, going no further than `limits`. */
function extend(a: Position, b: Position, step: 1 | -1, limits: [number, number]): [number, number] {
  const [piecesA, piecesB] = [a.block.pieces, b.block.pieces];
  let [atA, atB] = [a.at, b.at];
  const advance = (skipA: number, skipB: number): boolean => {
    const [nextA, nextB] = [atA + step * (skipA + 1), atB + step * (skipB + 1)];
    if (step * nextA > step * limits[0] || step * nextB > step * limits[1]) return false;
    const [rowA, rowB] = [a.block.rows[nextA]!, b.block.rows[nextB]!];
    const isTelling = skipA + skipB === 0 || piecesA.tokens(piecesA.firstInside[rowA]!, rowA) >= MIN_RESUMING_TOKENS;
    if (!isTelling || piecesA.deepKeys[rowA] !== piecesB.deepKeys[rowB]) return false;
    [atA, atB] = [nextA, nextB];
    return true;
  };
  for (let isGrowing = true; isGrowing; )
    isGrowing = advance(0, 0) || SKIPS.some(([skipA, skipB]) => advance(skipA, skipB));
  return [atA, atB];
}

function fragmentOf({ file, pieces, rows }: Block, from: number, to: number): Fragment {
  return { file, pieces, first: pieces.firstInside[rows[from]!]!, last: rows[to]! };
}
