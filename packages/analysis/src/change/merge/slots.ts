// Turns the words in which copies differ into slots, which a parameter can fill without changing what the code does.
import { type Span, Use } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { type Copy, type Place, refuse, type Slot, type Word } from '../../edit/merge/copy.ts';
import { innerFunctions, statementAt, textOf } from '../../edit/merge/writing.ts';
import { type SymbolUse, usesOf } from '../../edit/references.ts';
import { beginningIn, contains, covers } from '../../edit/text/spans.ts';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SymbolId } from '../../graph/resolve/program.ts';
import { meaningOf } from './meanings.ts';
import { type Pages, rulesOf } from './pages.ts';

/** Tools collect the messages to translate from such calls, so a message stays in its call. */
const TRANSLATES = /(?:^|\.)(?:\$?t|T|_{1,2}|_l|N_|tr|translate|i18n|(?:lazy_|u)?gettext(?:_lazy)?)$/;
/** What turns a variable into a place that is changed. */
const CHANGES = /^(?:\+\+|--|&|delete|del|mut)$/;

/** What stands before a callback that has run by the time its call returns. */
const AT_ONCE = /\.(?:map|flatMap|filter|reduce|forEach|some|every|find\w*|sort)\(\s*$/;

/** How a function outside the copies' types gets at their objects. */
export type Handing = 'none' | 'fields' | 'whole';

interface Site {
  kind: Slot['kind'];
  /** Indexes of words, which are the same in all copies. */
  first: number;
  last: number;
  /** For text: how much of its start and of its end all copies share. */
  shared?: [start: number, end: number];
}

export function findSlots(
  pages: Pages,
  copies: readonly Copy[],
  differing: Iterable<number>,
  handing: Handing,
): Slot[] {
  const { words } = copies[0]!;
  const receivers = handing === 'none' ? [] : words.flatMap(({ binding }, at) => (binding === 'receiver' ? at : []));
  const sites: Site[] = [];
  const isTaken = (at: number) => sites.some(({ first, last }) => first <= at && at <= last);
  for (const at of [...new Set(differing)].sort((a, b) => b - a))
    if (!isTaken(at) && words[at]!.part !== 'default') sites.push(siteAt(pages, copies, at));
  for (const at of receivers.filter((it) => !isTaken(it)))
    sites.push(handing === 'whole' ? { kind: 'receiver', first: at, last: at } : fieldAt(copies, at));
  const filled = sites
    .sort((a, b) => a.first - b.first)
    .map((site) => ({ site, texts: copies.map((it) => argumentAt(it, site)) }));
  return [...groupBy(filled, ({ site, texts }) => `${site.kind}\0${texts.join('\0')}`).values()].map((alike) => ({
    kind: alike[0]!.site.kind,
    fillings: copies.map((copy, at) => ({
      copy,
      text: alike[0]!.texts[at]!,
      places: alike.map(({ site }) => placeIn(copy, site)),
    })),
  }));
}

function siteAt(pages: Pages, copies: readonly Copy[], at: number): Site {
  const [lead] = copies as [Copy];
  const all = copies.map(({ words }) => words[at]!);
  const texts = [...new Set(all.map(({ text }) => text.trim().slice(0, 40)))];
  const what = texts.length > 1 ? `differ in ${texts.join(' | ')}` : `each have their own ${texts[0]}`;
  const fail = (why: string): never =>
    refuse(`the copies ${what} at ${pages.placeOf(lead.page, all[0]!.start)}, ${why}`);
  if (all.some(({ part, context, role }) => part !== 'body' || !context || context.isFixed || role === 'key'))
    fail('which is a type, a key or a pattern that no parameter can stand for');
  const message = lead.words[at + 2];
  // Its messages are plain strings, whatever the type of the function that translates them.
  if (all[0]!.binding === 'captured' && TRANSLATES.test(all[0]!.text) && message?.role === 'literal') {
    const call = plainAt(lead, [message], at + 2);
    if (call?.first === at) return call;
  }
  const site = all.every(({ role }) => role === 'member') ? memberAt(copies, at) : plainAt(lead, all, at);
  if (!site) return fail('which cannot be passed as an argument');
  if (site.kind === 'value' && !copies.every((it) => isStable(it, site)))
    fail('which may change while the function runs, so that it cannot be passed as an argument');
  return site;
}

function plainAt(lead: Copy, all: readonly Word[], at: number): Site | undefined {
  const [{ role, context }] = all as [Word];
  const here = { first: at, last: at };
  if (all.some((it) => it.role === 'text'))
    return all.every((it) => it.role === 'text' && !/[\\\n{}&`]|\$$/.test(trimmed(it)))
      ? { kind: 'text', ...here, shared: sharedEnds(all.map(trimmed)) }
      : undefined;
  if (all.some((it) => it.isMarkup && (it.role !== 'literal' || /[\\&\n]/.test(it.text)))) return undefined;
  const call = role === 'literal' ? context!.call : undefined;
  if (!call || !TRANSLATES.test(textOf(lead, call.callee)))
    return { kind: all.every((it) => it.role === 'literal') ? 'literal' : 'value', ...here };
  const inside = lead.words.flatMap((it, index) => (covers(call.span, it) ? index : []));
  const isConstant = inside.every((it) => lead.words[it]!.binding !== 'local');
  return isConstant ? { kind: 'literal', first: inside[0]!, last: inside.at(-1)! } : undefined;
}

/** The whole dotted name if that can be read beforehand, or else only its last part. */
function memberAt(copies: readonly Copy[], at: number): Site {
  const { words } = copies[0]!;
  let first = at;
  while (words[first]!.role === 'member' && words[first - 1]!.text !== '?.') first -= 2;
  const whole: Site = { kind: 'value', first, last: at };
  const isOutside = (word: Word) => word.binding === 'free' || word.binding === 'receiver';
  const isWhole = copies.every((it) => isOutside(it.words[first]!) && isStable(it, whole) && !losesReceiver(it, whole));
  return isWhole ? whole : { kind: 'key', first: at, last: at };
}

function fieldAt(copies: readonly Copy[], at: number): Site {
  const site: Site = { kind: 'value', first: at, last: at + 2 };
  const isField = ({ words }: Copy) => words[at + 2]?.role === 'member' && words[at + 3]?.text !== '(';
  const odd = copies.find((it) => !isField(it) || !isStable(it, site));
  if (odd) {
    const use = textOf(odd, placeIn(odd, odd.words[at + 2]?.role === 'member' ? site : { ...site, last: at }));
    refuse(`the copies are methods of different types, and use ${use}`, 'move them to a common base type or a mixin');
  }
  return site;
}

function losesReceiver(copy: Copy, { last }: Site): boolean {
  return copy.words[last + 1]?.text === '(' && !rulesOf(copy.page).reading.bindsMethods;
}

/** Whether the expression has, when the function is called, the value that it has wherever the function reads it. */
function isStable(copy: Copy, { first, last }: Site): boolean {
  const { words, page } = copy;
  const [root, word] = [words[first]!, words[last]!];
  if (word.role === 'literal') return true;
  if (isChanged(words, first, last)) return false;
  if (root.binding === 'captured') return first === last && !isAssignedAround(copy, root.text);
  const symbolsOf = (it: Word) => symbolsAt(page.graph, page.file, it.start);
  const [ofRoot, ofWord] = [symbolsOf(root), symbolsOf(word)];
  const isConstant = (symbols: readonly SymbolId[]) => symbols.every((it) => staysAsItIs(page.graph, it));
  const isGlobal =
    root.binding === 'free' && ofRoot.length + meaningOf(page, { ...root, name: root.text }).imports.length === 0;
  // The function may make sure that a global exists before it reads it.
  if (isGlobal && words.some(({ text }) => text === 'typeof' || text === 'try')) return false;
  if (root.binding !== 'receiver')
    return (
      isConstant([...ofRoot, ...ofWord]) &&
      (ofWord.length > 0 || ofRoot.length === 0 || isEntryOfTable(copy, first, last)) &&
      last - first <= 4
    );
  const isField = ofWord.length > 0 && ofWord.every((it) => page.graph.program.definition(it).kind === 'field');
  return last - first === 2 && ofWord.length > 0 && (isConstant(ofWord) || (isField && runsAlone(copy)));
}

/** An entry of a table that is named as a constant, and to whose entries nothing assigns. */
function isEntryOfTable({ words, page: { graph, file } }: Copy, first: number, last: number): boolean {
  if (last - first !== 2 || !/^[A-Z][A-Z\d_]+$/.test(words[first]!.text)) return false;
  const assigns = new RegExp(`\\b${words[first]!.text}(?:\\.\\w+|\\[[^\\]]*\\])\\s*(?:[-+*|?&]*=(?![=>])|\\+\\+|--)`);
  return !graph.files.some(({ family, path }) => family === file.family && assigns.test(graph.texts.read(path)));
}

function isChanged(words: readonly Word[], first: number, last: number): boolean {
  const isStep = /^(?:\+\+|--)$/.test(words[last + 1]?.text ?? '');
  const isLast = words[last + 1]?.text !== '.' && words[last + 1]?.text !== '[';
  return words[last]!.context!.isAssigned || isStep || (isLast && CHANGES.test(words[first - 1]?.text ?? ''));
}

/** It is given a value only where it is declared, or where its object is made. A getter may give another each time. */
function staysAsItIs(graph: Graph, symbol: SymbolId): boolean {
  const { kind, decorators, nameStart, signatureEnd } = graph.program.definition(symbol);
  const head = graph.texts.read(graph.program.fileOf(symbol).path).slice(Math.max(nameStart - 4, 0), signatureEnd);
  if (isCallableKind(kind)) return kind === 'function' || (decorators.length === 0 && !head.startsWith('get '));
  const owner = graph.program
    .fileOf(symbol)
    .facts.definitions.findLast((it) => isCallableKind(it.kind) && contains(it, nameStart));
  // Until some method has given it a value, reading it may fail.
  if (owner && owner.kind !== 'constructor') return false;
  const isWrite = ({ file, reference, use, offset }: SymbolUse) => {
    const writer = file.facts.definitions[file.facts.references.owner(reference)];
    const makes =
      writer?.kind === 'constructor' || (kind === 'field' && writer?.kind === 'function' && /^new/i.test(writer.name));
    const isEntry = /^\w+:(?!=)/.test(graph.texts.read(file.path).slice(offset, offset + 100)) && kind === 'field';
    return use === Use.Write && offset !== nameStart && !makes && !isEntry;
  };
  return ![...usesOf(graph, symbol), ...usesOf(graph, symbol, 'possible')].some(isWrite);
}

/** None of the repository's code can run before the function is done. */
function runsAlone(copy: Copy): boolean {
  const { words, page } = copy;
  const isDeferred = ({ start }: Span) => !AT_ONCE.test(page.source.code.slice(Math.max(start - 40, 0), start));
  const inner = innerFunctions(copy).filter(isDeferred);
  return words.every((word, at) => {
    if (/^(?:await|yield|defer|try)$/.test(word.text) || (word.binding === 'receiver' && isInside(inner, word)))
      return false;
    if (word.binding === 'receiver') return !words[at + 2]?.context?.isAssigned;
    const isCalled = word.role !== 'mark' && words[at + 1]?.text === '(';
    return !isCalled || (word.binding !== 'local' && symbolsAt(page.graph, page.file, word.start).length === 0);
  });
}

function isInside(spans: readonly Span[], { start }: Word): boolean {
  return spans.some((it) => contains(it, start));
}

/** Other than where it is declared, which must be before the copy. */
function isAssignedAround({ page, form }: Copy, name: string): boolean {
  const tokens = beginningIn(page.tokens, statementAt(page, form.start) ?? form);
  const own = tokens.flatMap((it, at) => (it.text === name && it.role !== 'member' && it.context ? at : []));
  return tokens[own[0]!]!.start > form.start || own.slice(1).some((at) => isChanged(tokens as Word[], at, at));
}

/** The space around markup's text is layout. */
function trimmed({ text, isMarkup }: Word): string {
  return isMarkup ? text.trim() : text;
}

/** In whole words, and only if what is left is short enough to read as a value. */
function sharedEnds(texts: readonly string[]): [number, number] {
  const parts = texts.map((it) => it.split(/(?<=[\p{L}\d])(?![\p{L}\d])|(?<![\p{L}\d])(?=[\p{L}\d])/u));
  const [first] = parts as [string[]];
  const room = Math.min(...parts.map(({ length }) => length)) - 1;
  let [head, tail] = [0, 0];
  while (head < room && parts.every((it) => it[head] === first[head])) head++;
  while (head + tail < room && parts.every((it) => it.at(-1 - tail) === first.at(-1 - tail))) tail++;
  const lengths: [number, number] = [
    first.slice(0, head).join('').length,
    first.slice(first.length - tail).join('').length,
  ];
  return parts.every(({ length }) => length - head - tail <= 3) ? lengths : [0, 0];
}

function placeIn({ words }: Copy, { kind, first, last, shared = [0, 0] }: Site): Place {
  const [root, word] = [words[first]!, words[last]!];
  if (kind !== 'text') return { start: root.start, end: word.end, root, word };
  const start = word.start + word.text.indexOf(trimmed(word));
  return { start: start + shared[0], end: start + trimmed(word).length - shared[1], root, word };
}

function argumentAt(copy: Copy, site: Site): string {
  const text = textOf(copy, placeIn(copy, site));
  return site.kind === 'text' || site.kind === 'key' ? rulesOf(copy.page).writing.quote(text, copy.page) : text;
}
