// What a person should decide before a merge that is right is also a good one.
import { counted, decodeText } from '@reforge/host/internal';
import { sum } from '../../base/collections.ts';
import { wordsIn } from '../../base/words.ts';
import type { EditPlan } from '../../edit/draft.ts';
import type { Design } from './merge-into.ts';

/** The words with which a name is put together when the copies' names share too little. */
const MAKESHIFT = new Set(['or', 'with', 'shared', 'handle', 'compute']);
const MAX_PARAMETERS = 2;
const MIN_SAVED_LINES = 4;

export function reservationAbout({ shared: { name }, family: { copies, added } }: Design): string | undefined {
  const { length } = added.filter(
    ({ kind, fillings }) => kind !== 'receiver' && new Set(fillings.map(({ text }) => text)).size > 1,
  );
  if (length > MAX_PARAMETERS) return `${name} would gain ${length} parameters, so see whether that reads well`;
  const names = new Set(copies.map((it) => it.name));
  const known = [...names].map(wordsIn);
  // A lone letter is what is left of `V2` and `V3`.
  const isMadeUp = wordsIn(name).some(
    (word) => word.length === 1 || (MAKESHIFT.has(word) && !known.every((it) => it.includes(word))),
  );
  // The callers of that copy would have to pass what makes it differ from the others.
  const isTakenOver = length > 0 && names.size > 1 && names.has(name);
  return (isMadeUp && !names.has(name)) || isTakenOver ? `give it a better name than ${name}` : undefined;
}

export function reservationAboutSize({ edits }: EditPlan): string | undefined {
  const linesIn = (bytes: Uint8Array | null) => (bytes && decodeText(bytes)?.text.match(/^.*\S/gm)?.length) || 0;
  const saved = sum(edits.map(({ before, after }) => linesIn(before) - linesIn(after)));
  return saved < MIN_SAVED_LINES ? `it saves ${saved > 0 ? `only ${counted(saved, 'line')}` : 'no line'}` : undefined;
}
