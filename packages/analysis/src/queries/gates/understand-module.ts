// A first look at a file or a folder: what it is for, what it offers, what it touches, and how it fares.
import { type Author, authorsOf, type History } from '@reforge/gitops/internal';
import type { Language } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { isWithin, relativeTo } from '../../base/paths.ts';
import { type LineCoverage, lineCoverage } from '../../findings/coverage/line-coverage.ts';
import { findKnots } from '../../findings/cycles/index.ts';
import { findDeadCode, findUnusedFiles } from '../../findings/dead-code/dead-symbols.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import { describeClone, findClones } from '../../findings/duplicates/index.ts';
import { findOversized } from '../../findings/god-files/index.ts';
import { select } from '../../findings/selection.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import { linesIn, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { type Activity, activityOf, historyAt, historyGap, isoTime } from './activity.ts';
import { isForTests } from './dependents.ts';
import { loopAround } from './file-health.ts';
import { type ModuleApi, moduleApi } from './module-api.ts';
import { type ModuleDependencies, moduleDependencies, moduleDependents, type Neighbours } from './module-links.ts';
import { type Purpose, purposeOfFile, purposeOfFolder } from './purpose.ts';
import { testsFor } from './tests-for.ts';
import { testFields } from './tests-reaching.ts';

export interface ModuleOptions extends AnalysisOptions {
  /** A source file or a folder. */
  path: string;
}

/** A first look at a file or a folder. */
export interface ModuleSummary extends ModuleApi {
  root: string;
  path: string;
  kind: 'file' | 'folder';
  /** Null unless its docs say. */
  purpose: Purpose | null;
  languages: Language[];
  total_files: number;
  total_lines: number;
  /** For a folder: the lines of its largest files and subfolders. */
  parts?: Record<string, number>;
  dependencies: ModuleDependencies;
  dependents: Neighbours;
  findings: ModuleFindings;
  history: ModuleHistory | null;
  /** For a file that a report has. */
  coverage?: LineCoverage;
  tests: string[];
  tests_total?: number;
  incomplete?: BlindSpot[];
}

/** The counts, and the first few of each kind. Findings in tests are left out, unless the module holds only tests. */
export interface ModuleFindings {
  counts: Record<'dead_code' | 'unused_files' | 'duplicates' | 'god_files' | 'circular', number>;
  dead_code?: Pick<DeadCode, 'symbol' | 'file' | 'line' | 'confidence'>[];
  unused_files?: string[];
  /** Each clone's first places, as `file:line-end_line`. */
  duplicates?: string[][];
  god_files?: string[];
  circular?: string[][];
}

export interface ModuleHistory extends Activity {
  authors: Author[];
  recent: { commit: string; date: string; subject: string }[];
}

const SHOWN = 3;
const MAX_PARTS = 15;

export async function understandModule(root: string, options: ModuleOptions): Promise<ModuleSummary> {
  const view = await openView(root, options);
  const { graph } = view;
  const path = view.locate(options.path);
  const file = graph.tree.hasFolder(path) ? undefined : findSourceFile(view, options.path);
  const files = file ? [file] : graph.files.filter((it) => isWithin(path, it.path));
  const history = await historyAt(graph.tree, path, options);
  const measured = file && lineCoverage(view, path);
  const working = files.filter((it) => !isForTests(it));
  const spots = blindSpots(graph).filter((spot) => isWithin(path, spot.file) || graph.tree.problems.has(spot.file));
  return {
    root: view.root,
    path: view.show(path),
    kind: file ? 'file' : 'folder',
    purpose: file ? purposeOfFile(view, file) : purposeOfFolder(view, path),
    languages: largestFirst(groupBy(files, ({ language }) => language)).map(([language]) => language),
    total_files: files.length,
    total_lines: linesIn(files),
    ...(!file && { parts: partsOf(path, files) }),
    ...moduleApi(view, path, files),
    dependencies: moduleDependencies(view, files),
    dependents: moduleDependents(view, files),
    findings: findingsIn(view, files, working.length === 0),
    history: 'unavailable' in history ? null : historyOf(view, history, path),
    ...(measured?.coverage && { coverage: measured.coverage }),
    ...testFields(view, await testsFor(graph, { files })),
    ...incompleteField(view, [...spots, ...(measured?.unread ?? []), ...historyGap(view, history)]),
  };
}

function partsOf(folder: string, files: readonly SourceFile[]): Record<string, number> {
  const parts = groupBy(files, ({ path }) => relativeTo(folder, path).replace(/\/.*/, '/'));
  return Object.fromEntries(largestFirst(parts).slice(0, MAX_PARTS));
}

function largestFirst<Key>(groups: Map<Key, SourceFile[]>): [Key, number][] {
  return [...groups].map(([key, files]): [Key, number] => [key, linesIn(files)]).sort(([, a], [, b]) => b - a);
}

function findingsIn(view: View, files: readonly SourceFile[], includeTests: boolean): ModuleFindings {
  const whole = select(view, { includeTests });
  const inside = new Set(files);
  const selection = { ...whole, files, reports: (it: SourceFile) => inside.has(it) && whole.reports(it) };
  const dead = findDeadCode(selection);
  const unused = findUnusedFiles(selection);
  const clones = findClones(selection);
  const oversized = findOversized(selection);
  const knots = findKnots(selection);
  const first = <T>(all: readonly T[]) => all.slice(0, SHOWN);
  const samples = {
    dead_code: first(dead).map(({ symbol, file, line, confidence }) => ({ symbol, file, line, confidence })),
    unused_files: first(unused).map(({ file }) => file),
    duplicates: first(clones).map((clone) =>
      first(describeClone(view, clone).locations).map((it) => `${it.file}:${it.line}-${it.end_line}`),
    ),
    god_files: first(oversized).map(({ file }) => view.show(file.path)),
    circular: first(knots).map((knot) => loopAround(view, knot, knot.imports.find((it) => inside.has(it.file))!.file)),
  };
  return {
    counts: {
      dead_code: dead.length,
      unused_files: unused.length,
      duplicates: clones.length,
      god_files: oversized.length,
      circular: knots.length,
    },
    ...Object.fromEntries(Object.entries(samples).filter(([, { length }]) => length > 0)),
  };
}

function historyOf(view: View, history: History, path: string): ModuleHistory {
  const commits = history.commitsOf(path);
  return {
    ...activityOf(view, history, path),
    authors: authorsOf(commits).slice(0, SHOWN),
    recent: commits
      .slice(0, SHOWN)
      .map(({ id, time, subject }) => ({ commit: id.slice(0, 10), date: isoTime(time).slice(0, 10), subject })),
  };
}
