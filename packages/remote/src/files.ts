// A remote repository's list of files, and a reader of them that spares the rate limit.
import { ReforgeError } from '@reforge/host/internal';
import type { RemoteRepository } from './repository.ts';
import { encodePath } from './rest-client.ts';

/** A remote repository's paths, and a way to read them. */
export interface RemoteFiles {
  root: string;
  /** Sorted. */
  paths: string[];
  /** Submodules, and folders that were not listed. */
  skipped: { file: string; reason: string }[];
  locate(path: string): string;
  sizeOf(path: string): number;
  read(path: string): Promise<Uint8Array | { reason: string }>;
}

interface Tree {
  tree?: { path: string; type: 'blob' | 'tree' | 'commit'; sha: string; size?: number }[];
  truncated?: boolean;
}

/** Requests for subtrees and contents in one call. An hour allows 60 without a token, and 5,000 with. */
const ALLOWANCE = { anonymous: 40, withToken: 500 };
const UNREADABLE = ['FILE_NOT_FOUND', 'NOT_A_FILE', 'TOO_LARGE'];

/** With `within`, a tree that is too large for one reply is walked only towards and below that folder. */
export async function listRemoteFiles(repo: RemoteRepository, within = ''): Promise<RemoteFiles> {
  const { token, tokenVariable } = repo.client.settings;
  const allowance = token ? ALLOWANCE.withToken : ALLOWANCE.anonymous;
  const spent = `one call makes at most ${allowance} requests; ${token ? 'use a clone' : `set ${tokenVariable}`}`;
  let requests = 0;
  const sizes = new Map<string, number>();
  const skipped: RemoteFiles['skipped'] = [];
  const folders = [{ prefix: '', id: repo.name.ref ?? (await repo.facts()).default_branch }];
  for (const { prefix, id } of folders) {
    if (!prefix.startsWith(within) && !`${within}/`.startsWith(prefix)) continue;
    if (requests++ >= allowance) {
      skipped.push({ file: prefix.slice(0, -1), reason: `it was not listed: ${spent}` });
      continue;
    }
    const whole = await readTree(repo, id, true);
    if (whole.truncated) requests++;
    const { tree = [], truncated } = whole.truncated ? await readTree(repo, id, false) : whole;
    if (truncated) skipped.push({ file: prefix.slice(0, -1) || '.', reason: 'GitHub lists only a part of it' });
    for (const { path, type, sha, size = 0 } of tree) {
      if (/(?:^|\/)node_modules(?:\/|$)/.test(path)) continue;
      if (type === 'blob') sizes.set(prefix + path, size);
      else if (type === 'commit') skipped.push({ file: prefix + path, reason: 'it is a submodule' });
      else if (whole.truncated) folders.push({ prefix: `${prefix}${path}/`, id: sha });
    }
  }
  return {
    root: repo.name.root,
    paths: [...sizes.keys()].sort(),
    skipped,
    locate: (path) => repo.locate(path),
    sizeOf: (path) => sizes.get(path) ?? 0,
    async read(path) {
      if (requests++ >= allowance) return { reason: `it was not read: ${spent}` };
      try {
        return await repo.readFile(path);
      } catch (error) {
        if (error instanceof ReforgeError && UNREADABLE.includes(error.code)) return { reason: error.problem };
        throw error;
      }
    },
  };
}

async function readTree(repo: RemoteRepository, id: string, isRecursive: boolean): Promise<Tree> {
  const options = { query: { recursive: isRecursive ? '1' : undefined }, expect: [404, 409, 422] };
  const reply = await repo.client.json<Tree>(`${repo.route}/git/trees/${encodePath(id)}`, options);
  if ('data' in reply) return reply.data;
  // An empty repository answers 409.
  if (reply.status === 409) return {};
  throw await repo.whyMissing();
}
