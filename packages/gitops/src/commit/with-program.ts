// Commits with the git program, and leaves staged work staged. Files on disk go through `git commit --only`.
import fs from 'node:fs';
import path from 'node:path';
import {
  clearTemporaries,
  type ProcessResult,
  ReforgeError,
  temporaryPath,
  type WorkTree,
} from '@reforge/host/internal';
import { askGit, gitOutput, joinRecords, PATHS_FROM_INPUT, splitRecords } from '../git-program.ts';
import { parseStagedEntry, type StagedEntry } from '../objects.ts';
import { cancelled, nothingToCommit } from './errors.ts';
import { commitContents } from './given-contents.ts';
import { withIntentToAdd } from './index-edits.ts';
import { byPath, checkNamedFiles, type Listing, replacedStaging, type Stored, type Versions } from './named-files.ts';
import type { CheckedRequest, MadeCommit } from './request.ts';
import { outputOf, runWithHooks } from './run-with-hooks.ts';
import { currentHead, onBranch } from './switch-branch.ts';

export async function commitWithProgram(request: CheckedRequest): Promise<MadeCommit> {
  const { tree, contents } = request;
  await refuseOtherWorkTree(tree);
  clearTemporaries(tree.gitDir);
  const { id, ...earlier } = await onBranch(request, async () => {
    const { commit: parent } = await currentHead(tree);
    const [before, committed] = await Promise.all([listIndex(tree), listCommit(tree, parent)]);
    const id = await withIntentToAdd(tree, checkNamedFiles(request, before, committed), async () => {
      const commit = (indexFile?: string) => runCommit(request, parent, indexFile);
      if (contents) return commitContents(request, contents, { id: parent, files: committed }, commit);
      await refuseEmptyCommit(request);
      return commit();
    });
    return { id, before, committed };
  });
  const changed = ['diff-tree', '-r', '-z', '--root', '--no-commit-id', '--name-only', '--ignore-submodules=none', id];
  const [names, after, head] = await Promise.all([gitOutput(tree, changed), listCommit(tree, id), currentHead(tree)]);
  const made = { id, branch: head.branch, files: splitRecords(names) };
  if (head.commit === id) await stageWhatHooksChanged(request, id, { ...earlier, after });
  // A post-commit hook that committed again did so from the index of the given contents, not from the real one.
  else if (contents && head.commit)
    await stageWhatHooksChanged(request, head.commit, { ...earlier, after: await listCommit(tree, head.commit) });
  return { ...made, restaged: replacedStaging(request.files, { ...earlier, after }) };
}

async function listIndex(tree: WorkTree): Promise<Listing<StagedEntry>> {
  return byPath(splitRecords(await gitOutput(tree, ['ls-files', '-z', '--stage'])).map(parseStagedEntry));
}

async function listCommit(tree: WorkTree, commit: string | undefined): Promise<Listing<Stored>> {
  const records = commit ? splitRecords(await gitOutput(tree, ['ls-tree', '-r', '-z', commit])) : [];
  return new Map(
    records.map((record) => {
      const [mode, , oid] = record.split(/[ \t]/, 3);
      return [record.slice(record.indexOf('\t') + 1), { mode: Number.parseInt(mode!, 8), oid: oid! }];
    }),
  );
}

/** Also the first call to git, so it is here that a repository which git distrusts is refused. */
async function refuseOtherWorkTree(tree: WorkTree): Promise<void> {
  await gitOutput(tree, ['rev-parse', '--git-dir']);
  const setting = (await askGit(tree, ['config', '--get', 'core.worktree'])).stdout.toString().trim();
  const named = path.resolve(tree.gitDir, setting);
  if (!setting || (fs.existsSync(named) && fs.realpathSync.native(named) === tree.top)) return;
  throw new ReforgeError('OUTSIDE_ROOT', `git's core.worktree names ${named}, not ${tree.top}`, 'correct or unset it');
}

/** git would run the pre-commit hook first, and commit whatever that adds. */
async function refuseEmptyCommit({ tree, files }: CheckedRequest): Promise<void> {
  const args = ['commit', '--dry-run', '--only', '--untracked-files=no', ...PATHS_FROM_INPUT];
  const { status, stdout } = await askGit(tree, args, { input: joinRecords(files) });
  if (status === 1 && stdout.length > 0) throw nothingToCommit();
}

/**
 * Commits all of `indexFile`, or else the named files, and returns the new commit's id. The message and paths go
 * through files, so none is read as an option or is too long.
 */
async function runCommit(request: CheckedRequest, parent: string | undefined, indexFile?: string): Promise<string> {
  const { tree } = request;
  const [messageFile, pathsFile] = [temporaryPath(tree.gitDir), temporaryPath(tree.gitDir)];
  try {
    fs.writeFileSync(messageFile, request.message);
    fs.writeFileSync(pathsFile, joinRecords(request.files.map((file) => `:(literal)${file}`)));
    const only = indexFile ? [] : ['--only', `--pathspec-from-file=${pathsFile}`, '--pathspec-file-nul'];
    const args = ['commit', '--cleanup=whitespace', `--file=${messageFile}`, ...only];
    const result = await runWithHooks(tree, args, request, indexFile);
    return await identify(request, result, parent);
  } finally {
    for (const file of [messageFile, pathsFile]) fs.rmSync(file, { force: true });
  }
}

/**
 * git can fail with the commit made: when stopped in its post-commit hook, or when the disk fills before the index is
 * written. That hook may also amend the commit, or commit on top of it.
 */
async function identify(
  { tree, message }: CheckedRequest,
  result: ProcessResult,
  parent: string | undefined,
): Promise<string> {
  const log = await askGit(tree, ['log', '--first-parent', '--max-count=20', '-z', '--format=%H %B', 'HEAD', '--']);
  const recent = splitRecords(log.stdout);
  const [head] = recent;
  if (head === undefined || (parent && head.startsWith(parent))) throw refusal(result);
  const isSomeoneElses = result.exitCode && !head.includes(message.trim().split('\n')[0]!.trim());
  if (isSomeoneElses) throw refusal(result);
  const announced = /^\[.*? ([0-9a-f]{4,})\] /.exec(result.stdout)?.[1];
  return ((announced && recent.find((commit) => commit.startsWith(announced))) || head).split(' ', 1)[0]!;
}

function refusal(result: ProcessResult): ReforgeError {
  if (result.ending === 'cancelled') return cancelled();
  if (result.ending === 'timed_out') {
    return new ReforgeError(
      'COMMIT_TIMED_OUT',
      `git or a hook ran out of time:\n${outputOf(result)}`,
      'raise fix.test_timeout_seconds',
    );
  }
  return new ReforgeError(
    'COMMIT_REFUSED',
    `git or a hook refused the commit:\n${outputOf(result)}`,
    'mend what it names, then commit again',
  );
}

/**
 * When a hook reformats a file into an `--only` commit, git leaves the old text staged, and the user's next commit would
 * undo the hook's work. A file that was not named, and in which the user has staged something, is left alone.
 */
async function stageWhatHooksChanged(
  { tree, files: named }: CheckedRequest,
  id: string,
  { committed, before, after }: Versions,
): Promise<void> {
  const now = await listIndex(tree);
  const differ = (file: string, one: Listing, other: Listing) => one.get(file)?.oid !== other.get(file)?.oid;
  const stale = [...new Set([...committed.keys(), ...after.keys()])].filter(
    (file) =>
      differ(file, committed, after) &&
      differ(file, now, after) &&
      (named.includes(file) || !differ(file, before, committed)),
  );
  if (stale.length > 0)
    await askGit(tree, ['reset', '--quiet', ...PATHS_FROM_INPUT, id], { input: joinRecords(stale) });
}
