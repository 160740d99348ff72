// Moves to the branch that a commit is for, never by force, and back again if the commit is not made.
import { ReforgeError, type WorkTree } from '@reforge/host/internal';
import { askGit, gitOutput, splitRecords } from '../git-program.ts';
import { programReader } from '../objects.ts';
import { branchExists, branchNotFound } from './errors.ts';
import type { CheckedRequest } from './request.ts';
import { outputOf, runWithHooks } from './run-with-hooks.ts';

interface Head {
  /** Undefined when detached. */
  branch: string | undefined;
  /** Undefined before the first commit. */
  commit: string | undefined;
}

export async function currentHead(tree: WorkTree): Promise<Head> {
  const [ref, commit] = await Promise.all([
    askGit(tree, ['symbolic-ref', '--quiet', 'HEAD']),
    programReader(tree).resolveCommit('HEAD'),
  ]);
  return { branch: /^refs\/heads\/(.+)/.exec(ref.stdout.toString())?.[1], commit };
}

/** Runs `work` on the requested branch. If it throws, HEAD is put back and a branch made for it is removed. */
export async function onBranch<T>(request: CheckedRequest, work: () => Promise<T>): Promise<T> {
  const { tree, branch } = request;
  const origin = await currentHead(tree);
  if (branch === undefined || branch === origin.branch) return work();
  const target = { branch, commit: await checkTarget(request, branch, origin) };
  try {
    await switchTo(request, request.createBranch ? ['--no-track', '--create', branch] : [branch]);
    return await work();
  } catch (error) {
    await goBack(request, origin, target).catch((failure: unknown) => {
      if (!(error instanceof ReforgeError && failure instanceof ReforgeError)) return;
      throw new ReforgeError(
        error.code,
        `${error.problem}\nHEAD may still be on ${branch}: ${failure.problem}`,
        error.remedy,
      );
    });
    throw error;
  }
}

/** Returns the commit that the branch is, or will be, at. */
async function checkTarget(
  { tree, createBranch }: CheckedRequest,
  branch: string,
  origin: Head,
): Promise<string | undefined> {
  const ref = await askGit(tree, ['show-ref', '--verify', '--hash', `refs/heads/${branch}`]);
  const commit = ref.status === 0 ? ref.stdout.toString().trim() : undefined;
  if (createBranch && commit) throw branchExists(branch);
  if (createBranch) return origin.commit;
  if (!commit) throw branchNotFound(branch);
  if (commit !== origin.commit) await refuseUnsafeSwitch(tree, origin, branch, commit);
  return commit;
}

/** Stricter than git, which drops an unstaged deletion, or a staged change that the other branch happens to share. */
async function refuseUnsafeSwitch(tree: WorkTree, origin: Head, branch: string, commit: string): Promise<void> {
  if (!origin.commit) throw switchRefused(`HEAD has no commit yet, so there would be no way back from ${branch}`);
  const differing = new Set(
    splitRecords(await gitOutput(tree, ['diff-tree', '-r', '-z', '--name-only', origin.commit, commit])),
  );
  const status = splitRecords(
    await gitOutput(tree, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no']),
  );
  const atRisk = status.map((record) => record.slice(3)).filter((file) => differing.has(file));
  if (atRisk.length > 0)
    throw switchRefused(`switching to ${branch} would overwrite uncommitted changes to ${atRisk.join(', ')}`);
}

/** Takes no signal, as a switch that stops half-way leaves files of both branches. By default git overwrites ignored files. */
async function switchTo({ tree, timeoutMs }: CheckedRequest, target: string[]): Promise<void> {
  const careful = ['--quiet', '--no-guess', '--no-overwrite-ignore', '--no-recurse-submodules'];
  const result = await runWithHooks(tree, ['switch', ...careful, ...target], { timeoutMs });
  if (result.exitCode !== 0)
    throw switchRefused(`git or its post-checkout hook refused the switch:\n${outputOf(result)}`);
}

async function goBack(request: CheckedRequest, origin: Head, target: Head): Promise<void> {
  const { tree } = request;
  const now = await currentHead(tree);
  if (now.branch === target.branch) {
    // Between two names for one commit only HEAD need change, which leaves the index alone.
    if (now.commit !== origin.commit)
      await switchTo(request, origin.branch ? [origin.branch] : ['--detach', origin.commit!]);
    else if (origin.branch) await gitOutput(tree, ['symbolic-ref', 'HEAD', `refs/heads/${origin.branch}`]);
    else await gitOutput(tree, ['update-ref', '--no-deref', 'HEAD', origin.commit!]);
  }
  // Naming the old value keeps a branch that has gained a commit meanwhile.
  if (request.createBranch && target.commit)
    await askGit(tree, ['update-ref', '-d', `refs/heads/${target.branch}`, target.commit]);
}

function switchRefused(problem: string): ReforgeError {
  return new ReforgeError('SWITCH_REFUSED', problem, 'commit on the current branch or on a new one');
}
