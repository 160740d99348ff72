// The gate of a CI job: which findings are new, and whether they or the score fail it.
import fs from 'node:fs';
import path from 'node:path';
import * as analysis from '@reforge/analysis/internal';
import { CONFIDENCES, type Confidence, FINDING_KINDS, type FindingKind } from '@reforge/analysis/internal';
import { findMergeBase, type MergeBase } from '@reforge/gitops/internal';
import { counted, ReforgeError, resolveOwnRoot } from '@reforge/host/internal';
import type { Remarks, WorkflowContext } from '../context.ts';
import { listFindings } from '../questions.ts';
import { reading } from '../reading.ts';
import { readBaseline } from './baseline-file.ts';
import { defaultBaseline, listedFrom } from './update-baseline.ts';

/** The arguments of `checkRepo`. */
export interface CheckArguments extends Pick<analysis.FindingOptions, 'languages' | 'paths' | 'includeTests'> {
  /** Kinds of finding, `all` or `none`. Default: `DEFAULT_FAIL_ON`, or none if there is a `minScore`. */
  failOn?: readonly string[] | undefined;
  /** The least sure finding that fails. Default: `high`. */
  minConfidence?: Confidence | undefined;
  /** For the health score of the whole root, whatever the filters and the base. */
  minScore?: number | undefined;
  /** Only what came after the merge base of HEAD and this ref counts. */
  base?: string | undefined;
  /** Absolute, or from the working directory. Default: `reforge-baseline.json` in the root, if there is one. */
  baseline?: string | false | undefined;
}

/** Whether the gate was passed, and the findings that count. */
export interface CheckResult extends Omit<analysis.FindingList, 'findings'> {
  passed: boolean;
  /** A phrase for each gate that failed. */
  failures: string[];
  fail_on: FindingKind[];
  min_confidence: Confidence;
  score?: number;
  min_score?: number;
  /** Those that would raise the score most. */
  score_fixes?: analysis.HealthScore['fixes'];
  base?: MergeBase;
  baseline?: string;
  /** Those that fail come first. */
  findings: (analysis.Finding & { fails: boolean })[];
}

/** The kinds that need no judgement to mend, and the rules that the repository gave itself. */
const DEFAULT_FAIL_ON: readonly FindingKind[] = [
  'dead_code',
  'unused_files',
  'unused_dependencies',
  'circular',
  'boundary_violations',
];

/** Writes nothing. Throws `NOTHING_ANALYSED` rather than pass a folder of which it saw no source. */
export async function checkRepo(
  folder: string,
  args: CheckArguments = {},
  context: WorkflowContext = {},
): Promise<CheckResult & Remarks> {
  const { minConfidence = 'high', minScore, languages, paths, includeTests } = args;
  if (minScore !== undefined && !(minScore >= 0 && minScore <= 100))
    throw new ReforgeError('BAD_ARGUMENT', `${minScore} is not a score`, 'give a number from 0 to 100');
  const failOn = kindsNamed(args.failOn ?? (minScore === undefined ? DEFAULT_FAIL_ON : []));
  const root = resolveOwnRoot(folder);
  const baseline = baselineFor(root, args.baseline);
  const known = baseline === undefined ? undefined : readBaseline(baseline);
  const base = args.base === undefined ? undefined : await findMergeBase(root, args.base);
  const filters = { languages, paths, includeTests, minConfidence: listedFrom(minConfidence) };
  const { root: _, ...list } = await listFindings(root, { ...filters, known, commit: base?.commit }, context);
  if (list.total_files === 0) {
    const problem = `no source file in a supported language was read under ${root}`;
    throw new ReforgeError('NOTHING_ANALYSED', problem, 'check the folder and the filters');
  }

  const isSure = ({ confidence = 'high' }: analysis.Finding) =>
    CONFIDENCES.indexOf(confidence) <= CONFIDENCES.indexOf(minConfidence);
  const findings = list.findings
    .map((it) => ({ ...it, fails: failOn.includes(it.kind) && isSure(it) }))
    .sort((a, b) => Number(b.fails) - Number(a.fails));
  const failures = failOn.flatMap((kind) => {
    const { length } = findings.filter((it) => it.fails && it.kind === kind);
    return length === 0 ? [] : counted(length, `${base || known ? 'new ' : ''}${kind} finding`);
  });
  const scored = minScore === undefined ? undefined : { ...(await scoreOf(root, context)), min_score: minScore };
  if (scored && scored.score < scored.min_score) failures.push(`the score, ${scored.score}, is under ${minScore}`);
  return {
    root,
    passed: failures.length === 0,
    failures,
    fail_on: failOn,
    min_confidence: minConfidence,
    ...scored,
    ...(base && { base }),
    ...(baseline && { baseline }),
    ...list,
    findings,
  };
}

function kindsNamed(written: readonly string[]): FindingKind[] {
  const names = written.map((name) => name.trim().toLowerCase().replaceAll('-', '_'));
  const choices = [...FINDING_KINDS, 'all', 'none'];
  const wrong = names.findIndex((name) => !choices.includes(name));
  if (wrong >= 0)
    throw new ReforgeError(
      'BAD_ARGUMENT',
      `"${written[wrong]}" is no kind of finding`,
      `choose from ${choices.join(', ')}`,
    );
  return FINDING_KINDS.filter((kind) => names.includes(kind) || names.includes('all'));
}

function baselineFor(root: string, named: CheckArguments['baseline']): string | undefined {
  if (named !== undefined) return named === false ? undefined : path.resolve(named);
  const file = defaultBaseline(root);
  return fs.existsSync(file) ? file : undefined;
}

async function scoreOf(root: string, context: WorkflowContext) {
  const { score, fixes } = await reading(analysis.scoreHealth)(root, {}, context);
  return { score: score ?? 0, score_fixes: fixes };
}
