// Chooses names for a shared function and for the parameters that it gains.
import { wordsIn } from '../../base/words.ts';
import { parameterAt } from '../../edit/merge/callees.ts';
import type { AddedParameter, Copy, Filling, Slot } from '../../edit/merge/copy.ts';
import { commonWords, lookOf } from '../../edit/merge/name-words.ts';
import { textOf } from '../../edit/merge/writing.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { rulesOf } from './pages.ts';

/** A caller's convention, which says nothing of what the function does. */
const HANDLER = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

export function isValidName({ page: { file } }: Copy, newName: string): boolean {
  return (
    supportOf(file.language).renaming.whyInvalid({ newName, isType: false, isMember: false }, file.language) ===
    undefined
  );
}

/** `taken` holds the names that the function has already, and gains this one. */
export function nameParameter(slot: Slot, taken: Set<string>): string {
  const { writing } = rulesOf(slot.fillings[0]!.copy.page);
  const options = optionsFor(slot)
    .filter((words) => words.length > 0 && !/^\d/.test(words[0]!))
    .map((words) => writing.nameOf(words));
  const isFree = (name: string) => !taken.has(name) && isValidName(slot.fillings[0]!.copy, name);
  const name =
    options.find(isFree) ??
    ['other', 'third', 'fourth', 'last'].map((it) => writing.nameOf([it, ...wordsIn(options[0]!)])).find(isFree)!;
  taken.add(name);
  return name;
}

function optionsFor({ kind, fillings }: Slot): string[][] {
  const [{ copy, places }] = fillings as [Filling];
  const labels = places.flatMap(({ word }) => [word.context?.label ?? '', parameterAt(copy, word)?.name ?? '']);
  const told = labels.filter((it) => it.length > 2 && !/^(?:args?|value|data|children)$/.test(it)).map(wordsIn);
  if (kind === 'receiver') return [commonWords(fillings.map(holderWords)).slice(-1), ['owner'], ['instance']];
  if (kind === 'literal' || kind === 'text') {
    const look = lookOf(fillings.map(({ text }) => text));
    const callee = wordsIn(textOf(copy, places[0]!.word.context?.call?.callee)).slice(-1);
    const byCallee = /^(?:error|warn|warning|success|info|log)$/.test(callee[0] ?? '') ? [[...callee, 'message']] : [];
    return [
      ...(kind === 'text' ? [] : told),
      ...(fillings.every(({ text }) => text.includes(' ')) ? byCallee : []),
      look.split(' '),
      ...(look.endsWith('message') ? [['text']] : []),
    ];
  }
  const common = commonWords(fillings.map((it) => wordsIn(it.places[0]!.word.text)));
  if (kind === 'key') return [[...common, 'key'], ['key'], ['field']];
  const isCalled = copy.words[copy.words.indexOf(places[0]!.word) + 1]?.text === '(';
  const isType = fillings.every(({ places: [place] }) => /^\p{Lu}.*\p{Ll}/u.test(place!.word.text));
  const qualifier =
    places[0]!.root.binding === 'free' && places[0]!.root !== places[0]!.word ? places[0]!.root.text : '';
  const general = isCalled ? ['action'] : isType && !qualifier ? ['model'] : ['value'];
  return [common, ...told, /^\p{Lu}/u.test(qualifier) ? wordsIn(qualifier) : [], general, [...common, ...general]];
}

function holderWords({ copy: { page, holder } }: Filling): string[] {
  return holder === NO_SYMBOL ? [] : wordsIn(page.graph.program.definition(holder).name);
}

/** Best first. Empty if nothing tells what the function does. */
export function functionNames(lead: Copy, copies: readonly Copy[], added: readonly AddedParameter[]): string[] {
  const { writing } = rulesOf(lead.page);
  const own = [...new Set([lead, ...copies].map(({ name }) => name))].filter((it) => it && !HANDLER.test(it));
  const named = [lead, ...copies].map(wordsFor).filter(({ length }) => length > 0);
  if (named.length === 0) return [];
  const varies = added.filter(({ fillings }) => new Set(fillings.map(({ text }) => text)).size > 1);
  const differs = varies.some(({ kind }) => kind !== 'receiver');
  const base = differs ? generalised(named) : named[0]!;
  const isVague = differs && base.length < 2 && named.some(({ length }) => length > 1);
  const qualified = varies.map(({ name }) => [...base, 'with', ...wordsIn(name)]);
  const longer = [...(isVague ? either(named) : []), ...qualified, ['shared', ...base]];
  // An element reads better as a noun.
  const isElement = differs && /^\p{Lu}/u.test(lead.name) && lead.words.some(({ isMarkup }) => isMarkup);
  const options = isElement
    ? [...(own.length > 1 && !isVague ? [base] : []), ['shared', ...base]]
    : isVague
      ? longer
      : [base, ...longer];
  const made = (base.length === 0 ? [] : options).map((it) => writing.nameOf(it, lead));
  return [...new Set([...(differs && (own.length > 1 || isElement) ? [] : own), ...made])].filter((it) =>
    isValidName(lead, it),
  );
}

/** `createUser` and `createTeam` make `createUserOrTeam`, if that is short. */
function either(named: readonly string[][]): string[][] {
  const [a, b, ...more] = new Map(named.map((it) => [it.join(), it])).values();
  const words = a && b && a[0] === b[0] && b.length > 1 && a.length > 1 ? [...a, 'or', ...b.slice(1)] : [];
  return more.length === 0 && words.length > 0 && words.length <= 5 ? [words] : [];
}

function wordsFor({ name, form: { label, start }, page }: Copy): string[] {
  if (name) return HANDLER.test(name) ? ['handle', name.toLowerCase()] : wordsIn(name);
  const [, callee, argument] = /^(.*?)(?:\((.*)\))?$/s.exec(label)!;
  // What a call gives is named after its result, unless the call only hands the function on.
  const isArgument = /(?<!useCallback)\(\s*$/.test(page.source.code.slice(Math.max(start - 40, 0), start));
  if (argument === undefined)
    return callee ? [...(isArgument ? ['compute'] : []), ...wordsIn(callee.replace(/^.*\./, ''))] : [];
  const words = wordsIn(argument).slice(-3);
  return words.length > 0 ? ['handle', ...words] : [];
}

/** `getUser` and `getTeam` share their verb. `like` and `dislike` do not, so both are named. */
function generalised(named: readonly string[][]): string[] {
  const common = commonWords(named);
  const verbs = [...new Set(named.map((it) => it[0]!))];
  if (verbs.length === 1) return common;
  const rest = common.filter((it) => !verbs.includes(it));
  const verb = verbs.find((it) => common.includes(it));
  if (verb) return [verb, ...rest];
  if (verbs.length === 2) return [verbs[0]!, 'or', verbs[1]!, ...rest];
  return rest.length > 0 ? ['handle', ...rest] : [];
}
