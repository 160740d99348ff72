// GitHub's code search, which finds files but gives no lines.
import type { RemoteRepository } from './repository.ts';

/** The files that a code search found. */
export interface FoundFiles {
  /** Best first. */
  paths: string[];
  total: number;
  /** False if GitHub gave up before it had searched everything. */
  isComplete: boolean;
}

interface Found {
  total_count: number;
  incomplete_results: boolean;
  items: { path: string }[];
}

/** The query goes between quotes, for which GitHub has no escape; and it ignores punctuation. */
const SEARCHABLE = /^(?=.*[\p{L}\p{N}])[^"\\\p{Cc}\p{Surrogate}]{1,250}$/u;
const PLAIN_FOLDER = /^[\w/-]*$/;

/** `unable` says why this search cannot be left to GitHub. */
export async function searchRemoteFiles(
  repo: RemoteRepository,
  { query, path = '', count }: { query: string; path?: string | undefined; count: number },
): Promise<FoundFiles | { unable: string }> {
  const { token, tokenVariable } = repo.client.settings;
  const folder = repo.locate(path);
  if (!token) return { unable: `needs ${tokenVariable}` };
  if (!SEARCHABLE.test(query)) return { unable: 'cannot take this query' };
  if (!PLAIN_FOLDER.test(folder)) return { unable: 'takes only a folder as path' };
  // Unlike other routes, a search is not redirected after a rename.
  const { full_name, default_branch } = await repo.facts();
  if ((repo.name.ref ?? default_branch) !== default_branch) return { unable: 'covers only the default branch' };
  const q = `"${query}" repo:${full_name}${folder && ` path:${folder}`}`;
  const reply = await repo.client.json<Found>('/search/code', { query: { q, per_page: String(count) }, expect: [422] });
  if ('status' in reply) return { unable: 'refused this query' };
  const { items, total_count: total, incomplete_results } = reply.data;
  return { paths: items.slice(0, count).map((it) => it.path), total, isComplete: !incomplete_results };
}
