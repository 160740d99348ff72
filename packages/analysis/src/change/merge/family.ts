// Settles whether copies can become one function, at which level, and with which parameters.
import { ReforgeError } from '@reforge/host/internal';
import { shorten } from '../../base/words.ts';
import { calleeOf } from '../../edit/merge/callees.ts';
import { type AddedParameter, type Copy, type Level, type Passage, refuse, type Slot } from '../../edit/merge/copy.ts';
import { isStatic, textOf } from '../../edit/merge/writing.ts';
import { beginningIn, covers } from '../../edit/text/spans.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import { lineOf, NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { Code, Likeness } from './likeness.ts';
import { isInstanceMember } from './meanings.ts';
import { nameParameter } from './naming.ts';
import { type Pages, rulesOf, wordsIn } from './pages.ts';
import { findSlots, type Handing } from './slots.ts';

export interface Family {
  copies: readonly Copy[];
  level: Level;
  added: AddedParameter[];
  /** A caller of one copy could not call another in the same words. */
  differsInSignature: boolean;
}

const MAX_ADDED = 4;
/** Each parameter must save so many lines. */
const LINES_FOR_A_PARAMETER = 2;

export function codeOfCopy({ page, form, words }: Copy): Code {
  return { page, span: form.declaration, words };
}

/** With `isMoved`, the function must be one that another file can hold. */
export async function familyOf(pages: Pages, likeness: Likeness, copies: readonly Copy[], isMoved: boolean) {
  const [first, ...others] = copies as [Copy, ...Copy[]];
  const level = isMoved ? 'top' : levelOf(copies);
  const differing = level === 'local' ? [] : first.words.flatMap((it, at) => (it.binding === 'captured' ? at : []));
  for (const other of others) {
    const { parting, ...found } = await likeness.compare(codeOfCopy(first), codeOfCopy(other), level === 'local');
    if (parting !== undefined) refuseUnlike(pages, first, other, parting);
    differing.push(...found.differing);
  }
  if (level === 'top') for (const copy of copies) checkImplicitReceiver(pages, copy);
  const added = await parametersFor(pages, copies, differing, level);
  if (added.length > 0 && first.words.some(({ binding }) => binding === 'itself'))
    refuse(`${first.name} calls itself, and the copies differ`);
  checkWorth(copies, added);
  for (const it of added) await checkType(pages, likeness, it);
  const differsInSignature = differing.some((at) => first.words[at]!.part === 'default') || renamesArguments(copies);
  return { copies, level, added, differsInSignature } satisfies Family;
}

function levelOf(copies: readonly Copy[]): Level {
  const [first] = copies as [Copy];
  const kindOf = (it: Copy) =>
    `${it.holder} ${isStatic(it)} ${textOf(it, it.form.receiver?.type)} ${it.form.receiver?.type ? '' : it.receiver}`;
  if (first.holder !== NO_SYMBOL && copies.every((it) => kindOf(it) === kindOf(first))) return 'member';
  const scopeOf = ({ page, form }: Copy) => page.functions.findLast((it) => covers(it.body, form.declaration));
  const isBeside = (it: Copy) =>
    it.page === first.page && scopeOf(it) === scopeOf(first) && blockOf(it) === blockOf(first);
  const isBound = first.words.some(({ binding }) => binding === 'captured' || binding === 'receiver');
  return isBound && first.holder === NO_SYMBOL && scopeOf(first) && copies.every(isBeside) ? 'local' : 'top';
}

/** The list of statements in which the copy stands. */
export function blockOf({ page: { source }, form: { declaration } }: Copy) {
  const list = source.listAround(declaration);
  const holds = ({ items }: typeof list) => items.some((it) => covers(it, declaration) || covers(declaration, it));
  return [list, ...source.listsAbove(list)].find((it) => !it.hasCommas && holds(it));
}

function refuseUnlike(pages: Pages, a: Copy, b: Copy, at: number): never {
  const [ours, theirs] = [a, b].map(({ page, words, form }) => {
    const offset = words[at]?.start ?? form.end - 1;
    const line = page.source.line(page.source.lineAt(offset)).trim();
    return `${pages.placeOf(page, offset)} has \`${shorten(line, 70)}\``;
  });
  refuse(
    `the copies are not the same code: ${ours}, and ${theirs}`,
    'decide which is right and make them alike, then ask again',
  );
}

function checkImplicitReceiver(pages: Pages, { page, words, holder }: Copy): void {
  const { graph, file } = page;
  if (holder === NO_SYMBOL || !rulesOf(page).reading.hasImplicitReceiver) return;
  const mayInherit = graph.hierarchy.hasOutsideBase(holder);
  const member = words.find(({ binding, start, text }) => {
    const symbols = binding === 'free' ? symbolsAt(graph, file, start) : undefined;
    const isUnknown =
      symbols?.length === 0 && /^\p{Ll}/u.test(text) && !file.facts.imports.some((it) => it.alias === text);
    return symbols?.some((it) => isInstanceMember(graph, it)) || (mayInherit && isUnknown);
  });
  if (member)
    refuse(
      `the copies are methods of different types, and use their object's ${member.text} at ${pages.placeOf(page, member.start)}`,
      'move them to a common base type',
    );
}

/** A method that leaves its type is given the fields that it reads, or failing that the object. */
async function parametersFor(pages: Pages, copies: readonly Copy[], differing: number[], level: Level) {
  const usesReceiver = level === 'top' && copies[0]!.words.some(({ binding }) => binding === 'receiver');
  const errors: ReforgeError[] = [];
  for (const handing of (usesReceiver ? ['fields', 'whole'] : ['none']) satisfies Handing[] as Handing[]) {
    try {
      const slots = findSlots(pages, copies, differing, handing);
      await readDeclarations(pages, slots);
      return typed(pages, slots, level, handing === 'fields' ? MAX_ADDED - 1 : MAX_ADDED);
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      errors.push(error);
    }
  }
  throw errors[0];
}

/** The files that declare what a slot holds, or the function or the field that takes it, can tell its type. */
async function readDeclarations(pages: Pages, slots: readonly Slot[]): Promise<void> {
  for (const { copy, places } of slots.flatMap(({ fillings }) => fillings)) {
    const { graph, file } = copy.page;
    const before = (start: number) => beginningIn(copy.words, { start: copy.form.start, end: start }).slice(-2);
    const words = places.flatMap(({ word, start }) => [word, calleeOf(copy, word) ?? word, ...before(start)]);
    for (const symbol of words.flatMap(({ start }) => symbolsAt(graph, file, start)))
      await pages.of(graph.program.fileOf(symbol));
  }
}

function typed(pages: Pages, slots: readonly Slot[], level: Level, most: number): AddedParameter[] {
  const list = ({ fillings }: Slot) => [...new Set(fillings.map(({ text }) => shorten(text, 30)))].join(' | ');
  if (slots.length > most)
    refuse(
      `one function would need ${slots.length} more parameters, and read worse than the copies: ${slots.map(list).slice(0, 6).join('; ')}`,
      'gather what differs in one object, or leave the copies',
    );
  const outside = (copy: Copy) => {
    const places = slots.flatMap(({ fillings }) => fillings.find((it) => it.copy === copy)!.places);
    return copy.words.filter((word) => word.binding && !places.some((it) => covers(it, word)));
  };
  const taken = new Set(slots[0]?.fillings.flatMap(({ copy }) => outside(copy).map(({ text }) => text)));
  const ordered = slots.toSorted((a, b) => Number(b.kind === 'receiver') - Number(a.kind === 'receiver'));
  return ordered.map((slot) => {
    const { copy, places } = slot.fillings[0]!;
    const type = rulesOf(copy.page).writing.typeOf(slot, slots, level);
    const place = pages.placeOf(copy.page, places[0]!.start);
    if (!type) refuse(`${list(slot)} at ${place} would have to be a parameter, whose type is not known`);
    return { ...slot, type, name: nameParameter(slot, taken) };
  });
}

async function checkType(pages: Pages, likeness: Likeness, { type: { text, origin, equals = [] } }: AddedParameter) {
  const namesIn = (it: Passage): Code => ({
    ...it,
    words: wordsIn(it.page, it.span, 'signature').filter(({ binding }) => binding === 'free'),
  });
  for (const other of origin ? equals : []) {
    const { parting, differing } = await likeness.compare(namesIn(origin!), namesIn(other));
    if (parting !== undefined || differing.length > 0)
      refuse(
        `a parameter would be of the type ${text}, which means something else at ${pages.placeOf(other.page, other.span.start)}`,
      );
  }
}

function checkWorth(copies: readonly Copy[], added: readonly AddedParameter[]): void {
  const { page, form } = copies[0]!;
  const lines = lineOf(page.file, form.body.end - 1) - lineOf(page.file, form.body.start) + 1;
  const saved = (copies.length - 1) * lines - copies.length;
  if (added.length > 0 && saved < LINES_FOR_A_PARAMETER * added.length)
    refuse(
      `one function would save too little for what it must be passed (${added.map(({ name }) => name).join(', ')}), and read worse than the copies`,
      'leave the copies',
    );
}

function renamesArguments(copies: readonly Copy[]): boolean {
  const namesOf = ({ words }: Copy) =>
    words.flatMap((it) => (it.part === 'signature' && it.binding === 'local' ? it.text : []));
  const [first] = copies as [Copy];
  return (
    rulesOf(first.page).reading.hasNamedArguments && copies.some((it) => namesOf(it).join() !== namesOf(first).join())
  );
}
