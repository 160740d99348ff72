// What the report formats share: the rules, how grave a finding is, and the words for a verdict.

import path from 'node:path';
import type { Finding, FindingKind, FindingList } from '@reforge/analysis/internal';
import { counted } from '@reforge/host/internal';
import type { CheckResult } from '../check/check-repo.ts';
import type { Remarks } from '../context.ts';

/** A scan's findings, or a check's. */
export type Report = (FindingList | CheckResult) & Remarks;

export type Level = 'error' | 'warning' | 'note';

/** What is surest to be worth mending comes first. */
export const RULES: Record<FindingKind, { title: string; meaning: string; remedy: string; level: Level }> = {
  dead_code: {
    title: 'Dead code',
    meaning: 'No entry point, test or public API reaches this definition.',
    remedy:
      'Delete it with its related places. If it is used from outside, name it under [scan] entry in reforge.toml.',
    level: 'warning',
  },
  unused_files: {
    title: 'Unused files',
    meaning: 'Nothing that is in use imports or names this file.',
    remedy: 'Delete it. If it is run from outside, name it under [scan] entry in reforge.toml.',
    level: 'warning',
  },
  circular: {
    title: 'Import cycles',
    meaning: 'These files or packages import each other at run time.',
    remedy: 'Remove the marked imports: move what they take to a module of its own, or pass it in.',
    level: 'warning',
  },
  boundary_violations: {
    title: 'Imports against the layers',
    meaning: 'The file imports a layer that reforge.toml lists after its own.',
    remedy: 'Move what it takes to its own layer or an earlier one, or pass that in.',
    level: 'warning',
  },
  unused_dependencies: {
    title: 'Unused dependencies',
    meaning: 'The manifest declares a dependency that nothing imports or names.',
    remedy: 'Remove it from the manifest.',
    level: 'warning',
  },
  undeclared_dependencies: {
    title: 'Undeclared dependencies',
    meaning: 'The file imports a package that no manifest declares, so a fresh install may lack it.',
    remedy: 'Add it to the manifest.',
    level: 'warning',
  },
  duplicates: {
    title: 'Duplicates',
    meaning: 'The same code, or nearly the same, stands in several places.',
    remedy: 'Keep one copy, and call it from the other places.',
    level: 'note',
  },
  god_files: {
    title: 'God files',
    meaning: 'The file has more lines or top-level definitions than reforge.toml allows.',
    remedy: 'Split it. reforge scan --format json suggests how.',
    level: 'note',
  },
  complex_functions: {
    title: 'Complex functions',
    meaning: 'The function has more cognitive complexity or lines than reforge.toml allows.',
    remedy: 'Return early instead of nesting, and give each of its steps a function of its own.',
    level: 'note',
  },
  unused_imports: {
    title: 'Unused imports',
    meaning: 'Nothing uses the name that this import binds.',
    remedy: 'Remove the name from the import.',
    level: 'note',
  },
  unused_exports: {
    title: 'Exports that no other file takes',
    meaning: 'The symbol is exported, but no other file uses it.',
    remedy: 'Stop exporting it.',
    level: 'note',
  },
};

/** Only what fails a gate is an error, and a doubtful finding is a note. */
export function levelOf({ kind, confidence = 'high', fails }: Finding & { fails?: boolean }): Level {
  return fails ? 'error' : confidence === 'high' ? RULES[kind].level : 'note';
}

/** Forges want paths from the top of the repository, whichever folder was scanned. */
export function fromTop({ prefix }: Report, file: string): string {
  return path.posix.join(prefix, file);
}

/** The findings under a heading for each kind, with those that fail a gate apart and first. */
export function groupFindings({ findings }: Report): { title: string; fails: boolean; findings: Finding[] }[] {
  return [true, false].flatMap((fails) =>
    Object.entries(RULES).flatMap(([kind, { title }]) => {
      const some = findings.filter((it) => it.kind === kind && (levelOf(it) === 'error') === fails);
      return some.length === 0 ? [] : { title, fails, findings: some };
    }),
  );
}

export function headline(report: Report): string {
  if (!('passed' in report)) return `Reforge: ${counted(report.findings.length, 'finding')}`;
  return report.passed ? 'Reforge check passed' : `Reforge check failed: ${report.failures.join('; ')}`;
}

const SHOWN_FIXES = 3;

/** Sentences on what was seen, and what it was compared with. */
export function circumstances(report: Report): string[] {
  const { root, findings, total_files, coverage, known_findings, changed_files = 0 } = report;
  const check: Partial<CheckResult> = 'passed' in report ? report : {};
  const { base, baseline, score, min_score = 0, score_fixes = [], fail_on = [] } = check;
  const advice = score !== undefined && score < min_score ? score_fixes.slice(0, SHOWN_FIXES) : [];
  const doubtful = findings.filter((it) => fail_on.includes(it.kind) && levelOf(it) !== 'error').length;
  const share = coverage < 1 ? `, ${Math.floor(coverage * 100)}% of the source files` : '';
  return [
    `Analysed ${counted(total_files, 'file')}${share}.`,
    base &&
      `Compared with ${base.commit.slice(0, 12)}, the merge base with ${base.ref}: ${counted(changed_files, 'changed file')}.`,
    baseline && `The baseline is ${path.relative(root, baseline)}.`,
    known_findings > 0 && `Left out ${counted(known_findings, 'older finding')}.`,
    doubtful > 0 && `Too doubtful to fail: ${counted(doubtful, 'finding')}; --min-confidence medium includes them.`,
    score !== undefined && `The health score is ${score}, and the least allowed is ${min_score}.`,
    ...advice.map(({ score_gain, file, line, fix }) => `To gain ${score_gain}, at ${file}:${line}: ${fix}.`),
  ].filter((it) => typeof it === 'string');
}

export function warningsOf({ warnings = [], pending_patch }: Remarks): string[] {
  return pending_patch ? [...warnings, `${pending_patch.files.join(', ')}: ${pending_patch.note}`] : warnings;
}
