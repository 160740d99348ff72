// Reads git's system, user and repository settings. isomorphic-git sees only the last.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { decodeText, toSlashes, type WorkTree } from '@reforge/host/internal';
import { patternMatcher } from './patterns.ts';

/** By `section.name` or `section.Subsection.name`, in lower case but for the subsection. The last value wins. */
export type GitConfig = Map<string, string>;

/** Stands for an `includeIf` whose condition cannot be decided here, and holds that condition. */
export const UNDECIDED_INCLUDE = 'includeif';

export function readGitConfig(tree: WorkTree): GitConfig {
  const { env } = process;
  const config: GitConfig = new Map();
  for (const file of standardFiles(tree)) addFile(config, tree, file, 0);
  if (isOn(config.get('extensions.worktreeconfig')))
    addFile(config, tree, path.join(tree.gitDir, 'config.worktree'), 0);
  for (let at = 0; at < Number(env.GIT_CONFIG_COUNT); at++) {
    config.set(env[`GIT_CONFIG_KEY_${at}`]?.toLowerCase() ?? '', env[`GIT_CONFIG_VALUE_${at}`] ?? '');
  }
  return config;
}

/** Each settings file that git could read, whatever the conditions. A file is read only after it has been yielded. */
export function* possibleConfigFiles(tree: WorkTree): Generator<string> {
  const files = new Map([...standardFiles(tree), path.join(tree.gitDir, 'config.worktree')].map((file) => [file, 0]));
  for (const [file, depth] of files) {
    yield file;
    for (const [key, value] of depth < MAX_INCLUDE_DEPTH ? settingsIn(file) : []) {
      if (/^include(if\..*)?\.path$/.test(key)) files.set(includedFile(file, value), depth + 1);
    }
  }
}

/** The keys and values that one file sets itself, in order. */
export function* settingsIn(file: string): Generator<[string, string]> {
  let section = '';
  for (const [, header, subsection, name, raw] of readGitText(file).replaceAll('\r\n', '\n').matchAll(ITEM)) {
    if (header) section = header.toLowerCase() + (subsection === undefined ? '' : `.${unquote(subsection)}`);
    if (name) yield [`${section}.${name.toLowerCase()}`, raw === undefined ? 'true' : unquote(raw.trim())];
  }
}

export function isOn(value: string | undefined): boolean {
  return /^(true|yes|on|[1-9]\d*)$/i.test(value ?? '');
}

/** The file or folder that a setting names, or `fallback` when it is not set. */
export function configuredPath(config: GitConfig, key: string, base: string, fallback: string): string {
  const value = config.get(key);
  return value === undefined ? fallback : path.resolve(base, expandHome(value));
}

export function userGitFile(name: string): string {
  return path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config'), 'git', name);
}

/** Empty for a file that is missing or cannot be read, which git passes over too. */
export function readGitText(file: string): string {
  try {
    return (fs.statSync(file, { throwIfNoEntry: false })?.isFile() && decodeText(fs.readFileSync(file))?.text) || '';
  } catch {
    return '';
  }
}

/** For `.gitignore` and `.gitattributes`, which git does not read through a link. */
export function readTreeText(file: string): string {
  return fs.existsSync(file) && !fs.lstatSync(file).isSymbolicLink() ? readGitText(file) : '';
}

const MAX_INCLUDE_DEPTH = 10;

/** A comment, a section header, or a setting whose value may be quoted in parts and continued over lines. */
const ITEM =
  /[#;].*|\[([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\]|([a-z][\w-]*)(?:[ \t]*=((?:"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|[^"\\#;\n])*))?/gi;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', b: '\b', '\n': '' };

function standardFiles(tree: WorkTree): string[] {
  const { env } = process;
  const system = isOn(env.GIT_CONFIG_NOSYSTEM) ? [] : [env.GIT_CONFIG_SYSTEM ?? '/etc/gitconfig'];
  const user = env.GIT_CONFIG_GLOBAL ?? [userGitFile('config'), path.join(os.homedir(), '.gitconfig')];
  return [system, user, path.join(tree.commonDir, 'config')].flat();
}

function includedFile(from: string, written: string): string {
  return path.resolve(path.dirname(from), expandHome(written));
}

function addFile(config: GitConfig, tree: WorkTree, file: string, depth: number): void {
  for (const [key, value] of settingsIn(file)) {
    config.set(key, value);
    const condition = /^includeif\.(.*)\.path$/.exec(key)?.[1];
    const included = condition === undefined ? key === 'include.path' : conditionHolds(condition, tree, file);
    if (included === undefined) config.set(UNDECIDED_INCLUDE, condition!);
    if (included && depth < MAX_INCLUDE_DEPTH) addFile(config, tree, includedFile(file, value), depth + 1);
  }
}

function conditionHolds(condition: string, tree: WorkTree, file: string): boolean | undefined {
  const [, ignoreCase, written] = /^gitdir(\/i)?:(.+)/.exec(condition) ?? [];
  if (!written) return undefined;
  const pattern = toSlashes(expandHome(written).replace(/^\.(?=\/)/, () => path.dirname(file))).replace(/\/$/, '/**');
  const matches = patternMatcher([path.isAbsolute(pattern) ? pattern : `**/${pattern}`], ignoreCase !== undefined);
  return matches(toSlashes(tree.gitDir).replace(/^\//, '')) === true;
}

function unquote(text: string): string {
  return text.replace(/\\([\s\S])|"/g, (_, escaped?: string) => (escaped ? (ESCAPES[escaped] ?? escaped) : ''));
}

function expandHome(file: string): string {
  return file.replace(/^~(?=\/|$)/, () => os.homedir());
}
