// The rules on how much an edit could break, and how likely that is to go unnoticed.

import { counted } from '@reforge/host/internal';
import { baseName } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { LineCoverage } from '../../findings/coverage/line-coverage.ts';
import { knotAround } from '../../findings/cycles/import-knots.ts';
import { lineOf } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Activity } from './activity.ts';
import { advise, type Concern, caution } from './concern.ts';
import type { Dependents } from './dependents.ts';
import { type FileHealth, needsWhileLoading } from './file-health.ts';
import { roleOf } from './obstacles.ts';
import type { Subject } from './subject.ts';

export interface Evidence {
  view: View;
  subject: Subject;
  dependents: Dependents;
  health: FileHealth;
  coverage: LineCoverage | null;
  git: Activity | null;
  tests: readonly string[];
}

/** Gravest first. */
export function risksOf(evidence: Evidence): Concern[] {
  return RULES.flatMap((rule) => rule(evidence) || []);
}

const WIDELY_USED = 10;
const WIDELY_USED_IF_UNTESTED = 3;
const SMALL_KNOT = 10;
const BUSY_COMMITS = 10;
const COMPANION = { commits: 3, share: 0.5 };

type Rule = (evidence: Evidence) => Concern | false | undefined;

const unanalysed: Rule = ({ view, subject }) => {
  const spot = view.graph.unread.find(({ file }) => file === subject.path);
  return spot && caution(`it was not analysed: ${spot.reason}`, 'search for its users by name');
};

const unparsed: Rule = ({ subject: { source } }) => {
  const gap = source?.role === 'fixture' ? undefined : source?.facts.gaps.find(({ reason }) => reason === 'syntax');
  return gap && caution(`line ${lineOf(source!, gap.start)} does not parse`, 'check that it compiles before you edit');
};

const brokenImports: Rule = ({ subject, health: { broken_imports } }) =>
  broken_imports.length > 0 &&
  subject.source?.role !== 'fixture' &&
  caution(
    `it imports what cannot be found: ${listed(broken_imports.map((it) => it.import))}`,
    'mend those imports, or build what they lead to',
  );

const widelyUsed: Rule = ({ subject, dependents: { using_files } }) =>
  using_files >= WIDELY_USED &&
  caution(
    `${using_files} files use it, tests apart`,
    subject.symbols
      ? 'keep its name and signature, or change every use that trace_dependents lists'
      : 'keep its exports as they are, or ask again with the symbol that you will change',
  );

const untested: Rule = ({ subject: { source, symbols }, dependents: { using_files }, coverage, tests, view }) => {
  if (coverage?.assessment === 'low') {
    const age = coverage.stale ? ', by a report older than the file' : '';
    return caution(`tests run ${coverage.line_coverage_pct}% of its lines${age}`, 'add a test of what you will change');
  }
  if (source?.role !== 'source' || coverage || tests.length > 0) return undefined;
  const { program } = view.graph;
  const kinds = (symbols ?? program.topLevel(source)).map((it) => program.definition(it).kind);
  // The compiler is the test of a type.
  if (kinds.length > 0 && kinds.every((kind) => kind === 'type' || kind === 'interface')) return undefined;
  return kinds.length > 0 && using_files >= WIDELY_USED_IF_UNTESTED
    ? caution(`no test reaches it, and ${using_files} files use it`, 'add a test of what you will change')
    : advise('no test reaches it, so check the change another way');
};

/**
 * The order of loading matters only where files run as they are loaded. To lie in a large knot says little of one file,
 * unless it needs another of them while it loads.
 */
const inCycle: Rule = ({ view, subject: { source, symbols }, health }) => {
  if (!source || !health.cycle_detail || view.graph.evaluator.resolverOf(source).cycleUnit) return undefined;
  const advice = 'use nothing from the import cycle at the top level: it may not be loaded yet';
  const length = counted(health.cycle_detail.length - 1, 'file');
  const knot = knotAround(view.graph, source)!;
  const isFragile = knot.units.length <= SMALL_KNOT || needsWhileLoading(view.graph, source, knot);
  return symbols || !isFragile ? advise(advice) : caution(`it is in an import cycle of ${length}`, advice);
};

const migration: Rule = ({ view, subject: { path }, git }) =>
  Boolean(git?.commits) &&
  /^V?\d|^[\da-f]{12}_/.test(baseName(path)) &&
  roleOf(view, path) === 'migration' &&
  caution('it is a committed migration, which may have been applied', 'add a new migration instead');

const busy: Rule = ({ subject: { source }, git }) =>
  source?.role === 'source' &&
  git !== null &&
  git.churn_30d >= BUSY_COMMITS &&
  caution(`${git.churn_30d} commits changed it in the last 30 days`, 'work from the latest commit');

const publicApi: Rule = ({ view: { graph }, subject: { source, symbols } }) => {
  if (source?.role !== 'source' || source.project?.kind !== 'library' || !symbols) return undefined;
  const { api } = livenessOf(graph).roots.tiers;
  return (
    symbols.some((it) => api.has(it)) && advise("it is a library's public API, whose outside users are not listed")
  );
};

const companions: Rule = ({ git }) => {
  const usual = git?.changes_with.filter((it) => it.commits >= COMPANION.commits && it.share >= COMPANION.share) ?? [];
  return (
    usual.length > 0 && advise(`check ${listed(usual.map(({ file }) => file))}: most of its commits change that too`)
  );
};

const RULES = [
  unanalysed,
  unparsed,
  brokenImports,
  widelyUsed,
  untested,
  inCycle,
  migration,
  busy,
  publicApi,
  companions,
];
