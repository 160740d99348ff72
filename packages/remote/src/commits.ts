// A remote repository's commits, and those of one file through its renames.
import type { RemoteRepository } from './repository.ts';

export interface RemoteCommit {
  id: string;
  author: string;
  email: string;
  /** When it was committed, in milliseconds since 1970. */
  time: number;
  subject: string;
  /** What it did to the file in question, where that was looked up. */
  changes: { kind: 'added' | 'renamed'; path: string; from?: string }[];
}

/** Commits, as GitHub lists them. */
export interface RemoteLog {
  /** Newest first. */
  commits: RemoteCommit[];
  /** Why commits are missing, if any are. */
  cut?: string;
}

interface Listed {
  sha: string;
  commit: { message: string; author?: Signature | null; committer?: Signature | null };
  parents?: { sha: string }[];
  files?: { filename: string; status: string; previous_filename?: string }[];
}

interface Signature {
  name?: string;
  email?: string;
  date?: string;
}

const PAGE = 100;
const MAX_COMMITS = 1000;
const MAX_RENAMES = 10;
/** Of 300 files each. */
const MAX_FILE_PAGES = 3;

/** Reads whole pages until it has `wanted` commits. An empty `path` is the whole repository. */
export async function readRemoteLog(repo: RemoteRepository, path = '', wanted = PAGE): Promise<RemoteLog> {
  const commits: RemoteCommit[] = [];
  const cut = () => ({ commits, cut: `only the last ${commits.length} commits were read` });
  let query = { sha: repo.name.ref, path };
  for (let renames = 0; renames <= MAX_RENAMES; renames++) {
    let oldest: Listed | undefined;
    for (let route: string | undefined = `${repo.route}/commits`; route; ) {
      if (commits.length >= Math.min(Math.max(wanted, PAGE), MAX_COMMITS)) return cut();
      const page: Page = await readPage(repo, route, oldest ? {} : { ...query, per_page: String(PAGE) });
      commits.push(...page.data.map(describe));
      oldest = page.data.at(-1) ?? oldest;
      route = page.data[0] && page.next;
    }
    // GitHub's list stops at a rename, and only that commit's own files tell the earlier name.
    const change = oldest && path ? await changeIn(repo, oldest.sha, query.path) : undefined;
    if (change === 'unknown') return { commits, cut: 'its oldest commit is too large to tell whether that renamed it' };
    if (change) commits.at(-1)!.changes.push(change);
    const parent = oldest?.parents?.[0]?.sha;
    if (!change?.from) return { commits };
    query = { sha: parent ?? oldest!.sha, path: change.from };
  }
  return cut();
}

interface Page {
  data: Listed[];
  next?: string | undefined;
}

async function readPage(
  repo: RemoteRepository,
  route: string,
  query: Record<string, string | undefined>,
): Promise<Page> {
  const reply = await repo.client.json<Listed[]>(route, { query, expect: [404, 409, 422] });
  if ('data' in reply) return reply;
  if (reply.status === 409) return { data: [] };
  throw await repo.whyMissing();
}

async function changeIn(repo: RemoteRepository, id: string, path: string) {
  let route: string | undefined = `${repo.route}/commits/${encodeURIComponent(id)}`;
  for (let pages = 0; route; pages++) {
    if (pages === MAX_FILE_PAGES) return 'unknown';
    const reply: { data: Listed; next?: string | undefined } | { status: number } = await repo.client.json<Listed>(
      route,
      { expect: [404, 422] },
    );
    if ('status' in reply) return undefined;
    const file = reply.data.files?.find(({ filename }) => `${filename}/`.startsWith(`${path}/`));
    if (file?.filename === path && file.status === 'renamed')
      return { kind: 'renamed' as const, path, from: file.previous_filename };
    if (file) return file.status === 'added' ? { kind: 'added' as const, path, from: undefined } : undefined;
    route = reply.next;
  }
  return undefined;
}

function describe({ sha, commit: { message, author, committer } }: Listed): RemoteCommit {
  return {
    id: sha,
    author: author?.name ?? 'unknown',
    email: author?.email ?? '',
    time: Date.parse(committer?.date ?? author?.date ?? ''),
    subject: message.split(/\r?\n/, 1)[0]!,
    changes: [],
  };
}
