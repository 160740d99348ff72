// Reads a log into lines as a terminal would show them, each with its role.

import { stripVTControlCharacters } from 'node:util';
import { attempt } from '@reforge/host/internal';
import { indentOf, splitLines } from '../compressor.ts';
import { type Role, roleOf } from './roles.ts';
import { tidyReports } from './tidy.ts';

export interface Line {
  /** Counts from 1, in the original. */
  number: number;
  text: string;
  role: Role;
}

/** What GitHub Actions, Docker's builder, turbo and pnpm put before each line of a runner's own. */
const WRAPPER = /^(?:\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z ?|#\d+ \d+\.\d+ ?|[@\w/.-]+[: ](?:test|build|lint|typecheck): ?)/;

/** A line of `go test -json`, which is a log in all but form. */
export const GO_EVENT = /^\{"(?:Time|ImportPath)":"[^"]*","Action":"/;

export function readLines(log: string): Line[] {
  const texts = splitLines(log).map((line) => asShown(stripVTControlCharacters(unwrapGoEvent(line))));
  const isWrapped = texts.filter((text) => WRAPPER.test(text)).length > texts.length / 2;
  const bare = isWrapped ? texts.map((text) => text.replace(WRAPPER, '')) : texts;
  const lines = tidyReports(bare).map((text, at) => ({ number: at + 1, text, ...roleOf(text) }));
  openGoReports(lines);
  namePytestReports(lines);
  markSuiteTitles(lines);
  const reported = lines.flatMap(({ role, text }) => (role === 'failure' ? `${text}\n` : [])).join('');
  const words = new Set(reported.split(/\s/));
  const namesTest = nameFinder(reported);
  const isReported = (name: string) => words.has(name) || namesTest(name);
  // A log that was cut short, or a terse reporter, names a failing test only in passing.
  for (const line of lines) if (line.name !== undefined && !isReported(line.name)) line.role = 'failure';
  return lines;
}

function unwrapGoEvent(line: string): string {
  if (!GO_EVENT.test(line)) return line;
  return attempt(() => String(JSON.parse(line).Output ?? '')) ?? line;
}

/** A progress bar redraws its line after a carriage return. A message that it overwrote is still a message. */
function asShown(line: string): string {
  const drawings = line.trimEnd().split('\r');
  const last = drawings.pop()!;
  return [...drawings.filter((text) => roleOf(text).role === 'error'), last].join(' ');
}

/** Tests are mostly reported in the order in which they ran, so each search begins where the last one ended. */
function nameFinder(reports: string): (name: string) => boolean {
  let last = 0;
  const isFound = (name: string, start: number) => {
    for (let at = reports.indexOf(name, start); at >= 0; at = reports.indexOf(name, at + 1)) {
      last = at;
      if (!/\w/.test(reports.charAt(at - 1) + reports.charAt(at + name.length))) return true;
    }
    return false;
  };
  return (name) => isFound(name, last) || isFound(name, 0);
}

/** The title of a group of tests is no error, even if it reads "error handling". */
function markSuiteTitles(lines: Line[]): void {
  let below: Line | undefined;
  for (const line of lines.toReversed()) {
    if (line.role === 'ornament') continue;
    const indent = indentOf(line.text);
    const isAboveTests = below && ['passed', 'mention', 'title'].includes(below.role) && indentOf(below.text) > indent;
    if (isAboveTests && indent > 0 && ['plain', 'error'].includes(line.role)) line.role = 'title';
    below = line;
  }
}

/** `go test -v` prints a test's messages before its verdict, so the report opens where the test starts or resumes. */
function openGoReports(lines: Line[]): void {
  const failedName = ({ text }: Line) => /^\s*--- FAIL: (\S+)/.exec(text)?.[1];
  const starts = new Map<string, Line[]>();
  for (const line of lines) {
    const [, verb, started] = /^=== (RUN|CONT|NAME) +(\S+)/.exec(line.text) ?? [];
    if (started && (verb === 'RUN' || !starts.get(started)?.push(line))) starts.set(started, [line]);
    const name = failedName(line);
    const opened = name && starts.get(name);
    if (!opened) continue;
    for (const start of opened) Object.assign(start, { text: line.text, role: 'failure' });
    starts.delete(name);
    line.role = 'mention';
  }
}

/** pytest heads a report with a bare name, and gives the id that runs it again only in its closing list. */
function namePytestReports(lines: Line[]): void {
  const ids = new Map<string, string[]>();
  for (const { text } of lines) {
    const [, id, name] = /^(FAILED \S+?\.py::(.+?))(?: - .*)?$/.exec(text) ?? [];
    const key = name?.replaceAll('::', '.');
    if (key) ids.set(key, [...(ids.get(key) ?? []), id!]);
  }
  for (const line of lines) {
    const name = line.role === 'failure' && /^_+ (.+) _+$/.exec(line.text)?.[1];
    if (name) line.text = ids.get(name)?.shift() ?? `FAILED ${name}`;
  }
}
