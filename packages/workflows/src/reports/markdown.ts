// Findings as Markdown, for a job summary or a comment on a pull request.
import { codeSpan, harmless } from '@reforge/host/internal';
import { circumstances, fromTop, groupFindings, headline, type Report, warningsOf } from './report.ts';

/** `limit` is for each heading; 0 lists all. The first line lets a job find its earlier comment. */
export function toMarkdown(report: Report, limit = 0): string[] {
  const opening = ['<!-- reforge -->', `## ${headline(report)}`, '', prose(circumstances(report).join(' '))];
  return [...opening, ...findingSections(report, limit)];
}

/** The findings, what was not read, and the warnings. Each heading has a blank line before it. */
export function findingSections(report: Report, limit: number): string[] {
  const section = (title: string, items: string[]) => {
    const shown = limit === 0 ? items : items.slice(0, limit);
    const more = shown.length < items.length ? [`and ${items.length - shown.length} more`] : [];
    return items.length === 0
      ? []
      : ['', `### ${title} (${items.length})`, '', ...[...shown, ...more].map((it) => `- ${it}`)];
  };
  const findings = groupFindings(report).flatMap(({ title, fails, findings: some }) =>
    section(
      fails ? `Failing: ${title}` : title,
      some.map(({ file, line, message }) => `${code(`${fromTop(report, file)}:${line}`)} ${prose(message)}`),
    ),
  );
  const unread = (report.incomplete ?? []).map(({ file, reason }) => `${code(fromTop(report, file))} ${prose(reason)}`);
  return [...findings, ...section('Not fully read', unread), ...section('Warnings', warningsOf(report).map(prose))];
}

/** Cells are Markdown already. Renderers disagree on `\\|`, so a bar is spelt out as a control character is. */
export function table(heads: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const rule = rows[0]!.map((cell) => (typeof cell === 'number' ? '--:' : '---'));
  const line = (cells: (string | number)[]) => cells.map((cell) => String(cell).replaceAll('|', '\\u007c')).join(' | ');
  return [heads, rule, ...rows].map((cells) => `| ${line(cells)} |`);
}

const PLAIN_WORD = /^(?:\p{L}[\p{L}\p{N}]*(?:[-']\p{L}+)*|\d+(?:\.\d+)?%?|[→…])$/u;

/** Whatever is not a plain word goes in a code span, since a backslash would not stop `@name`, `#1` or a bare URL. */
export function prose(text: string): string {
  return harmless(text).replace(/\S+/g, (word) => {
    const [, opening, core, closing] = /^(\(?)(.*?)([),.:;]*)$/.exec(word)!;
    return PLAIN_WORD.test(core!) ? word : core ? `${opening}${code(core)}${closing}` : code(word);
  });
}

export function code(text: string): string {
  return codeSpan(harmless(text));
}
