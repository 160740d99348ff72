// What a new file is about, in words from which to make its name.
import { derived, groupBy } from '../../../base/collections.ts';
import { stemsIn, wordsIn } from '../../../base/words.ts';
import { isCall } from '../../../edit/move/selection.ts';
import { isTelling } from '../../../findings/god-files/names.ts';
import type { NewModule } from './arrange.ts';
import { linesOf, type Piece } from './pieces.ts';

export interface Subject {
  words: string[];
  /** The declaration that it is named after, if it is. */
  symbol?: string;
  /** It speaks for only a small part of the file. */
  isWeak?: boolean;
  /** It speaks for nearly all of it. */
  isSure?: boolean;
}

/** A word in so many names, and in half of all, is a habit of the file. */
const MIN_HABIT = 10;
/** Shares of a new file's lines. */
const MAIN_SHARE = 0.6;
const SURE_TOPIC_SHARE = 0.7;
const TOPIC_SHARE = 0.35;
const WEAK_TOPIC_SHARE = 0.2;
/** A declaration that is shorter gives no name to a file of types or constants. */
const MIN_MAIN_LINES = 40;

/** The best first. `all` are the old file's pieces, and `known` the stems that its name has already. */
export function subjectsOf(
  { pieces, isShared }: NewModule,
  all: readonly Piece[],
  known: readonly string[],
): Subject[] {
  const total = linesOf(pieces);
  const share = (kind: Piece['kind']) => linesOf(pieces.filter((it) => it.kind === kind)) / total;
  const kind = share('code') + share('state') > 0.15 ? '' : share('type') >= share('data') ? 'types' : 'constants';
  const isNew = noveltyIn(all, known);
  const topics = topicsOf(pieces, all, isNew);
  const strong = topics.filter((it) => it.share >= TOPIC_SHARE);
  const mains = pieces
    .filter(({ names }) => !isCall(names[0]!))
    .map((piece) => ({ piece, share: linesOf(servantsOf(piece, pieces)) / total }))
    .sort((a, b) => b.share - a.share || b.piece.lines - a.piece.lines);
  const named = ({ piece }: { piece: Piece }): Subject => {
    const symbol = bareName(piece.names[0]!);
    const words = wordsIn(symbol);
    // `handleUpload` and its helpers are about the upload.
    const nouns = words.filter(isNew);
    const isProper = /^\p{Lu}\p{Ll}/u.test(symbol) && !piece.names[0]!.includes('.');
    return isProper || /^use\p{Lu}/u.test(symbol) || nouns.length === 0 ? { words, symbol } : { words: nouns };
  };
  const isOneThing =
    mains[0] !== undefined && mains[0].share >= MAIN_SHARE && (mains[0]!.piece.kind === 'code' || pieces.length === 1);
  const general =
    kind || (isShared ? (share('code') > 0.5 && !pieces.some((it) => it.isSetUp) ? 'helpers' : 'shared') : '');
  const [first, second] = topics;
  const sure = [
    ...(general || (isOneThing && named(mains[0]!).symbol) ? [] : topics.filter((it) => it.share >= SURE_TOPIC_SHARE)),
    ...(isOneThing && !(general && mains[0]!.piece.lines < MIN_MAIN_LINES) ? [named(mains[0]!)] : []),
    ...(general ? [{ words: [general] }, ...strong.map(({ words }) => ({ words: [...words, general] }))] : []),
  ];
  return [
    ...sure.map((it) => ({ ...it, isSure: true })),
    ...strong,
    ...(first && second && first.words.length + second.words.length === 2 && first.share + second.share >= TOPIC_SHARE
      ? [{ words: [...first.words, 'and', ...second.words] }]
      : []),
    ...mains.filter((it) => it.share >= TOPIC_SHARE).map(named),
    ...[...topics.filter((it) => it.share >= WEAK_TOPIC_SHARE), ...mains.map(named)].map((it) => ({
      ...it,
      isWeak: true,
    })),
  ];
}

/** The piece, with those of its file that only it uses. */
function servantsOf(main: Piece, pieces: readonly Piece[]): Set<Piece> {
  const found = new Set([main]);
  for (const piece of found)
    for (const used of piece.uses)
      if (pieces.includes(used) && used.users.size === 0 && pieces.every((it) => found.has(it) || !it.uses.has(used)))
        found.add(used);
  return found;
}

/** The words that many of the pieces have in their names, and few of the other pieces. */
function topicsOf(pieces: readonly Piece[], all: readonly Piece[], isNew: (word: string) => boolean) {
  const mentions = pieces.flatMap((piece) =>
    piece.names.flatMap((name) => {
      const words = wordsIn(bareName(name));
      return words.map((word, at) => ({
        piece,
        word,
        stem: stemsIn(word)[0]!,
        next: words[at + 1],
        last: words[at - 1],
      }));
    }),
  );
  const topics = [
    ...groupBy(
      mentions.filter(({ word }) => isNew(word)),
      ({ stem }) => stem,
    ),
  ].map(([stem, own]) => {
    const having = new Set(own.map(({ piece }) => piece));
    const share = (having.size / pieces.length + linesOf(having) / linesOf(pieces)) / 2;
    const purity = having.size / all.filter((it) => stemsOf(it).includes(stem)).length;
    // `api` and `key` are one subject if they always stand together.
    const beside = (side: 'next' | 'last') => {
      const word = own[0]![side];
      return word && isNew(word) && own.every((it) => stemsIn(it[side] ?? '')[0] === stemsIn(word)[0]) ? [word] : [];
    };
    const spellings = [...groupBy(own, ({ word }) => word)].sort(([, a], [, b]) => b.length - a.length);
    const words = [...beside('last'), spellings[0]![0], ...beside('next')];
    return { words, having, share: share * Math.sqrt(purity) };
  });
  const ranked = topics.filter(({ having }) => having.size > 1).sort((a, b) => b.share - a.share);
  // A second word helps only if it speaks for other pieces than the first.
  return ranked.filter(({ having }, at) => at === 0 || [...having].every((it) => !ranked[0]!.having.has(it)));
}

/** Whether a word tells a part from the whole. That of the file's name does not, nor one that much of its code has. */
function noveltyIn(all: readonly Piece[], known: readonly string[]): (word: string) => boolean {
  const code = all.filter(({ kind }) => kind === 'code');
  return (word) => {
    const stem = stemsIn(word)[0]!;
    // `editbooks` has `edit` and `book`.
    const isKnown = known.some((it) => it === stem || (stem.length > 3 && it.includes(stem)));
    const having = code.filter((it) => stemsOf(it).includes(stem));
    return isTelling(word) && !isKnown && (having.length < MIN_HABIT || 2 * having.length < code.length);
  };
}

const stemsOf = derived(({ names }: Piece) => names.flatMap((it) => stemsIn(bareName(it))));

function bareName(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
