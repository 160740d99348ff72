// Names for a shared function and its parameters, as lists of words. No name is better than a misleading one.
import type { Literal, Origin, Span } from '@reforge/parser/internal';
import { wordsIn } from '../../base/words.ts';
import { agreed, type Copy, type Extraction, localAt } from '../../edit/extract/extraction.ts';
import { commonWords, lookOf } from '../../edit/merge/name-words.ts';
import { commentAbove, hasParts, tellingWords } from './comments.ts';
import { codeLines } from './runs.ts';

const VERBS = new Set(
  `add append apply assert attach build calculate call cancel check clean clear close collect compare compute configure
   convert copy count create decode decrypt delete detect determine download draw emit encode encrypt ensure execute
   expand extract fetch fill filter find flush format generate get group handle hide init initialize insert invalidate
   join list load log look make mark merge move normalize notify open parse populate prepare print process publish read
   record refresh register reload remove render replace report require reset resolve restore retrieve run sanitize save
   scan search select send serialize set setup show sort split start stop store strip submit sync toggle track transform
   trim truncate update upload upsert validate verify wait write`.split(/\s+/),
);
/** These say nothing of what a value is. */
const VAGUE = new Set(
  `all and arg args by ctx data err error handle info item items list many new obj ok one options opts out params req res resp response
   result results ret self temp the this tmp type val value values with`.split(/\s+/),
);
const MAX_WORDS = 5;
/** A call that takes up this share of a block is what the block does. */
const MAIN_SHARE = 0.6;

/** Best first. */
export function namesFor(extraction: Extraction): string[][] {
  const sources = [byComment, byResults, byFunctions, byMarkup, byChecks, byMainCall, byAssignments];
  return sources.map((it) => it(extraction) ?? []).filter(isPhrase);
}

/** The words that all the names have, in the order of the first. */
export function sharedWords(names: readonly string[]): string[] {
  return commonWords(names.map(wordsIn));
}

/** For a parameter in the place of each copy's literal at `place`. Best first. */
export function namesForLiteral(
  { definitionAt }: Pick<Extraction, 'definitionAt'>,
  copies: readonly Copy[],
  place: number,
): string[][] {
  const literals = copies.map(({ region }) => region.literals[place]!);
  const [{ label, argument, isInMarkup }] = literals as [Literal];
  const callee =
    argument && 'offset' in argument.callee ? definitionAt(copies[0]!.file, argument.callee.offset) : undefined;
  const given = wordsIn(label?.text ?? callee?.signature.parameters[argument!.position]?.name ?? '');
  const look = isInMarkup ? ['text'] : lookOf(literals.map(({ text }) => text)).split(' ');
  const words = given.join('').length > 2 ? given : look;
  const called = wordsIn(argument?.text ?? '').slice(-1);
  return [
    words,
    ...(words[0] === 'value'
      ? []
      : [
          [...called, ...words],
          [...words, ...look],
        ].filter(isPhrase)),
  ];
}

/** A comment that heads all of the block, and says in a few words what to do. */
function byComment({ copies }: Extraction): string[] | undefined {
  const texts = copies.flatMap((it) => (hasParts(it) ? [] : (commentAbove(it)?.text ?? [])));
  const [text] = texts;
  if (!text || texts.some((it) => wordsIn(it).join() !== wordsIn(text).join())) return undefined;
  const isHeading = copies.every((it) => !commentAbove(it) || endsParagraph(it));
  const [phrase] = text
    .replace(/^\W+/, '')
    .split(/\s*[(,.:;]|\s(?:if|when|so|because|for|from|to|with|in|using|before|after|by|on)\s(?=\S+\s+\S)/);
  const words = tellingWords(phrase!);
  return isHeading && /^[\w\s]+$/.test(phrase!) && VERBS.has(words[0]!) && isTelling(words.slice(1))
    ? words
    : undefined;
}

/** What the block makes, with the verb of the call that makes it. */
function byResults(extraction: Extraction): string[] | undefined {
  const { copies, exit } = extraction;
  const { region } = copies[0]!;
  const results =
    exit === 'tail' ? returnedLocal(copies[0]!) : extraction.outputs.filter((it) => extraction.names[it] !== 'err');
  const nouns = results.map((index) => nounOf(extraction, index));
  const hasEffect = region.calls.some(({ callee }) => /\buse\w*Effect$/.test(callee));
  if (nouns.length === 0 || nouns.length > 2 || hasEffect) return undefined;
  const { value } = region.locals[results.at(-1)!]!;
  const isBuilt = value.kind === 'type' || (value.kind === 'operation' && value.operator === 'literal');
  const isLoaded = exit === 'early' || region.traits.has('await');
  const filler = exit === 'tail' ? fillerOf(copies[0]!, results[0]!) : undefined;
  const isChanged = results.every((it) => extraction.inputs.includes(it));
  const verb = isChanged ? 'update' : (verbOf(value) ?? filler ?? (isLoaded ? 'load' : isBuilt ? 'build' : 'get'));
  const words = nouns.flatMap((it, at) => (at === 0 ? it : ['and', ...it]));
  if (/^(?:is|has|can|should)$/.test(words[0] ?? '')) return nouns.length === 1 ? ['check', ...words] : undefined;
  // Outside its file, one word is too little.
  const [owner = []] =
    words.length === 1 && !agreed(copies, ({ file }) => file) && extraction.home === 'top'
      ? subjectsOf(extraction)
      : [];
  if (nouns.every(isTelling))
    return [verb, ...(owner.length === 1 && !words.includes(owner[0]!) ? owner : []), ...words];
  const subject = subjectOf(extraction);
  return nouns.length === 1 && subject && /^(?:data|values|params|info)$/.test(words.join())
    ? [verb, ...subject, ...words]
    : undefined;
}

/** The variable that the block makes and then returns. */
function returnedLocal({ region: { returns, uses, locals } }: Copy): number[] {
  const { rest } = returns.at(-1)!;
  const use = uses.find(({ start, end }) => start === rest?.start && end <= rest.end);
  const isWhole = use && uses.every((it) => it.start <= use.start) && rest!.end - use.end <= ', nil'.length;
  return isWhole && locals[use.local]!.isDeclared ? [use.local] : [];
}

/** As in `decode(&value)`. */
function fillerOf({ source, region }: Copy, index: number): string | undefined {
  const call = region.calls.find((it) => source.slice(it).endsWith(`&${region.locals[index]!.name})`));
  return call && wordsIn(call.callee.split('.').at(-1)!).find((it) => VERBS.has(it));
}

/** Markup goes by its heading. */
function byMarkup({ copies, exit }: Extraction): string[] | undefined {
  const heading = agreed(
    copies,
    ({ source, region }) => /<(?:h[1-4]|\w*Title)\b[^<>]*>([\w\s]+)\W*<\//.exec(source.slice(region))?.[1],
  );
  return heading && exit === 'tail' && copies[0]!.region.statements.length === 1
    ? ['render', ...wordsIn(heading)]
    : undefined;
}

/** What the functions have in common, if the block is most of each. */
function byFunctions({ copies }: Extraction): string[] | undefined {
  const isMost = ({ source, region }: Copy) =>
    codeLines(source, region) >= MAIN_SHARE * (codeLines(source, region.function) - 2);
  const words = sharedWords(copies.map(({ region }) => region.function.name)).filter((it) => it !== 'handler');
  return copies.every(isMost) && VERBS.has(words[0]!) && isTelling(words.slice(1)) ? words : undefined;
}

/** The call that is most of the block, with what it is made for. */
function byMainCall(extraction: Extraction): string[] | undefined {
  const { source, region } = extraction.copies[0]!;
  const main = region.calls.find((it) => codeLines(source, it) >= MAIN_SHARE * codeLines(source, region));
  if (!main || !/^[\w$.]+$/.test(main.callee)) return undefined;
  const [method, object = ''] = main.callee
    .split('.')
    .filter((it) => !/^(?:objects|query)$/.test(it))
    .reverse();
  const [verb, ...rest] = wordsIn(method!);
  const told = rest.filter((it) => !VAGUE.has(it));
  const subject = [told.length > 0 ? undefined : wordsIn(object), subjectOf(extraction)].find(
    (it) => it && isTelling(it),
  );
  return VERBS.has(verb!) && verb !== 'append' && subject
    ? [verb!, ...subject, ...told.filter((it) => !subject.includes(it))]
    : undefined;
}

/** A block that gives nothing back, and ends by leaving if something is wrong with a value. */
function byChecks(extraction: Extraction): string[] | undefined {
  const { copies, outputs, exit } = extraction;
  const { source, region } = copies[0]!;
  const isCheck = (span: Span) =>
    /^if\b[\s\S]*\b(?:return|throw|raise)\b/.test(source.code.slice(span.start, span.end));
  if (outputs.length > 0 || exit === 'tail' || !isCheck(region.statements.at(-1)!)) return undefined;
  const subject = subjectOf(extraction);
  if (region.statements.every(isCheck)) return subject && ['validate', ...subject];
  const tested = region.uses.find((it) => it.start > region.statements.at(-1)!.start);
  const words =
    tested && region.statements.length === 2 && region.locals[tested.local]!.isDeclared
      ? nounOf(extraction, tested.local)
      : [];
  return isTelling(words) ? ['check', ...words] : undefined;
}

/** A block that assigns to the parts of one value goes by that, and by what the parts' names have in common. */
function byAssignments(extraction: Extraction): string[] | undefined {
  const { copies, inputs, outputs, exit } = extraction;
  const { source, region } = copies[0]!;
  const targets = [
    ...source.code.slice(region.start, region.end).matchAll(/^\s*([\w$]+)(?:\.([\w$]+)|\[)\S* [-+]?= /gm),
  ];
  const index = inputs.find(
    (it) => targets.length > 0 && targets.every(([, name]) => name === region.locals[it]!.name),
  );
  if (index === undefined || outputs.length > 0 || exit !== 'none') return undefined;
  // A block that goes on to run what it has set up does more than update it.
  if (region.calls.some(({ callee }) => /\.(?:run|start|send|exec)\w*$/i.test(callee))) return undefined;
  const whole = nounOf(extraction, index);
  const part = sharedWords(targets.map((it) => it[2] ?? '')).filter((it) => !whole.includes(it));
  const words = part.length > 0 && !isTelling(whole) ? [...part, ...whole] : [...whole, ...part];
  return isTelling(words) ? ['update', ...words] : undefined;
}

/** The one input that has a telling name, and is more than an id. */
function subjectOf(extraction: Extraction): string[] | undefined {
  const names = subjectsOf(extraction);
  return names.length === 1 ? names[0] : undefined;
}

function subjectsOf(extraction: Extraction): string[][] {
  const names = extraction.inputs.map((it) => nounOf(extraction, it));
  return names.filter((it) => isTelling(it) && it.at(-1) !== 'id').map((words) => words.filter((it) => it !== 'new'));
}

/** Empty unless the names end alike, since `topAuthors` and `topBooks` are not both a `top`. */
function nounOf({ copies }: Extraction, index: number): string[] {
  const names = copies.map((it) => localAt(it, index).name);
  const words = sharedWords(names);
  return names.some((it) => wordsIn(it).at(-1) === words.at(-1)) ? words : [];
}

function verbOf(origin: Origin): string | undefined {
  if (origin.kind === 'part') return verbOf(origin.of);
  if (origin.kind === 'operation')
    return origin.operator === 'new' ? 'create' : origin.operator === 'await' ? verbOf(origin.operands[0]!) : undefined;
  const [verb = ''] = origin.kind === 'call' && 'name' in origin.callee ? wordsIn(origin.callee.name) : [];
  if (verb === 'new') return 'create';
  return /^(?:build|calculate|compute|create|decode|extract|fetch|find|format|generate|get|load|parse|read|resolve)$/.test(
    verb,
  )
    ? verb
    : undefined;
}

/** Short, and with no word twice in a row. */
function isPhrase(words: readonly string[]): boolean {
  return words.length >= 2 && words.length <= MAX_WORDS && words.every((it, at) => it !== words[at - 1]);
}

function isTelling(words: readonly string[]): boolean {
  return words.some((it) => it.length > 2 && !VAGUE.has(it));
}

/** Otherwise a comment above speaks of more than the block. */
function endsParagraph({ source, region }: Copy): boolean {
  const last = source.lineAt(region.end - 1);
  return (
    source.isBlank(last + 1) || source.indentOf(last + 1).length < source.indentOf(source.lineAt(region.start)).length
  );
}
