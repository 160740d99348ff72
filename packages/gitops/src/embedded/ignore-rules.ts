// git's ignore rules, for when git cannot be asked.
import path from 'node:path';
import type { WorkTree } from '@reforge/host/internal';
import {
  configuredPath,
  type GitConfig,
  isOn,
  readGitConfig,
  readGitText,
  readTreeText,
  userGitFile,
} from './git-config.ts';
import { type Matcher, patternMatcher } from './patterns.ts';

export interface IgnoreRules {
  top: string;
  ignoreCase: boolean;
  /** The most specific file first. Each applies below its `base`, which is empty or ends in `/`. */
  layers: readonly { base: string; files: Matcher; folders: Matcher }[];
}

/** The rules in force inside `folder` (from the top; empty or ending in `/`), or undefined if it is itself ignored. */
export function rulesInside(tree: WorkTree, folder: string, config = readGitConfig(tree)): IgnoreRules | undefined {
  let rules: IgnoreRules = { top: tree.top, ignoreCase: isOn(config.get('core.ignorecase')), layers: [] };
  for (const file of [userIgnoreFile(tree, config), path.join(tree.commonDir, 'info', 'exclude')])
    rules = withLayer(rules, '', readGitText(file));
  let base = '';
  for (const name of folder.split('/').slice(0, -1)) {
    rules = withGitignore(rules, base);
    base += `${name}/`;
    if (isIgnored(rules, base)) return undefined;
  }
  return withGitignore(rules, base);
}

/** `file` is a path from the top. */
export function ignoresFile(tree: WorkTree, file: string, config = readGitConfig(tree)): boolean {
  const rules = rulesInside(tree, file.slice(0, file.lastIndexOf('/') + 1), config);
  return !rules || isIgnored(rules, file);
}

export function userIgnoreFile(tree: WorkTree, config: GitConfig): string {
  return configuredPath(config, 'core.excludesfile', tree.top, userGitFile('ignore'));
}

export function rulesOutsideGit(top: string): IgnoreRules {
  return withGitignore({ top, ignoreCase: ['win32', 'darwin'].includes(process.platform), layers: [] }, '');
}

export function withGitignore(rules: IgnoreRules, base: string): IgnoreRules {
  return withLayer(rules, base, readTreeText(path.join(rules.top, base, '.gitignore')));
}

/** A folder's path ends in `/`. The folders above it are taken to be not ignored. */
export function isIgnored(rules: IgnoreRules, file: string): boolean {
  for (const { base, files, folders } of rules.layers) {
    const verdict = file.endsWith('/') ? folders(file.slice(base.length, -1)) : files(file.slice(base.length));
    if (verdict !== undefined) return verdict;
  }
  return false;
}

function withLayer(rules: IgnoreRules, base: string, text: string): IgnoreRules {
  if (!text) return rules;
  const lines = text.split(/\r?\n/);
  const files = patternMatcher(
    lines.filter((line) => !FOLDERS_ONLY.test(line)),
    rules.ignoreCase,
  );
  const folders = patternMatcher(
    lines.map((line) => line.replace(FOLDERS_ONLY, '')),
    rules.ignoreCase,
  );
  return { ...rules, layers: [{ base, files, folders }, ...rules.layers] };
}

const FOLDERS_ONLY = /\/ *$/;
