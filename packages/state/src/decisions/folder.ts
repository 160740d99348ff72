// Where a repository keeps its decision records, and how it names them.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  decodeText,
  leadsToSecrets,
  NOT_TEXT,
  ReforgeError,
  type RootedPath,
  resolveInside,
} from '@reforge/host/internal';

/** The parts of a name such as `adr-007-use-queues.md`. */
export interface RecordName {
  name: string;
  id: number;
  prefix: string;
  /** The number as written, which may be a date. */
  digits: string;
  separator: string;
}

const DEFAULT_FOLDER = 'docs/adr';
const FOLDER_NAME = /^\.?(?:adrs?|(?:architecture|architectural|design)?[-_ ]?decisions?(?:[-_ ](?:records?|log))?)$/i;
const NOT_ENTERED =
  /^(?:\.(?!github$|adrs?$).*|node_modules|vendor|third_party|target|dist|build|fixtures|testdata|tests?|examples?)$/;
const MAX_DEPTH = 4;
const NAME = /^((?:adr|dr|decision)?[-_ ]?)(\d{4}-\d\d-\d\d|\d{1,14})(?:([-_ ]+|\. )|(?=\.|$))/i;

/** It need not exist. Throws `OUTSIDE_ROOT` if `.adr-dir` or a link leads out of `root`. */
export function findDecisionFolder(root: string): RootedPath {
  const pointer = leadsToSecrets(root, '.adr-dir') ? undefined : readPointer(root);
  if (pointer) return resolveInside(root, pointer.replaceAll('\\', '/'));
  const candidates = foldersBelow(root).filter((it) => FOLDER_NAME.test(path.basename(it)));
  const inUse = candidates.find((it) => namesIn(path.join(root, it)).some(isMarkdown));
  // Without records, only a folder among the docs is surely meant for them.
  return resolveInside(root, inUse ?? candidates.find((it) => /^docs?\/|^\.?adrs?$/i.test(it)) ?? DEFAULT_FOLDER);
}

/** Everything in the folder that takes up a number, Markdown or not, in order. */
export function namesIn(folder: string): RecordName[] {
  const names = (attempt(() => fs.readdirSync(folder)) ?? []).sort().flatMap((name) => {
    const [whole, prefix = '', digits, separator = '-'] = NAME.exec(name) ?? [];
    if (!digits || /^(?:adr[-_])?template\.\w+$/i.test(name.slice(whole!.length))) return [];
    return { name, id: Number(digits.replaceAll('-', '')), prefix, digits, separator };
  });
  return names.sort((a, b) => a.id - b.id);
}

export function isMarkdown({ name }: RecordName): boolean {
  return /\.(?:md|mdx|markdown)$/i.test(name);
}

/** The next name in the manner of the last. Where records are named by date, `today` is the number. */
export function nextName(taken: readonly RecordName[], title: string, today: string): RecordName {
  const { prefix = '', digits: last = '0000', separator = '-' } = taken.findLast(isMarkdown) ?? {};
  const following = String((taken.at(-1)?.id ?? 0) + 1).padStart(last.length, '0');
  const digits = last.includes('-') ? today : /^20\d{6}$/.test(last) ? today.replaceAll('-', '') : following;
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['decision'];
  const slug = [...words.join(separator === '_' ? '_' : '-')].slice(0, MAX_SLUG).join('').replace(/[-_]$/, '');
  return {
    name: `${prefix}${digits}${separator}${slug}.md`,
    id: Number(digits.replaceAll('-', '')),
    prefix,
    digits,
    separator,
  };
}

/** In characters, of up to four bytes each; a file name has 255. */
const MAX_SLUG = 56;

/** The shallowest first. Links are not followed. */
function foldersBelow(root: string): string[] {
  const folders = [''];
  for (const folder of folders) {
    if (folder.split('/').length >= MAX_DEPTH) continue;
    const entries = attempt(() => fs.readdirSync(path.join(root, folder), { withFileTypes: true })) ?? [];
    const names = entries.filter((it) => it.isDirectory() && !NOT_ENTERED.test(it.name)).map(({ name }) => name);
    folders.push(...names.sort().map((name) => path.posix.join(folder, name)));
  }
  return folders;
}

function readPointer(root: string): string | undefined {
  const bytes = attempt(() => {
    const { absolute } = resolveInside(root, '.adr-dir');
    return fs.statSync(absolute).isFile() ? fs.readFileSync(absolute) : undefined;
  });
  const text = bytes && decodeText(bytes)?.text;
  if (bytes && text === undefined)
    throw new ReforgeError('ADR_UNREADABLE', `.adr-dir cannot be read (${NOT_TEXT})`, 'save it as UTF-8');
  return text?.trim();
}
