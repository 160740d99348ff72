// GET requests to GitHub's REST API through Octokit: one at a time, and cached.
import type { Octokit } from '@octokit/core';
import { attempt, ReforgeError } from '@reforge/host/internal';
import { CacheSlot, type Kept } from './reply-cache.ts';
import type { Settings } from './settings.ts';
import { failure, send } from './transport.ts';

/** A status that the caller said it could make sense of. */
export interface Refusal {
  status: number;
  message: string;
}

export interface RequestOptions {
  query?: Record<string, string | undefined>;
  /** What follows `application/vnd.github` in the media type. */
  media?: '' | '.object' | '.raw' | '.text-match';
  /** Statuses to return as a `Refusal`. Any other is thrown. */
  expect?: readonly number[];
}

export const MAX_REPLY_BYTES = 32 * 2 ** 20;
const API_VERSION = '2022-11-28';
const QUIET = { debug() {}, info() {}, warn() {}, error() {} };

/** GitHub counts concurrent requests against its secondary limit. */
let queue: Promise<unknown> = Promise.resolve();

export class RestClient {
  readonly settings: Settings;
  readonly #signal: AbortSignal | undefined;
  #octokit: Octokit | undefined;

  constructor(settings: Settings, signal?: AbortSignal) {
    this.settings = settings;
    this.#signal = signal;
  }

  async json<Data>(
    route: string,
    options?: RequestOptions,
  ): Promise<{ data: Data; next?: string | undefined } | Refusal> {
    const reply = await this.bytes(route, options);
    if ('status' in reply) return reply;
    const data = attempt(() => JSON.parse(reply.body.toString()));
    if (typeof data === 'object' && data !== null) return { data, next: reply.next };
    throw new ReforgeError('GITHUB_ERROR', `${this.settings.apiUrl} did not answer in JSON`, 'check GITHUB_API_URL');
  }

  /** `route` is an encoded path, or the `next` of an earlier reply. */
  bytes(route: string, { query = {}, media = '', expect = [] }: RequestOptions = {}): Promise<Kept | Refusal> {
    const pairs = Object.entries(query).flatMap(([key, value]) => (value ? `${key}=${encodeURIComponent(value)}` : []));
    const url = (route.startsWith('/') ? this.settings.apiUrl : '') + route + (pairs[0] ? `?${pairs.join('&')}` : '');
    const reply = queue.then(() => this.#get(url, `application/vnd.github${media}+json`, expect));
    queue = reply.catch(() => undefined);
    return reply;
  }

  async #get(url: string, accept: string, expect: readonly number[]): Promise<Kept | Refusal> {
    this.#signal?.throwIfAborted();
    const slot = new CacheSlot(this.settings, url, accept);
    const kept = slot.read();
    if (kept?.isFresh) return kept;
    this.#octokit ??= await this.#connect();
    const headers = { accept, 'x-github-api-version': API_VERSION, ...(kept?.etag && { 'if-none-match': kept.etag }) };
    let reply: Kept;
    try {
      const response = await this.#octokit.request({ method: 'GET', url, headers });
      const next = /<([^>]+)>;\s*rel="next"/.exec(response.headers.link ?? '')?.[1];
      reply = { body: Buffer.from(await new Response(response.data).arrayBuffer()), etag: response.headers.etag, next };
    } catch (error) {
      this.#signal?.throwIfAborted();
      const { cause, status, response } = error as { cause?: unknown; status: number; response?: { data?: unknown } };
      if (!response) throw cause ?? error;
      if (status !== 304 || !kept) {
        const message = String((response.data as Partial<Refusal> | undefined)?.message ?? '');
        if (expect.includes(status)) return { status, message };
        throw failure(this.settings, status, message);
      }
      reply = kept;
    }
    slot.write(reply);
    return reply;
  }

  /** Octokit never holds the token, so none of its errors can. */
  async #connect(): Promise<Octokit> {
    const { Octokit } = await import('@octokit/core');
    const error = new ReforgeError(
      'TOO_LARGE',
      `GitHub's reply is over ${MAX_REPLY_BYTES / 2 ** 20} MB`,
      'use a clone',
    );
    const fetch = async (url: string, init: { headers: Record<string, string> }) => {
      const limit = { bytes: MAX_REPLY_BYTES, error };
      const exchange = { headers: init.headers, signal: this.#signal, scheme: 'Bearer', limit } as const;
      const { status, headers, body } = await send(this.settings, url, exchange);
      return new Response(body.length > 0 ? body : null, { status, headers });
    };
    const request = { fetch, log: QUIET, parseSuccessResponseBody: false };
    return new Octokit({ baseUrl: this.settings.apiUrl, userAgent: 'reforge', log: QUIET, request });
  }
}

/** Keeps the slashes. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}
