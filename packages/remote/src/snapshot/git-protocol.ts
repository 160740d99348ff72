// Fetches one commit over git's HTTP protocol.
// No git program runs, so the token is in no argument, config or credential helper, and no filter or hook can start.
import fs from 'node:fs';
import { messageOf, ReforgeError, systemErrorCode } from '@reforge/host/internal';
import git, { Errors, type HttpClient } from 'isomorphic-git';
import type { RemoteRepository } from '../repository.ts';
import { encodePath } from '../rest-client.ts';
import { failure, refNotFound, repoNotFound, send, withoutToken } from '../transport.ts';

const FULL_ID = /^[\da-f]{40}$/;
/** However low the limit on snapshots, a list of refs may be this long. */
const REFS_BYTES = 64 * 2 ** 20;

/** The id that the repository's ref stands for; empty if it has no commit. */
export async function findCommit(repo: RemoteRepository, url: string): Promise<string> {
  const { ref = 'HEAD' } = repo.name;
  const refs = await translated(
    repo,
    git.listServerRefs({ http: httpFor(repo), url, protocolVersion: 1, peelTags: true }),
  );
  const names = [ref, `refs/${ref}`, `refs/tags/${ref}`, `refs/heads/${ref}`];
  const found = names.map((name) => refs.find((it) => it.ref === name)).find(Boolean);
  if (found) return found.peeled ?? found.oid;
  if (ref === 'HEAD' && refs.every(({ oid }) => /^0*$/.test(oid))) return '';
  if (FULL_ID.test(ref.toLowerCase())) return ref.toLowerCase();
  if (/^[\da-f]{4,}$/i.test(ref)) {
    // Git's protocol knows no abbreviations.
    const reply = await repo.client.json<{ sha: string }>(`${repo.route}/commits/${encodePath(ref)}`, {
      expect: [404, 409, 422],
    });
    if ('data' in reply && FULL_ID.test(reply.data.sha)) return reply.data.sha;
  }
  throw refNotFound({ ...repo.name, ref });
}

/** Makes `dir` a shallow repository whose HEAD is `commit`, with no files yet. */
export async function fetchCommit(repo: RemoteRepository, url: string, commit: string, dir: string): Promise<void> {
  const { signal, onProgress } = repo.options;
  await git.init({ fs, dir });
  if (!commit) return;
  onProgress?.({ phase: 'downloading', done: 0, total: 1 });
  const fetching = git.fetch({
    ...{ fs, dir, url, http: httpFor(repo), ref: commit, remoteRef: commit, singleBranch: true, depth: 1 },
    onProgress({ loaded, total }) {
      signal?.throwIfAborted();
      if (total) onProgress?.({ phase: 'unpacking', done: loaded, total });
    },
  });
  await translated(repo, fetching);
  await git.writeRef({ fs, dir, ref: 'HEAD', value: commit, force: true });
}

export function tooLarge({ name }: RemoteRepository, limit: string): ReforgeError {
  const remedy = 'clone it and name the clone, or raise REFORGE_SNAPSHOT_MB';
  return new ReforgeError('TOO_LARGE', `a snapshot of ${name.root} would take more than ${limit}`, remedy);
}

function httpFor(repo: RemoteRepository): HttpClient {
  const { settings } = repo.client;
  const error = tooLarge(repo, `${settings.maxSnapshotBytes / 2 ** 20} MB`);
  return {
    async request({ url, method, headers, body: parts }) {
      const chunks: Uint8Array[] = [];
      for await (const chunk of parts ?? []) chunks.push(chunk);
      const body = parts && Buffer.concat(chunks);
      const limit = { bytes: body ? settings.maxSnapshotBytes : REFS_BYTES, error };
      const reply = await send(settings, url, {
        method,
        headers,
        body,
        signal: repo.options.signal,
        scheme: 'Basic',
        limit,
      });
      const { status } = reply;
      // Without a token, GitHub asks for one rather than say that a repository is missing.
      if (status === 404 || (status === 401 && !settings.token)) throw repoNotFound(settings, repo.name);
      if (body && reply.body.subarray(0, 200).includes('not our ref')) throw refNotFound(repo.name);
      if (status !== 200) throw failure(settings, status, reply.body.toString('utf8', 0, 2000));
      const answer = {
        url,
        method,
        statusCode: status,
        statusMessage: 'OK',
        headers: Object.fromEntries(reply.headers),
      };
      return { ...answer, body: inPieces(reply.body) };
    },
  };
}

/** The reader of packets copies what is left of a piece for each one. */
async function* inPieces(bytes: Buffer): AsyncIterableIterator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += 65_536) yield bytes.subarray(at, at + 65_536);
}

/** What isomorphic-git throws is about the server's reply, unless the disk failed. */
export async function translated<Result>(repo: RemoteRepository, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    repo.options.signal?.throwIfAborted();
    if (error instanceof ReforgeError || /^E[A-Z]+$/.test(systemErrorCode(error) ?? '')) throw error;
    // Its own message opens with a paragraph on reporting bugs.
    const said = error instanceof Errors.InternalError ? error.data.message : messageOf(error);
    const cause = withoutToken(repo.client.settings, said).replace(/\s+/g, ' ').slice(0, 200);
    const remedy = 'try again, and check GITHUB_SERVER_URL if it is set';
    throw new ReforgeError('GITHUB_ERROR', `${repo.name.root} could not be fetched (${cause})`, remedy);
  }
}
