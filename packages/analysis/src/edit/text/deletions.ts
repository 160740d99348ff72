// Takes statements, members and entries out of one file, and leaves it as its author would have.
import type { ItemList, Span } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { firstLineOf, linesOf, withSpacing } from './lines.ts';
import { deleteItems } from './list-items.ts';
import type { SourceText } from './source-text.ts';
import { characterAt, covers, distinct, type Replacement, touching, union } from './spans.ts';
import type { EditSyntax, ShortenedList } from './syntax.ts';

export class Deletions {
  readonly tree: FileTree;
  readonly source: SourceText;
  readonly #syntax: EditSyntax;
  /** By list, the items that go, each as far as it reaches. */
  readonly #taken = new Map<ItemList, Map<Span, Span>>();
  readonly #rewrites: Replacement[] = [];
  /** 1 for each character that goes. */
  readonly #gone: Uint8Array;
  readonly #branches: Map<number | undefined, ItemList[]>;

  constructor(tree: FileTree, source: SourceText, syntax: EditSyntax) {
    this.tree = tree;
    this.source = source;
    this.#syntax = syntax;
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

  /** Puts other text in the place of a span. Nothing inside it is deleted. */
  rewrite({ start, end }: Span, text: string): void {
    this.#rewrites.push({ start, end, text });
  }

  /** Says whether the code in a span counts as gone, where it is rewritten, or comes back elsewhere in the file. */
  count({ start, end }: Span, isGone: boolean): void {
    this.#gone.fill(Number(isGone), start, end);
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
    const syntax = this.#syntax;
    const rewrites = distinct(this.#rewrites);
    const isRewritten = (span: Span) => touching(rewrites, span).some((it) => covers(it, span));
    const parts: ReturnType<typeof deleteItems>[] = [];
    const shortened: ShortenedList[] = [];
    for (const [list, taken] of this.#taken) {
      const whole = union(list.items);
      const isTaken = (outer: ItemList) => touching(outer.items, whole).some((it) => this.#taken.get(outer)?.has(it));
      if (list !== source.layout.lists[0] && (source.listsAbove(list).some(isTaken) || isRewritten(whole))) continue;
      const spans = distinct([...taken.values()]).filter((it) => !isRewritten(it));
      const rest = { ...list, kept: list.items.filter((it) => !taken.has(it)) };
      if (rest.kept.length > 0) shortened.push(rest);
      const rewritten = rest.kept.length === 0 ? this.#emptied(list, spans) : this.#rewrapped(rest);
      parts.push(rewritten ? { lines: [], edits: [rewritten].flat() } : deleteItems(source, syntax, rest, spans));
    }
    const lines = parts.flatMap((it) => it.lines);
    const spaced = withSpacing(source, syntax, lines);
    const mended = shortened.flatMap((list) => syntax.mend?.(list, source, spaced) ?? []);
    return distinct([...this.#rewrites, ...parts.flatMap((it) => it.edits), ...spaced, ...mended]);
  }

  /** A list with comments keeps its layout. */
  #rewrapped(list: ShortenedList): Replacement[] | undefined {
    const { source } = this;
    const isPlain = list.kind === 'names' && source.uncommented.slice(list.start, list.end) === source.slice(list);
    return isPlain ? this.#syntax.rewrap?.(list, this) : undefined;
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
    const names = list.hasCommas && this.source.listAround(characterAt(list.items.at(-1)!.start + 1));
    if (names && names.kind === 'names' && !this.#taken.has(names)) this.#taken.set(names, new Map());
    if (this.#takesHolder(list)) this.#takeFrom(outerList(this.source, list), union(list.items));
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
    const first = linesOf(source, all) && firstLineOf(source, this.#syntax, spans[0]!, []);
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
    if (
      list.whenEmpty !== 'braces' ||
      this.#syntax.continuesHeader?.(source.uncommented.slice(list.end + 1).trimStart())
    )
      return { start: list.start, end: list.end, text: '' };
    return { start: text.slice(0, list.start - 1).trimEnd().length, end: list.end + 1, text: '' };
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
