// The secrets of one root. Whatever shows a file, a program's output or a reply passes it through here.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, ReforgeError } from '../errors.ts';
import { insideGit, isGitData } from '../git-data.ts';
import { searchableText } from '../text.ts';
import {
  hideSecretForms,
  isCredential,
  isPlaceholder,
  looksRandom,
  namesCredential,
  URL_LOGIN,
} from './credentials.ts';
import { holdsSecrets, isJournalData, isTemplate, type Secrecy, secrecyOf } from './files.ts';
import { findSecretFiles } from './find.ts';
import { hideAs } from './hide.ts';
import { masker, SHORTEST_VALUE } from './mask.ts';
import { valuesIn } from './values.ts';

/** Hides the values of the root's files of secrets in what a program printed: tests, a build, a hook or a log. */
export function maskSecrets(root: string, text: string): string {
  return secretMasker(root)(text);
}

/** `maskSecrets` for many texts: the files are read once, now. */
export function secretMasker(root: string): (text: string) => string {
  const { credentials, others } = readSecrets(root);
  const mask = masker([...credentials, ...others]);
  return (text) => hideSecretForms(mask(text));
}

/**
 * Hides the root's credentials in every text of a reply. Values that could also be words of the code, such as a
 * project's name, stay; so do paths and symbols, which the caller passes back.
 */
export function maskReply<Reply>(root: string, reply: Reply): Reply {
  const { credentials } = readSecrets(root);
  if (credentials.length === 0) return reply;
  const mask = masker(credentials);
  const json = JSON.stringify(reply);
  if (mask(json) === json) return reply;
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return mask(value);
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, PASSED_BACK.has(key) ? it : visit(it)]));
  };
  return visit(reply) as Reply;
}

/**
 * What may be shown of a file that a caller named. `file` is absolute or from the root, and is judged under every name
 * that it has: as written, with links followed, and as a file of secrets that is a link to it. Throws for git's data.
 */
export function textToShow(root: string, file: string, text: string): string {
  const names = namesOf(root, file);
  if (names.some(isGitData)) throw insideGit(file, 'ask git, or file_history');
  if (names.some(isJournalData)) {
    throw new ReforgeError('BAD_PATH', `${file} lies in Reforge's state folder`, 'name another file');
  }
  const identity = identityOf(names[0]!);
  const aliases = findSecretFiles(root).filter((other) => identity && identityOf(other) === identity);
  const kinds = [...names, ...aliases].map(secrecyOf);
  return hideAs(
    STRICTEST_FIRST.find((kind) => kinds.includes(kind)),
    text,
  );
}

/** For a reader that takes a file for a manifest, a README or the like, which a link could make it quote. */
export function leadsToSecrets(root: string, file: string): boolean {
  const [written, real] = namesOf(root, file);
  return holdsSecrets(real!) || (real !== written && isGitData(real!));
}

const STRICTEST_FIRST: Secrecy[] = ['whole', 'values', 'servers', 'settings', 'literals'];
const PASSED_BACK = new Set(['root', 'file', 'files', 'symbol', 'handle', 'commit_hash']);
const MAX_FILE_BYTES = 256 * 1024;

function namesOf(root: string, file: string): string[] {
  const written = path.resolve(root, file);
  return [written, attempt(() => fs.realpathSync.native(written)) ?? written];
}

function identityOf(file: string): string | undefined {
  const stats = attempt(() => fs.statSync(file, { bigint: true }));
  return stats?.ino ? `${stats.dev}:${stats.ino}` : undefined;
}

/** A value that a template such as `.env.example` has too is no secret. */
function readSecrets(root: string): { credentials: string[]; others: string[] } {
  const [credentials, others, published] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const file of findSecretFiles(root)) {
    const secrecy = secrecyOf(file);
    for (const [name, value] of entriesOf(readSmall(file), secrecy)) {
      if (isTemplate(file)) published.add(value);
      else if (isCredential(name, value)) credentials.add(value);
      else if (!holdsSecrets(file)) continue;
      else if (looksRandom(value)) credentials.add(value);
      else if (isWorthHiding(name, value, secrecy) && !root.includes(value)) others.add(value);
    }
  }
  const unpublished = (values: Set<string>) => [...values].filter((value) => !published.has(value));
  return { credentials: unpublished(credentials), others: unpublished(others) };
}

function readSmall(file: string): string {
  const stats = attempt(() => fs.statSync(file));
  if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return '';
  return attempt(() => searchableText(fs.readFileSync(file))) ?? '';
}

/** Each value with its name, line by line, and the parts of it that a program could print alone. */
function* entriesOf(text: string, secrecy: Secrecy | undefined): Generator<[string, string]> {
  const values = secrecy === 'whole' ? [{ name: 'secret', start: 0, end: text.length }] : valuesIn(text);
  for (const { name, start, end } of values) {
    for (const line of text.slice(start, end).split(/[\r\n]+|\\n/)) {
      const value = line.replace(/\s#.*|^(Bearer|Basic) /, '').trim();
      if (value.startsWith('-----')) continue;
      if (!/^(#|\/\/)/.test(value) || name !== '') yield [name, value];
      for (const [login] of value.matchAll(URL_LOGIN)) yield ['password', login.replace(/^[^:]*:/, '')];
      for (const [, key, part] of value.matchAll(/(?<![\w-])([\w-]+)(?:=|(?<=password) )["']?([^\s"'&;]+)/g))
        if (namesCredential(key!)) yield [key!, part!];
    }
  }
}

/** Hiding `true`, `3000` or `development` would only make output hard to read. */
function isWorthHiding(name: string, value: string, secrecy: Secrecy | undefined): boolean {
  if (/^https?:\/\/(localhost|127\.0\.0\.1)\b[^@?]*$/.test(value)) return false;
  if (isPlaceholder(value) && !value.startsWith('http')) return false;
  if (namesCredential(name) || /key$/i.test(name)) return value.length >= SHORTEST_VALUE;
  return secrecy !== 'servers' && value.length >= 7 && !/^([a-z]{1,11}|[\d.]{1,9})$/.test(value);
}
