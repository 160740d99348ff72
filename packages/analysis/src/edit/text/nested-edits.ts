// Edits of one text that may lie inside one another, as that of a call does among the arguments of another.
import type { Span } from '@reforge/parser/internal';
import { covers, type Replacement, replaced } from './spans.ts';

/** `textOf` gives a part of the span, with the edits that lie in it. */
export type Render = (textOf: (span: Span) => string) => string;

interface Edit extends Span {
  content: string | Render;
  inner: Edit[];
}

export class NestedEdits {
  readonly #text: string;
  readonly #edits: Edit[] = [];

  constructor(text: string) {
    this.#text = text;
  }

  /** Plain text takes the place of the edits inside the span too. */
  replace({ start, end }: Span, content: string | Render): void {
    this.#edits.push({ start, end, content, inner: [] });
  }

  /** The outermost ones. */
  replacements(): Replacement[] {
    const isPlain = ({ content }: Edit) => Number(typeof content === 'string');
    const isEmpty = ({ start, end }: Edit) => Number(start === end);
    const sorted = this.#edits
      .map((it): Edit => ({ ...it, inner: [] }))
      .sort((a, b) => a.start - b.start || isEmpty(b) - isEmpty(a) || b.end - a.end || isPlain(a) - isPlain(b));
    const outermost: Edit[] = [];
    const open: Edit[] = [];
    for (const edit of sorted) {
      while (open.length > 0 && !holds(open.at(-1)!, edit)) open.pop();
      (open.at(-1)?.inner ?? outermost).push(edit);
      open.push(edit);
    }
    return outermost.map((it) => this.#rendered(it));
  }

  #rendered({ start, end, content, inner }: Edit): Replacement {
    if (typeof content === 'string') return { start, end, text: content };
    const replacements = inner.map((it) => this.#rendered(it));
    const textOf = (span: Span) =>
      replaced(
        this.#text,
        replacements.filter((it) => covers(span, it)),
        span,
      );
    return { start, end, text: content(textOf) };
  }
}

/** What is inserted right after plain text is no part of it. */
function holds(outer: Edit, inner: Edit): boolean {
  return (
    covers(outer, inner) && outer.start < outer.end && (typeof outer.content !== 'string' || inner.start < outer.end)
  );
}
