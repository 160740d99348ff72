// Adds Reforge to editors and takes it out again: every file is planned before any is written.
import path from 'node:path';
import {
  attempt,
  foldersAbove,
  isInside,
  messageOf,
  ReforgeError,
  resolveRoot,
  stateFolder,
  toSlashes,
} from '@reforge/host/internal';
import { Drafts, removeEmptyFolders } from './drafts.ts';
import { checkTargets, EDITORS, TARGETS } from './editors.ts';
import { shakeHands } from './handshake.ts';
import { dropCopies, type LaunchPlan, makeCopy, planLaunch } from './launch.ts';
import { dropReceipt, registeredScripts, writeReceipt } from './receipts.ts';
import { type Change, hasOwnHook, isUntouched, placementsOf, planAddition, planRemoval, type Step } from './steps.ts';

/** Which editors to take Reforge out of. */
export interface UninstallOptions {
  /** Default: every editor whose config lies in the project. */
  targets?: readonly string[] | undefined;
  /** Work out the changes, and write nothing. */
  dryRun?: boolean | undefined;
  /** Also replace or remove a `reforge` entry, skill or plugin that the user wrote or edited. */
  force?: boolean | undefined;
}

/** Which editors to set up, and the program that they are to start. */
export interface InstallOptions extends UninstallOptions {
  targets: readonly string[];
  /** The script of the `reforge` command, such as `dist/reforge.js`. */
  program: string;
  /** Validate after each edit, in the editors that have hooks. */
  hooks?: boolean | undefined;
}

/** The files that were changed, or would be. */
export interface InstallResult {
  root: string;
  launch: LaunchPlan;
  changes: Change[];
  /** What the user must still do in each editor. */
  nextSteps: string[];
}

/** Throws a `ReforgeError`, having changed no file of an editor's, if one cannot be edited or the server does not start. */
export async function install(folder: string, options: InstallOptions): Promise<InstallResult> {
  const { hooks = false, force = false } = options;
  const targets = checkTargets(options.targets);
  const root = resolveRoot(folder);
  const launch = planLaunch(options.program, root);
  const drafts = new Drafts();
  const all = placementsOf(targets, root);
  if (hooks && !all.some(({ part }) => part.kind === 'hook')) {
    throw new ReforgeError('BAD_ARGUMENT', '--hooks works with the targets claude and opencode only', 'leave it out');
  }
  // A hook from an earlier install must follow Reforge to its new place.
  const wanted = all.filter(({ part }) => part.kind !== 'hook' || hooks || hasOwnHook(part, drafts));
  const steps = wanted.map(({ target, part }) => planAddition(target, part, drafts.open(part.file), launch, force));
  drafts.check();
  if (!options.dryRun) {
    await proveLaunch(launch, root);
    saveWithReceipts(drafts, steps);
    dropCopies(scriptsOf(steps), registeredScripts());
  }
  const nextSteps = targets.map((target) => `${EDITORS[target].title}: ${EDITORS[target].nextStep}`);
  return { root, launch, changes: steps.map(({ change }) => change), nextSteps };
}

/** Lists only the files that had something of Reforge's. */
export function uninstall(folder: string, options: UninstallOptions = {}): { root: string; changes: Change[] } {
  const targets = checkTargets(options.targets ?? TARGETS.filter((target) => target !== 'claude-desktop'));
  const root = targets.every((target) => target === 'claude-desktop') ? path.resolve(folder) : resolveRoot(folder);
  const drafts = new Drafts();
  const latestFirst = placementsOf(targets, root).sort(
    (a, b) => Number(isUntouched(b.part)) - Number(isUntouched(a.part)),
  );
  const steps = latestFirst.flatMap(
    ({ target, part }) => planRemoval(target, part, drafts, options.force ?? false) ?? [],
  );
  drafts.check();
  if (!options.dryRun) {
    drafts.save();
    removeEmptyFolders(steps.flatMap(({ change, earlier }) => earlier?.folders ?? likelyFolders(change, root)));
    for (const { change } of steps) if (change.action !== 'kept') dropReceipt(change.file);
    dropCopies(scriptsOf(steps), registeredScripts());
  }
  return { root, changes: steps.map(({ change }) => change).filter(({ action }) => action !== 'unchanged') };
}

async function proveLaunch({ node, script, copy }: LaunchPlan, root: string): Promise<void> {
  if (copy) inStateFolder(() => makeCopy(copy));
  const outcome = await shakeHands([node, script, 'mcp'], root);
  if (!('failure' in outcome)) return;
  dropCopies([script], registeredScripts());
  const problem = `${script} was not registered, since ${outcome.failure}`;
  throw new ReforgeError('SERVER_NOT_STARTED', problem, 'run reforge doctor, or install the package again');
}

/** Receipts come first: a receipt for an edit that never happened matches no text, and does no harm. */
function saveWithReceipts(drafts: Drafts, steps: readonly Step[]): void {
  try {
    for (const { change, receipt } of steps) if (receipt) inStateFolder(() => writeReceipt(change.file, receipt));
    drafts.save();
  } catch (error) {
    for (const { change, earlier } of steps) {
      attempt(() => (earlier ? writeReceipt(change.file, earlier) : dropReceipt(change.file)));
    }
    throw error;
  }
}

function inStateFolder(write: () => void): void {
  try {
    write();
  } catch (error) {
    const problem = `${stateFolder()} cannot be written (${messageOf(error)})`;
    throw new ReforgeError('STATE_UNWRITABLE', problem, 'point REFORGE_STATE_DIR at a writable folder', {
      cause: error,
    });
  }
}

function scriptsOf(steps: readonly Step[]): string[] {
  return steps.flatMap(({ earlier }) => earlier?.launch.script ?? []);
}

/** With no receipt, any folder of the project's above a deleted file may be the install's. */
function likelyFolders({ file, after }: Change, root: string): string[] {
  if (after !== undefined || !isInside(root, file)) return [];
  return foldersAbove(toSlashes(path.relative(root, file))).map((folder) => path.join(root, folder));
}
