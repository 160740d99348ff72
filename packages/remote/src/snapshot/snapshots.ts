// Shallow, read-only copies of remote repositories in the cache folder: one for each commit.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  clearTemporaries,
  hashContent,
  messageOf,
  ReforgeError,
  snapshotsFolder,
  systemErrorCode,
  temporaryPath,
} from '@reforge/host/internal';
import { CacheSlot } from '../reply-cache.ts';
import type { RemoteRepository } from '../repository.ts';

/** A read-only copy of one commit's files. */
export interface Snapshot {
  /** A real path. It is a shallow git checkout, with no link in it. */
  folder: string;
  /** Null for an empty repository. */
  commit: string | null;
  /** Links, submodules and files with unsafe names. */
  leftOut: { file: string; reason: string }[];
}

const MAX_KEPT = 10;
/** One that was used more lately than this may still be being read. */
const IN_USE_MS = 3_600_000;
const LEFT_OUT_FILE = 'left-out.json';

/** Calls for one snapshot share its download. */
const downloads = new Map<string, Promise<unknown>>();

/** Within the TTL of the last call, this sends no request. Throws `TOO_LARGE` past `REFORGE_SNAPSHOT_MB`. */
export async function takeSnapshot(repo: RemoteRepository): Promise<Snapshot> {
  const { settings } = repo.client;
  const url = `${settings.serverUrl}/${repo.name.owner}/${repo.name.repo}.git`;
  const commit = await commitOf(repo, url);
  const home = path.join(snapshotsFolder(), hashContent(`${url} ${commit}`).slice(0, 24));
  try {
    const ready = Promise.resolve(downloads.get(home)).then(() =>
      isWhole(home, repo) ? undefined : download(repo, url, commit, home),
    );
    downloads.set(
      home,
      ready.catch(() => undefined),
    );
    await ready;
    attempt(() => fs.utimesSync(home, new Date(), new Date()));
    const leftOut = JSON.parse(fs.readFileSync(path.join(home, LEFT_OUT_FILE), 'utf8'));
    return { folder: fs.realpathSync.native(treeOf(home, repo)), commit: commit || null, leftOut };
  } catch (error) {
    if (error instanceof ReforgeError || !/^E[A-Z]+$/.test(systemErrorCode(error) ?? '')) throw error;
    const problem = `the snapshot cannot be stored (${messageOf(error)})`;
    throw new ReforgeError(
      'CACHE_UNWRITABLE',
      problem,
      'free some space, or point REFORGE_CACHE_DIR at a writable folder',
    );
  }
}

/** Asked for each token apart, so that a snapshot of a private repository is served only to one that may read it. */
async function commitOf(repo: RemoteRepository, url: string): Promise<string> {
  const slot = new CacheSlot(repo.client.settings, url, repo.name.ref ?? '');
  const kept = slot.read();
  if (kept?.isFresh) return kept.body.toString();
  const commit = await (await import('./git-protocol.ts')).findCommit(repo, url);
  slot.write({ body: Buffer.from(commit) });
  return commit;
}

/** The folder appears whole or not at all. */
async function download(repo: RemoteRepository, url: string, commit: string, home: string): Promise<void> {
  const all = path.dirname(home);
  fs.mkdirSync(all, { recursive: true, mode: 0o700 });
  evict(all);
  const draft = temporaryPath(all);
  try {
    const [{ fetchCommit }, { checkOut }] = await Promise.all([import('./git-protocol.ts'), import('./check-out.ts')]);
    const dir = treeOf(draft, repo);
    await fetchCommit(repo, url, commit, dir);
    fs.writeFileSync(path.join(draft, LEFT_OUT_FILE), JSON.stringify(commit ? await checkOut(repo, commit, dir) : []));
    // Another process may have been quicker.
    if (isWhole(home, repo)) return;
    fs.rmSync(home, { recursive: true, force: true });
    fs.renameSync(draft, home);
  } catch (error) {
    if (!isWhole(home, repo)) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Analysis names a repository after its folder. */
function treeOf(home: string, { name }: RemoteRepository): string {
  return path.join(home, 'tree', name.repo);
}

function isWhole(home: string, repo: RemoteRepository): boolean {
  return fs.existsSync(path.join(home, LEFT_OUT_FILE)) && fs.existsSync(path.join(treeOf(home, repo), '.git', 'HEAD'));
}

function evict(all: string): void {
  clearTemporaries(all);
  const homes = fs
    .readdirSync(all)
    .filter((name) => /^[\da-f]+$/.test(name))
    .map((name) => path.join(all, name));
  const idle = homes.map((home) => ({ home, ms: Date.now() - (attempt(() => fs.statSync(home).mtimeMs) ?? 0) }));
  for (const { home, ms } of idle.sort((a, b) => a.ms - b.ms).slice(MAX_KEPT - 1)) {
    if (ms < IN_USE_MS) continue;
    // Moved aside first, so that no call finds a half of it.
    const doomed = temporaryPath(all);
    attempt(() => fs.renameSync(home, doomed));
    attempt(() => fs.rmSync(doomed, { recursive: true, force: true }));
  }
}
