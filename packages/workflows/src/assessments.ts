// Judgements of a whole repository that are also kept in its state.
import * as analysis from '@reforge/analysis/internal';
import { isOwnFolder, ReforgeError } from '@reforge/host/internal';
import { recordHealth, type WithNotices, writeMemory } from '@reforge/state/internal';
import type { Remarks, WorkflowContext } from './context.ts';
import { reading, withWarnings } from './reading.ts';

/** Appends to `health_history`, unless there is no score. */
export async function getHealthScore(
  folder: string,
  context: WorkflowContext = {},
): Promise<analysis.HealthScore & Remarks & { saved: boolean }> {
  const health = await reading(analysis.scoreHealth)(folder, {}, context);
  const { root, score, formula, coverage, breakdown } = health;
  if (score === null) return { ...health, saved: false };
  return saving(health, context, () => recordHealth(root, { score, formula, coverage, breakdown }));
}

/** Replaces `architecture_hypothesis`. */
export async function inferArchitecture(
  folder: string,
  context: WorkflowContext = {},
): Promise<analysis.Architecture & Remarks & { saved: boolean }> {
  const found = await reading(analysis.inferArchitecture)(folder, {}, context);
  // These describe the call, not the repository.
  const { root, warnings: _warnings, pending_patch: _patch, incomplete: _incomplete, ...architecture } = found;
  return saving(found, context, () => writeMemory(root, 'architecture_hypothesis', architecture));
}

/** The answer stands even where it cannot be saved, as on a read-only disk. */
async function saving<Result extends { root: string }>(
  result: Result,
  { readOnly }: WorkflowContext,
  save: () => Promise<WithNotices>,
): Promise<Result & Remarks & { saved: boolean }> {
  if (readOnly || !isOwnFolder(result.root)) return { ...result, saved: false };
  try {
    return withWarnings({ ...result, saved: true }, (await save()).notices);
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    return withWarnings({ ...result, saved: false }, [`the result was not saved: ${error.message}`]);
  }
}
