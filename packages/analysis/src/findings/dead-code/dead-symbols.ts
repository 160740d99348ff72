// Symbols and files that no root reaches, ranked.
import { compareText } from '../../base/paths.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import type { Selection } from '../selection.ts';
import { findUnreadFields } from './fields/verdicts.ts';
import { type Confidence, type DeadCode, surestFirst, type UnusedFile } from './findings.ts';
import { barelyUsed } from './hidden.ts';
import { verdictsOf } from './verdicts.ts';

/** Surest first, then source before tests, then longest first. */
export function findDeadCode(
  selection: Selection,
  minConfidence: Confidence = 'medium',
  isWanted = (_unit: SymbolId) => true,
): DeadCode[] {
  const { view } = selection;
  const { program } = view.graph;
  const isReported = (unit: SymbolId) => selection.reports(program.fileOf(unit)) && isWanted(unit);
  const dead = [...verdictsOf(view).deadSymbols(isReported), ...findUnreadFields(view, isReported)];
  const findings = minConfidence === 'low' ? [...dead, ...barelyUsed(view, isReported)] : dead;
  const tests = new Set(selection.files.filter(({ role }) => role === 'test').map(({ path }) => view.show(path)));
  const isTest = ({ file }: DeadCode) => Number(tests.has(file));
  const length = ({ line, end_line }: DeadCode) => end_line - line;
  findings.sort(
    (a, b) => isTest(a) - isTest(b) || length(b) - length(a) || compareText(a.file, b.file) || a.line - b.line,
  );
  return surestFirst(findings, minConfidence);
}

export function findUnusedFiles(
  { view, files, reportsUnused }: Selection,
  minConfidence: Confidence = 'medium',
): UnusedFile[] {
  return surestFirst(verdictsOf(view).unusedFiles(files.filter(reportsUnused)), minConfidence);
}
