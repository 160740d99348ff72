// What the repository's own declarations say of a value in a copy: the parameter that takes it, and its type.
import type { Span } from '@reforge/parser/internal';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { beginningIn, covers } from '../text/spans.ts';
import type { Copy, Page, Place, Slot, TypeText, Word } from './copy.ts';

/** The declaration of the one symbol that a word is bound to, if its file has been read. */
export function declarationOf({ page }: Copy, word: Pick<Word, 'start'>) {
  const symbols = symbolsAt(page.graph, page.file, word.start);
  const symbol: SymbolId | undefined = symbols.length === 1 ? symbols[0] : undefined;
  const home = symbol === undefined ? undefined : page.neighbours.get(page.graph.program.fileOf(symbol));
  return home && { page: home, symbol: symbol!, definition: page.graph.program.definition(symbol!) };
}

/** The last word before the arguments of the call that takes the word. */
export function calleeOf(copy: Copy, { context }: Word): Word | undefined {
  return context?.call && beginningIn(copy.words, context.call.callee).findLast(({ role }) => role !== 'mark');
}

/** The parameter of one of the repository's functions for which the word is the argument. */
export function parameterAt(copy: Copy, word: Word): { name: string; type: TypeText | undefined } | undefined {
  const callee = calleeOf(copy, word);
  const declared = callee && declarationOf(copy, callee);
  const form = declared?.page.functions.find(({ name }) => name?.start === declared.definition.nameStart);
  if (!declared || !form) return undefined;
  const { page } = declared;
  const named = form.parameters.flatMap((parameter) =>
    beginningIn(page.tokens, parameter)
      .filter((it) => it.role === 'name' && ![parameter.type, parameter.value].some((span) => span && covers(span, it)))
      .map(({ text }) => ({ name: text, type: typeAt(page, parameter.type) })),
  );
  const isPlain = form.parameters.every((it) => !/^[{[*]|\.\.\./.test(page.source.slice(it)));
  return isPlain ? named.filter(({ name }) => name !== copy.receiver)[word.context!.call!.index] : undefined;
}

/** The type of a parameter of a function around the copy. */
export function outerParameterType({ page, form }: Copy, name: string): TypeText | undefined {
  const outer = page.functions.filter((it) => covers(it.body, form));
  const declares = ({ start, end, type }: (typeof form.parameters)[number]) =>
    beginningIn(page.tokens, { start, end }).some(
      (it) => it.text === name && it.role === 'name' && !(type && covers(type, it)),
    ) && !/^[{[*]|\.\.\.|^\w+\?/.test(page.source.slice({ start, end }));
  const all = outer.flatMap(({ parameters, receiver }) => [...parameters, ...(receiver ? [receiver] : [])]);
  return typeAt(page, all.findLast(declares)?.type);
}

/** An annotation may begin with its colon. */
function typeAt(page: Page, span: Span | undefined): TypeText | undefined {
  return span && { text: page.source.slice(span).replace(/^:\s*/, ''), origin: { page, span } };
}

/** The type that `find` gives for every place of the slot in every copy, if that is one and the same. */
export function agreedType(
  { fillings }: Slot,
  find: (copy: Copy, place: Place) => TypeText | undefined,
): TypeText | undefined {
  const types = fillings.flatMap(({ copy, places }) => places.map((it) => find(copy, it)));
  const [first] = types;
  const equals = types.flatMap((it) => it?.origin ?? []);
  return first && types.every((it) => it?.text === first.text) ? { ...first, equals } : undefined;
}
