// Writes the shared function from the text of one copy.
import type { Span } from '@reforge/parser/internal';
import type { Copy, Page, Reach, Shared } from '../../edit/merge/copy.ts';
import { indentOf, statementAt } from '../../edit/merge/writing.ts';
import { wordPattern } from '../../edit/text/edited-file.ts';
import {
  beginningIn,
  contains,
  covers,
  distinct,
  type Replacement,
  replaced,
  spanFrom,
  touching,
} from '../../edit/text/spans.ts';
import { blockOf, type Family } from './family.ts';
import type { Helper } from './likeness.ts';
import type { Needs } from './needs.ts';
import { rulesOf } from './pages.ts';

const OF_THE_FILE = /^#!|copyright|\blicen[cs]e|SPDX|@file|@module|eslint-disable |^\W*[-=]{4}/im;

export function sharedFunction({ level, added }: Family, lead: Copy, name: string, home: string, needs: Needs): Shared {
  const { page, form, words } = lead;
  const { writing } = rulesOf(page);
  const anchor = page.file.path === home ? anchorOf(lead, level) : undefined;
  const indent = anchor ? page.source.indentOf(page.source.lineAt(anchor.start)) : '';
  const edits: Replacement[] = [
    ...added.flatMap((it) =>
      it.fillings.find(({ copy }) => copy === lead)!.places.map((place) => writing.useOf(it, place, page)),
    ),
    ...words.filter(({ binding }) => binding === 'itself').map(({ start, end }) => ({ start, end, text: name })),
  ];
  // It says what one copy does.
  const next = form.docstring && added.length > 0 && /\S/.exec(page.source.text.slice(form.docstring.end));
  if (next) edits.push({ start: form.docstring!.start, end: form.docstring!.end + next.index, text: '' });
  const piece = (span: Span | undefined) =>
    span ? reindented(page, span, [...edits, ...needs.editsIn(page)], [indentOf(lead), indent], form.docstring) : '';
  return { name, lead, level, added, indent, piece };
}

/** The declaration before which the shared function goes, if it stays in the copy's file. */
export function anchorOf(copy: Copy, level: Shared['level']): Span {
  const { page, form } = copy;
  if (level === 'member') return form.declaration;
  if (level === 'local') return blockOf(copy)!.items.find((it) => contains(it, form.start))!;
  return rulesOf(page).homes.anchorOf?.(copy) ?? statementAt(page, form.start) ?? form.declaration;
}

/** Lines that begin inside a string are its contents, and stay as they are. */
function reindented(page: Page, span: Span, edits: readonly Replacement[], [from, to]: [string, string], doc?: Span) {
  const { text, layout } = page.source;
  const inside = edits.filter((it) => covers(span, it));
  const isText = (offset: number) =>
    touching(layout.literals, { start: offset - 1, end: offset }).length > 0 &&
    beginningIn(layout.strings, span).some((it) => it.start < offset && offset < it.end) &&
    !(doc && contains(doc, offset));
  const starts = [...text.slice(span.start, span.end).matchAll(/\n(?=[^\r\n])/g)].map(
    ({ index }) => span.start + index + 1,
  );
  const shifts = starts
    .filter(
      (it) => text.startsWith(from, it) && !isText(it) && !inside.some((edit) => edit.start < it && it <= edit.end),
    )
    .map((start) => ({ start, end: start + from.length, text: to }));
  return replaced(text, [...inside, ...shifts], span).replaceAll('\r\n', '\n');
}

/** The comments directly above a declaration, unless they speak of the file. */
function commentsAbove(page: Page, declaration: Span, indent: string): string {
  const { source } = page;
  if (!source.standsAlone(declaration)) return '';
  const above = source.text.slice(source.withComments(declaration).start, source.lineStart(declaration.start));
  const own = source.indentOf(source.lineAt(declaration.start));
  const lines = above.split(/(?<=\n)/).map((it) => it && indent + (it.startsWith(own) ? it.slice(own.length) : it));
  return OF_THE_FILE.test(above) ? '' : lines.join('').replaceAll('\r\n', '\n');
}

/** `documented` is a copy that goes, and whose comment is as true of the shared function. */
export function declarationText(shared: Shared, reach: Reach, documented: Copy | undefined): string {
  const { lead, name, indent } = shared;
  const comments = documented ? commentsAbove(documented.page, documented.form.declaration, indent) : '';
  const text = exposed(lead.page, rulesOf(lead.page).writing.declare(shared), name, reach);
  return renamedIn(comments, documented?.name ?? name, name) + indent + text;
}

export function helperText(helper: Helper, reach: Reach, needs: Needs): string {
  const { page, span, symbol } = helper;
  const name = needs.nameOf(helper);
  const declared = { ...spanFrom(page.graph.program.definition(symbol).nameStart, helper.name), text: name };
  const text = reindented(page, span, distinct([declared, ...needs.editsIn(page)]), ['', '']);
  return renamedIn(commentsAbove(page, span, ''), helper.name, name) + exposed(page, text, name, reach);
}

/** A comment may begin with the name of what it describes. A plain word is as likely to be prose. */
function renamedIn(comments: string, old: string, name: string): string {
  return /[A-Z_]/.test(old + name)
    ? comments.replace(new RegExp(`(?<=^\\W*)${wordPattern(old).source}`, 'u'), name)
    : comments;
}

function exposed(page: Page, text: string, name: string, reach: Reach): string {
  const at = text.search(wordPattern(name));
  return rulesOf(page).writing.expose(text.slice(0, at), reach, page) + text.slice(at);
}
