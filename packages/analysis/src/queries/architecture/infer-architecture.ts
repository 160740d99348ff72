// A hypothesis about what a repository is and how it is built, with the evidence for it.

import type { BlindSpot } from '../../base/file-tree.ts';
import { sourceTotals } from '../../findings/scan/summary.ts';
import { select } from '../../findings/selection.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { linesIn } from '../../graph/resolve/program.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { findEntryPoints } from './entry-points.ts';
import { findLayers, findModules, type Module } from './modules.ts';
import { isMeantForImport, judgePattern, type Pattern, type Verdict } from './pattern.ts';

/** What kind of system a repository is, with its modules and entry points. */
export interface Architecture {
  root: string;
  pattern: Pattern;
  /** From 0 to 1: how well the signs agree, times the share of the source that was analysed. Not a probability. */
  confidence: number;
  hypothesis: string;
  /** Where programs start and libraries are entered; of each, the 10 that reach the most code. */
  entry_points: string[];
  inferred_modules: Module[];
  /** The modules' paths, from those that nothing imports down to those that import nothing. */
  layers: string[][];
  evidence: string[];
  incomplete?: BlindSpot[];
}

export async function inferArchitecture(root: string, options: AnalysisOptions = {}): Promise<Architecture> {
  const view = await openView(root, options);
  const selection = select(view);
  const files = selection.files.filter(({ role }) => role === 'source');
  const { coverage, unscanned_source_files: unread } = sourceTotals(selection);
  const { programs, libraries } = findEntryPoints(view, files);
  const verdict = judgePattern(view, files, programs);
  const modules = findModules(view, files);
  const { layers, upward } = findLayers(modules);
  const dependencies = modules.flatMap(({ depends_on }) => depends_on).length;
  const libraryLines = linesIn(files.filter(({ project }) => isMeantForImport(project)));
  const isForImport = verdict.pattern === 'library' || 2 * libraryLines > linesIn(files);
  const entries = isForImport ? [...libraries, ...programs] : programs.length > 0 ? programs : libraries;
  const entryPoints = [...new Set(entries)].map(({ path }) => view.show(path));
  const languages = sourceTotals({ ...selection, files }).languages_detected;
  return {
    root: view.root,
    pattern: verdict.pattern,
    confidence: Math.round(verdict.confidence * coverage * 100) / 100,
    hypothesis: hypothesis(verdict, languages, modules, layers.length, entryPoints[0]),
    entry_points: entryPoints,
    inferred_modules: modules,
    layers,
    evidence: [
      ...verdict.evidence,
      ...(dependencies > 0
        ? [`dependencies between modules: ${dependencies}, of which ${upward} against the layers`]
        : []),
      ...(unread > 0 ? [`source files that were not analysed: ${unread}`] : []),
    ],
    ...incompleteIn(view),
  };
}

function hypothesis(
  { pattern, frameworks }: Verdict,
  languages: readonly string[],
  modules: readonly Module[],
  layers: number,
  entry: string | undefined,
): string {
  if (pattern === 'unknown') return 'Nothing can be said: no source file was analysed.';
  const subject =
    pattern === 'scripts'
      ? 'Loose scripts'
      : pattern === 'application'
        ? 'An application'
        : `A ${pattern === 'cli' ? 'command-line tool' : pattern}`;
  const built = frameworks.length > 0 ? `, built on ${frameworks.slice(0, 3).join(', ')}` : '';
  const largest = modules.slice(0, 3).map(({ path }) => path);
  return [
    `${subject} in ${languages.join(', ')}${built}.`,
    modules.length > 1 &&
      `It has ${modules.length} modules${layers > 1 ? ` in ${layers} layers` : ''}; the largest are ${largest.join(', ')}.`,
    entry && `Start reading at ${entry}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
