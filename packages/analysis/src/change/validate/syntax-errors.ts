// Syntax errors that a change brought.

import { getsFindings } from '../../base/file-roles.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { SyntaxFault } from '../../languages/contract/faults.ts';
import { conflictsIn } from '../../queries/gates/marks.ts';
import { rulesOf } from './rules.ts';

const PLACEHOLDER = /\{%.*%\}|<%.*%>|(?<![=$])\{\{\s*[\w.][^{}:]*\}\}/;

export function syntaxErrors(comparison: Comparison): SyntaxFault[] {
  return [...comparison.edited.flatMap((file) => inSource(comparison, file)), ...inManifests(comparison)];
}

function inSource(comparison: Comparison, file: SourceFile): SyntaxFault[] {
  const { before, after } = comparison;
  const old = comparison.oldFile(file);
  const gaps = file.facts.gaps.filter(({ reason }) => reason === 'syntax');
  if (gaps.length === 0) return [];
  const text = after.texts.read(file.path);
  // Qt's translations have the extension of a script.
  if (text.startsWith('<?xml')) return [];
  const oldText = old ? before.texts.read(old.path) : '';
  const [conflict] = conflictsIn(file.path, text);
  if (conflict && !oldText.includes('<<<<<<< '))
    return [{ file: file.path, line: conflict.line, reason: 'it holds conflict markers' }];
  const known = old?.facts.gaps ?? [];
  const knownLines = new Set(known.map(({ start }) => lineAround(oldText, start)));
  const fresh = gaps.find(({ start }) => !knownLines.has(lineAround(text, start)));
  if (!fresh) return [];
  const excerpt = text.slice(fresh.start, fresh.end).trim().split(/\r?\n/, 1)[0]!.slice(0, 40);
  const reason = excerpt ? `cannot parse \`${excerpt}\`` : 'something is missing here';
  const doubt =
    known.length > 0
      ? 'the file had syntax that Reforge cannot parse before, too'
      : whyItMayBeValid(before, file, oldText, text, lineAround(text, fresh.start));
  return [{ file: file.path, line: lineOf(file, fresh.start), reason, ...(doubt && { doubt }) }];
}

/** A grammar lags behind its language, but no new syntax leaves a bracket open. */
function whyItMayBeValid(
  before: Graph,
  file: SourceFile,
  oldText: string,
  text: string,
  line: string,
): string | undefined {
  if (PLACEHOLDER.test(line)) return 'a template engine may fill it in';
  if (openBrackets(text) !== openBrackets(oldText)) return undefined;
  if (!rulesOf(file).hasWholeGrammar(text)) return 'Reforge cannot parse all of this language';
  const isMisread = ({ language, role, facts }: SourceFile) =>
    language === file.language && getsFindings(role) && facts.gaps.some(({ reason }) => reason === 'syntax');
  return before.files.some(isMisread) ? 'other files have syntax that Reforge cannot parse, too' : undefined;
}

function openBrackets(text: string): string {
  const count = (mark: string) => text.split(mark).length;
  return ['()', '[]', '{}'].map(([open, close]) => count(open!) - count(close!)).join();
}

function inManifests({ before, after, changed }: Comparison): SyntaxFault[] {
  return [...after.tree.problems]
    .filter(([path]) => changed.has(path) && !before.tree.problems.has(path))
    .map(([file, reason]) => ({
      file,
      line: Number(/\b(?:line|row) (\d+)/.exec(reason)?.[1] ?? 1),
      reason,
      ...(!before.tree.has(file) && { doubt: 'a new file of this name may be a template' }),
    }));
}

function lineAround(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, end < 0 ? undefined : end).trim();
}
