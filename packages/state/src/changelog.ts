// Writes REFORGE_CHANGES.md from the state.

import path from 'node:path';
import { codeSpan } from '@reforge/host/internal';
import { CHANGELOG_FILE } from './own-files.ts';
import { entriesOf } from './records.ts';
import { plainValue, type State } from './state-json.ts';
import { readState, replaceOwnFile, type WithNotices } from './store.ts';

/** `path` is absolute. Throws `STATE_UNWRITABLE`. */
export function writeChangelog(root: string): WithNotices & { path: string } {
  const { state, notices } = readState(root);
  replaceOwnFile(root, CHANGELOG_FILE, renderChangelog(plainValue(state) as State));
  return { path: path.join(root, CHANGELOG_FILE), notices };
}

function renderChangelog(state: State): string {
  const blocks = [
    '# Reforge Changes',
    `*Generated: ${new Date().toISOString()}*`,
    `**Health score:** ${describeScore(entriesOf(state, 'health_history').map(fieldsOf))}`,
    '## Fixes Applied',
    bulletList(entriesOf(state, 'fix_log')),
    '## Pending Fixes',
    bulletList(entriesOf(state, 'pending_fixes')),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function describeScore(history: State[]): string {
  const latest = history.at(-1);
  if (typeof latest?.score !== 'number') return latest ? 'none, as nothing was analysed' : 'not measured yet';
  const earlier = history
    .slice(0, -1)
    .findLast((entry) => entry.formula === latest.formula && typeof entry.score === 'number');
  if (!earlier) return latest.score.toFixed(1);
  const tenths = Math.round(latest.score * 10) - Math.round(Number(earlier.score) * 10);
  return `${latest.score.toFixed(1)} (${tenths < 0 ? '' : '+'}${(tenths / 10).toFixed(1)} from previous scan)`;
}

function bulletList(entries: unknown[]): string {
  return entries.map((entry) => `- ${describeEntry(entry)}`).join('\n') || '_None_';
}

function describeEntry(entry: unknown): string {
  const { message, file, files, commit, timestamp: _timestamp, ...others } = fieldsOf(entry);
  const paths = (Array.isArray(files) ? files : [file])
    .filter(isText)
    .map((path) => codeSpan(path.replace(/[\r\n]+/g, ' ')));
  if (!isText(message) && paths.length === 0) return escapeText(isText(entry) ? entry : JSON.stringify(entry));
  const subject = isText(message) ? escapeText(message.trim().split(/\r?\n\s*\n/)[0]!) : describeFields(others);
  const id = isText(commit) ? ` (commit ${codeSpan(commit.slice(0, 8).replace(/\s/g, ' '))})` : '';
  return [subject, paths.join(', ')].filter(Boolean).join(': ') + id;
}

/** An agent may give an entry any fields, such as `symbol` and `reason`, in place of a message. */
function describeFields(fields: State): string {
  const shown = Object.entries(fields).filter(([, value]) => isText(value) || typeof value === 'number');
  return escapeText(shown.map(([name, value]) => `${name}: ${value}`).join('; '));
}

/** On one line, with nothing that Markdown would read as a link, a tag, emphasis or the start of a block. */
function escapeText(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#>+-]|(?<=^\d+)[.)]/gu, '\\$&');
}

function fieldsOf(entry: unknown): State {
  return typeof entry === 'object' ? { ...entry } : {};
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}
