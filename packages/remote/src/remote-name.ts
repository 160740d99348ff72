// The ways to name a repository on GitHub.
import { attempt, ReforgeError } from '@reforge/host/internal';
import { PUBLIC_SERVER } from './settings.ts';

export interface RemoteName {
  owner: string;
  repo: string;
  /** A branch, a tag or a commit; absent for the default branch. */
  ref?: string;
  /** `github:owner/name[@ref]`. */
  root: string;
  /** Where what is read is not quite what was named. */
  warnings: string[];
}

const SHORT_NAME = /^github:([^/@]+)\/([^/@]+?)(?:\.git)?\/?(?:@(.+))?$/i;
const URL_PATH = /^\/([^/]+)\/([^/]+?)(?:\.git)?(?:\/(tree|blob|commits?|releases\/tag)\/(.+?)|\/.*)?\/?$/;
const PART = /^(?!\.\.?$)[\w.-]{1,100}$/;
/** What `git check-ref-format` refuses. */
const BAD_REF = /[\p{Cc}\s~^:?*[\\]|\.\.|@\{|(?:^|\/)[./]|[./]$|^-/u;
const USAGE = 'write github:owner/name, github:owner/name@ref or the URL of the repository';

/** Errors never quote `text`, since a URL may hold a password. */
export function parseRemoteName(text: string, serverUrl: string): RemoteName {
  const warnings: string[] = [];
  const [owner = '', repo = '', ref] = /^github:/i.test(text)
    ? (SHORT_NAME.exec(text.trim())?.slice(1) ?? [])
    : partsOfUrl(text, serverUrl, warnings);
  if (!PART.test(owner) || !PART.test(repo)) throw new ReforgeError('BAD_REMOTE', 'that names no repository', USAGE);
  if (ref && BAD_REF.test(ref)) throw new ReforgeError('BAD_REMOTE', 'that names no branch, tag or commit', USAGE);
  return { owner, repo, ...(ref && { ref }), root: `github:${owner}/${repo}${ref ? `@${ref}` : ''}`, warnings };
}

function partsOfUrl(text: string, serverUrl: string, warnings: string[]): (string | undefined)[] {
  const url = attempt(() => new URL(text.replace(/^git@([^:/]+):/, 'ssh://$1/')));
  if (!url) return [];
  const server = new URL(serverUrl);
  const host = url.hostname.toLowerCase().replace(/^www\./, '');
  if (host !== server.hostname) {
    if (host !== new URL(PUBLIC_SERVER).hostname) {
      const remedy = 'clone it and name the clone, or set GITHUB_SERVER_URL if that is a GitHub Enterprise host';
      throw new ReforgeError('ROOT_NOT_LOCAL', `${host || 'the URL'} is not ${server.host}`, remedy);
    }
    warnings.push(`this is the repository of that name on ${server.host}, the configured host, not on ${host}`);
  }
  const [, owner, repo, page, rest] = URL_PATH.exec(attempt(() => decodeURIComponent(url.pathname)) ?? '') ?? [];
  // A URL does not tell where the ref ends and a path begins; but beside `main` there can be no `main/x`.
  const first = rest?.split('/')[0];
  const ref = page === 'blob' || /^(?:main|master|HEAD|[\da-f]{40})$/.test(first ?? '') ? first : rest;
  if (ref !== rest) warnings.push('paths start at the top of the repository, not at the path in the URL');
  return [owner, repo, ref];
}
