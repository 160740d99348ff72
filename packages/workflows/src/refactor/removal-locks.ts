// Plans a removal together with its lock files. A dependency whose lock file cannot follow stays, as a task.
import path from 'node:path';
import { type Kept, planRemoval, type RemovalEdits, type RemovalPlan } from '@reforge/analysis/internal';
import { listFiles } from '@reforge/gitops/internal';
import { hashContent } from '@reforge/host/internal';
import { type LockEdit, refreshLock, removalCommand, whyLockIsFixed } from '@reforge/patch/internal';

type Options = NonNullable<Parameters<typeof planRemoval>[1]>;

export class LockedPlanner {
  readonly #root: string;
  readonly #options: Options;
  readonly #timeoutMs: number;
  /** By lock file, why it cannot be kept in step. */
  readonly #faults = new Map<string, string | undefined>();
  /** By the edits that they were made for. */
  readonly #refreshed = new Map<string, LockEdit[] | string>();

  constructor(root: string, options: Options, timeoutSeconds: number) {
    this.#root = root;
    this.#options = options;
    this.#timeoutMs = timeoutSeconds * 1000;
  }

  /** It runs nothing, so the lock files are only named. */
  async preview(): Promise<RemovalPlan> {
    const plan = await this.#plan([]);
    const warnings = plan.locks.map(
      ({ file }) =>
        `Applying this has ${file} rewritten by its package manager, offline. If that fails, its dependencies stay.`,
    );
    return { ...plan, warnings: [...plan.warnings, ...warnings] };
  }

  /** The lock files are among the edits. */
  async plan(keep: readonly Kept[]): Promise<RemovalPlan> {
    const plan = await this.#plan(keep);
    const edits = await this.#withLocks(plan);
    if (!edits) return this.plan(keep);
    const firstDependency = plan.steps.findIndex(([it]) => it?.entry === 'dependency');
    const upTo = async (count: number) => (await this.#withLocks(await plan.upTo(count))) ?? plan.upTo(firstDependency);
    return { ...plan, ...edits, upTo };
  }

  #plan(keep: readonly Kept[]): Promise<RemovalPlan> {
    return planRemoval(this.#root, { ...this.#options, keep, lockObstacle: lockObstacleIn(this.#root, this.#faults) });
  }

  /** Undefined if a manager has failed, which is noted for the next plan. */
  async #withLocks(plan: RemovalEdits): Promise<RemovalEdits | undefined> {
    const results = [];
    for (const lock of plan.locks) results.push(await this.#refresh(plan, lock));
    if (results.some((it) => typeof it === 'string')) return undefined;
    const written = (results as LockEdit[][]).flat().filter(({ before, after }) => Buffer.compare(before, after) !== 0);
    const files = written.map(({ file }) => file);
    const edits = [...plan.edits.filter(({ file }) => !files.includes(file)), ...written];
    return {
      ...plan,
      edits: edits.sort((a, b) => (a.file < b.file ? -1 : 1)),
      batches: plan.batches.map((it) =>
        it.isLast ? { ...it, files: [...new Set([...it.files, ...files])].sort() } : it,
      ),
    };
  }

  async #refresh({ edits }: RemovalEdits, lock: RemovalEdits['locks'][number]): Promise<LockEdit[] | string> {
    const key = hashContent(
      JSON.stringify([lock, edits.map(({ file, after }) => [file, after && hashContent(after)])]),
    );
    const request = { ...lock, edits, listFiles, timeoutMs: this.#timeoutMs, signal: this.#options.signal };
    const result = this.#refreshed.get(key) ?? (await refreshLock(this.#root, request));
    this.#refreshed.set(key, result);
    if (typeof result === 'string') this.#faults.set(lock.file, result);
    return result;
  }
}

/** Says why a dependency must stay for its lock file's sake, and how to remove it. `faults` holds what is known, by lock file. */
export function lockObstacleIn(root: string, faults = new Map<string, string | undefined>()): Options['lockObstacle'] {
  return (lock, manifest, name) => {
    if (!faults.has(lock)) faults.set(lock, whyLockIsFixed(root, lock));
    const fault = faults.get(lock);
    if (!fault) return undefined;
    const command = removalCommand(root, lock, name);
    const folder = path.posix.dirname(manifest);
    const task = command
      ? `run \`${command}\`${folder === '.' ? '' : ` in ${folder}`}`
      : `delete it, and make ${lock} anew`;
    return `nothing uses it, but ${lock} cannot be kept in step, since ${fault}; ${task}`;
  };
}
