// Writes a new record in the manner of the last one, and changes the parts of an old one.
import { lineEndOf } from '@reforge/host/internal';
import type { RecordName } from './folder.ts';
import { bodyStart, findField, findTitle, replaceField, TITLE_NUMBER } from './record-text.ts';

export interface Draft {
  title: string;
  status: string | undefined;
  body: string | undefined;
  date: string;
}

/** Michael Nygard's form, as adr-tools writes it. */
const FIRST_MODEL =
  '# 1. Title\n\nDate: 2000-01-01\n\n## Status\n\nAccepted\n\n## Context\n\n## Decision\n\n## Consequences\n';
const DEFAULT_STATUS = 'proposed';

/** Of `model`, only the form is taken: where its title, status and date stand, and its headings if there is no body. */
export function draftRecord(name: RecordName, { title, status, body, date }: Draft, model = FIRST_MODEL): string {
  const [heading, stated] = [findTitle(model), findField(model, 'status')];
  const number = (TITLE_NUMBER.exec(heading?.value ?? '')?.[0] ?? '').replace(/\d+/, (old) =>
    String(name.id).padStart(old.startsWith('0') ? old.length : 1, '0'),
  );
  const parts = [
    { field: heading ?? findTitle(FIRST_MODEL), source: heading ? model : FIRST_MODEL, value: number + title },
    { field: stated, source: model, value: inCaseOf(stated?.value, DEFAULT_STATUS) },
    { field: findField(model, 'date'), source: model, value: date },
  ].flatMap(({ field, source, value }) => {
    if (!field) return [];
    const before = source.slice(0, field.start);
    const opening = (field.place === 'section' ? /.*(?:\s+-{3,})?\s+$/ : /.*$/).exec(before.slice(-200))![0];
    // A table's row and an underlined title cannot stand alone.
    const lead = opening.replace(/^\| *([^|]*?) *\| */, '$1: ') || '# ';
    return { ...field, text: replaceField(lead, { ...field, start: lead.length, end: lead.length }, value) };
  });
  parts.sort((a, b) => a.start - b.start);
  const front = parts.filter(({ place }) => place === 'front').map(({ text }) => text);
  const blocks = parts.filter(({ place }) => place !== 'front').map(({ text }) => text);
  const header = [...(front[0] ? [['---', ...front, '---'].join('\n')] : []), ...blocks].join('\n\n');
  const headings = model.slice(bodyStart(model)).match(/^## (?!status|date).*/gim) ?? [];
  const blank = `${header.replace(/(?<=^[-*] .*)\n(?=\n[-*] )/gm, '')}\n`.replace(/\r\n?|\n/g, lineEndOf(model));
  const text = withBody(blank, body ?? headings.join('\n\n'));
  return status === undefined && findField(text, 'status') ? text : withStatus(text, status ?? DEFAULT_STATUS);
}

/** A body that is a whole record, with this one's title, replaces the header too. */
export function withBody(text: string, body: string): string {
  const lineEnd = lineEndOf(text);
  const given = `${body.replace(/^\s*[\r\n]/, '').trimEnd()}\n`.replace(/\r\n?|\n/g, lineEnd);
  const isTitled = titleOf(given) === titleOf(text) && bodyStart(given) > 0;
  const old = findField(text, 'status');
  if (isTitled && findField(given, 'status')) return given;
  const rest = isTitled ? given.replace(/^#.*\s*/, '') : given;
  const joined = text.slice(0, bodyStart(text)).trimEnd() + lineEnd + (rest.trim() && lineEnd + rest);
  // The status may have stood below the old body.
  return old && !findField(joined, 'status') ? withStatus(joined, old.value) : joined;
}

export function titleOf(text: string): string | undefined {
  return findTitle(text)?.value.replace(TITLE_NUMBER, '');
}

export function withTitle(text: string, title: string): string {
  const field = findTitle(text);
  if (!field) return withHeaderLines(text, [`# ${title}`]);
  return replaceField(text, field, (TITLE_NUMBER.exec(field.value)?.[0] ?? '') + title);
}

/** An old status of more than a word holds something that its author wanted said, and is kept. */
export function withStatus(text: string, status: string): string {
  const field = findField(text, 'status');
  if (!field) {
    const emptyHeading = /^#+ *status[ \t]*$/im;
    const gap = lineEndOf(text).repeat(2);
    if (emptyHeading.test(text)) return text.replace(emptyHeading, (it) => it + gap + inCaseOf('A', status));
    return withHeaderLines(text, ['## Status', inCaseOf('A', status)]);
  }
  if (field.value.toLowerCase() === status.toLowerCase()) return text;
  const kept = /\S\s+\S/.test(field.value) ? ` (was: ${field.value})` : '';
  return replaceField(text, field, inCaseOf(field.value, status) + kept);
}

/** Adds paragraphs at the end of the header. */
export function withHeaderLines(text: string, lines: string[]): string {
  const at = bodyStart(text);
  const lineEnd = lineEndOf(text);
  const joined = [text.slice(0, at).trimEnd(), ...lines, text.slice(at)].filter(Boolean).join(lineEnd.repeat(2));
  return at < text.length ? joined : joined + lineEnd;
}

function inCaseOf(example: string | undefined, status: string): string {
  const first = /^\p{Ll}/u.test(example ?? '') ? status[0]!.toLowerCase() : status[0]!.toUpperCase();
  return first + status.slice(1);
}
