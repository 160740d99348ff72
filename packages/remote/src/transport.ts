// The one place that touches the network, and the only one that sends the token.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, ReforgeError } from '@reforge/host/internal';
import type { Settings } from './settings.ts';

export interface Exchange {
  method?: string | undefined;
  headers?: Record<string, string> | undefined;
  body?: Uint8Array | undefined;
  signal?: AbortSignal | undefined;
  /** Git's endpoints take the token as a password. */
  scheme: 'Bearer' | 'Basic';
  /** A longer body is not read to its end, and `error` is thrown. */
  limit: { bytes: number; error: ReforgeError };
}

export interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
}

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const SILENCE_MS = 30_000;
const MAX_WAIT_MS = 5000;
/** What GitHub asks for after a secondary limit that names no time. */
const DEFAULT_WAIT_MS = 60_000;

/** Throws `RATE_LIMITED`, or `GITHUB_ERROR` if no reply came. Any other status is the caller's to judge. */
export async function send(settings: Settings, url: string, exchange: Exchange): Promise<Reply> {
  for (let hasWaited = false; ; hasWaited = true) {
    const reply = await follow(settings, new URL(url), exchange);
    const limit = limitIn(reply);
    if (!limit) return reply;
    const wait = limit.until - Date.now();
    if (hasWaited || limit.isPrimary || wait > MAX_WAIT_MS) throw rateLimited(settings, limit);
    await sleep(Math.max(wait, 0), undefined, { signal: exchange.signal });
  }
}

/** For a reply that is neither a success nor one that the caller knows. */
export function failure(settings: Settings, status: number, message: string): ReforgeError {
  const said = withoutToken(settings, message).replace(/\s+/g, ' ').trim().slice(0, 200);
  const { token, tokenVariable } = settings;
  const access = token ? `check that ${tokenVariable} is valid and may read the repository` : `set ${tokenVariable}`;
  const remedy = status === 401 || status === 403 ? access : status >= 500 ? 'try again later' : 'check the arguments';
  return new ReforgeError('GITHUB_ERROR', `GitHub answered ${status}${said && ` (${said})`}`, remedy);
}

export function repoNotFound({ token, tokenVariable }: Settings, { owner, repo }: { owner: string; repo: string }) {
  const remedy = `check the name; if it is private, ${token ? `let ${tokenVariable} read it` : `set ${tokenVariable}`}`;
  return new ReforgeError('REPO_NOT_FOUND', `${owner}/${repo} does not exist, or is private`, remedy);
}

export function refNotFound({ owner, repo, ref }: { owner: string; repo: string; ref?: string }): ReforgeError {
  const problem = `${owner}/${repo} has no branch, tag or commit "${ref}"`;
  return new ReforgeError('REF_NOT_FOUND', problem, 'check it, or leave it out for the default branch');
}

/** A server or a proxy may quote the request in an error. */
export function withoutToken({ token }: Settings, text: string): string {
  return token ? text.replaceAll(token, '***').replaceAll(asPassword(token), '***') : text;
}

/** Redirects are followed here, so that each hop gets the token only if it is one of the two configured origins. */
async function follow(settings: Settings, start: URL, exchange: Exchange): Promise<Reply> {
  const { token, apiUrl, serverUrl } = settings;
  const trusted = [apiUrl, serverUrl].map((it) => new URL(it).origin);
  let url = start;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const credential = token && `${exchange.scheme} ${exchange.scheme === 'Basic' ? asPassword(token) : token}`;
    const headers = { ...exchange.headers };
    if (credential && trusted.includes(url.origin)) headers.authorization = credential;
    const reply = await once(settings, url, { ...exchange, headers });
    const location = reply.headers.get('location');
    if (!REDIRECTS.includes(reply.status) || !location) return reply;
    const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
    if (!next || ![start.protocol, 'https:'].includes(next.protocol)) break;
    url = next;
  }
  throw new ReforgeError('GITHUB_ERROR', `${start.host} redirects in a loop, or to an unsafe URL`, 'check the host');
}

async function once(settings: Settings, url: URL, { method, headers, body, signal, limit }: Exchange): Promise<Reply> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error(`silent for ${SILENCE_MS / 1000} s`)), SILENCE_MS);
  try {
    const stop = AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]);
    const response = await fetch(url, { method, headers, body, redirect: 'manual', signal: stop });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      timer.refresh();
      size += chunk.length;
      if (size > limit.bytes) throw limit.error;
      chunks.push(chunk);
    }
    return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ReforgeError) throw error;
    const cause = withoutToken(settings, messageOf((error as Error).cause ?? error) || messageOf(error));
    const remedy = 'check the network, and GITHUB_API_URL and GITHUB_SERVER_URL if they are set';
    throw new ReforgeError('GITHUB_ERROR', `${url.host} did not answer (${cause})`, remedy);
  } finally {
    clearTimeout(timer);
  }
}

interface Limit {
  isPrimary: boolean;
  until: number;
}

/** A 403 is also how GitHub refuses access, so only the headers or the message tell. */
function limitIn({ status, headers, body }: Reply): Limit | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = headers.get('retry-after');
  const retryAt = after === null ? Number.NaN : Date.now() + Number(after) * 1000 || Date.parse(after);
  const otherwise = Date.now() + DEFAULT_WAIT_MS;
  if (headers.get('x-ratelimit-remaining') === '0')
    return { isPrimary: true, until: Number(headers.get('x-ratelimit-reset')) * 1000 || retryAt || otherwise };
  const isSecondary = after !== null || status === 429 || /rate limit/i.test(body.toString('utf8', 0, 1000));
  return isSecondary ? { isPrimary: false, until: retryAt || otherwise } : undefined;
}

function rateLimited({ token, tokenVariable }: Settings, { isPrimary, until }: Limit): ReforgeError {
  const time = new Date(until).toJSON()?.replace(/\.\d+/, '') ?? 'an unknown time';
  return new ReforgeError(
    'RATE_LIMITED',
    `GitHub's ${isPrimary ? '' : 'secondary '}rate limit is reached, and resets at ${time}`,
    `wait until then, or ${token ? `put another account's token in ${tokenVariable}` : `set ${tokenVariable} for a higher limit`}`,
  );
}

function asPassword(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString('base64');
}
