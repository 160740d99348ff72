// Takes statements, members and entries out of one file, and leaves it as its author would have.
import type { ItemList, Span } from '@reforge/parser';
import { groupBy } from '../../base/collections.ts';
import { boundaries, continuesHeader } from './boundaries.ts';
import type { ListStyle } from './formatters.ts';
import { realigned } from './go-columns.ts';
import { firstLineOf, type Lines, lastLineOf, linesOf, withSpacing } from './lines.ts';
import { rewrapped } from './name-lists.ts';
import type { SourceText } from './source-text.ts';
import type { Replacement } from './spans.ts';
import { characterAt, covers, distinct, firstAfter, lastBefore, touching, union } from './spans.ts';

export class Deletions {
  readonly source: SourceText;
  readonly #style: ListStyle | undefined;
  /** By list, the items that go, each as far as it reaches. */
  readonly #taken = new Map<ItemList, Map<Span, Span>>();
  readonly #rewrites: Replacement[] = [];
  /** 1 for each character that goes. */
  readonly #gone: Uint8Array;
  readonly #branches: Map<number | undefined, ItemList[]>;

  constructor(source: SourceText, style?: ListStyle) {
    this.source = source;
    this.#style = style;
    this.#gone = new Uint8Array(source.text.length);
    this.#branches = groupBy(source.layout.lists, (it) => it.branchOf);
  }

  /** Takes the innermost items that the span touches, and whatever cannot stand without them. */
  take({ start, end }: Span): void {
    // A semicolon on a later line guards the next statement.
    const code = this.source.uncommented.slice(start, end);
    const isGuarded = /\n[ \t]*;$/.test(code.slice(-200)) && this.source.codeAfter(end) !== '';
    const text = isGuarded ? code.slice(0, -1) : this.source.text.slice(start, end);
    const span = { start, end: start + text.trimEnd().length };
    this.#takeFrom(this.source.listAround(span), span);
  }

  /** Puts other text in the place of a span. Nothing inside it is cut. */
  rewrite({ start, end }: Span, text: string): void {
    this.#rewrites.push({ start, end, text });
  }

  /** Whether the character goes. */
  has(offset: number): boolean {
    return this.#gone[offset] === 1;
  }

  get hasRewrites(): boolean {
    return this.#rewrites.length > 0;
  }

  /** In order, and no two overlap. */
  replacements(): Replacement[] {
    const { source } = this;
    const rewrites = distinct(this.#rewrites);
    const isRewritten = (span: Span) => touching(rewrites, span).some((it) => covers(it, span));
    const lines: Lines[] = [];
    const shortened: [ItemList, Span[]][] = [];
    const edits = [...this.#rewrites];
    for (const [list, taken] of this.#taken) {
      const whole = union(list.items);
      const isTaken = (outer: ItemList) => touching(outer.items, whole).some((it) => this.#taken.get(outer)?.has(it));
      if (list !== source.layout.lists[0] && (source.listsAbove(list).some(isTaken) || isRewritten(whole))) continue;
      const spans = distinct([...taken.values()]).filter((it) => !isRewritten(it));
      const kept = list.items.filter((it) => !taken.has(it));
      shortened.push([list, kept]);
      for (const it of boundaries(source, list, kept)) edits.push(it);
      const other =
        kept.length === 0
          ? this.#emptied(list, spans)
          : rewrapped(source, list, kept, this.#style, this.#lostBefore(list));
      if (other) edits.push(...[other].flat());
      else this.#cutItems(list, spans, kept, lines, edits);
    }
    const spaced = withSpacing(source, lines);
    const columns =
      source.language === 'go' ? shortened.flatMap(([list, kept]) => realigned(source, list, kept, spaced)) : [];
    return distinct([...edits, ...spaced, ...columns]);
  }

  #takeFrom(list: ItemList, span: Span): void {
    const items = touching(list.items, span);
    const taken = this.#taken.get(list) ?? new Map<Span, Span>();
    this.#taken.set(list, taken);
    // The layout lacks what the parser hides from a grammar, such as Kotlin's imports and annotations.
    const reach = union([span, ...items, ...items.flatMap((it) => taken.get(it) ?? [])]);
    for (const item of items.length > 0 ? items : [span]) taken.set(item, reach);
    this.#gone.fill(1, reach.start, reach.end);
    // Without its default name, an import may fit on one line.
    const names =
      list.hasCommas && this.source.isScript && this.source.listAround(characterAt(list.items.at(-1)!.start + 1));
    if (names && names.kind === 'names' && !this.#taken.has(names)) this.#taken.set(names, new Map());
    if (this.#takesHolder(list)) this.#takeFrom(outerList(this.source, list), union(list.items));
  }

  /** The length of the default name before an import's list, with its comma, if that name goes. */
  #lostBefore(list: ItemList): number {
    const [outer] = this.source.listsAbove(list);
    const first = this.source.isScript && outer?.hasCommas ? outer.items[0]! : undefined;
    return first && this.has(first.start) ? list.start - 1 - first.start : 0;
  }

  #takesHolder(list: ItemList): boolean {
    if (list.branchOf === undefined) return list.whenEmpty === 'goes' && this.#isEmptied(list);
    return this.#branches.get(list.branchOf)!.every((it) => this.#isEmptied(it));
  }

  #isEmptied(list: ItemList): boolean {
    const taken = this.#taken.get(list);
    return !!taken && taken.size >= list.items.length && list.items.every((it) => taken.has(it));
  }

  #emptied(list: ItemList, spans: Span[]): Replacement | undefined {
    const { source } = this;
    const { text } = source;
    if (list === source.layout.lists[0] || spans.length === 0) return undefined;
    const all = union(spans);
    const first = linesOf(source, all) && firstLineOf(source, spans[0]!, []);
    const start = first === undefined ? all.start : source.startOf(first) + source.indentOf(first).length;
    if (list.whenEmpty === 'pass') {
      const opening = /(?<=\n)(?:[ \t]*\r?\n)+(?=[ \t]*$)/.exec(text.slice(Math.max(0, start - 200), start));
      const indent = opening ? source.indentOf(first!) : '';
      return { start: start - (opening?.[0].length ?? 0) - indent.length, end: all.end, text: `${indent}pass` };
    }
    const rest = text.slice(list.start, start) + source.uncommented.slice(all.end, list.end).replace(/^\s*,/, '');
    if (rest.trim() !== '' || !/[{[(]/.test(text[list.start - 1]!)) return undefined;
    // Prettier gives the brace after a wrapped header a line of its own, unless the class is empty.
    if (list.kind === 'members' && source.codeBefore(list.start) === '{') {
      const header = source.uncommented.slice(0, list.start - 1).trimEnd().length;
      if (text.slice(header, list.start).trim() === '{') return { start: header, end: list.end, text: ' {' };
    }
    if (list.whenEmpty !== 'braces' || continuesHeader(source, list.end + 1))
      return { start: list.start, end: list.end, text: '' };
    return { start: text.slice(0, list.start - 1).trimEnd().length, end: list.end + 1, text: '' };
  }

  #cutItems(list: ItemList, spans: Span[], kept: Span[], lines: Lines[], edits: Replacement[]): void {
    const { source } = this;
    const { uncommented: code } = source;
    const hasBackslash = ({ start, end }: Span) => /\\\r?\n/.test(code.slice(start, end));
    const isContinuedList = list.hasCommas && hasBackslash(list);
    const commaAfter = (at: number) => (list.hasCommas ? matchAt(/\s*,/y, code, at) : 0);
    for (const run of list.hasCommas ? runsOf(spans, kept) : joinedByLine(source, spans).map((it) => [it])) {
      const all = union(run);
      const before = lastBefore(kept, all.start);
      const after = firstAfter(kept, all.end);
      const end = all.end + commaAfter(all.end);
      const needsComma = list.kind === 'tuple' && kept.length === 1;
      const dropsComma = list.hasCommas && before && end === all.end && !needsComma;
      // A backslash makes one line of several.
      const joinsAfter = after && (isContinuedList || /^\s*\\$/.test(source.codeAfter(end)));
      const joinsBefore = before && (isContinuedList || /^\s*\\\s*$/.test(code.slice(before.end, all.start)));
      if (joinsAfter) {
        edits.push({ start: all.start, end: after.start, text: '' });
      } else if (joinsBefore) {
        edits.push({ start: before.end - Number(code[before.end - 1] === ';'), end: all.end, text: '' });
      } else if (linesOf(source, { start: all.start, end })) {
        const widened = run.map((it) => ({ start: it.start, end: it.end + commaAfter(it.end) }));
        for (const span of joinedByLine(source, widened))
          lines.push({ first: firstLineOf(source, span, kept), last: lastLineOf(source, span) });
        const comma = dropsComma ? before.end + commaAfter(before.end) : 0;
        if (comma) edits.push({ start: comma - 1, end: comma, text: '' });
      } else if (after && (!before || source.codeAfter(end) !== '')) {
        const isBeside =
          source.codeAfter(end) !== '' ||
          source.uncommented.slice(end, after.start) === source.text.slice(end, after.start);
        const keepsComma = needsComma && commaAfter(after.end) === 0;
        edits.push({ start: all.start, end: isBeside ? after.start : end, text: '' });
        if (keepsComma) edits.push({ start: after.end, end: after.end, text: ',' });
      } else if (before && source.lineAt(before.end - 1) === source.lineAt(all.start)) {
        const hasComma = commaAfter(all.end) > 0;
        edits.push({ start: before.end, end: all.end, text: needsComma && !hasComma ? ',' : '' });
      } else if (dropsComma && code.slice(before.end, all.start) === source.text.slice(before.end, all.start)) {
        edits.push({ start: before.end, end, text: '' });
      } else {
        edits.push({ start: all.start, end: end + matchAt(/[ \t]*/y, source.text, end), text: '' });
      }
    }
  }
}

/** The nearest list with an item that holds this one. */
function outerList(source: SourceText, list: ItemList): ItemList {
  const all = union(list.items);
  return (
    source.listsAbove(list).find(({ items }) => touching(items, all).some((it) => covers(it, all))) ??
    source.layout.lists[0]!
  );
}

/** Spans with no kept item between them. */
function runsOf(spans: readonly Span[], kept: readonly Span[]): Span[][] {
  const runs: Span[][] = [];
  for (const span of spans) {
    const last = runs.at(-1)?.at(-1);
    if (last && lastBefore(kept, last.start) === lastBefore(kept, span.start)) runs.at(-1)!.push(span);
    else runs.push([span]);
  }
  return runs;
}

function joinedByLine(source: SourceText, spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    const isContinued = last && /^[\s;]*\\\s*$/.test(source.uncommented.slice(last.end, span.start));
    if (last && (isContinued || source.lineAt(last.end - 1) === source.lineAt(span.start))) last.end = span.end;
    else joined.push({ ...span });
  }
  return joined;
}

function matchAt(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0].length ?? 0;
}
