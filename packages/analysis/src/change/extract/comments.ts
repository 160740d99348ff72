// The comments above a block and inside it.
import type { Span } from '@reforge/parser/internal';
import { sum } from '../../base/collections.ts';
import { wordsIn } from '../../base/words.ts';
import type { Copy } from '../../edit/extract/extraction.ts';
import { firstLineOf } from '../../edit/text/lines.ts';
import { beginningIn } from '../../edit/text/spans.ts';
import { supportOf } from '../../languages/index.ts';

const ARTICLES = new Set(['a', 'an', 'the', 'all', 'any', 'its', 'our', 'this']);
/** It tells a tool something about the line below. */
const DIRECTIVE = /@ts-|eslint-|-ignore\b|nolint|noinspection|pylint:/;

export function commentAbove({ file, source, region }: Copy): (Span & { text: string }) | undefined {
  const start = source.startOf(firstLineOf(source, supportOf(file.language).editing, region, []));
  const span = { start, end: source.lineStart(region.start) };
  return start < span.end ? { ...span, text: source.slice(span).trim() } : undefined;
}

/** Whether a comment above the block would head only a part of it. */
export function hasParts({ source, region }: Copy): boolean {
  const above = region.statements.slice(1).map((it) => source.lineAt(it.start) - 1);
  return above.some((it) => source.commentEndingOn(it)) || above.filter((it) => source.isBlank(it)).length > 1;
}

/** The copy's lines, with the comment above if that is about its first statement alone. */
export function linesOfCopy(copy: Copy, model: Copy): Span {
  const lines = copy.source.linesOf(copy.region);
  const above = commentAbove(copy);
  const isOwn = above && above.text === commentAbove(model)?.text && (hasParts(model) || DIRECTIVE.test(above.text));
  return isOwn ? { start: above.start, end: lines.end } : lines;
}

/** The same, with a comment above that only says what the function's name now does. */
export function linesReplaced(copy: Copy, model: Copy, name: string): Span {
  const [lines, above] = [linesOfCopy(copy, model), commentAbove(copy)];
  return above && tellingWords(above.text).join() === wordsIn(name).join() ? { ...lines, start: above.start } : lines;
}

export function tellingWords(prose: string): string[] {
  return wordsIn(prose).filter((it) => !ARTICLES.has(it));
}

/** The copy that explains itself best, so that its comments are the ones to stay. */
export function bestExplained(copies: readonly Copy[]): Copy {
  const explained = ({ source, region }: Copy) =>
    sum(beginningIn(source.layout.comments, source.linesOf(region)).map((it) => it.end - it.start));
  return copies.reduce((best, it) => (explained(it) > explained(best) ? it : best));
}
