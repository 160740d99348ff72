// The first questions about a repository, answered from GitHub's API.
import * as analysis from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { listRemoteFiles, type RemoteRepository, readRemoteLog } from '@reforge/remote/internal';

/** A profile, with what GitHub knows of the repository. */
export interface RemoteProfile extends analysis.RepoProfile {
  url?: string;
  homepage?: string;
  default_branch: string;
  topics?: string[];
  stars?: number;
  forks?: number;
  /** Pull requests count too. */
  open_issues?: number;
  archived: boolean;
  private?: boolean;
  fork_of?: string;
  created_at?: string;
  /** To any branch. */
  pushed_at?: string;
}

export async function profileOf(repo: RemoteRepository): Promise<RemoteProfile> {
  const facts = await repo.facts();
  const { full_name: name, description, archived = false, default_branch, created_at, topics } = facts;
  // GitHub's licence is that of the default branch, and a project may have changed it.
  const id = repo.name.ref ? undefined : facts.license?.spdx_id;
  const host = { name, description, archived, license: id === 'NOASSERTION' ? undefined : id };
  return {
    ...(await analysis.describeRepo(await listRemoteFiles(repo), await readRemoteLog(repo), host)),
    url: facts.html_url,
    homepage: facts.homepage || undefined,
    default_branch,
    topics,
    stars: facts.stargazers_count,
    forks: facts.forks_count,
    open_issues: facts.open_issues_count,
    archived,
    private: facts.private,
    fork_of: facts.parent?.full_name,
    created_at,
    pushed_at: facts.pushed_at ?? undefined,
  };
}

export async function treeOf(
  repo: RemoteRepository,
  options: analysis.OwnOptions<analysis.TreeOptions> = {},
): Promise<analysis.TreeListing> {
  return analysis.listTree(await listRemoteFiles(repo, repo.locate(options.path ?? '')), options);
}

export async function dependenciesOf(repo: RemoteRepository): Promise<analysis.DependencyList> {
  return analysis.listDependencies(await listRemoteFiles(repo));
}

export async function historyOf(repo: RemoteRepository, options: analysis.OwnOptions<analysis.FileHistoryOptions>) {
  const { root } = repo.name;
  const file = repo.locate(options.file);
  const log = await readRemoteLog(repo, file, options.limit);
  if (file && log.commits.length === 0) {
    throw new ReforgeError('FILE_NOT_FOUND', `no commit of ${root} has ${file}`, 'check the path');
  }
  return analysis.describeHistory(root, file, log, options.limit);
}
