// Commits without a git program. isomorphic-git stores the objects; its own `add` and `commit` are not safe to use.
import type fs from 'node:fs';
import path from 'node:path';
import git from 'isomorphic-git';
import { branchExists, branchNotFound, changedMeanwhile, fileIgnored, nothingToCommit } from '../commit/errors.ts';
import { replaceIndex, snapshotIndex } from '../commit/git-lock.ts';
import { byPath, checkNamedFiles, replacedStaging } from '../commit/named-files.ts';
import type { CheckedRequest, MadeCommit } from '../commit/request.ts';
import { lstatIfPresent, readFromDisk } from '../disk.ts';
import { type GitConfig, isOn, readGitConfig } from './git-config.ts';
import { formatIdentity, identityOf } from './identity.ts';
import { ignoresFile } from './ignore-rules.ts';
import { formatIndex, type IndexEntry, newIndexEntry, readIndexFile } from './index-file.ts';
import { clashingBranch, moveHead, readBranch } from './refs.ts';
import { needsGit, refuseToCommit, refuseToStore, refuseUnreadable } from './refusals.ts';
import { openRepository, type Repository, readHead } from './repository.ts';
import { editTree, findEntry, type TreeEntry } from './trees.ts';

export async function commitEmbedded(request: CheckedRequest): Promise<MadeCommit> {
  const { tree, files } = request;
  const config = readGitConfig(tree);
  refuseUnreadable(tree, config);
  const snapshot = snapshotIndex(tree);
  const index = readIndexFile(tree);
  refuseToCommit(request, config, index);
  const [author, committer] = [identityOf('author', config), identityOf('committer', config)];
  const { head, parent, ref } = chooseBranch(request);

  const repository = openRepository(tree);
  const base = parent && (await git.readCommit({ ...repository, oid: parent })).commit.tree;
  const { changes, staged, restaged } = await storeFiles({ request, config, repository, base, entries: index.entries });
  if (changes.size === 0) throw nothingToCommit();
  const message = tidyMessage(request.message);
  const fields = {
    tree: await editTree(repository, base, changes),
    parent: parent ? [parent] : [],
    author,
    committer,
    message,
  };
  const commit = await git.writeCommit({ ...repository, commit: fields });

  // Nothing refers to the new objects until here, and from here to the end nothing waits.
  const named = new Set(files);
  const bytes = formatIndex([...index.entries.filter((entry) => !named.has(entry.path)), ...staged]);
  const logEntry = `${formatIdentity(committer)}\tcommit: ${message.split('\n')[0]}`;
  const move = () => moveHead(tree, { head, parent, ref, commit, logEntry });
  if (!replaceIndex(tree, snapshot, { ...snapshot, bytes }, move)) throw changedMeanwhile('the index');
  return { id: commit, branch: ref?.slice(BRANCHES.length), files: [...changes.keys()], restaged };
}

const BRANCHES = 'refs/heads/';
const [FILE, EXECUTABLE, LINK] = [0o100644, 0o100755, 0o120000];

function chooseBranch({ tree, branch, createBranch }: CheckedRequest) {
  const head = readHead(tree);
  const attached = head.startsWith(BRANCHES) && !head.includes('..');
  if (!attached && !/^[0-9a-f]{40}$/.test(head)) throw needsGit('a HEAD that is neither a branch nor a commit');
  const parent = attached ? readBranch(tree, head) : head;
  const ref = BRANCHES + branch;
  if (branch === undefined || ref === head) return { head, parent, ref: attached ? head : undefined };
  if (!createBranch) throw readBranch(tree, ref) ? needsGit('switching to an existing branch') : branchNotFound(branch);
  const taken = readBranch(tree, ref) ? ref : clashingBranch(tree, ref);
  if (taken) throw branchExists(taken.slice(BRANCHES.length));
  return { head, parent, ref };
}

interface Sources {
  request: CheckedRequest;
  config: GitConfig;
  repository: Repository;
  /** The parent's tree. */
  base: string | undefined;
  entries: IndexEntry[];
}

/** Writes the named files' blobs. Returns how they differ from the parent, and their new index entries. */
async function storeFiles({ request, config, repository, base, entries }: Sources) {
  const found = await Promise.all(request.files.map((file) => findEntry(repository, base, file)));
  const committed = byPath(found.filter((entry) => entry !== undefined));
  const indexed = byPath(entries);
  refuseIgnored(request, config, checkNamedFiles(request, indexed, committed));
  const changes = new Map<string, TreeEntry | undefined>();
  const staged: IndexEntry[] = [];
  for (const file of request.files) {
    const absolute = path.join(request.tree.top, file);
    // Taken before the read, so that git will notice an edit made during it.
    const stats = lstatIfPresent(absolute);
    const onDisk = readFromDisk(absolute);
    const content = request.contents ? (request.contents.get(file) ?? undefined) : onDisk;
    const old = committed.get(file);
    refuseToStore(request.tree, config, { file, content, entry: indexed.get(file) });
    if (!content) {
      if (old) changes.set(file, undefined);
      continue;
    }
    const modeAfter = (entry: { mode: number } | undefined) =>
      (request.contents && old?.mode) || modeOf(stats, entry, config);
    const stored = { oid: await git.writeBlob({ ...repository, blob: content }), mode: modeAfter(old) };
    if (stored.oid !== old?.oid || stored.mode !== old.mode) changes.set(file, stored);
    staged.push(
      newIndexEntry(
        file,
        { ...stored, mode: modeAfter(indexed.get(file)) },
        onDisk?.equals(content) ? stats : undefined,
      ),
    );
  }
  const restaged = replacedStaging(request.files, { committed, before: indexed, after: byPath(staged) });
  return { changes, staged, restaged };
}

function refuseIgnored({ tree }: CheckedRequest, config: GitConfig, files: string[]): void {
  for (const file of files) if (ignoresFile(tree, file, config)) throw fileIgnored(file);
}

/** Where the file system has no links or no executable bit, git keeps the mode that it had. */
function modeOf(stats: fs.Stats | undefined, old: { mode: number } | undefined, config: GitConfig): number {
  const trusts = (setting: string) => isOn(config.get(setting) ?? 'true');
  if (stats?.isSymbolicLink() || (old?.mode === LINK && !trusts('core.symlinks'))) return LINK;
  const executable = trusts('core.filemode') ? ((stats?.mode ?? 0) & 0o100) !== 0 : old?.mode === EXECUTABLE;
  return executable ? EXECUTABLE : FILE;
}

/** As `git commit --cleanup=whitespace` does. */
function tidyMessage(message: string): string {
  const lines = message.split('\n').map((line) => line.trimEnd());
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\n+/, '')
    .trimEnd()}\n`;
}
