// Tells what kind of text something is, from its file's name or its first lines.
import { stripVTControlCharacters } from 'node:util';
import { splitLines } from './compressor.ts';
import { parseJson } from './json/parse.ts';
import { MATCH_LINE } from './kinds/search.ts';
import { GO_EVENT } from './logs/lines.ts';
import { roleOf } from './logs/roles.ts';
import { templateOf } from './logs/templates.ts';

export const TEXT_KINDS = ['logs', 'json', 'code', 'diff', 'search', 'text'] as const;
export type TextKind = (typeof TEXT_KINDS)[number];

const BY_NAME: [RegExp, TextKind][] = [
  [/\.log$/i, 'logs'],
  [/\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|c|h|[ch]pp|cc|cs|rb|php|swift|scala)$/i, 'code'],
  [/\.(?:mdx?|rst|adoc)$/i, 'text'],
];
const CODE_LINE =
  /[{};]$|^\s*(?:import|from|package|use|def|class|func|fn|pub|export|const|let|return|if|for|self\.)\b.*[^.]$/;
const LOG_LINE = /^\W?\d{2,4}[-/:]\d\d[-/:]\d\d|^\W?(?:TRACE|DEBUG|INFO|WARN|ERROR)\b/;
const RUNNER_ROLES = ['failure', 'summary', 'passed', 'frame'];
const SAMPLE_LENGTH = 30_000;

export function detectKind(text: string, fileName = ''): TextKind {
  if (GO_EVENT.test(text)) return 'logs';
  if (parseJson(text)) return 'json';
  const named = BY_NAME.find(([pattern]) => pattern.test(fileName));
  if (named) return named[1];
  const ends = text.length > 2 * SAMPLE_LENGTH ? [text.slice(0, SAMPLE_LENGTH), text.slice(-SAMPLE_LENGTH)] : [text];
  const lines = splitLines(stripVTControlCharacters(ends.join('\n'))).flatMap((line) => line.slice(0, 300) || []);
  const share = (test: (line: string) => boolean) => lines.filter(test).length / lines.length;
  const roles = lines.map((line) => roleOf(line).role);
  const runnerRoles = RUNNER_ROLES.filter((role) => roles.some((it) => it === role));
  const opensAsDiff = /^(?:diff |--- |Index: |commit [\da-f]{7}|From [\da-f]{40})/.test(lines[0] ?? '');
  const hasHunks = /^\+\+\+ .*\r?\n@@ |^diff --git /m.test(ends[0]!);
  if (hasHunks && (opensAsDiff || runnerRoles.length === 0)) return 'diff';
  // A compiler's errors look like matches, but have a column or the word "error" after the line.
  const isMatch = (line: string) => MATCH_LINE.test(line) && !/^\S+:\d+:(?:\d+: | (?:error|warning)\b)/.test(line);
  if (share((line) => isMatch(line) || /^\S+\.\w+-\d+-/.test(line)) > 0.7) return 'search';
  if (runnerRoles.length > 1 || share((line) => LOG_LINE.test(line)) > 0.3) return 'logs';
  if (roles.filter((role) => role === 'diagnostic').length > lines.length / 10) return 'logs';
  if (share((line) => CODE_LINE.test(line)) > 0.2) return 'code';
  return runnerRoles.length > 0 || new Set(lines.map(templateOf)).size < lines.length / 2 ? 'logs' : 'text';
}
