// Ranks the fixes of a repository by gain against risk. Each one that a tool is to make is planned first.
import { firstFew, ReforgeError } from '@reforge/host/internal';
import { derived } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { joinPath } from '../../base/paths.ts';
import type { EditPlan, NamedPlan } from '../../edit/draft.ts';
import { debtsOf } from '../../findings/scan/debts.ts';
import { ratingOf } from '../../findings/scan/health.ts';
import { select } from '../../findings/selection.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import type { Graph } from '../../graph/graph.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { Sequence } from '../plan/sequence.ts';
import { planRemoval, type RemovalOptions } from '../remove/plan-removal.ts';
import { fixKindsNamed, type ManualFix, type ToolCall, type ToolFix } from './fix.ts';
import { type Remedy, remediesFor } from './remedies.ts';
import { byWorth, riskOf } from './risk.ts';
import { unusedFixes } from './unused.ts';

export interface FixOptions extends AnalysisOptions, Pick<RemovalOptions, 'remembered' | 'lockObstacle'> {
  /** Of `dead_code`, `circular`, `duplicates`, `god_files` and `complex_functions`. Default: all. */
  kinds?: readonly string[] | undefined;
  /** Files, folders or globs. */
  paths?: readonly string[] | undefined;
  /** How many calls to look for; 0 for all. Default: 10. */
  limit?: number | undefined;
}

/** What would make a repository healthier. */
export interface FixPlan {
  root: string;
  /** Of the paths that were asked for. */
  score: number | null;
  /** The calls, best first, and then the tasks, the largest gain first. */
  fixes: (ToolFix | ManualFix)[];
  /** Findings of less gain that were not looked at, for the sake of `limit`. */
  more_findings?: number;
  incomplete?: BlindSpot[];
}

/** A fix that can be planned again after others. */
export interface ReadyFix {
  fix: ToolFix;
  remedy: Remedy;
}

/** Says why a fix must not be made, before it is planned or when it has been. */
export type Objection = (key: string, plan?: EditPlan) => string | undefined | Promise<string | undefined>;

const DEFAULT_LIMIT = 10;
/** A plan builds a graph or more, so a large repository's many small refusals would keep the caller waiting. */
const TRIES_FOR_A_CALL = 2;

export async function planFixes(root: string, options: FixOptions = {}, objection?: Objection): Promise<FixPlan> {
  const { paths, limit = DEFAULT_LIMIT } = options;
  const { view, selection, debts, kinds, ready, manual, unplanned } = await surveyFixes(
    root,
    options,
    limit,
    objection,
  );
  const unused = kinds.includes('dead_code')
    ? unusedFixes(selection, debts, await planRemoval(root, options), paths)
    : { ready: [], manual: [] };
  const tasks = [...unused.manual, ...manual].sort((a, b) => b.score_gain - a.score_gain);
  return {
    root: view.root,
    score: ratingOf(debts, selection.files.length).score,
    // What is removed need not be merged or moved.
    fixes: [...unused.ready, ...ready.map(({ fix }) => fix), ...tasks],
    ...(unplanned > 0 && { more_findings: unplanned }),
    ...incompleteIn(view),
  };
}

/** All but removals. */
export async function surveyFixes(root: string, options: FixOptions, limit: number, objection?: Objection) {
  const kinds = fixKindsNamed(options.kinds);
  const view = await openView(root, options);
  const selection = select(view, { paths: options.paths, includeTests: false });
  const debts = debtsOf(selection);
  const remedies = remediesFor(view, debts, kinds);
  const [ready, manual]: [ReadyFix[], ManualFix[]] = [[], []];
  let tries = 0;
  for (const [done, remedy] of remedies.entries()) {
    if (limit > 0 && (ready.length >= limit || tries >= TRIES_FOR_A_CALL * limit)) break;
    if (remedy.plan) tries++;
    options.signal?.throwIfAborted();
    options.onProgress?.({ phase: 'planning fixes', done, total: remedies.length });
    const { score_gain } = remedy;
    const { finding, task } = remedy.describe();
    const plan = await planned(remedy, view, objection);
    if ('why' in plan) {
      manual.push({ finding, score_gain, manual: sentences(task, plan.why), ...(plan.call && { draft: plan.call }) });
      continue;
    }
    const call = { tool: plan.tool, arguments: { ...plan.arguments, apply: true } };
    ready.push({ remedy, fix: { finding, score_gain, risk: riskOf(view, plan), ...call } });
  }
  ready.sort((a, b) => byWorth(a.fix, b.fix));
  return { view, selection, debts, kinds, ready, manual, unplanned: remedies.length - ready.length - manual.length };
}

/** One fix of several that were planned on top of each other. */
export interface FixStep extends ReadyFix {
  message: string;
  files: string[];
}

/** As one transaction. A fix that those before it have made needless or impossible is left out. */
export async function planTogether(
  root: string,
  fixes: readonly ReadyFix[],
  options: AnalysisOptions,
  objection: Objection,
): Promise<EditPlan & { steps: FixStep[] }> {
  let sequence = Sequence.from(await openView(root, options));
  const steps: FixStep[] = [];
  for (const ready of fixes) {
    options.signal?.throwIfAborted();
    const plan = await planned(ready.remedy, await sequence.view(), objection);
    if ('why' in plan) continue;
    sequence = await sequence.add(async () => plan);
    steps.push({ ...ready, message: plan.message, files: plan.edits.map(({ file }) => file) });
  }
  return { ...sequence.plan, steps };
}

/** Why a fix is not made. `call` is one that a person could approve or amend. */
interface Obstacle {
  why: string;
  call?: ToolCall;
}

async function planned(remedy: Remedy, view: View, objection?: Objection): Promise<(NamedPlan & ToolCall) | Obstacle> {
  if (!remedy.plan) return { why: '' };
  const known = await objection?.(remedy.key);
  if (known) return { why: known };
  const [outcomes, key] = [outcomesOn(view.graph), `${view.prefix}\0${remedy.key}`];
  const outcome = outcomes.get(key) ?? (await remedy.plan(view).then((it) => flawIn(it) ?? it, refusalIn));
  outcomes.set(key, outcome);
  const why = 'why' in outcome ? undefined : await objection?.(remedy.key, outcome);
  return why ? { why } : outcome;
}

/** A run plans each fix to rank it, to make it, and to say what is left. */
const outcomesOn = derived((_graph: Graph) => new Map<string, (NamedPlan & ToolCall) | Obstacle>());

function refusalIn(error: unknown): Obstacle {
  if (!(error instanceof ReforgeError)) throw error;
  const opening = error.code === 'NEEDS_NAME' ? 'Only a name is missing' : 'No tool does it';
  return { why: `${opening}: ${error.problem}; ${error.remedy}` };
}

function flawIn({
  edits,
  needs_review,
  reservation,
  tool,
  arguments: args,
}: NamedPlan & ToolCall): Obstacle | undefined {
  if (edits.length === 0) return { why: `${tool} finds nothing to change` };
  const call = { tool, arguments: args };
  const places = needs_review.map(({ file, line, reason }) => `${file}:${line} (${reason})`);
  if (places.length > 0)
    return { why: `${tool} can, with accept_review, once you have read ${firstFew(places)}`, call };
  return reservation ? { why: `${tool} can, but ${reservation}`, call } : undefined;
}

/** Tells the paths that are asked for, as results show them, from the others. Throws for one that matches nothing. */
export async function pathFilter(root: string, options: FixOptions): Promise<(file: string) => boolean> {
  const view = await openView(root, options);
  const { includes } = select(view, { paths: options.paths });
  return (file) => includes(joinPath(view.prefix, file));
}

function sentences(task: string, why: string): string {
  return [task[0]!.toUpperCase() + task.slice(1), why]
    .filter(Boolean)
    .map((it) => it.replace(/\.?$/, '.'))
    .join(' ');
}
