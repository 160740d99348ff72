// What to know before editing a file, and a verdict on it.

import { attempt } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { baseName, isWithin, withoutExtension } from '../../base/paths.ts';
import { type LineCoverage, type LineSpan, lineCoverage } from '../../findings/coverage/line-coverage.ts';
import { incompleteField } from '../../graph/blind-spots.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import { lineOf, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { serviceEdges } from '../services/linkage.ts';
import { relevantBlindSpots } from '../trace-dependents.ts';
import { type Activity, activityOf, historyAt, historyGap } from './activity.ts';
import { type Assessment, advise, type Concern } from './concern.ts';
import { type Dependents, dependentsOf } from './dependents.ts';
import { type FileHealth, fileHealth } from './file-health.ts';
import { obstaclesTo } from './obstacles.ts';
import { risksOf } from './risks.ts';
import { findSubject, narrowed, type Subject, type SubjectQuery } from './subject.ts';
import { testsFor } from './tests-for.ts';
import { testFields } from './tests-reaching.ts';

export interface PrepareOptions extends AnalysisOptions, SubjectQuery {}

/** What to know before editing a file. */
export interface Preparation {
  root: string;
  file: string;
  symbol?: string;
  exists: boolean;
  assessment: Assessment;
  /** Why it is not GO, gravest first. */
  caution_reasons: string[];
  /** What to do about each of those, and then in any case. */
  go_conditions: string[];
  dependents: Dependents;
  health: FileHealth;
  /** Null unless a report has the file. */
  coverage: LineCoverage | null;
  /** Null where there is no history to read. */
  git: Activity | null;
  /** The nearest test files that reach it. */
  tests: string[];
  /** Present if there are more than those. */
  tests_total?: number;
  incomplete?: BlindSpot[];
}

export async function prepareChange(root: string, options: PrepareOptions): Promise<Preparation> {
  const view = await openView(root, options);
  const { graph } = view;
  const whole = findSubject(view, options.file);
  const obstacles = obstaclesTo(view, whole);
  const narrow = () => narrowed(view, whole, options);
  // Conflict markers may hide the symbol from the parser, and then they are the answer.
  const subject = obstacles.some(({ level }) => level === 'STOP') ? (attempt(narrow) ?? whole) : narrow();
  const { path, source, symbols } = subject;
  const spans = symbols?.map((symbol) => spanOf(view, symbol));
  const history = await historyAt(graph.tree, path, options);
  const { coverage, unread } =
    typeof subject.content === 'string' ? lineCoverage(view, path, spans) : { coverage: null, unread: [] };
  const evidence = {
    dependents: dependentsOf(view, subject, await serviceEdges(graph)),
    health: fileHealth(view, source),
    coverage,
    git: 'unavailable' in history ? null : activityOf(view, history, path),
    ...testFields(view, await testsFor(graph, symbols ? { symbols } : { files: source ? [source] : [] })),
  };
  const concerns = [...obstacles, ...risksOf({ view, subject, ...evidence })];
  const word = symbols ? graph.program.definition(symbols[0]!).name : withoutExtension(baseName(path));
  const spots = [
    ...(source ? relevantBlindSpots(view, source, word, 'dependents') : []),
    ...unread,
    ...historyGap(view, history),
  ];
  return {
    root: view.root,
    file: view.show(path),
    ...(symbols && { symbol: qualifiedName(graph, symbols[0]!) }),
    exists: subject.content !== undefined,
    ...verdict([...concerns, ...afterwards(view, subject, evidence.tests)]),
    ...evidence,
    ...incompleteField(view, spots),
  };
}

/** Under STOP, advice on the edit itself would only distract from not making it. */
function verdict(concerns: Concern[]): Pick<Preparation, 'assessment' | 'caution_reasons' | 'go_conditions'> {
  const stops = concerns.filter(({ level }) => level === 'STOP');
  const given = stops.length > 0 ? stops : concerns;
  const reasons = given.flatMap((it) => (it.level === 'GO' ? [] : it.reason));
  return {
    assessment: stops.length > 0 ? 'STOP' : reasons.length > 0 ? 'CAUTION' : 'GO',
    caution_reasons: reasons,
    go_conditions: [...new Set(given.map(({ advice }) => advice))],
  };
}

function afterwards(view: View, { source }: Subject, tests: readonly string[]): Concern[] {
  if (!source) return [];
  // A workspace often keeps its test script at the top.
  const { testCommand, root = '' } =
    view.graph.projects.findLast(
      (it) => it.testCommand && it.ecosystem === source.project?.ecosystem && isWithin(it.root, source.path),
    ) ?? {};
  const command = testCommand ? ` (\`${testCommand}\`${root === view.prefix ? '' : ` in ${view.show(root)}`})` : '';
  return [advise(`after the edit, call validate_change${tests.length > 0 ? ` and run the tests${command}` : ''}`)];
}

function spanOf({ graph: { program } }: View, symbol: SymbolId): LineSpan {
  const { start, end } = program.definition(symbol);
  return [lineOf(program.fileOf(symbol), start), lineOf(program.fileOf(symbol), end - 1)];
}
