// The few files that an edit could have copied from, so that not the whole repository is searched for clones.
import { type FileFacts, Piece } from '@reforge/parser/internal';
import { derived, includesSorted } from '../../base/collections.ts';
import { piecesOf } from '../../findings/duplicates/pieces.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { isCallableKind, type SourceFile } from '../../graph/resolve/program.ts';

const FILES_PER_PASSAGE = 12;
/** With more, searching everything is no slower. */
const MAX_PASSAGES = 30;

/** The edited files, and for each edited passage, those that hold most of its rarer shapes. */
export function likelyOriginals(comparison: Comparison): readonly SourceFile[] {
  const { files } = comparison.after;
  const passages = editedPassages(comparison);
  if (passages.length > MAX_PASSAGES) return files;
  const chosen = new Set(comparison.edited);
  for (const shapes of passages) {
    const scores = new Map<SourceFile, number>();
    for (const shape of shapes) {
      const holders = files.filter(({ facts }) => includesSorted(shapesIn(facts), shape));
      for (const file of holders) scores.set(file, (scores.get(file) ?? 0) + 1 / holders.length);
    }
    for (const [file] of [...scores].sort((a, b) => b[1] - a[1]).slice(0, FILES_PER_PASSAGE)) chosen.add(file);
  }
  return files.filter((it) => chosen.has(it));
}

/** The shapes of each function that is new or was edited, and of whatever else is new in each file. */
function editedPassages(comparison: Comparison): Set<number>[] {
  const { after, edited, news, pairs } = comparison;
  const unedited = new Set([...pairs].flatMap(([old, current]) => (old.text() === current.text() ? current : [])));
  const functions = news.flatMap((entry) => {
    const { kind, start, end } = after.program.definition(entry.symbol);
    return isCallableKind(kind) && !unedited.has(entry) ? shapesWhere(entry.file.facts, () => true, start, end) : [];
  });
  const rests = edited.map((file) => {
    const old = comparison.oldFile(file);
    const [then, now] = [old && piecesOf(old.facts), piecesOf(file.facts)];
    const known = new Set(then && Array.from({ length: then.count }, (_, row) => then.key(row)));
    return shapesWhere(file.facts, (row) => !known.has(now.key(row)));
  });
  return [...functions, ...rests].filter(({ size }) => size > 0);
}

function shapesWhere(facts: FileFacts, isWanted: (row: number) => boolean, start = 0, end = Infinity): Set<number> {
  const pieces = piecesOf(facts);
  const shapes = new Set<number>();
  for (const row of pieces.rowsWithin(start, end))
    if (isWanted(row)) shapes.add(pieces.get(row, Piece.Shape)).add(pieces.deepShapes[row]!);
  return shapes;
}

const shapesIn = derived((facts: FileFacts) => Int32Array.from(shapesWhere(facts, () => true)).sort());
