// Compares code word for word: what is the same, what is only spelled otherwise, and what really differs.
import type { Page, Passage, Word } from '../../edit/merge/copy.ts';
import { statementAt } from '../../edit/merge/writing.ts';
import { beginningIn, contains } from '../../edit/text/spans.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import { importKey, meaningOf } from './meanings.ts';
import { freeNames, type Pages, rulesOf, wordsIn } from './pages.ts';

export interface Code extends Passage {
  words: readonly Word[];
}

export interface Comparison {
  /** The words for which each has something of its own that a parameter might stand for. */
  differing: number[];
  /** The first word at which the two are not the same code. */
  parting: number | undefined;
}

/** A top-level declaration that copies use, and of which there may be copies too. */
export interface Helper extends Code {
  symbol: SymbolId;
  name: string;
  /** Each file keeps its own. */
  repeats: boolean;
}

export class Likeness {
  readonly #pages: Pages;
  /** For each helper, those that were found to be its equals. */
  readonly #twins = new Map<SymbolId, Map<SymbolId, boolean>>();
  readonly #helpers = new Map<SymbolId, Helper | undefined>();

  constructor(pages: Pages) {
    this.#pages = pages;
  }

  /** With `sharesScope`, a name from a function around them means the same in both. */
  async compare(a: Code, b: Code, sharesScope = false): Promise<Comparison> {
    const differing: number[] = [];
    const renamed = new Renaming();
    for (const [at, x] of a.words.entries()) {
      const y = b.words[at];
      if (!y || x.part !== y.part || (x.part === 'body' && x.depth !== y.depth)) return { differing, parting: at };
      const verdict = x.binding === 'local' || y.binding === 'local' ? renamed.judge(x, y) : judge(x, y, sharesScope);
      if (verdict === 'parts') return { differing, parting: at };
      if (verdict === 'differs' || (verdict === 'free' && !(await this.#meanAlike(a.page, x, b.page, y))))
        differing.push(at);
    }
    if (b.words.length > a.words.length) return { differing, parting: a.words.length };
    const hidden = a.words.findIndex(({ role, text }) => role === 'literal' && renamed.isNamedIn(text));
    return { differing, parting: hidden >= 0 ? hidden : await this.#partingInStrings(a, b) };
  }

  /** The helper with all its equals, or nothing if it has none. */
  twinsOf(symbol: SymbolId): Helper[] {
    const found = new Set([symbol]);
    for (const it of found) for (const [other, isTwin] of this.#twins.get(it) ?? []) if (isTwin) found.add(other);
    return found.size > 1 ? [...found].map((it) => this.#helpers.get(it)!) : [];
  }

  /** Names in strings, and imports inside the code, are no words that a parameter could stand for. */
  async #partingInStrings(a: Code, b: Code): Promise<number | undefined> {
    const importsIn = ({ page: { graph, file }, span }: Code) =>
      file.facts.imports.flatMap(({ start }, at) => (contains(span, start) ? importKey(graph, file, at) : [])).join();
    const first = a.page.file.facts.imports.find(({ start }) => contains(a.span, start));
    if (importsIn(a) !== importsIn(b)) return a.words.findIndex(({ end }) => end > (first?.start ?? 0));
    for (const [at, x] of a.words.entries()) {
      const y = b.words[at]!;
      if (x.role !== 'literal' || x.text !== y.text) continue;
      const theirs = beginningIn(freeNames(b.page.file), y);
      for (const [index, { name, start }] of beginningIn(freeNames(a.page.file), x).entries()) {
        const other = { text: name, start: theirs[index]?.start ?? -1 };
        if (!(await this.#meanAlike(a.page, { text: name, start }, b.page, other))) return at;
      }
    }
    return undefined;
  }

  async #meanAlike(a: Page, x: Pick<Word, 'text' | 'start'>, b: Page, y: typeof x): Promise<boolean> {
    const ours = meaningOf(a, { name: x.text, start: x.start });
    const theirs = meaningOf(b, { name: y.text, start: y.start });
    if (ours.key === theirs.key) return true;
    const [p, q] = [ours, theirs].map(({ symbols }) => (symbols.length === 1 ? symbols[0]! : NO_SYMBOL));
    return p !== NO_SYMBOL && q !== NO_SYMBOL && p !== q && this.#areTwins(p!, q!, x.text === y.text);
  }

  /** Two constants with one value and two names are two settings, which may part ways. */
  async #areTwins(p: SymbolId, q: SymbolId, haveOneName: boolean): Promise<boolean> {
    const known = this.#twins.get(p)?.get(q);
    if (known !== undefined) return known;
    const [a, b] = [await this.#helperOf(p), await this.#helperOf(q)];
    const isFunction = this.#pages.view.graph.program.definition(p).kind === 'function';
    if (!a || !b || !(haveOneName || isFunction)) return false;
    const note = (isTwin: boolean) => {
      for (const [from, to] of [[p, q] as const, [q, p] as const])
        this.#twins.set(from, (this.#twins.get(from) ?? new Map()).set(to, isTwin));
      return isTwin;
    };
    // Helpers that call each other are taken for equals until something shows otherwise.
    note(true);
    const { differing, parting } = await this.compare(a, b);
    return note(parting === undefined && (differing.length === 0 || (a.repeats && sameText(a, b))));
  }

  async #helperOf(symbol: SymbolId): Promise<Helper | undefined> {
    if (!this.#helpers.has(symbol)) this.#helpers.set(symbol, await readHelper(this.#pages, symbol));
    return this.#helpers.get(symbol);
  }
}

async function readHelper(pages: Pages, symbol: SymbolId): Promise<Helper | undefined> {
  const { program, evaluator } = pages.view.graph;
  const [file, { name, nameStart, kind, decorators }] = [program.fileOf(symbol), program.definition(symbol)];
  if (evaluator.holderOf(symbol) !== NO_SYMBOL || decorators.length > 0 || file.facts.gaps.length > 0) return undefined;
  const page = await pages.of(file);
  const span = statementAt(page, nameStart);
  const holds = (it: SymbolId) => contains(span!, program.definition(it).nameStart);
  if (!span || program.topLevel(file).filter(holds).length !== 1) return undefined;
  const { reading } = rulesOf(page);
  const form = page.functions.find((it) => it.name?.start === nameStart && it.standing === 'top' && !it.wrapper);
  const sharing = kind === 'function' && form ? 'one' : reading.sharingOf({ page, span }, name);
  const isOwn = ({ start, text }: Word) => start < nameStart && !reading.modifier.test(text);
  const isCompared = (word: Word) => isOwn(word) || word.start > nameStart;
  const words = wordsIn(page, span, 'signature').filter(isCompared);
  const inBody = form ? wordsIn(page, form.body, 'body') : [];
  const rest = words.filter((it) => !form || it.start < form.body.start);
  return sharing && { page, span, symbol, name, repeats: sharing === 'repeats', words: [...rest, ...inBody] };
}

function sameText(a: Passage, b: Passage): boolean {
  return a.page.source.slice(a.span) === b.page.source.slice(b.span);
}

type Verdict = 'same' | 'free' | 'differs' | 'parts';

function judge(x: Word, y: Word, sharesScope: boolean): Verdict {
  const isSame = x.role === y.role && plain(x) === plain(y);
  if (x.role === 'mark' || y.role === 'mark')
    return isSame && (x.part !== 'body' || x.holder === y.holder) ? 'same' : 'parts';
  if (x.binding === 'receiver' || x.binding === 'itself' || y.binding === 'receiver' || y.binding === 'itself')
    return x.binding === y.binding ? 'same' : 'parts';
  if (x.role === 'shorthand' || y.role === 'shorthand' || x.role === 'member' || y.role === 'member') {
    if (x.role !== y.role || (x.role === 'shorthand' && !isSame)) return 'parts';
  }
  if (x.binding === 'free' && y.binding === 'free') return 'free';
  if (x.binding === 'captured' || y.binding === 'captured')
    return isSame && sharesScope && x.binding === y.binding ? 'same' : 'differs';
  return isSame && x.binding === y.binding ? 'same' : 'differs';
}

/** Quotes, line ends and the indentation of markup are a matter of style. */
function plain({ text, role, isMarkup }: Word): string {
  const written = text.replaceAll('\r\n', '\n');
  if (role === 'text' && isMarkup) return written.replace(/[ \t]*\n\s*/g, '\n');
  return role === 'literal' && /^'[^'"\\]{2,}'$/.test(written) ? `"${written.slice(1, -1)}"` : written;
}

/** The variables of one piece of code, each paired with one of the other. */
class Renaming {
  readonly #forth = new Map<string, string>();
  readonly #back = new Map<string, string>();

  judge(x: Word, y: Word): Verdict {
    if (x.binding !== y.binding || x.role !== y.role) return 'parts';
    const mustMatch = x.role === 'shorthand' || x.text === '_' || y.text === '_';
    if (mustMatch && x.text !== y.text) return 'parts';
    if ((this.#forth.get(x.text) ?? y.text) !== y.text || (this.#back.get(y.text) ?? x.text) !== x.text) return 'parts';
    this.#forth.set(x.text, y.text);
    this.#back.set(y.text, x.text);
    return 'same';
  }

  /** Some strings take variables by name. */
  isNamedIn(literal: string): boolean {
    const names = literal.match(/(?<=[{$])[\p{L}_][\p{L}\d_]*/gu) ?? [];
    return names.some((it) => (this.#forth.get(it) ?? it) !== it || (this.#back.get(it) ?? it) !== it);
  }
}
