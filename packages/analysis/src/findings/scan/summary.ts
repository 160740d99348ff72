// How much a scan saw.
import { dialectOf, type Language } from '@reforge/parser/internal';
import { groupBy, sum } from '../../base/collections.ts';
import { extensionOf } from '../../base/paths.ts';
import { linesIn } from '../../graph/resolve/program.ts';
import { isCopiedLibrary } from '../copied-libraries.ts';
import type { Confidence } from '../dead-code/findings.ts';
import { countHidden } from '../dead-code/hidden.ts';
import { countHiddenClones } from '../duplicates/index.ts';
import type { Selection } from '../selection.ts';
import type { FindingKind, Findings } from './findings.ts';

interface SourceTotals {
  total_files: number;
  total_functions: number;
  total_classes: number;
  total_imports: number;
  total_lines: number;
  /** Most lines first. */
  languages_detected: Language[];
  /** Files of a supported language that were read only in part, or not at all. */
  parse_failures: number;
  /** Source files that were not analysed, unsupported languages included. */
  unscanned_source_files: number;
  unscanned_by_extension: Record<string, number>;
  /** The analysed share of all source files. */
  coverage: number;
}

export interface ScanSummary extends SourceTotals {
  /** Of every kind of finding, whichever sections were asked for. */
  counts: Record<FindingKind, number>;
  /** What is left out of the lists and the counts, by the reason. */
  hidden: {
    /** Symbols that are in use only as a library's public API. */
    public_api: number;
    /** Symbols that only tests use. */
    only_tests: number;
    /** Files of copied libraries, which are reported only if they are unused. */
    copied_files: number;
    /** Families of duplicates. */
    duplicates: { tests: number; copied_libraries: number; conventions: number; other_projects: number };
  };
}

export function summarise(selection: Selection, findings: Findings, minConfidence?: Confidence): ScanSummary {
  const counts = Object.fromEntries(Object.entries(findings).map(([kind, { length }]) => [kind, length]));
  const hidden = {
    ...(minConfidence === 'low' ? { public_api: 0, only_tests: 0 } : countHidden(selection)),
    copied_files: selection.files.filter(isCopiedLibrary(selection.view.graph)).length,
    duplicates: countHiddenClones(selection),
  };
  return { ...sourceTotals(selection), counts: counts as ScanSummary['counts'], hidden };
}

export function sourceTotals({ view: { graph }, files, includes }: Selection): SourceTotals {
  const unread = graph.unread.map(({ file }) => file).filter((path) => graph.tree.has(path) && includes(path));
  const count = (...kinds: string[]) =>
    sum(files.map(({ facts }) => facts.definitions.filter(({ kind }) => kinds.includes(kind)).length));
  const languages = [...groupBy(files, ({ language }) => language)].sort(([, a], [, b]) => linesIn(b) - linesIn(a));
  return {
    total_files: files.length,
    total_functions: count('function', 'method', 'constructor'),
    total_classes: count('class', 'interface', 'enum'),
    total_imports: sum(files.map(({ facts }) => new Set(facts.imports.map(({ specifier }) => specifier)).size)),
    total_lines: linesIn(files),
    languages_detected: languages.map(([language]) => language),
    parse_failures:
      files.filter(({ facts }) => facts.gaps.length > 0).length + unread.filter((path) => dialectOf(path)).length,
    unscanned_source_files: unread.length,
    unscanned_by_extension: Object.fromEntries(
      [...groupBy(unread, extensionOf)].map(([extension, all]) => [`.${extension}`, all.length]),
    ),
    coverage: files.length === 0 ? 0 : Math.floor((files.length / (files.length + unread.length)) * 1000) / 1000,
  };
}
