// Rewrites reports that spread one fact over several lines. A line that is merged into another is left blank.

export function tidyReports(texts: string[]): string[] {
  for (const at of texts.keys())
    for (const tidy of [mochaTitle, testifyReport, goFrame, exceptionGroup, rustcError, rustPanic, surefireReport])
      tidy(texts, at);
  return texts;
}

const MAX_SUITE_DEPTH = 10;

/** Mocha gives each enclosing suite a line of its own. */
function mochaTitle(texts: string[], at: number): void {
  if (!/^ {2}\d+\) /.test(texts[at]!)) return;
  const next = texts.slice(at + 1, at + MAX_SUITE_DEPTH);
  const title = next.slice(0, next.findIndex((line) => line.endsWith(':')) + 1);
  if (title.length === 0 || !title.every((line) => line.startsWith('       '))) return;
  texts[at] = [texts[at], ...title.map((line) => line.trim())].join(' ');
  texts.fill('', at + 1, at + 1 + title.length);
}

const MAX_HELPER_DEPTH = 8;
const SHORT_VALUE = 120;

/** testify gives an assertion's place twice and its message apart, and adds a diff even to two short values. */
function testifyReport(texts: string[], at: number): void {
  const place = /^\s+(\S+\.go:\d+):$/.exec(texts[at]!)?.[1];
  if (!place || !texts[at + 1]?.includes('Error Trace:')) return;
  const error = at + texts.slice(at, at + MAX_HELPER_DEPTH).findIndex((text) => /^\s+Error: +\t/.test(text));
  if (error < at) return;
  texts[at] += texts[error]!.replace(/^\s+Error:\s+/, ' ');
  texts[error] = '';
  if (texts[at + 1]!.endsWith(place)) texts[at + 1] = '';
  const hasShortValues = texts.slice(error + 1, error + 3).every((text) => text.trim().length < SHORT_VALUE);
  if (!hasShortValues || texts[error + 4]?.trim() !== 'Diff:') return;
  for (let line = error + 4; /^ +\t {12}\t/.test(texts[line] ?? ''); line++) texts[line] = '';
}

/** Go follows a frame's place with machine addresses. */
function goFrame(texts: string[], at: number): void {
  if (texts[at]!.startsWith('\t')) texts[at] = texts[at]!.replace(/(?<=:\d+)(?: (?:\+|[fs]p=|pc=)0x[\da-f]+)+$/, '');
}

/** Python draws a group of exceptions as a tree. Its frames and messages alone read like one traceback. */
function exceptionGroup(texts: string[], at: number): void {
  if (!texts[at]!.startsWith('  + Exception Group Traceback ')) return;
  texts[at] = texts[at]!.replace('  + Exception Group ', '');
  for (let line = at + 1; /^ +[|+]/.test(texts[line] ?? ''); line++) {
    texts[line] = /^ +\| ( {2}File .*|(?!(?:Exception Group )?Traceback )\S.*)/.exec(texts[line]!)?.[1] ?? '';
  }
}

/** rustc gives the place on the second line. In front, it makes the line read like any other compiler's. */
function rustcError(texts: string[], at: number): void {
  const place = /^error(?:\[E\d+\])?: /.test(texts[at]!) && /^ *--> (\S+)$/.exec(texts[at + 1] ?? '')?.[1];
  if (place) texts.splice(at, 2, `${place}: ${texts[at]}`, '');
}

/** A test's thread has the name that the report has just given. */
function rustPanic(texts: string[], at: number): void {
  const [, thread, place] = /^thread '(\S+)' (?:\(\d+\) )?panicked (at \S+):$/.exec(texts[at]!) ?? [];
  if (thread && texts.slice(Math.max(0, at - 2), at).includes(`---- ${thread} stdout ----`)) texts[at] = `  ${place}`;
}

const MAX_REPORT_LINES = 200;

/** Maven times each failing test, and the test's own frame repeats its long name. */
function surefireReport(texts: string[], at: number): void {
  const [, name, verdict] =
    /^(?:\[ERROR\] )?(\S.*?)(?<! ) +(?:-- )?Time elapsed: .* (<<< \w+!)$/.exec(texts[at]!) ?? [];
  if (!name || name.startsWith('Tests run:')) return;
  texts[at] = `${name} ${verdict}`;
  const frame = `\tat ${name.replace(/[[(].*/, '')}(`;
  const own = texts.slice(at, at + MAX_REPORT_LINES).findIndex((text) => text.startsWith(frame));
  if (own > 0) texts[at + own] = `\tat ${texts[at + own]!.slice(frame.length, -1)}`;
}
