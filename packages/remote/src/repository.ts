// One repository on GitHub, at one ref: what GitHub says of it, and the contents of its files.

import { posix } from 'node:path';
import { checkArguments, is } from '@reforge/host/arguments';
import { type CallControl, ReforgeError } from '@reforge/host/internal';
import { parseRemoteName, type RemoteName } from './remote-name.ts';
import { encodePath, MAX_REPLY_BYTES, type Refusal, RestClient } from './rest-client.ts';
import { readSettings } from './settings.ts';
import { failure, refNotFound, repoNotFound } from './transport.ts';

/** Where the settings come from, and how to cancel. */
export interface RemoteOptions extends CallControl {
  /** Where the token, the URLs and the limits are read. Default: this process's. */
  env?: NodeJS.ProcessEnv | undefined;
}

/** The fields of GitHub's own reply that are used. */
export interface RepoFacts {
  /** Its present name, if it was renamed. */
  full_name: string;
  description?: string | null;
  html_url?: string;
  homepage?: string | null;
  default_branch: string;
  license?: { spdx_id?: string | null } | null;
  topics?: string[];
  archived?: boolean;
  private?: boolean;
  parent?: { full_name: string };
  stargazers_count?: number;
  forks_count?: number;
  open_issues_count?: number;
  created_at?: string;
  pushed_at?: string | null;
}

interface Contents {
  type?: string;
  size?: number;
  encoding?: string;
  content?: string;
}

/** Making one sends no request. */
export class RemoteRepository {
  readonly name: RemoteName;
  readonly client: RestClient;
  readonly options: RemoteOptions;
  /** The start of its routes. */
  readonly route: string;

  /** Throws `BAD_REMOTE`, or `ROOT_NOT_LOCAL` for the URL of another host. */
  constructor(name: string, options: RemoteOptions = {}) {
    checkArguments({ name: is.text, options: is.options({ env: is.object(), signal: is.signal }) }, [name, options]);
    const settings = readSettings(options.env);
    this.name = parseRemoteName(name, settings.serverUrl);
    this.client = new RestClient(settings, options.signal);
    this.options = options;
    this.route = `/repos/${this.name.owner}/${this.name.repo}`;
  }

  async facts(): Promise<RepoFacts> {
    const reply = await this.client.json<RepoFacts>(this.route, { expect: [404] });
    if ('status' in reply) throw repoNotFound(this.client.settings, this.name);
    return reply.data;
  }

  /** A caller's path, from the top of the repository. In a URL, `..` would lead to another route. */
  locate(path: string): string {
    if (/\0|\p{Surrogate}/u.test(path)) throw new ReforgeError('BAD_PATH', 'the path is not text', 'correct it');
    const located = posix.join('.', path.replaceAll('\\', '/')).replace(/\/$/, '');
    if (/^\.\.(?:\/|$)/.test(located)) {
      throw new ReforgeError('OUTSIDE_ROOT', `${path} lies outside ${this.name.root}`, 'name a path inside the root');
    }
    return located === '.' ? '' : located;
  }

  /** Throws `FILE_NOT_FOUND`, `NOT_A_FILE` or `TOO_LARGE`. */
  async readFile(path: string): Promise<Buffer> {
    const file = this.locate(path);
    const route = `${this.route}/contents/${encodePath(file)}`;
    const query = { ref: this.name.ref };
    const reply = await this.client.json<Contents>(route, { query, media: '.object', expect: [403, 404, 409] });
    const tooLarge = new ReforgeError('TOO_LARGE', `${file} is over ${MAX_REPLY_BYTES / 2 ** 20} MB`, 'use a clone');
    if ('data' in reply) {
      const { size = 0, encoding, content, type = encoding ? 'file' : 'dir' } = reply.data;
      const kind = type === 'dir' ? 'folder' : type;
      if (type !== 'file') throw new ReforgeError('NOT_A_FILE', `${file || '.'} is a ${kind}`, 'name a source file');
      if (encoding === 'base64' && (content || size === 0)) return Buffer.from(content ?? '', 'base64');
      if (size > MAX_REPLY_BYTES) throw tooLarge;
    } else if (!isTooLarge(reply)) {
      throw await this.#whyUnread(file, reply);
    }
    // Above 1 MB, only this media type has the bytes.
    const raw = await this.client.bytes(route, { query, media: '.raw', expect: [403, 404] });
    if ('body' in raw) return raw.body;
    throw isTooLarge(raw) ? tooLarge : await this.#whyUnread(file, raw);
  }

  /** GitHub answers 404 alike for a missing repository and a missing ref. */
  async whyMissing(): Promise<ReforgeError> {
    const { default_branch } = await this.facts();
    return refNotFound({ ref: default_branch, ...this.name });
  }

  async #whyUnread(file: string, { status, message }: Refusal): Promise<ReforgeError> {
    if (status === 403) return failure(this.client.settings, status, message);
    const missingRef = await this.whyMissing();
    if (/no commit found/i.test(message)) return missingRef;
    return new ReforgeError('FILE_NOT_FOUND', `${file} does not exist in ${this.name.root}`, 'check the path');
  }
}

function isTooLarge({ status, message }: Refusal): boolean {
  return status === 403 && /too.large|up to \d+ MB/i.test(message);
}
